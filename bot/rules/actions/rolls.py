from typing import ClassVar

from bot.rules import cast
from bot.rules.events import Button
from bot.rules.play import Action, Play
from bot.rules.pool import Check
from bot.rules.rolling import roll


class Again(Button):
    """Repeats the action of a journal entry, as whoever clicks."""

    button: ClassVar[str] = "again"
    entry: int


class Roll(Action):
    dice: str
    character: str | None = None
    secret: bool = False

    def apply(self, play: Play) -> None:
        characters = cast.several(play, self.character) if self.character else [cast.default(play)]
        for character in characters:
            result = roll(play, character, Check(self.dice))
            play.private = play.private or result.report.secret is not None
        if self.secret:
            play.keep_secret("A secret roll was made.")
        play.offer("Roll again", Again(entry=play.entry))
