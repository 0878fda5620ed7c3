"""# Module: index.store

Keeps values under keys in one SQLite file, for any later run to look up.

## Spec
- `Store(path)` opens the file when it is first needed. With no path it lives in memory.
- `Store.get(key, shape)` gives a value or None. `Store.under(prefix, shape)` gives all whose keys start alike, but only
  once they are saved.
- `Store.put(key, value)` adds a value, and `Store.save()` writes what was added.
- `Store.take_unsaved()` hands over what a worker process added, and `Store.add_unsaved(rows)` takes it in.
- `pack(value)` gives a `Packed` part of a larger value, which is not decoded with it, but by `unpack(packed, shape)`.

## Agentic Contracts
- To a `Store`, a damaged, unreadable, busy or unwritable file is a miss and never an error. Each row has a checksum of
  its key and value, since SQLite has none.
- `Store.save` writes in one transaction, so runs at once or a kill can only lose rows. Past 512 MB it drops the older
  half of the rows.

## Evals
- damaged_cache_is_a_miss: cut, altered or emptied file → the right answer
- any_flipped_byte_is_at_worst_a_miss: random damage → the stored value or None, and no error
- runs_at_once_and_kills_lose_only_rows: writers killed at random → every row that is read is right
- full_store_drops_its_older_rows: low limit → the first rows go, and the last stay
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from zlib import crc32

import msgspec

Rows = dict[bytes, bytes]
Packed = msgspec.Raw

_SCHEMA = "CREATE TABLE IF NOT EXISTS rows (key BLOB UNIQUE, value BLOB)"
_CHECKSUM_BYTES = 4
_WAIT_SECONDS = 2
_MOST_BYTES = 512 << 20
_MOST_UNSAVED_ROWS = 2000


class Store:
    """Typed values by key."""

    def __init__(self, path: str | None) -> None:
        self._path = path
        self._unsaved: Rows = {}
        self._connection: sqlite3.Connection | None = None
        self._opened_by = 0

    def __reduce__(self) -> tuple[type["Store"], tuple[str | None]]:
        """A spawned worker opens the file for itself."""
        return Store, (self._path,)

    def __del__(self) -> None:
        if self._connection and self._opened_by == os.getpid():
            self._connection.close()

    def get(self, key: bytes, shape: Any) -> Any:
        if key in self._unsaved:
            return _decode(key, self._unsaved[key], shape)
        for (value,) in self._select("SELECT value FROM rows WHERE key = ?", key):
            return _decode(key, value, shape)
        return None

    def under(self, prefix: bytes, shape: Any) -> dict[bytes, Any]:
        # The rest of a key is UTF-8, which never has this byte.
        after_the_last = prefix + b"\xff"
        values = {}
        for key, row in self._select("SELECT key, value FROM rows WHERE key >= ? AND key < ?", prefix, after_the_last):
            value = _decode(key, row, shape)
            if value is not None:
                values[key] = value
        return values

    def put(self, key: bytes, value: object) -> None:
        # A file's name that is not UTF-8 cannot be stored.
        with suppress(UnicodeEncodeError):
            body = msgspec.msgpack.encode(value)
            self._unsaved[key] = _checksum(key, body) + body

    def take_unsaved(self) -> Rows:
        rows = self._unsaved
        self._unsaved = {}
        return rows

    def add_unsaved(self, rows: Rows) -> None:
        self._unsaved.update(rows)
        if len(self._unsaved) > _MOST_UNSAVED_ROWS:
            self.save()

    def save(self) -> None:
        rows = self.take_unsaved()
        if not rows:
            return
        with self._surviving_faults(), self._connect() as connection:
            connection.executemany("INSERT OR REPLACE INTO rows VALUES (?, ?)", rows.items())
            if _bytes_in_use(connection) > _MOST_BYTES:
                middle = "SELECT rowid FROM rows ORDER BY rowid LIMIT 1 OFFSET (SELECT count(*) / 2 FROM rows)"
                connection.execute(f"DELETE FROM rows WHERE rowid < ({middle})")

    def _select(self, query: str, *parameters: bytes) -> list[Any]:
        with self._surviving_faults():
            return self._connect().execute(query, parameters).fetchall()
        return []

    def _connect(self) -> sqlite3.Connection:
        # SQLite forbids using a connection in a forked process.
        if self._connection is None or self._opened_by != os.getpid():
            connection = sqlite3.connect(self._path or ":memory:", _WAIT_SECONDS, check_same_thread=False)
            self._connection = connection
            self._opened_by = os.getpid()
            connection.execute("PRAGMA synchronous = OFF")
            # A table is read whole, and SQLite makes a system call for each page.
            connection.execute("PRAGMA page_size = 16384")
            connection.execute(_SCHEMA)
        return self._connection

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        """After any fault the run goes on in memory. A damaged file is removed, so the next run starts a new one."""
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if self._connection:
                self._connection.close()
            if self._path and not name.startswith(("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL")):
                with suppress(OSError):
                    os.remove(self._path)
            self._path = None
            self._connection = None


def pack(value: object) -> Packed:
    return Packed(msgspec.msgpack.encode(value))


def unpack(packed: Packed, shape: Any) -> Any:
    return _decoder(shape).decode(packed)


def _bytes_in_use(connection: sqlite3.Connection) -> int:
    query = "SELECT (page_count - freelist_count) * page_size"
    query += " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    return int(connection.execute(query).fetchone()[0])


def _checksum(key: bytes, body: bytes | memoryview) -> bytes:
    return crc32(body, crc32(key)).to_bytes(_CHECKSUM_BYTES)


def _decode(key: object, row: object, shape: Any) -> Any:
    if not isinstance(key, bytes) or not isinstance(row, bytes):
        return None
    body = memoryview(row)[_CHECKSUM_BYTES:]
    if not row.startswith(_checksum(key, body)):
        return None
    try:
        return _decoder(shape).decode(body)
    except msgspec.DecodeError:
        return None


@cache
def _decoder(shape: Any) -> "msgspec.msgpack.Decoder[Any]":
    return msgspec.msgpack.Decoder(shape)
