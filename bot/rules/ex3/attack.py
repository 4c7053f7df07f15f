"""A third-edition attack, from its declaration to whether it hits. `harm` takes it from there."""

from bot.rules import rolling
from bot.rules.combat import common, defence, states, strikes
from bot.rules.combat.base import Aid
from bot.rules.combat.beat import Beat
from bot.rules.combat.moves import Move, Response
from bot.rules.ex3 import gambits, groups, harm, momentum, movement, ranges, values
from bot.rules.ex3.defences import HELD, defences, guardian_parry, rides_over
from bot.rules.gear import worn
from bot.rules.gear.items import BANDS
from bot.rules.pool import Check
from bot.rules.refusal import Refusal
from bot.rules.words import Part

_TAG_COSTS = {"chopping": 1, "piercing": 1, "smashing": 2}
_AIM = 3
_HELD_DICE, _HELD_TWO_HANDED = -1, -3
_TWO_HANDS, _LOST_CLASH = 2, -2
CLASHES = {"clash": "Clash: withering", "clash-decisive": "Clash: decisive"}


def declare(beat: Beat) -> None:
    move, me, foe, kinds = beat.move, beat.me, beat.foe, beat.move.kinds
    strikes.only(beat, ("withering", "decisive"), ("withering", *gambits.DIFFICULTIES), ("surprise", "ambush"))
    if move.counter and not kinds and not (momentum.crashed(me) or groups.is_group(me.sheet)):
        kinds["decisive"] = 0
    if not harm.is_decisive(move):
        kinds["withering"] = 0
    known, stated = ranges.band(me.state, foe.state), move.range is not None
    move.range = move.range if stated else known
    unarmed = any(kind in kinds for kind in ("grapple", *HELD)) and not move.detail
    grips = unarmed and "grappling" not in worn.weapons(beat.play, me.sheet)[0].tags
    weapon = strikes.arm(beat, "Unarmed" if grips and "attack" not in [i.name.lower() for i in me.sheet.gear] else "")
    move.range = min(weapon.range, ranges.SHORT) if move.range is None else move.range
    if known is not None or not move.range or weapon.range:
        ranges.settle(me, foe, move.range)
    if not stated:
        move.range = movement.close_in(beat, move.range, weapon.range)
    _require_reach(beat)
    _require_fit(beat)
    if any(kind in kinds for kind in gambits.DIFFICULTIES):
        gambits.declare(beat)
    _use_tags(beat)
    if states.has(me, "hiding"):
        kinds.setdefault("ambush" if "ambush" in kinds else "surprise", 0)
        states.drop(me, "hiding")
    if states.hinders(me, "grappled"):
        move.dice.append(Part("grappled", _HELD_TWO_HANDED if "two-handed" in weapon.tags else _HELD_DICE))
    if me.state.advantage and me.state.advantage.target == move.target:
        me.state.advantage = None  # the distraction has been used
    move.dice += groups.offence(me.sheet)


def _require_reach(beat: Beat) -> None:
    move, weapon, state = beat.move, beat.weapon, beat.me.state
    at = move.range or 0
    reason = f"{weapon.name} reaches {BANDS[min(weapon.range, 4)]} range, and {beat.foe.sheet.name} is at {BANDS[at]}."
    beat.forbid(at > weapon.range, reason, f"/act action:move target:{beat.foe.sheet.name}")
    beat.forbid(at and states.has(beat.foe, "full cover"), f"{beat.foe.sheet.name} is in full cover.")
    aims = state.aim.since if state.aim and state.aim.target == move.target else 0
    needed = at >= ranges.MEDIUM
    reason = f"A shot at {BANDS[at]} range needs a turn of aiming first."
    beat.forbid(needed > aims and beat.fight, reason, f"/act action:aim target:{beat.foe.sheet.name}")
    move.dice.append(Part("aim", _AIM * (aims > needed)))


