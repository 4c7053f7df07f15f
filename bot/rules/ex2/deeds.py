"""Second edition's actions other than attacks."""

import re
from dataclasses import replace
from math import ceil

from bot.rules.combat import common, states
from bot.rules.combat.beat import Beat
from bot.rules.drama.jumping import leap
from bot.rules.effects import Boost
from bot.rules.encounter import Advantage, Aim
from bot.rules.ex2 import values
from bot.rules.gear import carrying, worn
from bot.rules.gear.items import Item
from bot.rules.names import matches, pick
from bot.rules.pool import Check
from bot.rules.refusal import Refusal
from bot.rules.words import Part, count, dice

CONTROL = {"automaton": 0, "simhata": 1, "warhorse": 2, "horse": 3, "mule": 3, "yeddim": 3, "unbroken horse": 4}
CONTROL |= {"claw strider": 5, "tyrant lizard": 6}
_SIMHATA_UNDER_MORTAL = 5
_MOUNT_DV = re.compile(r"(?i)(?:\bdv\s*)?\+\s*(\d{1,2})(?:\s*dv)?")
ON_GUARD = -2
_HOPELESS = 5  # the highest difficulty of a morale roll


def aim(beat: Beat) -> None:
    state = beat.me.state
    if not (state.aim and state.aim.target == beat.foe.sheet.id):
        state.aim = Aim(target=beat.foe.sheet.id, since=beat.now)
    beat.say(f"{beat.me.sheet.name} aims at {beat.foe.sheet.name}: a die a tick, up to 3. They may attack at any tick.")


def guard(beat: Beat) -> None:
    beat.me.state.guarding = True
    beat.say(f"{beat.me.sheet.name} guards, and may break off to act at any tick.")


def require_footing(beat: Beat) -> None:
    name = beat.me.sheet.name
    for state in ("surrounded", "clinched", "clinching"):
        beat.forbid(states.hinders(beat.me, state), f"{name} is {state}, and cannot {beat.move.deed}.")
    beat.forbid(
        beat.move.deed == "move" and states.has(beat.me, "dashing"), f"{name} is dashing, which includes the move."
    )


def move(beat: Beat) -> None:
    yards, name = values.move(beat.play, beat.me.sheet).amount, beat.me.sheet.name
    yards = ceil(yards / 2) if re.search("climb|swim", beat.move.detail, re.I) else yards
    beat.tell("", f"{name} moves up to {count(yards, 'yard')} a tick.", beat.me, cover=f"{name} moves.")


def dash(beat: Beat) -> None:
    yards, name = values.dash(beat.play, beat.me.sheet).amount, beat.me.sheet.name
    states.put(beat.me, "dashing", fleeting=True)
    text = f"{name} dashes {count(yards, 'yard')} a tick, and cannot parry without a stunt."
    beat.tell("", text, beat.me, cover=f"{name} dashes.")


def jump(beat: Beat) -> None:
    # In a flurry the modifiers are for the rolls, and are paid for there.
    alone = sum(move.actor == beat.move.actor and move.deed != "control mount" for move in beat.turn.moves) == 1
    leap(beat.play, beat.me.sheet, beat.move.modifiers if alone else "", beat.move.detail)


def require_prone(beat: Beat) -> None:
    if not states.has(beat.me, "prone"):
        raise Refusal(f"{beat.me.sheet.name} is not prone.")


def rise(beat: Beat) -> None:
    states.drop(beat.me, "prone")
    beat.say(f"{beat.me.sheet.name} rises.")


def divide_attention(beat: Beat) -> None:
    beat.move.dice.append(Part("staying on guard", ON_GUARD))


def drop_guard(beat: Beat) -> None:
    states.put(beat.me, "inactive", fleeting=True)
    if beat.move.deed == "inactive":
        beat.say(f"{beat.me.sheet.name} is inactive, with no defence.")


