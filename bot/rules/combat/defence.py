"""The defender's response: asked for, or taken from standing orders, and then paid for."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from bot.rules import essence, rolling
from bot.rules.combat.base import Aid
from bot.rules.combat.beat import Beat
from bot.rules.combat.common import guardians
from bot.rules.combat.moves import Ask, Response
from bot.rules.events import Rolled
from bot.rules.names import fold, pick
from bot.rules.play import Play
from bot.rules.pool import Check, Pool, Result
from bot.rules.refusal import Refusal
from bot.rules.ruleset import Value
from bot.rules.tens import TensRules
from bot.rules.turns import Fighter
from bot.rules.words import Part, total

if TYPE_CHECKING:
    from bot.rules.combat.flow import Turn

NONE = Value("no defence", 0, "none applies")
_BEST = "best"
_SAME = {"evasion": "dodge", "evade": "dodge", "block": "parry"}


def gather(play: Play, turn: Turn) -> list[Ask]:
    """Settle the response of everyone who is attacked, and give the questions for those who must be asked."""
    asks: dict[int, Ask] = {}
    for move in turn.moves[turn.at :]:
        if move.target and move.target not in turn.responses and move.target not in asks:
            beat = Beat(play, turn, move)
            if beat.deed.defended and (ask := _question(beat)):
                asks[move.target] = ask
            elif beat.deed.defended:
                turn.responses[move.target] = _ordered(beat)
    return list(asks.values())


def _question(beat: Beat) -> Ask | None:
    play, sheet = beat.play, beat.foe.sheet
    # Outside a fight nobody has agreed to be attacked, so the click is also their consent.
    unwilling = not beat.fight and sheet.owner is not None and not play.controls(sheet)
    asking = (
        sheet.orders.defence == "ask" if sheet.orders else not sheet.npc or bool(beat.fight and beat.fight.header.asks)
    )
    others = beat.combat.other_answers(beat)
    asking = (asking and not play.is_away(sheet)) or ("clash" in beat.move.kinds and bool(others))
    if beat.turn.unattended or not (unwilling or (asking and (others or beat.combat.defences(beat, Aid(stunt=True))))):
        return None
    values = beat.combat.defences(beat, Aid())
    options = {
        option: value.name + f" {value.amount}" * (play.veil(*(f.sheet for f in behind(beat, option))) is None)
        for option, value in values.items()
    }
    return Ask(
        character=sheet.id,
        about=f"{sheet.name}'s defence",
        options=(options or {_BEST: "Take it"}) | others,
        default=choice(values, "")[0],
        defence=True,
    )


def behind(beat: Beat, option: str) -> list[Fighter]:
    """Whose numbers a defence is made of."""
    return guardians(beat)[:1] if option == "guardian" else [beat.foe]


def choice(values: dict[str, Value], option: str) -> tuple[str, Value]:
    """The chosen defence where it applies, and otherwise the best."""
    option = option if option in values else max(values, key=lambda name: values[name].amount, default=_BEST)
    return option, values.get(option, NONE)


def _ordered(beat: Beat) -> Response:
    orders = beat.foe.sheet.orders
    return Response(option=orders.defence if orders else "")


def respond(play: Play, turn: Turn, ask: Ask, typed: str, modifiers: str) -> Response:
    """Check a typed answer now, while its author can still mend it."""
    beat = next(
        b
        for move in turn.moves[turn.at :]
        if move.target == ask.character and (b := Beat(play, turn, move)).deed.defended
    )
    known = [*beat.combat.defences(beat, Aid(stunt=bool(modifiers.strip()))), *ask.options, _BEST]
    option = pick(_SAME.get(fold(typed), typed), dict.fromkeys(known), "defence here") if fold(typed) else ""
    if modifiers.strip():
        rolling.require_affordable(play, _pool(beat, option, modifiers))
    return Response(option=option, modifiers=modifiers)


def _pool(beat: Beat, option: str, modifiers: str) -> Pool:
    option = choice(beat.combat.defences(beat, Aid(stunt=True)), option)[0]
    traits = beat.combat.defence_pool(beat, option)
    check = Check(f"{traits} raw", modifiers, ruleset=beat.rules.name, reflexive=True, tags=frozenset(["defence"]))
    return rolling.build(beat.play, beat.foe.sheet, check)


def _budgeted(beat: Beat, option: str) -> str:
    """What standing orders spend on this attack."""
    sheet = beat.foe.sheet
    if not (
        sheet.orders and sheet.orders.motes and sheet.orders.defence != "ask" and isinstance(beat.rules, TensRules)
    ):
        return ""
    if not beat.combat.defences(beat, Aid(stunt=True)):
        return ""
    motes = min(sheet.orders.motes, sum(essence.motes_left(sheet)) - sheet.orders.keep)
    cap = beat.rules.charm_cap(_pool(beat, option, ""))
    return beat.combat.excellency(beat, motes, cap.amount) if motes > 0 and cap else ""


class Bought(NamedTuple):
    """A defender's modifiers, paid for."""

    option: str
    pool: Pool | None = None

    def aid(self, *after: Part) -> Aid:
        """Specialties and Charms' dice enter before halving; typed numbers, successes and `after` follow it."""
        if not (pool := self.pool):
            return Aid()
        charms = [charm for charm in pool.named.charms if not charm.duration]
        before = [
            part for part in pool.parts if part.name.startswith("specialty") or part.name in (c.name for c in charms)
        ]
        typed = total(part for part in pool.named.parts[1:] if not part.name)
        added = [part for part in pool.added if part.name != "stunt"]
        return Aid(
            before, [Part("modifiers", typed), *added, *after], charms, bool(pool.request.stunt or pool.named.charms)
        )


def buy(beat: Beat) -> Bought:
    """Pay for the target's response to this attack. What they can no longer afford is left out."""
    play, sheet, response = beat.play, beat.foe.sheet, beat.turn.responses[beat.foe.sheet.id]
    if not (modifiers := response.modifiers or _budgeted(beat, response.option)):
        return Bought(response.option)
    try:
        pool = _pool(beat, response.option, modifiers)
        rolling.require_affordable(play, pool)
    except Refusal as refusal:
        play.figure(f"{sheet.name} defends unaided. {refusal.reason}", sheet)
        return Bought(response.option)
    if beat.rules.name == "ex3":  # an odd mote would buy nothing
        pool.motes -= pool.request.first % 2
    if spent := rolling.pay(play, pool):
        play.figure(f"{sheet.name} {spent}", sheet)
    beat.move.warding = [charm for charm in pool.named.charms if not charm.duration]
    return Bought(response.option, pool)


def meet(beat: Beat, bought: Bought, *after: Part) -> None:
    """Set the number that the attack is up against."""
    move = beat.move
    move.defence, value = choice(beat.combat.defences(beat, bought.aid(*after)), bought.option)
    move.against = value.amount
    move.met = f"{value.name} {value.amount}" if value is not NONE else value.name
    beat.detail(f"{beat.foe.sheet.name}'s {value.name} {value.amount}: {value.working}", *behind(beat, move.defence))


def reward(beat: Beat) -> None:
    """Pay each side's stunt, now that it is known who succeeded."""
    move, response = beat.move, beat.turn.responses[beat.foe.sheet.id]
    if move.stunt:
        beat.reward(Result(beat.pool(), int(move.hit), [], Rolled(result="")))
    if "stunt" in response.modifiers.lower() and response.option not in beat.combat.other_answers(beat):
        try:
            beat.reward(
                Result(_pool(beat, response.option, response.modifiers), int(not move.hit), [], Rolled(result=""))
            )
        except Refusal:
            return  # it was left out of the defence too