def _require_fit(beat: Beat) -> None:
    move, me, weapon = beat.move, beat.me, beat.weapon
    name, decisive = me.sheet.name, harm.is_decisive(move)
    beat.forbid(
        decisive and momentum.crashed(me),
        f"{name} is in Crash at Initiative {me.state.place}, so only withering attacks.",
    )
    beat.forbid(
        decisive and groups.is_group(me.sheet) and "grapple" not in move.kinds,
        "A battle group's attacks are withering.",
    )
    item = worn.item_of(me.sheet, weapon)
    unwieldy = "heavy" in weapon.tags and not (weapon.range or weapon.totals or (item and item.artifact))
    beat.forbid(unwieldy and me.sheet.rating("strength") < 3, f"{weapon.name} needs Strength 3.")
    beat.forbid(
        me.state.avenging not in (None, move.target), f"After a Shift, {name} may attack only the foe they crashed."
    )
    if any(kind in move.kinds for kind in HELD):
        if not (me.state.hold and me.state.hold.victim == move.target):
            raise Refusal(f"{name} does not have them in a grapple.", "/attack target:Bandit kind:grapple")
        beat.forbid("slam" in move.kinds and groups.is_group(me.sheet), "A battle group cannot throw.")


def _use_tags(beat: Beat) -> None:
    weapon, me = beat.weapon, beat.me
    costs = {tag: cost for tag, cost in _TAG_COSTS.items() if tag in beat.move.kinds}
    for tag in costs:
        beat.forbid(tag not in weapon.tags, f"{weapon.name} does not have the {tag.capitalize()} tag.")
        states.shift_defence(me, tag, -(weapon.ability != "archery"))
    for tag, cost in (costs | ({"improvised": 1} if "improvised" in weapon.tags else {})).items():
        momentum.lose(beat.play, me, cost, tag, beat.foe, own=True)


def check(beat: Beat) -> Check:
    move, weapon, me = beat.move, beat.weapon, beat.me
    withering, accuracy = not harm.is_decisive(move), values.accuracy(weapon, move.range or 0)
    riding = withering and not move.range and rides_over(me, beat.foe, worn.weapons(beat.play, beat.foe.sheet)[0])
    extra = [Part("mounted", riding * (1 + groups.is_group(beat.foe.sheet)))]
    if "clash" in move.kinds and {"two-handed", "paired"} & set(weapon.tags):
        extra.append(Part("two hands in a clash", _TWO_HANDS))
    if weapon.totals:  # a stat block gives only the withering pool, so a usual weapon's accuracy is taken off it
        return beat.check(str(max(0, accuracy if withering else weapon.accuracy - 2)), "", None, *extra)
    pool = "+".join(values.attack_traits(me.sheet, weapon))
    return beat.check(pool, "", None, Part("Accuracy", accuracy * withering), *extra)


def may_clash(beat: Beat) -> dict[str, str]:
    """Someone whose turn is on this tick, or who is delaying, can meet an attack with their own."""
    state, move = beat.foe.state, beat.move
    free = (state.up or state.delaying) and "action" not in state.used and not state.before
    plain = not (move.counter or move.shared or any(kind in move.kinds for kind in ("ambush", *HELD)))
    if not (beat.fight and free and plain) or beat.rules.health.shape(beat.foe.sheet).down:
        return {}
    weak = momentum.crashed(beat.foe) or groups.is_group(beat.foe.sheet)
    return {option: label for option, label in CLASHES.items() if not (weak and "decisive" in option)}


def _riposte(beat: Beat) -> Beat | None:
    """The target's side of a clash, declared and paid for."""
    response = beat.turn.responses[beat.foe.sheet.id]
    if response.option not in may_clash(beat):
        return None
    kinds = {"clash": 0, "decisive" if "decisive" in response.option else "withering": 0}
    move = Move(
        actor=beat.foe.sheet.id, deed="attack", target=beat.move.actor, kinds=kinds, counter=True, range=beat.move.range
    )
    move.modifiers = response.modifiers
    other = Beat(beat.play, beat.turn, move)
    try:
        declare(other)
        rolling.require_affordable(beat.play, other.pool())
    except Refusal as refusal:
        beat.tell("", f"No clash. {refusal.reason}", beat.foe, cover="No clash.", small=True)
        return None
    return other


