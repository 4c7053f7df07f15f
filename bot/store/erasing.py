"""Removing games and people for good, from the journal and the undo history too."""

import json
import sqlite3
from collections.abc import Callable

from bot.store.journal import Entry
from bot.store.store import Store

_BATCH = 500  # entries, so that other games' commits get their turns in between


async def erase_game(store: Store, game: int) -> None:
    def some_entries(db: sqlite3.Connection) -> int:
        some = "SELECT rowid FROM journal WHERE game = ? ORDER BY number LIMIT ?"
        return db.execute(f"DELETE FROM journal WHERE rowid IN ({some})", (game, _BATCH)).rowcount

    def the_rest(db: sqlite3.Connection) -> None:
        for table in ("doc", "lookup", "earlier", "member", "journal"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))

    # The documents go last, so that a deletion that was cut short can be asked for again.
    while await store.transact(some_entries):
        pass
    await store.transact(the_rest)


async def earlier_bodies(store: Store, game: int, user: int) -> list[tuple[str, str]]:
    """The kind and body of each past document that names the user."""
    rows = await store.rows("SELECT bodies FROM earlier WHERE game = ? AND instr(bodies, ?)", game, str(user))
    return [(kind, body) for (bodies,) in rows for kind, _, body in json.loads(bodies) if body and str(user) in body]


async def erase_member(store: Store, game: int, user: int, last: int, scrub: Callable[[Entry], Entry]) -> None:
    """Rewrite a game's journal without them. Its undo history goes whole, since each step builds on the others."""

    def batch(db: sqlite3.Connection, after: int) -> None:
        query = "SELECT rowid, body FROM journal WHERE game = ? AND number > ? AND number <= ?"
        for row, body in db.execute(query, (game, after, after + _BATCH)).fetchall():
            entry = Entry.model_validate_json(body)
            if (clean := scrub(entry)) != entry:
                db.execute(
                    "UPDATE journal SET user = ?, body = ? WHERE rowid = ?", (clean.user, clean.model_dump_json(), row)
                )

    def the_rest(db: sqlite3.Connection) -> None:
        db.execute("DELETE FROM earlier WHERE game = ?", (game,))
        db.execute("DELETE FROM member WHERE user = ? AND game = ?", (user, game))

    for after in range(0, last, _BATCH):
        await store.transact(batch, after)
    await store.transact(the_rest)


async def games_of(store: Store, user: int) -> list[int]:
    return [game for (game,) in await store.rows("SELECT game FROM member WHERE user = ?", user)]


async def flush(store: Store) -> None:
    """Deleted rows are overwritten in the file, but stay in the write-ahead log until it is emptied."""
    await store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
