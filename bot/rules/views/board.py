"""A fight at a glance."""

from typing import ClassVar

from bot.rules.actions.fights import JoinFight
from bot.rules.character import Character
from bot.rules.charms import lasting
from bot.rules.combat.buttons import offer_turns
from bot.rules.encounter import Combatant
from bot.rules.events import Note
from bot.rules.play import Play, View
from bot.rules.turns import Fight
from bot.rules.views.pages import page_of
from bot.rules.words import clipped, dotted, listed

_MOST_ROWS = 20
_IN_DEFENCE = ("last action",)  # which the DV shows


class ShowBoard(View):
    def apply(self, play: Play) -> None:
        fight = Fight.here(play)
        if fight is None:
            play.say("This fight is over.")
            return
        combatants = [combatant for combatant in fight.ordered() if not fight.sheet(combatant).hidden]
        play.say(dotted(f" · {fight.rules.label}", fight.header.lighting), lead=fight.moment)
        for combatant in combatants[:_MOST_ROWS]:
            _row(fight, combatant, 30)
        if len(combatants) > _MOST_ROWS:
            play.say(f"and {len(combatants) - _MOST_ROWS} more, under Everyone", style="small")
        if not combatants:
            play.say("Nobody has joined yet. Add NPCs with /combat add.", style="small")
        offer_turns(fight, [fight.sheet(combatant) for combatant in combatants if combatant.up])
        play.offer("Join", JoinFight(fight=fight.header.id), main=not fight.header.begun)
        play.offer("Everyone", WholeBoard(fight=fight.header.id))


class WholeBoard(View):
    """Every combatant, with all that the clicker may know of them."""

    button: ClassVar[str] = "board"
    pages: ClassVar[bool] = True
    fight: int
    page: int = 0

    def apply(self, play: Play) -> None:
        fight = Fight.required(play, self.fight)
        known = [c for c in fight.ordered() if play.sees(play.concealment(fight.sheet(c)))]
        play.say(f" · {fight.rules.label}", lead=fight.moment)
        for combatant in page_of(play, known, self.page, lambda page: WholeBoard(fight=self.fight, page=page), 10):
            _row(fight, combatant, 100)


def _row(fight: Fight, combatant: Combatant, width: int) -> None:
    play, sheet, order = fight.play, fight.sheet(combatant), fight.order
    name, mark = clipped(sheet.name, width), "▶ " if combatant.up else ""
    place = f"{order.measure.capitalize()} {combatant.place}".replace("-", "−")
    states, secret, shape = _states(fight, combatant, sheet, width), play.veil(sheet), fight.rules.health.shape(sheet)
    cover = mark + dotted(place if order.public else "", name, str(shape), states)
    if not play.sees(secret):  # so that a board of NPCs costs no sums
        play.say(cover)
        return
    numbers = [fight.rules.health.show(sheet), "" if shape.down else fight.combat.status(play, sheet)]
    play.events.append(Note(text=mark + dotted(place, name, *numbers, states), cover=cover, secret=secret))


def _states(fight: Fight, combatant: Combatant, sheet: Character, width: int) -> str:
    unit, zones = fight.order.unit, fight.header.zones
    effects = [
        " ".join(filter(None, (clipped(e.name, width), lasting(e, unit))))
        for e in combatant.effects
        if e.name not in _IN_DEFENCE
    ]
    marks = {
        "hidden": sheet.hidden,
        "acted": unit == "round" and combatant.acted >= fight.header.now,
        "delaying": combatant.delaying,
        "guarding": combatant.guarding,
        "aiming": combatant.aim,
        "Crash": fight.rules.name == "ex3" and combatant.place <= 0,
    }
    zone = f"in {clipped(zones[combatant.zone], width)}" if zones else ""
    return dotted(zone, *(mark for mark, shown in marks.items() if shown), listed(effects, most=width // 10))
