"""# Module: index.location

Decides which file holds the index, so that nothing in it comes from other code.

## Spec
- `index_version(languages)` is a hash of all that facts depend on, apart from the file itself.
- `index_file(folder, version)` is the path of that version's index, or None if the folder cannot be made.
- `default_folder()` is `MODULE_HARNESS_CACHE_DIR`, or the user's cache folder.

## Agentic Contracts
- `index_version` covers every Python file of the package at any depth, all language data, the grammar packages'
  versions and Python's own. Only a project's own languages are hashed again by a later call.
- For a version that has no file yet, `index_file` first removes the oldest of ours, down to 63 files and 1 GB. Files
  that are not ours stay.

## Evals
- changed_language_data_is_a_miss: edited query → new symbols at once
- version_covers_code_at_any_depth: file changed or moved in a deep folder → another version
- cache_folder_stays_bounded: many old versions → old files go
"""

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b

from module_harness.languages.registry import Registry

_SUFFIX = ".harness-cache"
_MOST_FILES = 64
_MOST_BYTES = 1 << 30


def default_folder() -> str:
    chosen = os.environ.get("MODULE_HARNESS_CACHE_DIR")
    if chosen:
        return chosen
    from platformdirs import user_cache_dir

    return user_cache_dir("module-harness", appauthor=False)


def index_version(languages: Registry) -> str:
    *own_folders, built_in_folder = languages.folders
    parts = [_installed_version(built_in_folder)]
    parts += map(_hash_tree, own_folders)
    return blake2b(" ".join(parts).encode(), digest_size=8).hexdigest()


def index_file(folder: str, version: str) -> str | None:
    path = os.path.join(os.path.abspath(folder), version + _SUFFIX)
    if os.path.exists(path):
        return path
    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
    except OSError:
        return None
    with suppress(OSError):
        _make_room(folder)
    return path


def _make_room(folder: str) -> None:
    ours = [entry for entry in os.scandir(folder) if entry.name.endswith(_SUFFIX)]
    ours.sort(key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
    size = 0
    for count, entry in enumerate(ours, 1):
        size += entry.stat().st_size
        if count >= _MOST_FILES or size > _MOST_BYTES:
            os.remove(entry.path)


@cache
def _installed_version(built_in_folder: str) -> str:
    """Taken once: a server that outlives an upgrade still runs the old code."""
    package = os.path.dirname(os.path.dirname(__file__))
    parts = [str(sys.version_info[:2]), _hash_tree(package), *_grammar_packages()]
    if not built_in_folder.startswith(package + os.sep):
        parts.append(_hash_tree(built_in_folder))
    return " ".join(parts)


def _hash_tree(top: str) -> str:
    hashed = blake2b(digest_size=16)
    for folder, inner_folders, names in os.walk(top):
        inner_folders[:] = sorted(name for name in inner_folders if name != "__pycache__")
        for name in sorted(names):
            if name.endswith((".py", ".scm", ".toml")):
                path = folder + os.sep + name
                with open(path, "rb", buffering=0) as file:
                    hashed.update(os.fsencode(path.removeprefix(top)) + file.readall())
    return hashed.hexdigest()


def _grammar_packages() -> list[str]:
    """An installed package's metadata folder has its version in its name."""
    names = []
    for folder in filter(os.path.isdir, sys.path):
        for name in os.listdir(folder):
            if name.startswith("tree_sitter") and name.endswith("-info"):
                names.append(name)
    return sorted(names)
