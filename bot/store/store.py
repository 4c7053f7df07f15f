"""Reads and writes games. One thread owns the connection, and writes that arrive together share a commit."""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from bot.rules.model import Address
from bot.store import database
from bot.store.database import StoreError
from bot.store.journal import Entry, Step
from bot.store.writing import Write, write_all

T = TypeVar("T")


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self._thread = ThreadPoolExecutor(1, "store")
        self._db: sqlite3.Connection
        self._open = False
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def open(self) -> None:
        if not self._open:
            await self._call(self._connect)

    def _connect(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        database.claim(self.path)
        try:
            self._db, self._open = database.connect(self.path), True
        finally:
            if not self._open:
                database.release(self.path)

    async def close(self) -> None:
        if self._writer:
            await self._writer
        if self._open:
            self._open = False
            await self._call(self._db.close)
            database.release(self.path)
        self._thread.shutdown()

    async def _call(self, work: Callable[..., T], *args: Any) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"The database {self.path} cannot be used: {error}.") from error

    async def rows(self, sql: str, *values: object) -> list[Any]:
        """For this package alone, as is `transact`."""
        return await self._call(lambda: self._db.execute(sql, values).fetchall())

    async def transact(self, work: Callable[..., T], *args: Any) -> T:
        """Run a function of the connection in a transaction of its own."""
        return await self._call(self._transaction, work, *args)

    def _transaction(self, work: Callable[..., T], *args: Any) -> T:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return work(self._db, *args)

    async def load(self, game: int) -> tuple[list[tuple[str, str, str]], int]:
        """A game's documents, oldest first, and the number of its last entry."""

        def read() -> tuple[list[tuple[str, str, str]], int]:
            docs = self._db.execute("SELECT kind, key, body FROM doc WHERE game = ? ORDER BY rowid", (game,))
            last = self._db.execute("SELECT max(number) FROM journal WHERE game = ?", (game,))
            return docs.fetchall(), last.fetchone()[0] or 0

        return await self._call(read)

    async def words(self, start: str, end: str, most: int = -1) -> list[tuple[str, int]]:
        """Lookup words from `start` up to `end`, each with its game."""
        return await self.rows(
            "SELECT word, game FROM lookup WHERE word >= ? AND word < ? ORDER BY word LIMIT ?", start, end, most
        )

    async def find(self, word: str) -> list[tuple[int, str]]:
        """The documents that a word leads to, each as its game and body."""
        return await self.rows("SELECT game, body FROM lookup JOIN doc USING (game, kind, key) WHERE word = ?", word)

    async def _entries(self, where: str, *values: object) -> list[Entry]:
        rows = await self.rows(f"SELECT body, undone FROM journal WHERE {where}", *values)
        return [Entry.model_validate_json(body).model_copy(update={"undone": bool(undone)}) for body, undone in rows]

    async def applied(self, key: str) -> bool:
        return bool(await self.rows("SELECT 1 FROM journal WHERE key = ?", key))

    async def entry(self, game: int, number: int) -> Entry | None:
        return next(iter(await self._entries("game = ? AND number = ?", game, number)), None)

    async def action(self, game: int, number: int) -> list[Entry]:
        """The entry that began an action, and its answers."""
        answers = "SELECT rowid FROM journal WHERE game = ?1 AND action = ?2 AND action != number"
        first = "SELECT rowid FROM journal WHERE game = ?1 AND number = ?2"
        return await self._entries(f"rowid IN ({first} UNION ALL {answers}) ORDER BY number", game, number)

    async def log(
        self,
        game: int,
        before: int,
        most: int,
        channel: int | None = None,
        rolls: bool = False,
        user: int | None = None,
    ) -> list[Entry]:
        """The latest entries below a number, newest first: all, or those of one channel, with dice, or by one user."""
        where = "game = ?1 AND number < ?2 AND channel = coalesce(?3, channel) AND rolled >= ?4"
        where += " AND user = coalesce(?5, user)"
        return await self._entries(f"{where} ORDER BY number DESC LIMIT ?6", game, before, channel, rolls, user, most)

    async def steps(self, game: int) -> list[Step]:
        """What can still be undone, oldest first."""
        rows = await self.rows("SELECT step FROM earlier WHERE game = ? ORDER BY number", game)
        return [Step.model_validate_json(step) for (step,) in rows]

    async def earlier(self, game: int, numbers: Sequence[int]) -> dict[Address, str | None]:
        """Each document that these entries changed, as it was before the first of them."""
        rows = await self.rows(
            "SELECT bodies FROM earlier WHERE game = ? AND number IN (SELECT value FROM json_each(?))"
            " ORDER BY number DESC",
            game,
            json.dumps(list(numbers)),
        )
        return {Address(kind, key): body for (bodies,) in rows for kind, key, body in json.loads(bodies)}

    async def commit(self, write: Write) -> None:
        """Returns once the write is on disk. It is whole or absent."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, done))
        if self._writer is None:
            self._writer = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                errors: Sequence[Exception | None] = await self.transact(write_all, [write for write, _ in batch])
            except Exception as error:
                errors = [error] * len(batch)
            for (_, done), failure in zip(batch, errors, strict=True):
                if not done.cancelled():
                    done.set_exception(failure) if failure else done.set_result(None)
        self._writer = None
