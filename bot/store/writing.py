"""One change to one game, as SQL."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.rules.game import Game
from bot.rules.state import Change
from bot.store.journal import Entry, Step

UNDO_DEPTH = 1000  # entries of a game


class Repeated(Exception):
    """That interaction or timer has been applied already."""


@dataclass
class Write:
    game: int
    changes: Sequence[Change]
    key: str = ""
    entry: Entry | None = None
    step: Step | None = None
    undoes: Sequence[int] = ()
    past: Sequence[Entry] = ()  # the log that an imported game brings with it


def write_all(db: Connection, writes: list[Write]) -> list[Repeated | None]:
    return [_write(db, write) for write in writes]


def _write(db: Connection, write: Write) -> Repeated | None:
    game = write.game
    if write.entry and not _enter(db, game, write.key, write.entry):
        return Repeated()
    for entry in write.past:
        _enter(db, game, f"{game} past {entry.number}", entry)
    for change in write.changes:
        _change(db, game, change)
    if step := write.step:
        bodies = json.dumps([(*c.address, c.before) for c in write.changes if c.address in step.changed])
        db.execute("INSERT INTO earlier VALUES (?, ?, ?, ?)", (game, step.number, step.model_dump_json(), bodies))
        db.execute("DELETE FROM earlier WHERE game = ? AND number <= ?", (game, step.number - UNDO_DEPTH))
    for number in write.undoes:
        db.execute("UPDATE journal SET undone = 1 WHERE game = ? AND number = ?", (game, number))
        db.execute("DELETE FROM earlier WHERE game = ? AND number = ?", (game, number))
    return None


def _enter(db: Connection, game: int, key: str, entry: Entry) -> bool:
    row = (game, entry.number, key, entry.action, entry.user, entry.channel, bool(entry.faces), entry.undone)
    insert = "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (key) DO NOTHING"
    added = db.execute(insert, (*row, entry.model_dump_json())).rowcount
    if added and (others := entry.users() - {entry.user}):  # a trigger enrols its own user, which spares a statement
        _enrol(db, game, others)
    return bool(added)


def _enrol(db: Connection, game: int, users: set[int]) -> None:
    db.executemany("INSERT OR IGNORE INTO member VALUES (?, ?)", [(user, game) for user in users])


def _change(db: Connection, game: int, change: Change) -> None:
    where, new = (game, *change.address), change.new
    if change.after is None:
        db.execute("DELETE FROM doc WHERE game = ? AND kind = ? AND key = ?", where)
    else:
        upsert = "INSERT INTO doc VALUES (?, ?, ?, ?) ON CONFLICT (game, kind, key) DO UPDATE SET body = ?4"
        db.execute(upsert, (*where, change.after))
    if new and not change.old:  # an imported one may be somebody's who has no entry
        listed = {*new.storytellers, *new.players, *new.banned} if isinstance(new, Game) else set()
        _enrol(db, game, listed | ({new.keeper} if new.keeper else set()))
    before, after = (set(doc.lookups()) if doc else set() for doc in (change.old, new))
    if before != after:
        db.execute("DELETE FROM lookup WHERE game = ? AND kind = ? AND key = ?", where)
        db.executemany("INSERT INTO lookup VALUES (?, ?, ?, ?)", [(word, *where) for word in after])
