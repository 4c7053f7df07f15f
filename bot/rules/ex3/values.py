"""Third edition's static values."""

from bot.rules.character import Character
from bot.rules.conditions import boosts
from bot.rules.play import Play
from bot.rules.ruleset import Value, rules_for
from bot.rules.tens import halved, stated, traits_of
from bot.rules.words import Part


def static(character: Character, name: str, traits: tuple[str, str], after: list[Part]) -> Value:
    after = [*after, Part("wounds", -rules_for("ex3").health.penalty(character))]
    return stated(character, name, name.lower(), after) or halved(name, traits_of(character, *traits), after)


def parry(play: Play, character: Character) -> Value:
    ability = max("brawl", "martial_arts", key=character.rating)
    return static(character, "Parry", ("dexterity", ability), boosts(play, character, "defence", "parry"))


def evasion(play: Play, character: Character) -> Value:
    return static(character, "Evasion", ("dexterity", "dodge"), boosts(play, character, "defence", "dodge"))


def soak(play: Play, character: Character) -> Value:
    after = boosts(play, character, "soak")
    return stated(character, "Soak", "soak", after) or Value.of("Soak", [*traits_of(character, "stamina"), *after])


def derived(play: Play, character: Character) -> list[Value]:
    defences = [parry(play, character), evasion(play, character)]
    return [
        *defences,
        Value("Defense", max(value.amount for value in defences), "the higher of Parry and Evasion"),
        static(character, "Resolve", ("wits", "integrity"), []),
        static(character, "Guile", ("manipulation", "socialize"), []),
        soak(play, character),
    ]
