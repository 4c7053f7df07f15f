"""A Braincraft attack: Speed against Combat Defense, then Power against Soak."""

from fractions import Fraction

from bot.rules import rolling
from bot.rules.actions.resources import report_health
from bot.rules.braincraft import values
from bot.rules.braincraft.wounds import add_wound
from bot.rules.combat import defence, strikes
from bot.rules.combat.base import Aid, Chance
from bot.rules.combat.beat import Beat
from bot.rules.conditions import boosts, parts_of
from bot.rules.dice import counting
from bot.rules.odds import Odds
from bot.rules.pool import Check
from bot.rules.ruleset import Value
from bot.rules.words import Part, count, signed, total, working

_MOST_MAGNITUDE = 5


def covers_zone(beat: Beat) -> bool:
    return bool(beat.weapon.magnitude) or "zone" in beat.move.kinds


def declare(beat: Beat) -> None:
    move, foe = beat.move, beat.foe
    stated, away = move.range, foe.state.zone - beat.me.state.zone
    move.range = abs(away) if stated is None else stated
    weapon = strikes.arm(beat)
    if stated is None and move.range == weapon.range + 1 and _may_walk(beat):
        _walk_in(beat, 1 if away > 0 else -1)
        move.range -= 1
    reach = count(weapon.range, "zone") if weapon.range else "only its own zone"
    reason = f"{weapon.name} reaches {reach}, and {foe.sheet.name} is {count(move.range, 'zone')} away."
    beat.forbid(move.range > weapon.range, reason, f"/act action:approach target:{foe.sheet.name}")
    beat.forbid("zone" in beat.move.kinds and not _magnitude(beat), "Only an attack with Magnitude covers a zone.")


def _may_walk(beat: Beat) -> bool:
    """Whether this attack is all that they have declared, and their Move action is still to take."""
    alone = sum(move.actor == beat.move.actor for move in beat.turn.moves) == 1
    return alone and not beat.move.counter and "Move" not in beat.me.state.used


def _walk_in(beat: Beat, step: int) -> None:
    assert beat.fight, "outside a fight everyone is in one zone"
    state, sheet = beat.me
    state.zone += step
    state.used.append("Move")
    beat.play.say(f"{sheet.name} walks to {beat.fight.header.zones[state.zone]}.", sheet, style="small")


def _magnitude(beat: Beat) -> int:
    return max(beat.weapon.magnitude, beat.me.sheet.totals.get("magnitude", 0))


def _edge(beat: Beat) -> Part:
    gap = _magnitude(beat) - beat.foe.sheet.totals.get("magnitude", 0)
    return Part("Magnitude", max(-_MOST_MAGNITUDE, min(_MOST_MAGNITUDE, gap)))


def check(beat: Beat) -> Check:
    weapon = beat.weapon
    if weapon.totals:
        return beat.check(str(weapon.accuracy), "Speed", None, _edge(beat))
    pool = "+".join(values.attack_traits(weapon))
    return beat.check(pool, "Speed", None, Part(weapon.name, weapon.accuracy), _edge(beat))


def speed(beat: Beat) -> None:
    """One roll serves every target, but each has its own difference in Magnitude."""
    strikes.attack_roll(beat)
    if beat.move.shared:
        first = next(move for move in reversed(beat.turn.moves[: beat.turn.at]) if not (move.shared or move.counter))
        beat.move.successes += _edge(beat).amount - _edge(Beat(beat.play, beat.turn, first)).amount


def defences(beat: Beat, aid: Aid) -> dict[str, Value]:
    if beat.rules.health.shape(beat.foe.sheet).down:
        return {}
    after = [*aid.before, *aid.after, *parts_of(aid.charms, "defence", "parry", "dodge")]
    return {"defend": values.defense(beat.play, beat.foe.sheet, after)}


def meet_defence(beat: Beat) -> None:
    move, bought = beat.move, defence.buy(beat)
    request = bought.pool.request if bought.pool else None
    bonuses = [Part("stunt", request.stunt), Part("helpers", request.helpers)] if request else []
    defence.meet(beat, bought, *bonuses)
    if move.met != defence.NONE.name:
        check = Check(
            f"{move.against:+}",
            "risky" if request and request.risky else "",
            label="Combat Defense",
            ruleset="braincraft",
        )
        result = rolling.throw(beat.play, rolling.build(beat.play, beat.foe.sheet, check))
        result.report.detail, result.report.secret = True, beat.play.veil(beat.foe.sheet)
        move.met = f"Combat Defense {move.against} {signed(result.successes - move.against)} = {result.successes}"
        move.against = result.successes
    move.margin = move.successes - move.against
    strikes.verdict(beat, move.margin > 0)
    if move.hit:
        beat.say(f"{count(move.margin, 'Victory', 'Victories')} to spend.")


def _rank(beat: Beat) -> tuple[int, str]:
    play, foe, warding = beat.play, beat.foe.sheet, beat.move.warding
    parts = [*values.power(beat.me.sheet, beat.weapon), _edge(beat), *beat.boosts("damage", "after_soak")]
    parts += [*boosts(play, foe, "taken"), *parts_of(warding, "taken")]
    soak, hardness = (
        values.soak(play, foe, parts_of(warding, "soak")),
        values.hardness(play, foe, parts_of(warding, "hardness")),
    )
    text = f"Power {total(parts)} ({working(part for part in parts if part.amount)}) against Soak {soak.amount}"
    return max(
        0, (total(parts) - soak.amount - hardness.amount) // 2
    ), text + f" and Hardness {hardness.amount}" * bool(hardness.amount)


def damage(beat: Beat) -> None:
    if beat.move.hit:
        beat.move.levels, text = _rank(beat)
        beat.play.figure(text, beat.me.sheet, beat.foe.sheet)


def results(beat: Beat) -> None:
    move, foe = beat.move, beat.foe.sheet
    if move.levels:
        add_wound(foe, move.levels)
        report_health(beat.play, foe, f"takes a rank {move.levels} Wound")
    elif move.hit:
        beat.say(f"{foe.name} takes no Wound that counts.")
    if move.hit:
        strikes.inflict(beat)


def chance(beat: Beat, odds: Odds, against: int) -> Chance:
    hit: Fraction = odds.beats(Odds(against - 5, counting.sums([6, 6])) if defences(beat, Aid()) else Odds(0, [1]))
    return Chance(hit, hit * _rank(beat)[0], "ranks of Wound")


STEPS = (speed, meet_defence, damage, strikes.counterattack, results)
