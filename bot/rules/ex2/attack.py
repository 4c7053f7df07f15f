"""A second-edition attack, from its declaration to the damage roll and what follows from it."""

from fractions import Fraction
from math import ceil

from bot.rules import essence, rolling
from bot.rules.charms import lists_excellency
from bot.rules.combat import defence, holds, states, strikes
from bot.rules.combat.base import Chance
from bot.rules.combat.beat import Beat
from bot.rules.combat.common import best
from bot.rules.conditions import boosts, parts_of
from bot.rules.dice.notation import parse
from bot.rules.dice.roller import roll_dice, rolled_successes
from bot.rules.dice.tricks import Tricks
from bot.rules.events import Rolled
from bot.rules.ex2 import clinch, values, visibility
from bot.rules.ex2.defences import defence_traits, unexpected
from bot.rules.gear import worn
from bot.rules.model import DamageType
from bot.rules.odds import Odds
from bot.rules.pool import Check
from bot.rules.refusal import within
from bot.rules.turns import Fighter
from bot.rules.words import Part, count, successes, total, working

_COSTS = {"fierce": 1, "pull": 1, "sweep": 2, "disarm": 2, "poor visibility": 1, "no visibility": 2}  # successes
_RANGED_DISARM = 4
_MOST_SHOWING_OFF = 4
_FIERCE = {"bashing": 3, "lethal": 2, "aggravated": 2}
_RANGES = 3  # how many times its Range a weapon reaches
_MOST_AIM = 3
_KNOCKDOWN_DIFFICULTY = 2
_RAW_PER_YARD = 3
_DICE_PER_EXTRA_LEVEL = 3
_DAMAGE_CHANCE = Fraction(4, 10)
_HARMLESS = ("disarm", "touch", "clinch")


def declare(beat: Beat) -> None:
    move, me = beat.move, beat.me
    if set(clinch.OUTCOMES) & set(move.kinds):
        move.kinds["clinch"] = 0
    weapon = strikes.arm(beat, "Clinch" if "clinch" in move.kinds and not move.detail else "")
    if "clinch" in weapon.tags and "natural" in weapon.tags:
        move.kinds["clinch"] = 0
    strikes.only(beat, ("fierce", "pull"), _HARMLESS, ("clinch", "sweep"), ("poor visibility", "no visibility"))
    if "clinch" in move.kinds:
        clinch.declare(beat)
    costs = _COSTS | ({"disarm": _RANGED_DISARM} if weapon.range else {})
    move.added += [Part(kind, -costs[kind]) for kind in move.kinds if kind in costs]
    if "show off" in move.kinds:
        move.added.append(
            Part("showing off", -within(move.kinds["show off"] or 1, 1, _MOST_SHOWING_OFF, "Showing off"))
        )
    if "pull" in move.kinds and weapon.range:
        beat.forbid(weapon.ability == "archery", "An arrow cannot be pulled; fowling arrows do bashing damage.")
        asked = parse(move.modifiers, pool=False)
        beat.forbid(not (asked.stunt or any(t.words for t in asked.terms)), "Pulling a throw takes a stunt or a Charm.")
    if "disarm" in move.kinds:
        strikes.disarmable(beat)
    _distance(beat)
    if (aim := me.state.aim) and aim.target == move.target and not move.counter:
        move.dice.append(Part("aim", min(_MOST_AIM, beat.now - aim.since)))
        me.state.aim = None
    if states.has(me, "mounted"):
        ride = me.sheet.rating("ride")
        move.dice.append(Part("Ride cap", 0 if weapon.totals else min(0, ride - me.sheet.rating(_ability(beat)))))
        move.added.append(Part("no Ride", -(not ride and not weapon.totals)))
    if (
        beat.foe.state.exposed == move.actor
        and states.has(beat.foe, "surrounded")
        and not states.has(beat.foe, "exposed")
    ):
        move.kinds["unexpected"] = 0
        states.put(beat.foe, "exposed", fleeting=True)


def _ability(beat: Beat) -> str:
    return worn.ability_for(beat.me.sheet, beat.weapon)


