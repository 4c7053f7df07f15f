"""Braincraft's ranked Wounds, of which only the worst counts."""

import re

from bot.rules.amounts import means_all, read_amounts
from bot.rules.character import MAX_ENTRIES, MAX_RATING, Sheet
from bot.rules.health import Health, Shape
from bot.rules.words import bar, dotted

_STAGES = ((5, Shape.DEAD), (3, Shape.DYING), (0, Shape.DOWNED))  # by ranks past Might + Essence


def worst(sheet: Sheet) -> int:
    return max(sheet.wounds, default=0)


def endurance(sheet: Sheet) -> int:
    return max(1, sheet.rating("might") + sheet.essence)


def fatal(sheet: Sheet) -> int:
    return endurance(sheet) + _STAGES[0][0]


def add_wound(sheet: Sheet, rank: int) -> None:
    if rank:
        sheet.stable = sheet.stable and rank <= worst(sheet)
        sheet.wounds = sorted([*sheet.wounds, min(rank, MAX_RATING)], reverse=True)[:MAX_ENTRIES]


def _rank(amount: str) -> int:
    return read_amounts(re.sub(r"(?i)wound|rank", "", amount), {"ranks": "s"}, "2", most=MAX_RATING).total()


class Wounds(Health):
    def wound(self, sheet: Sheet, amount: str) -> str:
        add_wound(sheet, rank := _rank(amount))
        return f"a rank {rank} Wound"

    def heal(self, sheet: Sheet, amount: str) -> str:
        if means_all(amount):
            healed, sheet.wounds = "every Wound" if sheet.wounds else "nothing", []
            return healed
        ranks, before = _rank(amount), worst(sheet)
        if not before:
            return "nothing"
        sheet.wounds.remove(before)
        add_wound(sheet, after := max(0, before - ranks))
        return f"a rank {before} Wound" + (f" down to rank {after}" if after else "")

    def shape(self, sheet: Sheet) -> Shape:
        past = worst(sheet) - endurance(sheet)
        standing = Shape.UNHURT if not sheet.wounds else Shape.BADLY_HURT if past == -1 else Shape.HURT
        shape = next((shape for ranks, shape in _STAGES if past >= ranks), standing)
        return Shape.DOWNED if shape is Shape.DYING and sheet.stable else shape

    def show(self, sheet: Sheet) -> str:
        shape, limit = self.shape(sheet), endurance(sheet)
        ranks = f"Wound {', '.join(map(str, sheet.wounds[:6]))}" if sheet.wounds else "no Wounds"
        track = bar(worst(sheet), limit, min(limit, 10))
        return dotted(f"{track} {ranks}", str(shape) if shape.down else f"Downed at {limit}")
