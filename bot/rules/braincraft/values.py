"""Braincraft's derived values."""

from bot.rules.braincraft.wounds import worst
from bot.rules.character import Character
from bot.rules.conditions import boosts
from bot.rules.play import Play
from bot.rules.ruleset import Value
from bot.rules.tens import stated, traits_of
from bot.rules.words import Part


def defense(play: Play, character: Character) -> Value:
    after = boosts(play, character, "defence", "parry", "dodge")
    traits = traits_of(character, "agility", max("athletics", "fighting", key=character.rating))
    return stated(character, "Combat Defense", "combat defense", after) or Value.of("Combat Defense", traits + after)


def soak(play: Play, character: Character) -> Value:
    after = [*boosts(play, character, "soak"), Part("Wound", -worst(character))]
    return stated(character, "Soak", "soak", after) or Value.of("Soak", [*traits_of(character, "might"), *after])


def derived(play: Play, character: Character) -> list[Value]:
    return [defense(play, character), soak(play, character)]