def _distance(beat: Beat) -> None:
    move, weapon, yards = beat.move, beat.weapon, beat.move.range or 1
    if weapon.range:
        beat.forbid(
            yards > _RANGES * weapon.range,
            f"{weapon.name} reaches {_RANGES * weapon.range:,} yards at most, not {yards:,}.",
        )
        move.added.append(Part("range", -min(_RANGES - 1, (yards - 1) // weapon.range)))
    else:
        beat.forbid(yards > 3, f"{weapon.name} is for close combat, and the target is {yards:,} yards off.")
    # What cannot be seen anyway is no harder for being dark.
    if states.has(beat.me, "blind") or {"poor visibility", "no visibility"} & set(move.kinds):
        return
    if states.has(beat.foe, "invisible"):
        move.added.append(visibility.NONE._replace(name="invisible target"))
    elif light := visibility.LIGHTING.get(beat.fight.header.lighting if beat.fight else ""):
        lit, asked = states.has(beat.foe, "lit"), parse(move.modifiers, pool=False)
        aided = lit or asked.stunt or any(term.words for term in asked.terms)
        reason = (
            f"In this light no shot goes past {light.farthest_shot} yards without a stunt, a Charm or a lit target."
        )
        beat.forbid(weapon.range and yards > light.farthest_shot and not aided, reason)
        move.added.append(light.penalty(yards, lit))


def check(beat: Beat) -> Check:
    weapon = beat.weapon
    if weapon.totals:
        return beat.check(str(max(0, weapon.accuracy)))
    return beat.check(
        "+".join(values.attack_traits(beat.me.sheet, weapon)), "", None, Part("Accuracy", weapon.accuracy)
    )


def _takes_third(beat: Beat, who: Fighter, traits: list[str], modifiers: str, question: str) -> bool:
    """Offer the Third Excellency to someone whose sheet lists it, and take its cost."""
    if not lists_excellency(who.sheet, 3, traits):
        return False
    cost, asked = beat.rules.kind(who.sheet).third, parse(modifiers, pool=False)
    if not cost or cost > sum(essence.motes_left(who.sheet)) or asked.first or asked.second or asked.third:
        return False
    options = {"keep": "Keep it", "third": f"Third Excellency ({cost}m)"}
    if beat.choose(who, f"{who.sheet.name}'s {question}", options, optional=True) == "keep":
        return False
    paid = essence.spend_motes(who.sheet, cost)
    beat.play.figure(
        f"{who.sheet.name} spent {paid} on the Third Excellency ({essence.show_motes(who.sheet)})", who.sheet
    )
    return True


def attack_reroll(beat: Beat) -> None:
    move = beat.move
    if _takes_third(beat, beat.me, values.attack_traits(beat.me.sheet, beat.weapon), move.modifiers, "reroll"):
        again = rolling.throw(beat.play, beat.pool())
        again.report.label, again.report.detail = f"reroll, against {successes(move.successes)} before", beat.brief
        move.successes = max(move.successes, again.successes)


def meet_defence(beat: Beat) -> None:
    bought, after = defence.buy(beat), []
    if pool := bought.pool:
        request, sheet = pool.request, beat.foe.sheet
        dice = [
            Part("stunt", request.stunt),
            Part("Excellency", request.first),
            Part("channel", (pool.channel and sheet.rating(pool.channel)) or 0),
        ]
        if dice := [part for part in dice if part.amount]:
            thrown = roll_dice(total(dice), Tricks(), beat.play.die)
            after.append(Part("rolled", rolled_successes(thrown)))
            report = Rolled(result=f"+{total(after)} DV", who=sheet.name, dice=thrown, working=working(dice))
            report.secret, report.detail = beat.play.veil(sheet), beat.brief
            beat.play.events.append(report)
        if request.third:
            after.append(_third_on_defence(beat, bought.option))
    defence.meet(beat, bought, *after)


def _third_on_defence(beat: Beat, option: str) -> Part:
    attribute, ability = defence_traits(beat, option)
    return Part(
        "Third Excellency", beat.foe.sheet.rating(attribute if beat.foe.sheet.type == "Lunar" else ability) // 2
    )


def defence_reroll(beat: Beat) -> None:
    move, modifiers = beat.move, beat.turn.responses[beat.foe.sheet.id].modifiers
    if move.successes > move.against and move.met != defence.NONE.name:
        traits = defence_traits(beat, move.defence)
        if _takes_third(beat, beat.foe, traits, modifiers, "defence reroll"):
            move.against += _third_on_defence(beat, move.defence).amount
            move.met = f"{move.met.rpartition(' ')[0]} {move.against}"
    move.margin = move.successes - move.against
    strikes.verdict(beat, move.margin > 0)
    defence.reward(beat)


def damage_kind(beat: Beat) -> DamageType:
    return "bashing" if "pull" in beat.move.kinds and beat.weapon.kind == "lethal" else beat.weapon.kind


def damage_dice(beat: Beat, margin: int) -> tuple[int, int, str]:
    """The raw damage, the dice that get past soak, and how. Hardness leaves no raw damage."""
    play, move, weapon, me, foe = beat.play, beat.move, beat.weapon, beat.me.sheet, beat.foe.sheet
    kind = damage_kind(beat)
    fierce = Part("fierce", _FIERCE[kind] * ("fierce" in move.kinds))
    parts = [*values.base_damage(me, weapon), Part("threshold", margin), fierce, *beat.boosts("damage")]
    raw, hardness = max(0, total(parts)), values.hardness(play, foe, parts_of(move.warding, "hardness")).amount
    made = f"raw {raw}{kind[0].upper()} ({working(part for part in parts if part.amount)})"
    if raw <= hardness:
        return 0, 0, f"{made} does not pass Hardness {hardness}"
    barbs = [Part("frog crotch", values.armour_soak(play, foe, kind))] if "frog crotch" in weapon.tags else []
    soak = values.soak(play, foe, kind, "piercing" in weapon.tags, [*barbs, *parts_of(move.warding, "soak")]).amount
    by_essence = values.is_exalt(me) and play.game.setting("minimum-damage") == "essence"
    least = min(raw, max(1, weapon.minimum, me.essence if by_essence else 1))
    later = [*beat.boosts("after_soak"), *boosts(play, foe, "taken"), *parts_of(move.warding, "taken")]
    text = f"{made} − soak {soak}" + (f", at least {least}" if raw - soak < least else "")
    return raw, max(0, max(raw - soak, least) + total(later)), f"{text}, then {working(later)}" if later else text


def damage(beat: Beat) -> None:
    if beat.move.hit and not any(kind in beat.move.kinds for kind in _HARMLESS):
        _roll_damage(beat)


def _roll_damage(beat: Beat) -> None:
    move = beat.move
    move.raw, size, text = damage_dice(beat, move.margin)
    move.kind = damage_kind(beat)
    if not move.raw:
        beat.tell("", f"Damage: {text}", beat.me, beat.foe, small=True)
    elif beat.foe.sheet.type == "Extra":
        move.levels = ceil(size / _DICE_PER_EXTRA_LEVEL)
        beat.play.figure(
            f"Damage: {text} = {size} dice; an extra takes a third", beat.me.sheet, beat.foe.sheet, detail=beat.brief
        )
    else:
        move.levels = strikes.damage_roll(beat, size, text)


def results(beat: Beat) -> None:
    move = beat.move
    if not move.hit:
        return
    if "clinch" in move.kinds:
        clinch.take_hold(beat)
    elif "disarm" in move.kinds:
        _disarm(beat)
    elif "touch" not in move.kinds:
        _land(beat)
    strikes.inflict(beat)


def crush(beat: Beat) -> None:
    _roll_damage(beat)
    _land(beat, topples=False)


def _land(beat: Beat, topples: bool = True) -> None:
    move, foe = beat.move, beat.foe
    strikes.wound(beat, foe, move.kind, move.levels)
    if beat.rules.health.shape(foe.sheet).down:
        holds.release(beat.fight, foe)
        return
    stamina = foe.sheet.rating("stamina")
    if (
        move.levels > stamina
        and not beat.reflex(foe, Check("stamina+resistance", "", move.levels - stamina, "stun")).passed
    ):
        states.put(foe, "stunned").turns = 1 + foe.state.up
        beat.say(f"{foe.sheet.name} is stunned: −2 dice through their next action.")
    heavy = move.raw > stamina + foe.sheet.rating("resistance")
    if topples and ("sweep" in move.kinds or heavy) and not states.has(foe, "prone"):
        _knock_down(beat, heavy)


def _knock_down(beat: Beat, heavy: bool) -> None:
    foe = beat.foe
    pool = f"{best(foe, 'dexterity', 'stamina')}+{best(foe, 'athletics', 'resistance')}"
    if beat.reflex(foe, Check(pool, "", _KNOCKDOWN_DIFFICULTY, "knockdown")).passed:
        beat.play.say(f"{foe.sheet.name} keeps their feet.", style="small", detail=beat.brief)
        return
    states.brace(foe)
    states.put(foe, "prone")
    states.drop(foe, "mounted")
    yards = beat.move.raw // _RAW_PER_YARD if heavy and beat.play.game.setting("knockback") == "on" else 0
    beat.say(f"{foe.sheet.name} is knocked " + (f"back {count(yards, 'yard')}, and lies prone." if yards else "down."))


def _disarm(beat: Beat) -> None:
    foe, margin = beat.foe, beat.move.margin
    ability = worn.ability_for(foe.sheet, worn.weapons(beat.play, foe.sheet)[0])
    if beat.reflex(foe, Check(f"wits+{ability}", "", margin, "keeping hold")).passed:
        beat.say(f"{foe.sheet.name} keeps hold of their weapon.")
    else:
        name = strikes.drop_weapon(beat)
        beat.say(f"{foe.sheet.name}'s {name} flies {count(margin, 'foot', 'feet')}. /act retrieve gets it back.")


def chance(beat: Beat, odds: Odds, against: int) -> Chance:
    harmless = any(kind in beat.move.kinds for kind in _HARMLESS)
    against, levels = 0 if unexpected(beat) else against, Fraction(0)
    for result, ways in odds.ways():
        if result > against and not harmless:
            size = damage_dice(beat, result - against)[1]
            levels += ways * (
                ceil(size / _DICE_PER_EXTRA_LEVEL) if beat.foe.sheet.type == "Extra" else size * _DAMAGE_CHANCE
            )
    return Chance(odds.at_least(against + 1), levels / odds.whole, "levels")


STEPS = (strikes.attack_roll, attack_reroll, meet_defence, defence_reroll, damage, strikes.counterattack, results)
