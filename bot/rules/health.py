"""Health: the track of levels that both editions share, behind what every ruleset must offer."""

from abc import ABC, abstractmethod
from enum import IntEnum
from itertools import groupby

from bot.rules.amounts import read_damage
from bot.rules.character import Sheet
from bot.rules.model import DamageType
from bot.rules.words import dotted, signed

_MARKS: dict[DamageType, str] = {"aggravated": "■", "lethal": "☒", "bashing": "◩"}
_MOST_BOXES = 30


class Shape(IntEnum):
    UNHURT = 0
    HURT = 1
    BADLY_HURT = 2
    INCAPACITATED = 3
    DOWNED = 4
    DYING = 5
    DEAD = 6
    DISSOLVED = 7  # a battle group

    @property
    def down(self) -> bool:
        return self >= Shape.INCAPACITATED

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Health(ABC):
    @abstractmethod
    def wound(self, sheet: Sheet, amount: str) -> str:
        """Mark a typed amount of harm, and say what was marked."""

    @abstractmethod
    def heal(self, sheet: Sheet, amount: str) -> str:
        """Take away a typed amount, and say what was healed."""

    @abstractmethod
    def shape(self, sheet: Sheet) -> Shape: ...

    @abstractmethod
    def show(self, sheet: Sheet) -> str: ...

    def penalty(self, sheet: Sheet) -> int:
        """Dice that wounds take from a roll."""
        return 0

    def levels(self, sheet: Sheet) -> str:
        return ""


class Track(Health):
    @abstractmethod
    def mortally_hurt(self, sheet: Sheet, excess: int) -> Shape:
        """The shape of someone whose track is full of lethal damage, with `excess` levels more."""

    def wound(self, sheet: Sheet, amount: str) -> str:
        damage = read_damage(amount)
        for kind in _MARKS:
            mark(sheet, kind, getattr(damage, kind))
        return str(damage)

    def heal(self, sheet: Sheet, amount: str) -> str:
        healed = read_damage(amount, of=sheet.damage)
        for kind, levels in healed:
            setattr(sheet.damage, kind, getattr(sheet.damage, kind) - levels)
        return str(healed)

    def penalty(self, sheet: Sheet) -> int:
        marked = sheet.health[: sheet.damage.levels]
        return marked[-1] if marked else 0

    def shape(self, sheet: Sheet) -> Shape:
        damage = sheet.damage
        if not (levels := damage.levels):
            return Shape.UNHURT
        if levels < boxes(sheet):
            return Shape.BADLY_HURT if self.penalty(sheet) >= 2 else Shape.HURT
        if (excess := levels - damage.bashing - boxes(sheet)) < 0:
            return Shape.INCAPACITATED
        shape = self.mortally_hurt(sheet, excess)
        return Shape.INCAPACITATED if shape is Shape.DYING and sheet.stable else shape

    def show(self, sheet: Sheet) -> str:
        size, shape, penalty = boxes(sheet), self.shape(sheet), self.penalty(sheet)
        marks = "".join(sign * min(size, getattr(sheet.damage, kind)) for kind, sign in _MARKS.items())
        track = marks[:size].ljust(size, "☐") if size <= _MOST_BOXES else f"{sheet.damage.levels}/{size} levels"
        return dotted(
            f"{track} {sheet.damage}" if sheet.damage.levels else track,
            str(shape) if shape.down else f"wounds {signed(-penalty)}" if penalty else "",
        )

    def levels(self, sheet: Sheet) -> str:
        runs = [(penalty, len(list(run))) for penalty, run in groupby(sheet.health)]
        return " ".join([*(f"−{penalty}" + (f"×{n}" if n > 1 else "") for penalty, n in runs), "Incapacitated"])


def boxes(sheet: Sheet) -> int:
    return len(sheet.health) + 1


def mark(sheet: Sheet, kind: DamageType, levels: int) -> None:
    """Once the track is full, each further level turns one of bashing into lethal."""
    damage, sheet.stable = sheet.damage, sheet.stable and not levels
    overflow = max(0, levels - max(0, boxes(sheet) - damage.levels))
    setattr(damage, kind, getattr(damage, kind) + levels)
    if kind == "bashing":
        damage.bashing -= overflow
        damage.lethal += overflow
    damage.bashing = max(0, damage.bashing - overflow)


def stabilise(sheet: Sheet) -> None:
    """Someone dying is merely down, until they are hurt again."""
    sheet.stable = True
