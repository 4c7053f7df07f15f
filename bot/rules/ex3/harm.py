"""What a third-edition hit does: to Initiative, to health, or to a battle group's Magnitude."""

from fractions import Fraction
from math import ceil

from bot.rules.actions.resources import report_health
from bot.rules.combat import holds, states, strikes
from bot.rules.combat.base import Chance
from bot.rules.combat.beat import Beat
from bot.rules.combat.moves import Move
from bot.rules.conditions import boosts, parts_of
from bot.rules.encounter import Ranks, roster
from bot.rules.ex3 import groups, momentum, ranges, values
from bot.rules.ex3.defences import HELD
from bot.rules.ex3.gambits import DIFFICULTIES
from bot.rules.health import Shape
from bot.rules.odds import Odds
from bot.rules.pool import Check
from bot.rules.turns import Fighter
from bot.rules.words import Part, total, working

_CHOP, _CHOP_HARDNESS, _PIERCE = 3, 2, 4
_CLASH_INITIATIVE = 3
_LEGENDARY_DICE = 10
_HIGH_INITIATIVE = 11
_MISS, _HIGH_MISS = 2, 3
_LEGENDARY_LEVELS = 3
_DICE_A_CASUALTY = 4
_SLAM = 2  # withering dice for each round given up


def is_gambit(move: Move) -> bool:
    return any(kind in move.kinds for kind in DIFFICULTIES)


def is_decisive(move: Move) -> bool:
    return "decisive" in move.kinds or is_gambit(move)


def _towers(beat: Beat) -> bool:
    return states.has(beat.foe, "Legendary Size") and not states.has(beat.me, "Legendary Size")


def _thrown(beat: Beat, each: int) -> Part:
    """A slam gains from the rounds of control that it gives up."""
    hold = beat.me.state.hold
    rounds = min(max(0, hold.rounds), beat.me.sheet.rating("strength")) if hold and "slam" in beat.move.kinds else 0
    return Part("rounds given up", each * rounds)


def _later(beat: Beat) -> list[Part]:
    return [
        *beat.boosts("after_soak"),
        *boosts(beat.play, beat.foe.sheet, "taken"),
        *parts_of(beat.move.warding, "taken"),
    ]


def withering_dice(beat: Beat, margin: int) -> tuple[int, str]:
    play, move, weapon, foe = beat.play, beat.move, beat.weapon, beat.foe.sheet
    parts = [
        *values.base_damage(beat.me.sheet, weapon, move.range or 0),
        Part("threshold", margin),
        _thrown(beat, _SLAM),
    ]
    parts += [
        Part("chopping", _CHOP * ("chopping" in move.kinds)),
        *groups.offence(beat.me.sheet),
        *beat.boosts("damage"),
    ]
    pierced = Part("piercing", -min(_PIERCE, values.armour_soak(play, foe)) * ("piercing" in move.kinds))
    raw, soak = total(parts), values.soak(play, foe, [pierced, *parts_of(move.warding, "soak")]).amount
    text = f"raw {raw} ({working(part for part in parts if part.amount)}) − soak {soak}"
    text += f", at least {weapon.minimum}" * (raw - soak < weapon.minimum)
    later = _later(beat)
    return max(0, max(raw - soak, weapon.minimum) + total(later)), f"{text}, then {working(later)}" if later else text


def decisive_dice(beat: Beat) -> tuple[int, str]:
    move = beat.move
    parts = [
        Part("Initiative", beat.me.state.place),
        _thrown(beat, 1),
        Part("guardian", move.raw),
        *beat.boosts("damage"),
    ]
    hardness = values.hardness(beat.play, beat.foe.sheet, parts_of(move.warding, "hardness")).amount
    hardness = max(0, hardness - _CHOP_HARDNESS * ("chopping" in move.kinds))
    text = working(part for part in [*parts, *_later(beat)] if part.amount)
    if total(parts) <= hardness:
        return 0, f"{text} does not pass Hardness {hardness}"
    return max(0, total([*parts, *_later(beat)])), text


def damage(beat: Beat) -> None:
    if beat.move.hit and not is_gambit(beat.move):
        _decisive(beat) if is_decisive(beat.move) else _withering(beat)
        strikes.inflict(beat)


def _withering(beat: Beat) -> None:
    play, move, me, foe = beat.play, beat.move, beat.me, beat.foe
    size, text = withering_dice(beat, move.margin)
    by_group = groups.is_group(me.sheet)
    move.levels = strikes.damage_roll(beat, size, text, not by_group, "damage") + _CLASH_INITIATIVE * (
        "clash" in move.kinds
    )
    if groups.is_group(foe.sheet):
        momentum.shift(play, me, 1, "a hit")
        _thin(beat, move.levels)
    elif by_group and momentum.crashed(foe):
        _wound(beat, move.levels)
    else:
        if _towers(beat) and size < _LEGENDARY_DICE:
            move.levels = max(0, min(move.levels, foe.state.place - 1))
        vengeance = momentum.crashed(me) and me.state.crash and me.state.crash.by == foe.sheet.id
        momentum.shift(play, me, move.levels + 1, "a hit")
        if momentum.lose(play, foe, move.levels, "withering", me) and vengeance and beat.fight:
            momentum.avenge(play, me, foe)


