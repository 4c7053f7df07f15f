"""How far one can see, and what that costs."""

from bot.rules.model import Model, read_table
from bot.rules.words import Part

POOR, NONE = Part("poor visibility", -1), Part("no visibility", -2)


class Lighting(Model):
    clear: int
    murky: int
    source: bool = False  # a flame, which replaces the other light around it

    def penalty(self, yards: int, lit: bool = False) -> Part:
        """In successes. Someone who carries a light is never worse than dimly seen."""
        return Part("", 0) if yards <= self.clear else POOR if lit or yards <= self.murky else NONE

    @property
    def farthest_shot(self) -> int:
        return 2 * self.murky

    def __str__(self) -> str:
        if self.clear > 1000:
            return "Sight is clear."
        return f"Clear to {self.clear} yards, −1 to {self.murky}, then −2. No shot goes past {self.farthest_shot}."


LIGHTING = {name: Lighting(**row) for name, row in read_table(__package__, "visibility").items()}
