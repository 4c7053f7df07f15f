"""The clinch: taking hold, piling on, renewing or reversing it, and what its controller then does."""

from bot.rules import rolling
from bot.rules.combat import holds, states
from bot.rules.combat.beat import Beat
from bot.rules.combat.moves import Move
from bot.rules.ex2.defences import clinch_traits
from bot.rules.gear import catalogue
from bot.rules.pool import Check
from bot.rules.refusal import Refusal
from bot.rules.turns import Fighter
from bot.rules.words import Part, count

OUTCOMES = {"hold": "Hold", "crush": "Crush", "throw": "Throw", "slam": "Throw down", "release": "Release"}


def declare(beat: Beat) -> None:
    me, foe = beat.me, beat.foe
    beat.forbid(me.state.hold, f"{me.sheet.name} is in a clinch already.", "/act action:renew")
    if foe.state.hold:
        raise Refusal(f"{foe.sheet.name} is holding someone. Attack them instead: they cannot defend.")


def take_hold(beat: Beat) -> None:
    me, foe = beat.me, beat.foe
    if leader := beat.present(foe.state.held_by):
        me.state.assisting = leader.sheet.id
        beat.say(f"{me.sheet.name} piles on, and gives {leader.sheet.name} a die to keep the clinch.")
        return
    holds.release(beat.fight, me)
    holds.seize(me, foe)
    beat.say(f"{me.sheet.name} has {foe.sheet.name} in a clinch. Neither can parry or dodge.")
    _control(beat, me, foe, beat.move.margin)


def _control(beat: Beat, winner: Fighter, loser: Fighter, margin: int) -> None:
    """The winner's choice is a move of its own, so that it can be asked for."""
    chosen = {kind: 0 for kind in beat.move.kinds if kind in OUTCOMES and winner.sheet.id == beat.move.actor}
    weapon = next(weapon for weapon in catalogue.natural("ex2") if "clinch" in weapon.tags)
    move = Move(
        actor=winner.sheet.id, deed="control", target=loser.sheet.id, kinds=chosen, margin=margin, weapon=weapon
    )
    move.counter, move.charms = True, beat.move.charms if chosen else []
    beat.then(move)


def choose_outcome(beat: Beat) -> None:
    move, me, foe = beat.move, beat.me, beat.foe
    outcome = next(iter(move.kinds), "") or beat.choose(me, f"{me.sheet.name}'s choice", OUTCOMES)
    move.over = outcome != "crush"
    if outcome in ("hold", "crush"):
        beat.say(f"{me.sheet.name} {'crushes' if outcome == 'crush' else 'pins'} {foe.sheet.name}.")
        return
    holds.release(beat.fight, me)
    if outcome == "slam":
        states.put(foe, "prone")
    does = {
        "throw": f"hurls {foe.sheet.name} {count(me.sheet.rating('strength'), 'yard')}",
        "slam": f"throws {foe.sheet.name} to the ground, prone",
        "release": f"releases {foe.sheet.name}",
    }
    beat.tell(
        "",
        f"{me.sheet.name} {does[outcome]}.",
        me,
        cover=f"{me.sheet.name} {does[outcome].split()[0]} {foe.sheet.name}.",
    )


def declare_renewal(beat: Beat) -> None:
    me = beat.me
    if not me.state.hold:
        raise Refusal(f"{me.sheet.name} controls no clinch.", "/attack target:Bandit kind:clinch")
    beat.move.target = me.state.hold.victim
    beat.move.kinds = {word: 0 for word in beat.move.detail.lower().split() if word in OUTCOMES}


def _piled_on(beat: Beat, fighter: Fighter) -> Part:
    return Part("dogpile", sum(other.assisting == fighter.sheet.id for other in beat.others()))


def renewal(beat: Beat) -> Check:
    return beat.check("+".join(clinch_traits(beat.me)), "clinch", None, _piled_on(beat, beat.me))


def renew(beat: Beat) -> None:
    play, me, foe = beat.play, beat.me, beat.foe
    mine, theirs = beat.roll(), 0
    beat.reward(mine)
    if not beat.rules.health.shape(foe.sheet).down:
        check = Check(
            "+".join(clinch_traits(foe)), beat.turn.responses[foe.sheet.id].modifiers, None, "resisting", reflexive=True
        )
        try:
            rolling.require_affordable(play, rolling.build(play, foe.sheet, check))
        except Refusal:  # spent since they answered
            check = Check(check.pool, label=check.label, reflexive=True)
        theirs = rolling.roll(play, foe.sheet, check).successes
    if theirs > mine.successes:
        holds.release(beat.fight, me)
        holds.seize(foe, me)
        beat.say("", lead=f"{foe.sheet.name} reverses the clinch")
        _control(beat, foe, me, theirs - mine.successes)
    else:  # a tie leaves things as they were
        beat.say("", lead=f"{me.sheet.name} keeps control")
        _control(beat, me, foe, mine.successes - theirs)


def let_go(beat: Beat) -> None:
    if not beat.me.state.hold:
        raise Refusal(f"{beat.me.sheet.name} controls no clinch.")
    holds.release(beat.fight, beat.me)
    beat.say(f"{beat.me.sheet.name} lets go.")
