"""Which DVs a second-edition attack meets."""

from bot.rules.combat import states
from bot.rules.combat.base import Aid
from bot.rules.combat.beat import Beat
from bot.rules.combat.common import guardians
from bot.rules.conditions import boosts, parts_of
from bot.rules.ex2 import values
from bot.rules.gear import worn
from bot.rules.gear.items import Weapon
from bot.rules.ruleset import Value
from bot.rules.turns import Fighter
from bot.rules.words import Part, clipped


def unexpected(beat: Beat) -> bool:
    return "unexpected" in beat.move.kinds or states.has(beat.foe, "ambushed")


def _helpless(beat: Beat, fighter: Fighter, aid: Aid) -> bool:
    down = beat.rules.health.shape(fighter.sheet).down and not fighter.state.before
    return down or states.has(fighter, "inactive", "clinched") or (states.has(fighter, "clinching") and not aid.stunt)


def _parrying(beat: Beat, fighter: Fighter, aid: Aid) -> Weapon | None:
    """Bare hands stop neither blades nor arrows without a stunt, and nor does anyone who is running."""
    sheet, weapon = fighter.sheet, beat.weapon
    deadly = (weapon.kind != "bashing" or weapon.range) and not aid.stunt and "parry dv" not in sheet.totals
    usable = [held for held in values.parrying(beat.play, sheet) if not (deadly and "natural" in held.tags)]
    return usable[0] if usable and (aid.stunt or not states.has(fighter, "dashing")) else None


def defences(beat: Beat, aid: Aid) -> dict[str, Value]:
    play, move, foe = beat.play, beat.move, beat.foe
    if move.deed == "renew":
        return {"resist": Value("Resist with", sum(map(foe.sheet.rating, clinch_traits(foe))), "")}
    found: dict[str, Value] = {}
    if unexpected(beat):
        return found
    reach = "ranged" if beat.weapon.range else "close"
    after = [*aid.after, *boosts(play, foe.sheet, reach), Part("onslaught", -move.onslaught)]
    if not _helpless(beat, foe, aid):
        if "unblockable" not in move.kinds and (weapon := _parrying(beat, foe, aid)):
            own = [*after, *parts_of(aid.charms, "defence", "parry", reach)]
            found["parry"] = values.parry_with(play, foe.sheet, weapon, aid.before, own)._replace(name="Parry")
        if "undodgeable" not in move.kinds:
            own = [*after, *parts_of(aid.charms, "defence", "dodge", reach)]
            found["dodge"] = values.dodge(play, foe.sheet, aid.before, own)._replace(name="Dodge")
    for guardian in guardians(beat)[:1] if "unblockable" not in move.kinds else []:
        if weapon := _parrying(beat, guardian, Aid()):
            value = values.parry_with(play, guardian.sheet, weapon, after=[Part("onslaught", -move.onslaught)])
            found["guardian"] = value._replace(name=f"{clipped(guardian.sheet.name, 30)}'s Parry")
    return found


def clinch_traits(fighter: Fighter) -> list[str]:
    return [max("dexterity", "strength", key=fighter.sheet.rating), "martial_arts"]


def defence_traits(beat: Beat, option: str) -> list[str]:
    if beat.move.deed == "renew":
        return clinch_traits(beat.foe)
    weapon = _parrying(beat, beat.foe, Aid(stunt=True)) if option != "dodge" else None
    return ["dexterity", worn.ability_for(beat.foe.sheet, weapon) if weapon else "dodge"]
