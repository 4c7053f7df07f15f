"""How a pool of ten-sided dice is read and rerolled."""

from dataclasses import dataclass

Faces = frozenset[int]
FACES = range(1, 11)
NONE: Faces = frozenset()
TENS: Faces = frozenset([10])

MAX_POOL = 200
MAX_DICE = 2000  # with rerolls and explosions


def and_up(face: int) -> Faces:
    return frozenset(range(face, 11))


@dataclass(frozen=True, slots=True)
class Tricks:
    target: int = 7
    doubles: Faces = TENS
    capped: Faces = NONE  # these double too, on at most `cap` dice
    cap: int = 0
    once: Faces = NONE
    keep_better: bool = False  # of a die rerolled once
    until_gone: Faces = NONE
    failures: int = 0  # how many are rerolled, lowest first
    explode: Faces = NONE

    def worth(self, face: int) -> int:
        """Successes, before any capped double."""
        return 0 if face < self.target else 2 if face in self.doubles else 1

    def may_double(self, face: int) -> bool:
        return face in self.capped and self.worth(face) == 1