def roll(beat: Beat) -> None:
    move, other = beat.move, _riposte(beat)
    move.kinds.pop("clash", 0)
    if other:
        move.kinds["clash"] = 0
        beat.say("", lead=f"{beat.foe.sheet.name} clashes")
    if not (harm.is_decisive(move) and any(kind in move.kinds for kind in HELD)):
        report = strikes.attack_roll(beat)
        if (
            report
            and report.verdict == "Botch"
            and not (other or any(v.amount for v in defences(beat, Aid()).values()))
        ):
            report.verdict = ""  # difficulty 0 cannot be botched
    if other:
        other.move.charms = other.pool().named.charms
        beat.reward(other.roll())
        other.move.paid, other.move.step, other.move.over = True, 2, True
        beat.then(other.move)
        beat.turn.responses.setdefault(move.actor, Response())
        if beat.fight:
            beat.fight.end_turn(beat.foe)


def _settle_clash(beat: Beat) -> None:
    mine, theirs = beat.move, beat.turn.moves[beat.turn.at + 1]
    scores = (mine.successes, mine.stunt), (theirs.successes, theirs.stunt)
    won = scores[0] > scores[1]
    if scores[0] == scores[1]:
        options = {"attacker": f"{beat.me.sheet.name[:60]} wins", "target": f"{beat.foe.sheet.name[:60]} wins"}
        won = beat.choose(beat.me, "the Storyteller to settle the tied clash", options, runner=True) == "attacker"
    winner, loser = (mine, theirs) if won else (theirs, mine)
    winner.hit, winner.over, winner.margin, loser.over = True, False, abs(mine.successes - theirs.successes), True
    beat.say(f" by {winner.margin}", lead=f"{beat.fighter(winner.actor).sheet.name} wins the clash")
    states.shift_defence(beat.fighter(loser.actor), "lost clash", _LOST_CLASH)
    harm.aftermath(Beat(beat.play, beat.turn, loser))
    if mine.stunt:
        defence.reward(beat)


def meet_defence(beat: Beat) -> None:
    move = beat.move
    if "clash" in move.kinds:
        _settle_clash(beat)
        return
    if any(kind in move.kinds for kind in HELD):
        move.hit, move.margin = True, max(0, move.successes - 1)  # Defense 0 is difficulty 1
        defence.reward(beat)
        return
    if _intercepted(beat):
        return
    bought = defence.buy(beat)
    request = bought.pool.request if bought.pool else None
    defence.meet(
        beat, bought, *([Part("stunt", request.stunt), Part("Excellency", request.first // 2)] if request else [])
    )
    move.margin = move.successes - move.blocked - max(1, move.against)
    strikes.verdict(beat, move.margin >= 0)
    defence.reward(beat)


def _intercepted(beat: Beat) -> bool:
    """A guardian's Parry must be beaten first. Then the attack hits them, or goes on with what is left."""
    move, guardian = beat.move, next(iter(common.guardians(beat)), None)
    if not (guardian and "unblockable" not in move.kinds and (parry := guardian_parry(beat, guardian))):
        return False
    margin, name = move.successes - max(1, parry.amount), guardian.sheet.name
    options = {"ward": f"Go on at {beat.foe.sheet.name[:50]}", "guardian": f"Hit {name[:50]}"}
    if (
        margin >= 0
        and beat.choose(beat.me, f"{beat.me.sheet.name}'s choice of target", options, optional=True) == "ward"
    ):
        move.blocked, move.raw = move.successes - margin, -(parry.amount // 2)
        beat.say(f"The attack gets past {name}.")
        return False
    move.target, move.margin, move.met = guardian.sheet.id, margin, f"{name}'s Parry {parry.amount}"
    beat.turn.responses.setdefault(guardian.sheet.id, Response())
    beat.foe = guardian
    strikes.verdict(beat, margin >= 0)
    defence.reward(beat)
    return True


STEPS = (roll, meet_defence, strikes.counterattack, harm.damage, gambits.resolve, harm.smash, harm.aftermath)
