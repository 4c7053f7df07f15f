"""Changing a roll after it was made: the Third Excellency's reroll, and a Storyteller raising its stunt."""

from typing import ClassVar

from bot.rules import cast, essence, rolling
from bot.rules.charms import lists_excellency
from bot.rules.dice.roller import roll_dice, rolled_successes
from bot.rules.events import Button, Die, Offer, Recipe, Rolled
from bot.rules.ex2.ruleset import reward_stunt
from bot.rules.play import Action, Play
from bot.rules.pool import Check, Pool, Result
from bot.rules.refusal import Refusal
from bot.rules.ruleset import rules_for
from bot.rules.tens import TensRules
from bot.rules.words import Part, dotted, total

_BEST_STUNT = 3


class Amend(Button):
    """Its cog finds the roll in the journal, and hands it to one of the actions below."""

    button: ClassVar[str] = "amend"
    entry: int
    roll: int  # among that entry's amendable rolls
    third: bool = False

    def replaces(self, offer: Offer) -> bool:
        return (offer.name, offer.ids[:2]) == (self.button, self.offer("").ids[:2])


def _recipe(play: Play, result: Result) -> Recipe | None:
    pool, sheet = result.pool, result.pool.character
    if not (sheet and isinstance(pool.rules, TensRules) and result.report.who) or pool.automatic or pool.request.summed:
        return None
    request = pool.request
    fresh = not (request.first or request.second or request.third) and pool.rules.name == "ex2"
    doubles = "" if pool.tricks.doubles or request.no_double or request.damage else "nodouble"
    return Recipe(
        character=sheet.id,
        ruleset=pool.rules.name,
        size=pool.size,
        tricks=f"{request.tricks_text()} {doubles}",
        added=[(part.name, part.amount) for part in pool.added],
        difficulty=pool.difficulty,
        stunt=request.stunt,
        third=fresh and bool(pool.rules.kind(sheet).third) and lists_excellency(sheet, 3, pool.traits),
        rewarded=request.stunt if result.passed else 0,
    )


def offer_amends(play: Play, result: Result, number: int | None = None, recipe: Recipe | None = None) -> None:
    sheet = result.pool.character
    judged = bool(play.game.storytellers and sheet and not sheet.npc and sheet.owner not in play.storytellers)
    if not (sheet and (judged or sheet.charms) and (recipe := recipe or _recipe(play, result))):
        return
    index = sum(isinstance(event, Rolled) and event.recipe is not None for event in play.events)
    which = "" if number is None else f", roll {number + 1}"
    offers = [Amend(entry=play.entry, roll=index, third=True).offer(f"Third Excellency{which}")] * recipe.third
    if judged and recipe.stunt < _BEST_STUNT:
        offers.append(Amend(entry=play.entry, roll=index).offer(f"ST: stunt {recipe.stunt + 1}{which}"))
    for offer in offers:
        offer.secret, result.report.recipe = play.concealment(sheet), recipe
    play.events += offers


class Amendment(Action):
    aside: ClassVar[bool] = True
    action: int
    used: Amend
    roll: Rolled

    def spends(self) -> Button:
        return self.used

    def begin(self, play: Play) -> tuple[Recipe, Pool]:
        assert self.roll.recipe
        recipe, play.action = self.roll.recipe.model_copy(), self.action
        sheet = cast.take_charge(play, cast.by_id(play, recipe.character))
        added = [Part(*part) for part in recipe.added]
        check = Check(
            f"{recipe.size} {recipe.tricks}", difficulty=recipe.difficulty, successes=added, ruleset=recipe.ruleset
        )
        return recipe, rolling.build(play, sheet, check)

    def judged(self, play: Play, pool: Pool, dice: list[Die], label: str, working: str) -> Result:
        assert isinstance(pool.rules, TensRules)
        result = pool.rules.judge(pool, dice)
        report = result.report
        report.who, report.label, report.working, report.veiled = self.roll.who, label, working, self.roll.veiled
        play.events.append(report)
        return result

    def end(self, play: Play, recipe: Recipe, result: Result, raised: bool) -> None:
        sheet = result.pool.sheet("A stunt")
        if recipe.ruleset == "ex2" and result.passed and recipe.stunt > recipe.rewarded:
            reward_stunt(play, sheet, recipe.stunt, recipe.rewarded)
            recipe.rewarded = recipe.stunt
        third_edition = recipe.ruleset == "ex3" and raised and recipe.stunt > 1
        if third_edition and essence.regain_willpower(sheet, 1, past_permanent=recipe.stunt == _BEST_STUNT):
            play.figure(f"Stunt: {sheet.name} gains 1 Willpower ({essence.show_willpower(sheet)})", sheet)
        offer_amends(play, result, recipe=recipe)
        if self.roll.secret is not None:
            play.private = True
            for event in play.events:
                event.secret = self.roll.secret


class RaiseStunt(Amendment):
    def apply(self, play: Play) -> None:
        play.require_storyteller("raise a stunt")
        recipe, pool = self.begin(play)
        recipe.stunt += 1
        more = 1 if recipe.ruleset == "ex2" else 2 * (recipe.stunt == 1)
        if not more:
            recipe.added = [*recipe.added, ("stunt", 1)]
            pool.added.append(Part("stunt", 1))
        recipe.size += more
        new = roll_dice(more, pool.tricks, play.die)
        gained = f"new: {' '.join(str(die.face) for die in new)}" if new else "+1 success"
        result = self.judged(play, pool, [*self.roll.dice, *new], f"raised to stunt {recipe.stunt}", gained)
        self.end(play, recipe, result, raised=True)


class ThirdExcellency(Amendment):
    def apply(self, play: Play) -> None:
        recipe, pool = self.begin(play)
        if not recipe.third:
            raise Refusal("That roll cannot take the Third Excellency.")
        sheet, recipe.third = pool.sheet("An Excellency"), False
        paid = essence.spend_motes(sheet, rules_for("ex2").kind(sheet).third)
        again = roll_dice(pool.size, pool.tricks, play.die)
        first, second = (max(0, rolled_successes(dice) + total(pool.added)) for dice in (self.roll.dice, again))
        kept = max(self.roll.dice, again, key=lambda dice: (rolled_successes(dice), all(die.face > 1 for die in dice)))
        working = dotted(f"rolled {first}, then {second}", f"spent {paid} ({essence.show_motes(sheet)})")
        self.end(play, recipe, self.judged(play, pool, kept, "Third Excellency", working), raised=False)
