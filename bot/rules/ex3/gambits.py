"""Gambits, and the grapple that one of them begins."""

from bot.rules.combat import common, holds, states, strikes
from bot.rules.combat.beat import Beat
from bot.rules.combat.moves import Move, Response
from bot.rules.encounter import Advantage
from bot.rules.ex3 import groups, momentum
from bot.rules.pool import Check
from bot.rules.refusal import Refusal, within
from bot.rules.rolling import roll
from bot.rules.turns import Fighter
from bot.rules.words import clipped, count

DIFFICULTIES = {"disarm": 3, "unhorse": 4, "distract": 3, "grapple": 2}
_RESTRAINT = 2  # rounds of control
_MOST_DISTRACTING = 5
_MOST_ALLIES = 20


def _named(beat: Beat) -> tuple[str, int]:
    name = next(kind for kind in DIFFICULTIES if kind in beat.move.kinds)
    if name == "distract":
        return name, within(
            beat.move.kinds[name] or DIFFICULTIES[name],
            DIFFICULTIES[name],
            _MOST_DISTRACTING,
            "A distraction's difficulty",
        )
    return name, DIFFICULTIES[name] - (name == "disarm" and "disarming" in beat.weapon.tags)


def _allies(beat: Beat) -> dict[str, str]:
    foes = {foe.character for foe in beat.foes()}
    allies = [beat.fighter(c.character) for c in beat.others() if c.character not in foes and not c.advantage]
    able = [
        ally.sheet for ally in allies if ally.state.place > 0 and not (groups.is_group(ally.sheet) or ally.sheet.hidden)
    ]
    return {str(sheet.id): clipped(sheet.name, 30) for sheet in able[:_MOST_ALLIES]}


def declare(beat: Beat) -> None:
    me, foe = beat.me, beat.foe
    name, difficulty = _named(beat)
    if not beat.fight:
        raise Refusal("A gambit spends Initiative, so it needs a fight.", "/combat start")
    reason = f"That gambit costs {difficulty + 1} Initiative, which would crash {me.sheet.name} from {me.state.place}."
    beat.forbid(me.state.place <= difficulty + 1 and not groups.is_group(me.sheet), reason)
    if name == "disarm":
        strikes.disarmable(beat)
    if name == "unhorse":
        beat.forbid(not states.has(foe, "mounted"), f"{foe.sheet.name} is not mounted.")
    if name == "distract" and not _allies(beat):
        raise Refusal("A distraction needs an ally who is out of Crash and not already using one.")
    if name == "grapple" and (me.state.hold or me.state.held_by or foe.state.hold or foe.state.held_by):
        raise Refusal("One of them is in a grapple already.")


def resolve(beat: Beat) -> None:
    move, me, foe = beat.move, beat.me, beat.foe
    if not (move.hit and any(kind in move.kinds for kind in DIFFICULTIES)):
        return
    name, difficulty = _named(beat)
    if not groups.is_group(me.sheet):  # a group engages with no such roll
        check = Check(f"{max(0, min(200, me.state.place))} damage", "", difficulty, f"{name} gambit", ruleset="ex3")
        passed = roll(beat.play, me.sheet, check).passed
        momentum.lose(beat.play, me, difficulty + 1, "gambit", foe, own=True)
        if not passed:
            return
    if name == "disarm":
        beat.say(
            f"{foe.sheet.name}'s {strikes.drop_weapon(beat)} lands at short range. They must go there and ready it."
        )
    elif name == "unhorse":
        states.drop(foe, "mounted")
        states.put(foe, "prone")
        beat.say(f"{foe.sheet.name} is unhorsed, and prone.")
        strikes.wound(beat, foe, "bashing", 1)
    elif name == "distract":
        beat.then(Move(actor=move.actor, deed="open up", target=move.target, raw=difficulty + 1, counter=True))
    else:
        _control(beat)


def open_up(beat: Beat) -> None:
    if allies := _allies(beat):
        ally = beat.fighter(int(beat.choose(beat.me, f"{beat.me.sheet.name}'s choice of ally", allies)))
        momentum.shift(beat.play, ally, beat.move.raw, f"to spend attacking {beat.foe.sheet.name} on their next turn")
        ally.state.advantage = Advantage(target=beat.foe.sheet.id, amount=beat.move.raw)


def _control_pool(fighter: Fighter) -> str:
    stated = "grapple control" in fighter.sheet.totals
    return "grapple control" if stated else f"strength+{common.best(fighter, 'brawl', 'martial_arts')}"


def _control(beat: Beat) -> None:
    me, foe = beat.me, beat.foe
    margin = common.contest(beat, me, _control_pool(me), "control") - common.contest(
        beat, foe, _control_pool(foe), "control"
    )
    holds.seize(me, foe, rounds=max(0, margin), dominant=margin > 0)
    length = f"for this turn and {count(margin, 'more round')}" if margin > 0 else "until their next turn"
    beat.say(f" {length}", lead=f"{me.sheet.name} grapples {foe.sheet.name}")
    beat.then(Move(actor=me.sheet.id, deed="control", target=foe.sheet.id, counter=True))


def options(fighter: Fighter) -> list[str]:
    """What a grappler can do with their turn."""
    hold, single = fighter.state.hold, not groups.is_group(fighter.sheet)
    decisive = single and not momentum.crashed(fighter)
    found = ["savage", *["savage decisive"] * decisive, *["slam"] * single, *["slam decisive"] * decisive]
    return [*found, *["restrain"] * bool(single and hold and hold.dominant and hold.rounds >= _RESTRAINT), "release"]


def first_turn(beat: Beat) -> None:
    me = beat.me
    if not me.state.hold:
        return
    answers = {option.replace(" ", "-"): option.capitalize() for option in options(me)}
    deed, _, kind = beat.choose(me, f"{me.sheet.name}'s choice", answers).partition("-")
    move = Move(actor=me.sheet.id, deed=deed, target=beat.move.target, counter=True)
    if deed in ("savage", "slam"):
        move.deed, move.kinds = "attack", {deed: 0, kind or "withering": 0}
        beat.turn.responses[beat.foe.sheet.id] = Response()
    following = Beat(beat.play, beat.turn, move)
    if following.deed.declare:
        following.deed.declare(following)
    beat.then(move)


def require_hold(beat: Beat) -> None:
    me = beat.me
    if not me.state.hold:
        raise Refusal(f"{me.sheet.name} has nobody in a grapple.", "/attack target:Bandit kind:grapple")
    beat.move.target = me.state.hold.victim
    reason = f"Restraining takes {_RESTRAINT} rounds of control, and {me.sheet.name} has {me.state.hold.rounds}."
    beat.forbid(beat.move.deed == "restrain" and "restrain" not in options(me), reason)


def restrain(beat: Beat) -> None:
    if hold := beat.me.state.hold:
        hold.rounds -= _RESTRAINT
        states.put(beat.foe, "restrained")
        beat.say(
            f"{beat.me.sheet.name} restrains {beat.foe.sheet.name}, who loses their next turn and can be dragged along."
        )


def release(beat: Beat) -> None:
    holds.release(beat.fight, beat.me)
    beat.say(f"{beat.me.sheet.name} releases {beat.foe.sheet.name}.")
