"""Deeds that are alike in more than one ruleset."""

import re

from bot.rules.actions.charms import charm_named, use
from bot.rules.actions.gear import item_named
from bot.rules.combat import states
from bot.rules.combat.beat import Beat
from bot.rules.encounter import roster
from bot.rules.gear import carrying
from bot.rules.pool import Check
from bot.rules.refusal import Refusal
from bot.rules.rolling import roll
from bot.rules.turns import Fighter
from bot.rules.words import clipped


def number_in(beat: Beat, usual: int | None, what: str, example: str, most: int = 100) -> int:
    """The number among the words after a deed's name."""
    found = re.search(r"\d{1,9}", beat.move.detail)
    number = int(found[0]) if found else usual
    if number is None or number > most:
        raise Refusal(f"Give {what}, up to {most}.", f"/act action:{example}")
    return number


def best(fighter: Fighter, *traits: str) -> str:
    return max(traits, key=fighter.sheet.rating)


def take_in_hand(beat: Beat) -> None:
    """Done on declaring, so that a later attack of the same flurry has the weapon."""
    sheet = beat.me.sheet
    spare = [item.name for item in sheet.gear if item.dropped and sheet.ruleset != "ex2"]
    spare = spare or [item.name for item in sheet.gear if item.weapons and (item.dropped or not item.equipped)]
    if not (typed := beat.move.detail or (spare[0] if len(spare) == 1 else "")):
        raise Refusal("Say which weapon.", f"/act action:{beat.move.deed} {(spare or ['Knife'])[0]}")
    item = item_named(sheet, typed)
    beat.forbid(item.dropped and sheet.ruleset == "ex2", f"{item.name} was knocked away.", "/act action:retrieve")
    carrying.equip(sheet, item)
    beat.move.detail = item.name


def readied(beat: Beat) -> None:
    beat.say(f"{beat.me.sheet.name} readies {beat.move.detail}.")


def reload(beat: Beat) -> None:
    states.drop(beat.me, "unloaded")
    beat.say(f"{beat.me.sheet.name} reloads.")


def use_charm(beat: Beat) -> None:
    if not beat.move.detail:
        raise Refusal("Say which Charm.", "/act action:charm Iron Skin")
    use(beat.play, beat.me.sheet, charm_named(beat.me.sheet, beat.move.detail))


def ward(beat: Beat) -> None:
    beat.me.state.ward = beat.foe.sheet.id
    beat.say(f"{beat.me.sheet.name} defends {beat.foe.sheet.name}.")


def guardians(beat: Beat) -> list[Fighter]:
    """Whoever is defending this attack's target, and can."""
    if not (fight := beat.fight):
        return []
    warding = [c for c in roster(beat.play) if c.ward == beat.move.target and c.character != beat.move.actor]
    able = [c for c in warding if not (fight.is_down(c) or fight.sheet(c).hidden or c.hold or c.held_by)]
    return [beat.fighter(c.character) for c in able]


def task_roll(beat: Beat) -> Check:
    """Any other task: the words after the deed are its dice, if it has any."""
    return beat.check(beat.move.detail or "0")


def task(beat: Beat) -> None:
    if beat.move.detail:
        beat.roll()
    else:
        beat.say(f"{beat.me.sheet.name} takes a {clipped(beat.move.deed, 30)} action.")


def contest(beat: Beat, rival: Fighter, pool: str, label: str, modifiers: str = "") -> int:
    """The other side's roll against the move's own."""
    return roll(beat.play, rival.sheet, Check(pool, modifiers, label=label, reflexive=True)).successes


def require_undelayed(beat: Beat) -> None:
    state = beat.me.state
    if state.delaying or not state.up:
        raise Refusal("A turn can be delayed once, when it comes. Act now, or end it.", "/combat next")
    beat.forbid(state.used, f"{beat.me.sheet.name} has begun their turn already.")


def delay(beat: Beat) -> None:
    beat.me.state.delaying, beat.me.state.up = True, False
    beat.me.state.turn += 1
    beat.say(f"{beat.me.sheet.name} delays, and may act at any later moment of this round.")


def dismount(beat: Beat) -> None:
    states.drop(beat.me, "mounted")
    beat.me.state.control = 0
    beat.say(f"{beat.me.sheet.name} dismounts.")
