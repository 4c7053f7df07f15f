"""Second edition's derived values."""

from bot.rules.character import Character
from bot.rules.conditions import boosts
from bot.rules.model import DamageType
from bot.rules.play import Play
from bot.rules.ruleset import Value, rules_for
from bot.rules.tens import halved, stated, traits_of
from bot.rules.words import Part


def is_exalt(character: Character) -> bool:
    return rules_for("ex2").kind(character).exalt


def wounds(character: Character) -> Part:
    return Part("wounds", -rules_for("ex2").health.penalty(character))


def dodge(play: Play, character: Character) -> Value:
    after = [wounds(character), *boosts(play, character, "defence", "dodge")]
    pool = traits_of(character, "dexterity", "dodge", *(["essence"] if is_exalt(character) else []))
    return stated(character, "Dodge DV", "dodge dv", after) or halved("Dodge DV", pool, after, is_exalt(character))


def parry(play: Play, character: Character) -> Value:
    after = [wounds(character), *boosts(play, character, "defence", "parry")]
    pool = [*traits_of(character, "dexterity", "martial_arts"), Part("Punch", 2)]
    return stated(character, "Parry DV", "parry dv", after) or halved("Parry DV", pool, after, is_exalt(character))


def natural_soak(play: Play, character: Character, kind: DamageType) -> int:
    stamina = character.rating("stamina")
    if kind == "lethal" and is_exalt(character):
        return (stamina + (play.game.setting("lethal-soak") == "up")) // 2
    return stamina if kind == "bashing" else 0


def soak(play: Play, character: Character, kind: DamageType) -> Value:
    name, after = f"{kind.capitalize()} soak", boosts(play, character, "soak")
    return (
        stated(character, name, f"soak {kind}", after)
        or stated(character, name, "soak", after)
        or Value.of(name, [Part("natural", natural_soak(play, character, kind)), *after])
    )


def derived(play: Play, character: Character) -> list[Value]:
    kinds: list[DamageType] = ["bashing", "lethal", "aggravated"]
    return [dodge(play, character), parry(play, character), *(soak(play, character, kind) for kind in kinds)]