def _decisive(beat: Beat) -> None:
    move = beat.move
    size, text = decisive_dice(beat)
    if size:
        move.levels = strikes.damage_roll(beat, size, text) + ("clash" in move.kinds)
    else:
        beat.tell("", f"Damage: {text}", beat.foe, small=True)
    if _towers(beat):
        move.levels = min(move.levels, _LEGENDARY_LEVELS + beat.me.sheet.rating("strength"))
    momentum.reset(beat.play, beat.me)
    if groups.is_group(beat.foe.sheet):
        _thin(beat, move.levels + ceil(size / _DICE_A_CASUALTY))
    else:
        _wound(beat, move.levels)


def _wound(beat: Beat, levels: int) -> None:
    strikes.wound(beat, beat.foe, beat.weapon.kind, levels)
    if beat.rules.health.shape(beat.foe.sheet).down:
        holds.release(beat.fight, beat.foe)


def _thin(beat: Beat, amount: int) -> None:
    """Each time that a group's Magnitude runs out, it loses a Size or breaks."""
    play, group = beat.play, beat.foe
    sheet, ranks = group.sheet, group.state.ranks or Ranks()
    group.state.ranks = ranks
    sheet.damage.lethal += amount
    while groups.size(sheet) and not ranks.routed and sheet.damage.levels >= groups.magnitude(sheet):
        momentum.shift(play, beat.me, momentum.BREAK, "Break")
        difficulty = _rout_difficulty(beat, ranks)
        if groups.fearless(sheet) or beat.reflex(group, Check("willpower", "", difficulty, "rout check")).passed:
            lose_size(beat, group)
        else:
            ranks.routed = difficulty
            states.put(group, "fleeing")
            beat.say(" · it dissolves on its next turn, unless it is rallied", lead=f"{sheet.name} routs")
    report_health(play, sheet, f"loses {amount} Magnitude")


def _rout_difficulty(beat: Beat, ranks: Ranks) -> int:
    sheet = beat.foe.sheet
    allies = [beat.fight.sheet(c) for c in roster(beat.play)] if beat.fight else []
    fallen = any(ally.npc == sheet.npc and beat.rules.health.shape(ally) is Shape.DISSOLVED for ally in allies)
    fears = [fallen, states.has(beat.foe, "leaderless"), "area" in beat.move.kinds, groups.drill(sheet) == 0]
    return 1 + ranks.lost + sum(fears)


def lose_size(beat: Beat, group: Fighter) -> None:
    sheet, ranks = group.sheet, group.state.ranks or Ranks()
    left = max(0, sheet.damage.levels - groups.magnitude(sheet))
    sheet.damage = type(sheet.damage)(lethal=left)
    sheet.totals["size"] -= 1
    ranks.lost, ranks.routed, ranks.rallied = ranks.lost + 1, 0, False
    group.state.ranks = ranks
    if size := groups.size(sheet):
        beat.tell("", f"{sheet.name} falls to Size {size}.", group, cover=f"{sheet.name} loses a Size.")
    else:
        beat.say(f"{sheet.name} is destroyed.")


def smash(beat: Beat) -> None:
    move, foe = beat.move, beat.foe
    if move.hit and "smashing" in move.kinds:
        if (
            beat.choose(beat.me, f"{beat.me.sheet.name}'s choice", {"prone": "Knock prone", "back": "Knock back"}, True)
            == "back"
        ):
            ranges.settle(beat.me, foe, (move.range or 0) + 1)
            beat.say(f"{foe.sheet.name} is knocked back a range band.")
            return
    elif "slam" in move.kinds:
        holds.release(beat.fight, beat.me)
    else:
        return
    states.brace(foe)
    states.put(foe, "prone")
    beat.say(f"{foe.sheet.name} is prone.")


def aftermath(beat: Beat) -> None:
    """What follows an attack whether it hit or not."""
    move, me, foe = beat.move, beat.me, beat.foe
    if not move.hit and is_decisive(move):
        cost = _HIGH_MISS if me.state.place >= _HIGH_INITIATIVE else _MISS
        momentum.lose(beat.play, me, cost, "a decisive miss", foe, own=True)
    if not _towers(beat):
        states.shift_defence(foe, "onslaught", -1)
    if foe.state.hold:
        foe.state.hold.rounds -= 1 + bool(move.levels)
    if not beat.fight:
        beat.play.say("Outside a fight, everyone counts as at Initiative 3, and it is not kept.", style="small")


def chance(beat: Beat, odds: Odds, against: int) -> Chance:
    needed = max(1, against)
    sure = any(kind in beat.move.kinds for kind in HELD)
    hit = Fraction(1) if sure else odds.at_least(needed)
    if is_decisive(beat.move):
        return Chance(hit, hit * decisive_dice(beat)[0] * Fraction(4, 10) * (not is_gambit(beat.move)), "levels")
    each = Fraction(4 if groups.is_group(beat.me.sheet) else 5, 10)
    dice = sum(
        ways * withering_dice(beat, max(0, got - needed))[0] for got, ways in odds.ways() if sure or got >= needed
    )
    return Chance(hit, each * dice / odds.whole, "Magnitude" if groups.is_group(beat.foe.sheet) else "Initiative")