def coordination(beat: Beat) -> Check:
    sheets = [beat.fight.sheet(other) for other in beat.others() if beat.fight]
    allies = 1 + sum(sheet.npc == beat.me.sheet.npc and not sheet.hidden for sheet in sheets)
    beat.move.raw = common.number_in(beat, allies, "the number of attackers", "coordinate 4")
    return beat.check("charisma+war", f"coordinating {beat.move.raw}", beat.move.raw // 2)


def coordinate(beat: Beat) -> None:
    result = beat.roll()
    if result.passed and (amount := min(result.successes, beat.move.raw)):
        beat.me.state.advantage = Advantage(target=beat.foe.sheet.id, amount=amount)
        beat.say(f"{beat.foe.sheet.name} loses {amount} DV on the tick of {beat.me.sheet.name}'s next action.")


def valor(beat: Beat) -> Check:
    beat.move.raw = common.number_in(beat, 1, "the difficulty", "morale 3", most=_HOPELESS) or 1
    return replace(beat.check("valor", "morale", beat.move.raw), reflexive=True)


def morale(beat: Beat) -> None:
    me, difficulty = beat.me, beat.move.raw
    name, rating = me.sheet.name, me.sheet.rating("valor")
    states.drop(me, "shaken")
    if (missing := 0 if rating > difficulty else difficulty - beat.roll().successes) <= 0:
        beat.say(f"{name} stands firm.")
        return
    states.put(me, "shaken", Boost(dice=-missing, only="actions"))
    beat.say(f"{name} is shaken: −{dice(missing)}" + (", and must flee." if missing > rating else "."))


def _dropped(beat: Beat) -> Item:
    sheet = beat.me.sheet
    if not (dropped := [item for item in sheet.gear if item.dropped]):
        raise Refusal(f"{sheet.name} has dropped nothing.")
    return pick(beat.move.detail, dropped, "dropped weapon", lambda item: item.name) if beat.move.detail else dropped[0]


def retrieval(beat: Beat) -> Check:
    item = _dropped(beat)
    return beat.check(f"dexterity+{worn.ability_for(beat.me.sheet, item.weapons[0])}", f"retrieving {item.name}", 1)


def retrieve(beat: Beat) -> None:
    if beat.roll().passed:
        carrying.equip(beat.me.sheet, item := _dropped(beat))
        beat.say(f"{beat.me.sheet.name} has {item.name} back in hand.")


def steed(beat: Beat) -> None:
    """`mount warhorse`, `mount 4`, and with the mount's own DV bonus, `mount warhorse +1`."""
    move = beat.move
    typed = re.sub(r"(?i)\bcontrol\b|\ba\b", "", _MOUNT_DV.sub("", move.detail)).strip() or "horse"
    if typed.isdecimal() and len(typed) < 3:
        move.raw = int(typed)
    elif matches(typed, CONTROL):
        name = pick(typed, CONTROL, "mount")
        move.raw = _SIMHATA_UNDER_MORTAL if name == "simhata" and not values.is_exalt(beat.me.sheet) else CONTROL[name]
    else:
        raise Refusal(f"Name one of {', '.join(CONTROL)}, or give its Control rating.", "/act action:mount 2")


def mount(beat: Beat) -> None:
    me, bonus = beat.me, _MOUNT_DV.search(beat.move.detail)
    me.state.control = beat.move.raw
    states.put(me, "mounted", Boost(close=1, defence=int(bonus[1]) if bonus else 0))
    unruly = " Each action now starts with a roll to control it." if me.state.control > me.sheet.rating("ride") else ""
    beat.say(f"{me.sheet.name} is mounted (Control {me.state.control}): +1 DV in close combat.{unruly}")


def control_mount(beat: Beat) -> None:
    me = beat.me
    if not beat.roll().passed:
        for later in beat.turn.moves[beat.turn.at + 1 :]:
            later.over = later.over or later.actor == me.sheet.id
        beat.say(f"{me.sheet.name} struggles with their mount, and does nothing else.")


def mount_check(beat: Beat) -> Check:
    return beat.check(
        f"{common.best(beat.me, 'charisma', 'wits')}+ride", "controlling the mount", beat.me.state.control
    )


def expose(beat: Beat) -> None:
    if not states.has(beat.me, "surrounded"):
        raise Refusal(f"{beat.me.sheet.name} is not surrounded.")
    beat.me.state.exposed = beat.foe.sheet.id
    beat.say(f"{beat.me.sheet.name} turns their back on {beat.foe.sheet.name}, whose attack will be unexpected.")


def sneaking(beat: Beat) -> Check:
    return beat.check("dexterity+stealth", "slipping out of sight")


def surprise(beat: Beat) -> None:
    if beat.roll().successes > common.contest(beat, beat.foe, "wits+awareness", "keeping track"):
        beat.me.state.advantage = Advantage(target=beat.foe.sheet.id, amount=0)
        beat.say(f"{beat.me.sheet.name}'s next attack on {beat.foe.sheet.name} will be unexpected.")
    else:
        beat.say(f"{beat.foe.sheet.name} keeps track of {beat.me.sheet.name}.")
