"""Third edition: its options on a roll, its motes and its health."""

from bot.rules import essence
from bot.rules.character import Character, Sheet
from bot.rules.ex3 import groups, values
from bot.rules.ex3.initiative import Initiative
from bot.rules.gear.items import Weapon
from bot.rules.health import Shape, Track
from bot.rules.model import read_table
from bot.rules.play import Play
from bot.rules.pool import Pool, Result
from bot.rules.refusal import Refusal
from bot.rules.ruleset import Value
from bot.rules.tens import TensRules
from bot.rules.traits import Traits
from bot.rules.words import Part, bar

ANIMA = ("", "glowing", "burning", "bonfire")
_STUNT_DICE = 2
_STUNT_SUCCESSES = _STUNT_WILLPOWER = {1: 0, 2: 1, 3: 2}
_MOTES_A_LEVEL = 5  # of anima


class Ex3Track(Track):
    def mortally_hurt(self, sheet: Sheet, excess: int) -> Shape:
        # Dead or dying is the Storyteller's choice; the bot calls it death once more damage comes.
        return Shape.DEAD if excess or sheet.type == "Extra" else Shape.DYING

    def penalty(self, sheet: Sheet) -> int:
        shocked = any(effect.name == "crippling shock" for effect in sheet.effects)
        return 0 if groups.is_group(sheet) else super().penalty(sheet) * (1 + shocked)

    def shape(self, sheet: Sheet) -> Shape:
        if not groups.is_group(sheet):
            return super().shape(sheet)
        return Shape.DISSOLVED if not groups.size(sheet) else Shape.HURT if sheet.damage.levels else Shape.UNHURT

    def show(self, sheet: Sheet) -> str:
        if not groups.is_group(sheet):
            return super().show(sheet)
        whole = groups.magnitude(sheet)
        left = max(0, whole - sheet.damage.levels)
        return (
            f"Size {groups.size(sheet)} · {bar(left, whole)} Magnitude {left}/{whole}"
            if groups.size(sheet)
            else "dissolved"
        )


class Ex3(TensRules):
    name, label = "ex3", "3e"
    traits = Traits(**read_table(__package__, "traits"))
    health = Ex3Track()
    order = Initiative()
    refills = ("peripheral", "personal")
    most_specialty = 1

    def flare(self, sheet: Sheet, peripheral: int) -> None:
        sheet.anima = min(len(ANIMA) - 1, sheet.anima + peripheral // _MOTES_A_LEVEL)

    def anima(self, sheet: Sheet) -> str:
        return ANIMA[min(sheet.anima, len(ANIMA) - 1)]

    def values(self, play: Play, character: Character) -> list[Value]:
        return values.derived(play, character)

    def attack_line(self, play: Play, character: Character, weapon: Weapon) -> tuple[str, str]:
        return values.attack_line(play, character, weapon)

    def options(self, pool: Pool) -> None:
        request = pool.request
        if request.channel:
            raise Refusal("3e has no Virtues to channel. Willpower buys a success.", "dex+melee wp")
        if request.second or request.third:
            raise Refusal("3e has one Excellency, which buys dice.", "dex+melee excellency 4")
        if request.stunt:
            pool.parts.append(Part("stunt", _STUNT_DICE))
            pool.added.append(Part("stunt", _STUNT_SUCCESSES[request.stunt]))
        self.hold_cap(pool, request.first)
        if request.first:
            pool.parts.append(Part("Excellency", request.first))
            pool.motes += request.first
        if pool.difficulty == 0:
            pool.difficulty, pool.botches = 1, False
            pool.remarks.append("difficulty 0 counts as 1, and cannot botch")

    def charm_cap(self, pool: Pool) -> Value | None:
        cap, sheet = super().charm_cap(pool), pool.character
        if cap and sheet and sheet.type == "Lunar" and pool.request.stunt and pool.traits:
            second = max(dots for name, dots in sheet.attributes.items() if name not in pool.traits)
            return Value("cap", cap.amount + second, f"{cap.working} + a second Attribute {second}")
        if cap and sheet and sheet.type == "Sidereal" and "defence" in pool.check.tags:
            return Value("cap", 2 * cap.amount, f"twice {cap.working}")  # their cap on a static value is not halved
        return cap

    def reward(self, play: Play, result: Result) -> None:
        sheet, stunt = result.pool.character, result.pool.request.stunt
        if (
            sheet
            and stunt > 1
            and (gained := essence.regain_willpower(sheet, _STUNT_WILLPOWER[stunt], past_permanent=stunt == 3))
        ):
            play.figure(f"Stunt: {sheet.name} gains {gained} Willpower ({essence.show_willpower(sheet)})", sheet)


RULES = Ex3()
