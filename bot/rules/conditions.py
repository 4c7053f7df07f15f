"""Everything about a character that changes their rolls. No command adds these up for itself."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules import hooks
from bot.rules.character import Character
from bot.rules.effects import Effect
from bot.rules.encounter import combatant_of
from bot.rules.play import Play
from bot.rules.pool import Pool
from bot.rules.words import Part


class Condition(NamedTuple):
    name: str
    dice: int = 0
    successes: int = 0
    tricks: str = ""
    late: bool = False  # comes off after 2e's minimum pool


def effects_on(play: Play, character: Character) -> list[Effect]:
    combatant = combatant_of(play, character)
    return character.effects + (combatant.effects if combatant else [])


def boosts(play: Play, character: Character, *what: str) -> list[Part]:
    """What effects add to a derived value, each by name."""
    parts = [Part(e.name, sum(getattr(e.boost, field) for field in what)) for e in effects_on(play, character)]
    return [part for part in parts if part.amount]


def conditions(play: Play, character: Character, pool: Pool) -> Iterator[Condition]:
    if penalty := pool.rules.health.penalty(character):
        yield Condition("wounds", -penalty, late=True)
    for effect in effects_on(play, character):
        yield Condition(effect.name, effect.boost.dice, effect.boost.successes, effect.boost.tricks)
    for found in hooks.conditions.run(play, character, pool):
        yield from found
