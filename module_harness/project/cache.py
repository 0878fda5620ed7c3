"""# Module: project.cache

## Spec
- `Cache(folder, root, key)` holds a project's records and matches. `Cache.load()` reads them once,
  `Cache.touch(path)` notes a change, and `Cache.save(paths)` stores those of the files that still exist.
  With no folder it lives in memory only.
- `version(setup)` is the key: a hash of all that a digest depends on, apart from the file.
- `default_folder()` is `MODULE_HARNESS_CACHE_DIR`, or the user's cache folder.
- `first_seen(topic, texts)` are those that no earlier call gave for the topic.

## Agentic Contracts
- Records are used only under the same code, language data, grammar versions and counted visibilities.
- A damaged, unreadable or unwritable cache is a miss and never an error. A file is replaced whole, and each
  entry carries what validates it, so two runs at once or a kill can only lose entries.
- The folder keeps the 64 newest files, and at most 1 GB.

## Evals
- cached_results_equal_plain_ones: random edits → the same answers (test: test_cached_results_equal_plain_ones)
- damaged_cache_is_a_miss: cut or altered file → the right answer
- changed_language_data_is_a_miss: edited query → new symbols at once
- cache_folder_stays_bounded: many projects → old files go
"""

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from zlib import crc32

import msgspec

from module_harness.model.errors import HarnessError
from module_harness.project.files import write_atomically
from module_harness.project.records import Memo, Record
from module_harness.project.setup import Setup

Pairing = tuple[bytes, dict[str, list[str]]]
_Stored = tuple[dict[str, Record], dict[str, Memo], Pairing]

_SUFFIX, _RECENT = ".harness-cache", ".recent"
_RECENT_SHARE = 20
_MOST_FILES, _MOST_BYTES = 64, 1 << 30


def default_folder() -> str:
    if folder := os.environ.get("MODULE_HARNESS_CACHE_DIR"):
        return folder
    from platformdirs import user_cache_dir

    return user_cache_dir("module-harness", appauthor=False)


def first_seen(topic: str, texts: Iterable[str]) -> list[str]:
    name = blake2b(os.fsencode(topic), digest_size=8).hexdigest()
    path, seen = os.path.join(default_folder(), f"seen-{name}{_SUFFIX}"), set[str]()
    with suppress(OSError, msgspec.DecodeError), open(path, "rb") as file:
        seen = msgspec.json.decode(file.read(), type=set[str])
    new = [each for each in texts if each not in seen]
    with suppress(HarnessError):
        write_atomically(path, msgspec.json.encode(seen.union(new)))
    return new


class Cache:
    def __init__(self, folder: str | None, root: str, key: str) -> None:
        self.records: dict[str, Record] = {}
        self.memos: dict[str, Memo] = {}
        self.pairing: Pairing = (b"", {})
        self._key, self._folder = key, folder
        self._stem = f"{key}-{blake2b(os.fsencode(root), digest_size=8).hexdigest()}"
        self._recent: set[str] = set()
        """The paths whose entries differ from the main file's."""
        self._is_loaded = self._is_changed = self._needs_main = False

    def load(self) -> None:
        if self._folder and not self._is_loaded:
            self._is_loaded = self._needs_main = True
            with suppress(OSError, msgspec.DecodeError):
                # Another checkout of the project may have left records, which hold wherever the bytes are the same.
                names = [each.name for each in _newest_first(self._folder) if each.name.startswith(self._key)]
                own = f"{self._stem}{_SUFFIX}"
                main = own if own in names else next((each for each in names if _RECENT not in each), own)
                self.records, self.memos, self.pairing = self._read(main)
                self._needs_main = main != own
                records, memos, _ = self._read(main.replace(_SUFFIX, _RECENT + _SUFFIX))
                self.records |= records
                self.memos |= memos
                self._recent = {*records, *memos}

    def touch(self, path: str | None) -> None:
        self._is_changed = True
        if path is None:
            self._needs_main = True
        else:
            self._recent.add(path)

    def save(self, paths: Collection[str]) -> None:
        if not (self._folder and self._is_changed):
            return
        # A few edits go to a small second file, since writing the main one costs more than reading them did.
        whole = self._needs_main or len(self._recent) * _RECENT_SHARE > len(self.records)
        kept = paths if whole else self._recent
        records = {path: record for path in kept if (record := self.records.get(path)) and not record.digest.error}
        memos = {path: memo for path, memo in self.memos.items() if path in records}
        main, recent = (os.path.join(self._folder, self._stem + kind + _SUFFIX) for kind in ("", _RECENT))
        # A file name that is not UTF-8 cannot be stored, and costs the project its cache.
        with suppress(OSError, HarnessError, UnicodeEncodeError):
            body = msgspec.msgpack.encode((records, memos, self.pairing if whole else (b"", {})))
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            write_atomically(main if whole else recent, crc32(body).to_bytes(4) + body)
            _evict(self._folder)
            if whole:
                self._recent, self._needs_main = set(), False
                os.remove(recent)
        self._is_changed = False

    def _read(self, name: str) -> _Stored:
        with open(os.path.join(self._folder or "", name), "rb") as file:
            data = memoryview(file.read())
        if crc32(data[4:]).to_bytes(4) != data[:4]:
            raise msgspec.DecodeError(name)
        return msgspec.msgpack.decode(data[4:], type=_Stored)


def _newest_first(folder: str) -> list[os.DirEntry[str]]:
    return sorted(
        (each for each in os.scandir(folder) if _SUFFIX in each.name), key=lambda each: -each.stat().st_mtime_ns
    )


def _evict(folder: str) -> None:
    size = 0
    for count, each in enumerate(_newest_first(folder)):
        size += each.stat().st_size
        if count and (count >= _MOST_FILES or size > _MOST_BYTES):
            os.remove(each.path)


def version(setup: Setup) -> str:
    *own, built_in = setup.languages.folders
    key = (_installed(built_in), setup.settings.levels, [_hash_tree(each) for each in own])
    return blake2b(repr(key).encode(), digest_size=8).hexdigest()


@cache
def _installed(languages: str) -> tuple[object, ...]:
    """Taken once: a server that outlives an upgrade still runs the old code."""
    package = os.path.dirname(os.path.dirname(__file__))
    return sys.version_info[:2], sorted(_grammar_packages()), _hash_tree(package), _hash_tree(languages)


def _hash_tree(top: str) -> str:
    """Every file of code or language data at any depth counts, so none can move out of the key's sight."""
    hashed = blake2b(digest_size=16)
    for folder, inner_folders, names in os.walk(top):
        inner_folders[:] = sorted(name for name in inner_folders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith((".py", ".scm", ".toml")):
                path = os.path.join(folder, name)
                with open(path, "rb", buffering=0) as file:
                    hashed.update(os.fsencode(path.removeprefix(top)) + file.readall())
    return hashed.hexdigest()


def _grammar_packages() -> Iterator[str]:
    """An installed package's metadata folder has its version in its name."""
    for folder in filter(os.path.isdir, sys.path):
        yield from (name for name in os.listdir(folder) if name.startswith("tree_sitter") and name.endswith("-info"))
