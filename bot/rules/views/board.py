"""A fight at a glance."""

from typing import ClassVar

from bot.rules.actions.fights import EndTurn, JoinFight, lasting
from bot.rules.character import Character
from bot.rules.encounter import Combatant
from bot.rules.events import Note
from bot.rules.play import Play, View
from bot.rules.turns import Fight
from bot.rules.views.pages import page_of
from bot.rules.words import clipped, dotted, listed

_MOST_ROWS = 20
_MOST_UP = 4  # who get buttons of their own


class ShowBoard(View):
    def apply(self, play: Play) -> None:
        fight = Fight.here(play)
        if fight is None:
            play.say("This fight is over.")
            return
        combatants = [combatant for combatant in fight.ordered() if not fight.sheet(combatant).hidden]
        play.say(f" · {fight.rules.label}", lead=fight.moment)
        for combatant in combatants[:_MOST_ROWS]:
            _row(fight, combatant, 30)
        if len(combatants) > _MOST_ROWS:
            play.say(f"and {len(combatants) - _MOST_ROWS} more, under Everyone", style="small")
        if not combatants:
            play.say("Nobody has joined yet. Add NPCs with /combat add.", style="small")
        _turn_buttons(fight, [combatant for combatant in combatants if combatant.up])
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
    effects = [" ".join(filter(None, (clipped(e.name, width), lasting(fight, e)))) for e in combatant.effects]
    done = "acted" if order.unit == "round" and combatant.acted >= fight.header.now else ""
    states = dotted("hidden" if sheet.hidden else "", done, listed(effects, most=width // 10))
    name, mark = clipped(sheet.name, width), "▶ " if combatant.up else ""
    place = f"{order.measure.capitalize()} {combatant.place}".replace("-", "−")
    text = dotted(place, name, fight.rules.health.show(sheet), states)
    cover = dotted(place if order.public else "", name, str(fight.rules.health.shape(sheet)), states)
    play.events.append(Note(text=mark + text, cover=mark + cover, secret=play.veil(sheet)))


def _turn_buttons(fight: Fight, up: list[Combatant]) -> None:
    sides: dict[object, list[tuple[Combatant, Character]]] = {}
    for combatant in up:
        sheet = fight.sheet(combatant)
        sides.setdefault((sheet.group, sheet.owner) if sheet.group else sheet.id, []).append((combatant, sheet))
    for (combatant, sheet), *rest in list(sides.values())[:_MOST_UP]:
        name = clipped(sheet.group if rest else sheet.name, 24)
        button = EndTurn(fight=fight.header.id, character=sheet.id, turn=combatant.turn, group=bool(rest))
        fight.play.offer("End turn" if len(sides) == 1 else f"End turn: {name}", button, main=True)
