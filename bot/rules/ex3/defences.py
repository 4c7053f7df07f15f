"""Which static values a third-edition attack meets."""

from bot.rules.combat import states
from bot.rules.combat.base import Aid
from bot.rules.combat.beat import Beat
from bot.rules.conditions import boosts, parts_of
from bot.rules.ex3 import values
from bot.rules.gear import worn
from bot.rules.gear.items import Weapon
from bot.rules.ruleset import Value
from bot.rules.turns import Fighter
from bot.rules.words import Part

HELD = ("savage", "slam")  # attacks on someone in one's grip
_COVER = {"light cover": 1, "heavy cover": 2, "full cover": 2}
_SURPRISE = -2


def _cover(fighter: Fighter) -> int:
    return max((bonus for name, bonus in _COVER.items() if states.has(fighter, name)), default=0)


def rides_over(rider: Fighter, other: Fighter, weapon: Weapon) -> bool:
    """Whether a mount helps against someone on foot who holds this weapon."""
    return states.has(rider, "mounted") and not states.has(other, "mounted") and "reaching" not in weapon.tags


def _parrying(beat: Beat, fighter: Fighter, aid: Aid) -> Weapon | None:
    """Bare hands need a stunt against a lethal weapon."""
    deadly = beat.weapon.kind != "bashing" and not aid.stunt and "parry" not in fighter.sheet.totals
    held = values.parrying(beat.play, fighter.sheet)
    return next((weapon for weapon in held if not (deadly and "natural" in weapon.tags)), None)


def guardian_parry(beat: Beat, guardian: Fighter) -> Value | None:
    weapon = _parrying(beat, guardian, Aid())
    return values.parry_with(beat.play, guardian.sheet, weapon) if weapon else None


def defences(beat: Beat, aid: Aid) -> dict[str, Value]:
    play, move, me, foe = beat.play, beat.move, beat.me, beat.foe
    down = beat.rules.health.shape(foe.sheet).down and not foe.state.before
    if down or states.has(foe, "ambushed") or any(kind in move.kinds for kind in ("ambush", *HELD)):
        return {}
    close, reach = not move.range, "ranged" if move.range else "close"
    after = [
        *aid.after,
        *boosts(play, foe.sheet, reach),
        Part("cover", max(_cover(foe), _cover(me) * close)),  # at close range it gets in the way of both
        Part("surprise", _SURPRISE * ("surprise" in move.kinds)),
        Part("mounted", close and rides_over(foe, me, beat.weapon)),
        Part("Flexible", -2 * ("flexible" in beat.weapon.tags and states.has(foe, "full defense"))),
    ]
    found = {}
    if "unblockable" not in move.kinds and (weapon := _parrying(beat, foe, aid)):
        own = [*after, *parts_of(aid.charms, "defence", "parry", reach)]
        found["parry"] = values.parry_with(play, foe.sheet, weapon, aid.before, own)
    if "undodgeable" not in move.kinds:
        found["dodge"] = values.evasion(
            play, foe.sheet, aid.before, [*after, *parts_of(aid.charms, "defence", "dodge", reach)]
        )
    return found


def defence_pool(beat: Beat, option: str) -> str:
    sheet = beat.foe.sheet
    if stated := sheet.totals.get("evasion" if option == "dodge" else "parry"):
        return str(2 * stated)
    weapon = _parrying(beat, beat.foe, Aid(stunt=True)) if option != "dodge" else None
    return f"dexterity+{worn.ability_for(sheet, weapon) if weapon else 'dodge'}"
