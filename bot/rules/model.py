"""The base of every stored value, and the reader of the rules' tables."""

import tomllib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from importlib import resources
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

MAX_NAME = 100


def one_line(text: str) -> str:
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(unicodedata.normalize("NFC", text).split())


RulesetName = Literal["ex2", "ex3", "braincraft"]
DamageType = Literal["bashing", "lethal", "aggravated"]
MotePool = Literal["personal", "peripheral"]
Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(lru_cache(4096)(one_line))]  # a sheet has dozens
Amount = Annotated[int, Field(ge=-200, le=200)]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)  # JSON would store those as null


class Address(NamedTuple):
    kind: str
    key: str


DOCUMENTS: dict[str, type["Doc"]] = {}


class Doc(Model):
    """One stored piece of a game. Saving and undoing need nothing more of it than what is declared here."""

    kind: ClassVar[str]
    undoable: ClassVar[bool] = True
    barrier: ClassVar[bool] = False  # everything depends on it, so undo cannot reach past a change to it

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "kind" in vars(cls):
            DOCUMENTS[cls.kind] = cls

    @property
    def key(self) -> str:
        """What tells it from others of its kind in the game. Blank where a game has only one."""
        return ""

    @property
    def address(self) -> Address:
        return Address(self.kind, self.key)

    @property
    def keeper(self) -> int | None:
        """The user whose own it is, and who may undo their changes to it unasked."""
        return None

    def lookups(self) -> Iterable[str]:
        """Words by which it can be found from outside its game."""
        return ()

    def needs(self) -> Iterable[Address]:
        """Documents that it points at, which undo must not pull from under it."""
        return ()


def read_table(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(package).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
