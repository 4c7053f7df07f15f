"""Finishes the word being typed in dice text."""

import re

from bot.rules.character import Character
from bot.rules.dice.notation import KEYWORDS
from bot.rules.names import fold
from bot.rules.play import Play
from bot.rules.rolling import ruleset_here
from bot.rules.ruleset import rules_for
from bot.rules.vocabulary import own_names


def complete(play: Play, character: Character | None, typed: str, pool: bool = True) -> list[str]:
    """What was typed comes first, so that Enter never changes a roll."""
    last = re.search(r"[^\W\d]*$", typed[-100:])
    word = last[0] if last else ""
    head = typed.removesuffix(word)
    if "#" in typed or (not word and head[-1:].strip("+- ")):
        return [typed]
    traits = rules_for(ruleset_here(play, character)).traits
    own = list(own_names(character, play.preferences.macros))
    rated = [*traits.rated, *traits.pools, *map(fold, [*character.abilities, *character.totals] if character else [])]
    if head.endswith(" ") and not head.rstrip().endswith(("+", "-")):
        words = [*KEYWORDS.values(), *own, *rated * pool]
    else:
        words = [*own, *rated] if pool else [*KEYWORDS.values(), *own]
    return list(dict.fromkeys([typed, *(head + name for name in words if fold(name).startswith(fold(word)))]))
