"""# Module: index.tables

Remembers a conclusion about each file of a project, so that a repeated run need not draw it again.

## Spec
- `Tables(store, project_key)` holds one project's tables. `Tables.named(name, shape)` opens a `Table`, which has a
  value for each path.
- `Table.rows(paths)` gives a mapping that has the known ones of those paths, and may have others. `Table.load_all()`
  reads the whole table at once, and `Table.set(path, value)` changes one value.
- `Tables.save(paths)` and `Table.save(paths)` put each changed folder in the store, without the files that are not
  among the paths. `Tables.discard()` forgets the changes instead.
- `Tables.value(name, shape)` and `Tables.set_value(name, value)` keep a conclusion about the whole project.

## Agentic Contracts
- A `Table` does not know whether a value still holds. Each value must carry what it was drawn from.
- A `Table` is stored by folder: a question about one file reads one row, and an edit writes one.
- `Tables.discard` does not take back what `Tables.set_value` has stored.

## Evals
- table_is_read_by_folder: values in two folders, one asked for → the other is not read
"""

import os
from collections.abc import Collection, Container, Mapping
from typing import Any, Generic, TypeVar

from module_harness.index.store import Store

Value = TypeVar("Value")

_MANY_PATHS = 2000


class Table(Generic[Value]):
    """Values of one type, by path from the root."""

    def __init__(self, store: Store, prefix: bytes, shape: type[Value]) -> None:
        self._store = store
        self._prefix = prefix
        self._page_shape = dict[str, shape]  # type: ignore[valid-type]
        self._pages: dict[str, dict[str, Value]] = {}
        self._values: dict[str, Value] = {}
        self._changed_folders: set[str] = set()
        self._is_all_loaded = False

    def rows(self, paths: Collection[str]) -> Mapping[str, Value]:
        if len(paths) > _MANY_PATHS:
            self.load_all()
        if not self._is_all_loaded:
            for folder in {path.rpartition("/")[0] for path in paths}:
                self._page(folder)
        return self._values

    def load_all(self) -> None:
        if self._is_all_loaded:
            return
        self._is_all_loaded = True
        for key, page in self._store.under(self._prefix, self._page_shape).items():
            folder = os.fsdecode(key.removeprefix(self._prefix))
            if folder not in self._pages:
                self._pages[folder] = page
                self._values.update(page)

    def set(self, path: str, value: Value) -> None:
        folder = path.rpartition("/")[0]
        page = self._page(folder)
        if page.get(path) == value:
            return
        page[path] = value
        self._values[path] = value
        self._changed_folders.add(folder)

    def save(self, paths: Container[str]) -> None:
        for folder in self._changed_folders:
            page = {path: value for path, value in self._pages[folder].items() if path in paths}
            self._store.put(self._prefix + os.fsencode(folder), page)
        self._changed_folders.clear()

    def _page(self, folder: str) -> dict[str, Value]:
        if folder not in self._pages:
            page = None
            if not self._is_all_loaded:
                page = self._store.get(self._prefix + os.fsencode(folder), self._page_shape)
            self._pages[folder] = page or {}
            self._values.update(self._pages[folder])
        return self._pages[folder]


class Tables:
    """The tables of one project under one choice of settings."""

    def __init__(self, store: Store, project_key: str) -> None:
        self.store = store
        self._project_key = project_key
        self._tables: dict[str, Table[Any]] = {}

    def named(self, name: str, shape: type[Value]) -> Table[Value]:
        if name not in self._tables:
            self._tables[name] = Table(self.store, self._key("table", name), shape)
        return self._tables[name]

    def value(self, name: str, shape: type[Value]) -> Value | None:
        found: Value | None = self.store.get(self._key("value", name), shape)
        return found

    def set_value(self, name: str, value: object) -> None:
        self.store.put(self._key("value", name), value)

    def discard(self) -> None:
        self._tables = {}

    def save(self, paths: Container[str]) -> None:
        for table in self._tables.values():
            table.save(paths)

    def _key(self, kind: str, name: str) -> bytes:
        return os.fsencode(f"{kind} {name} {self._project_key}\0")
