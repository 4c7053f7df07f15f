"""Third edition's actions other than attacks and movement."""

import re

from bot.rules.actions.resources import report_health
from bot.rules.combat import common, states
from bot.rules.combat.beat import Beat
from bot.rules.effects import Boost, Effect
from bot.rules.encounter import Aim, Ranks
from bot.rules.ex3 import groups, harm, momentum, movement
from bot.rules.pool import Check
from bot.rules.refusal import Refusal
from bot.rules.words import Part

SHOCK = "crippling shock"
_DELAY_COST = 2
_RISING, _HIDING = 2, -3
_DRILL_DICE, _SUCCESSES_A_MAGNITUDE = 2, 2
_MAIMINGS = ("a maiming", "a maiming", "a lost sense or extremity", "a lost sense or extremity", "a lost limb")


def declare_full_defense(beat: Beat) -> None:
    beat.forbid(momentum.crashed(beat.me), f"{beat.me.sheet.name} is in Crash, and cannot take full defense.")


def full_defense(beat: Beat) -> None:
    states.put(beat.me, "full defense", fleeting=True)
    beat.say(f"{beat.me.sheet.name} takes full defense: +2 until their next turn.")
    momentum.lose(beat.play, beat.me, 1, "full defense", None, own=True)


def aim(beat: Beat) -> None:
    state, target = beat.me.state, beat.foe.sheet.id
    state.aim = Aim(target=target, since=state.aim.since + 1 if state.aim and state.aim.target == target else 1)
    beat.say(f"{beat.me.sheet.name} aims at {beat.foe.sheet.name}.")


def delay(beat: Beat) -> None:
    common.delay(beat)
    momentum.lose(beat.play, beat.me, _DELAY_COST, "delaying", None, own=True)


def rising(beat: Beat) -> Check:
    if not states.has(beat.me, "prone"):
        raise Refusal(f"{beat.me.sheet.name} is not prone.")
    return beat.check("dexterity+dodge", "rising", _RISING)


def rise(beat: Beat) -> None:
    if not movement.engaged(beat) or beat.roll().passed:
        states.drop(beat.me, "prone")
        beat.say(f"{beat.me.sheet.name} rises.")


def seeking_cover(beat: Beat) -> Check:
    return beat.check(
        "dexterity+dodge", "taking cover", common.number_in(beat, 1, "the difficulty", "take cover heavy 2")
    )


def take_cover(beat: Beat) -> None:
    if beat.roll().passed:
        kind = re.search(r"heavy|full", beat.move.detail.lower())
        states.drop(beat.me, "light cover", "heavy cover", "full cover")
        cover = states.put(beat.me, f"{kind[0] if kind else 'light'} cover")
        beat.say(f"{beat.me.sheet.name} is in {cover.name}.")


def hiding(beat: Beat) -> Check:
    return beat.check("dexterity+stealth", "hiding", None, Part("in a fight", _HIDING))


def hide(beat: Beat) -> None:
    mine = beat.roll()
    if (mine.successes, beat.move.stunt) > (common.contest(beat, beat.foe, "perception+awareness", "keeping track"), 0):
        states.put(beat.me, "hiding")
        beat.say(f"{beat.me.sheet.name} is out of sight, and their next attack has surprise.")
    else:
        beat.say(f"{beat.foe.sheet.name} keeps track of {beat.me.sheet.name}.")


def mount(beat: Beat) -> None:
    states.put(beat.me, "mounted")
    beat.say(f"{beat.me.sheet.name} is mounted.")


def declare_command(beat: Beat) -> None:
    group, deed = beat.foe, beat.move.deed
    ranks = group.state.ranks or Ranks()
    if not groups.size(group.sheet):
        raise Refusal(
            f"{group.sheet.name} is not a battle group.", "/combat add name:Troops stats:size 2 drill average"
        )
    if (deed == "rally") != bool(ranks.routed) and deed != "order":
        raise Refusal(f"{group.sheet.name} {'is routing, and needs a rally' if ranks.routed else 'is not routing'}.")
    if deed == "rally for numbers":
        beat.forbid(groups.fearless(group.sheet), "A group with perfect morale has no stragglers to rally.")
        beat.forbid(ranks.rallied, f"{group.sheet.name} has been rallied for numbers since it last lost a Size.")


def command(beat: Beat) -> Check:
    deed, drill, ranks = beat.move.deed, groups.drill(beat.foe.sheet), beat.foe.state.ranks or Ranks()
    attribute = common.best(beat.me, "charisma", "appearance", *["intelligence"] * (deed == "order"))
    bonus = Part("Drill", _DRILL_DICE if drill == 2 else -_DRILL_DICE if drill == 0 and deed != "rally" else 0)
    return beat.check(f"{attribute}+war", deed, ranks.routed if deed == "rally" else 1, bonus)


def order(beat: Beat) -> None:
    if (result := beat.roll()).passed:
        states.put(beat.foe, "orders", Boost(dice=min(200, result.successes), only="actions")).turns = 1
        beat.say(f"{beat.foe.sheet.name} gains {result.successes} dice on its next turn.")


def rally(beat: Beat) -> None:
    if beat.roll().passed:
        states.drop(beat.foe, "fleeing")
        harm.lose_size(beat, beat.foe)


def rally_for_numbers(beat: Beat) -> None:
    group, result = beat.foe, beat.roll()
    group.state.ranks = (group.state.ranks or Ranks()).model_copy(update={"rallied": True})
    regained = min(result.successes // _SUCCESSES_A_MAGNITUDE, group.sheet.damage.levels)
    group.sheet.damage = type(group.sheet.damage)(lethal=group.sheet.damage.levels - regained)
    report_health(beat.play, group.sheet, f"regains {regained} Magnitude")


def cripple(beat: Beat) -> None:
    """Once a story, a lasting injury in place of some levels just taken."""
    sheet = beat.me.sheet
    levels = common.number_in(beat, None, "the levels to cancel", "cripple 2", most=len(_MAIMINGS)) or 1
    beat.forbid(sheet.spent.channels.get("crippling"), f"{sheet.name} has taken a crippling injury this story.")
    if sheet.damage.lethal - levels < 2:
        raise Refusal(f"2 lethal levels must still be taken, and {sheet.name} has {sheet.damage.lethal}.")
    sheet.damage.lethal -= levels
    sheet.spent.channels["crippling"] = 1
    sheet.effects += [Effect(name=SHOCK, scene=True)] * (levels >= 3)
    report_health(beat.play, sheet, f"cancels {levels}L for {_MAIMINGS[levels - 1]}")
