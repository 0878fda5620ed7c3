"""# Module: trials.backtest.trees

Holds a repository's files in memory, so that trials can be built, sent and compared as plain values.

## Spec
- A `Tree` maps paths to each `File`, which holds its target if `File.is_link`. A `Patch` does too, with None
  for a file that it deletes. `File.text` is a file's bytes, decoded for searching.
- `read_tree(folder, names)` and `write_tree(tree, folder)` move a tree between memory and a folder.
- `changes(before, after)` makes a patch, and `patched(tree, *patches)` applies some. `unified_diff(tree, patch)` shows
  one as `git apply` reads it, except that a binary file is only named.

## Agentic Contracts
- `read_tree` follows no link below its folder, reads no file of a `.git`, and refuses more than 1 GB.
- `write_tree` writes the folder where a file or a link has the same path, so no link can redirect a write.

## Evals
- tree_survives_a_folder: programs, links and any bytes → the same tree
- link_cannot_redirect_a_write: a link, and a file below its path → nothing is written where it points
- diff_applies_with_git: any two texts, or a text and a link → `git apply` turns one into the other
"""

import difflib
import io
import json
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from module_harness.model.errors import HarnessError

_PLAIN = 0o100644
_PROGRAM = 0o100755
_LINK = 0o120000
_MOST_BYTES = 1 << 30


class File(NamedTuple):
    """A file's bytes, and its mode as git spells it."""

    data: bytes
    mode: int = _PLAIN

    @property
    def is_link(self) -> bool:
        return self.mode == _LINK

    @property
    def text(self) -> str:
        return self.data.decode(errors="replace")


Tree = dict[str, File]
Patch = dict[str, File | None]


def read_tree(folder: Path, names: Iterable[str] | None = None) -> Tree:
    # Paths stay text here and below: for thousands of small files, `Path` costs more than the disk.
    top = os.path.realpath(folder)
    is_real = cache(lambda parent: os.path.realpath(parent) == parent)
    tree = {}
    size = 0
    if names is None:
        names = _names_below(top)
    for name in sorted(names):
        path = f"{top}/{name}"
        if ".git" in name.lower().split("/") or not is_real(path.rpartition("/")[0]):
            continue
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
            status = os.lstat(path)
            size += status.st_size
            if size > _MOST_BYTES:
                raise HarnessError(f"the files add up to more than the limit of {_MOST_BYTES >> 30} GB")
            if stat.S_ISLNK(status.st_mode):
                tree[name] = File(os.fsencode(os.readlink(path)), _LINK)
            elif stat.S_ISREG(status.st_mode):
                mode = _PROGRAM if status.st_mode & stat.S_IXUSR else _PLAIN
                with open(path, "rb", buffering=0) as file:
                    tree[name] = File(file.readall(), mode)
    return tree


def write_tree(tree: Tree, folder: Path) -> None:
    folders: set[str] = set()
    for parent in {name.rpartition("/")[0] for name in tree}:
        path = PurePosixPath(parent)
        folders.update(map(str, (path, *path.parents)))
    for name in sorted(folders):
        (folder / name).mkdir(exist_ok=True)
    for name in tree.keys() - folders:
        if tree[name].is_link:
            (folder / name).symlink_to(os.fsdecode(tree[name].data))
        else:
            with open(f"{folder}/{name}", "xb") as file:
                file.write(tree[name].data)
                os.fchmod(file.fileno(), stat.S_IMODE(tree[name].mode))


def changes(before: Tree, after: Tree) -> Patch:
    patch: Patch = {}
    for name in sorted(before.keys() | after.keys()):
        if before.get(name) != after.get(name):
            patch[name] = after.get(name)
    return patch


def patched(tree: Tree, *patches: Patch) -> Tree:
    merged: Patch = dict(tree)
    for patch in patches:
        merged |= patch
    return {name: file for name, file in merged.items() if file}


def unified_diff(tree: Tree, patch: Patch) -> bytes:
    lines = []
    for name, file in patch.items():
        for line in _file_diff(name, tree.get(name), file):
            lines.append(line)
            if not line.endswith(b"\n"):
                lines.append(b"\n\\ No newline at end of file\n")
    return b"".join(lines)


def _names_below(top: str) -> list[str]:
    names = []
    for parent, folders, files in os.walk(top):
        # A link to a folder is listed among the folders.
        names += [f"{parent}/{name}".removeprefix(f"{top}/") for name in (*folders, *files)]
    return names


def _file_diff(name: str, old: File | None, new: File | None) -> Iterator[bytes]:
    if old and new and old.is_link != new.is_link:
        # Git takes a change of type only as a deletion and an addition.
        yield from _file_diff(name, old, None)
        yield from _file_diff(name, None, new)
        return
    left = _quoted(f"a/{name}")
    right = _quoted(f"b/{name}")
    yield b"diff --git %s %s\n" % (left, right)
    if old and new and old.mode != new.mode:
        yield b"old mode %o\nnew mode %o\n" % (old.mode, new.mode)
    elif old and not new:
        yield b"deleted file mode %o\n" % old.mode
        right = b"/dev/null"
    elif new and not old:
        yield b"new file mode %o\n" % new.mode
        left = b"/dev/null"
    before = old.data if old else b""
    after = new.data if new else b""
    if b"\0" in before or b"\0" in after:
        yield b"Binary files %s and %s differ\n" % (left, right)
        return
    # Unlike `splitlines`, this ends a line only where git does.
    old_lines = io.BytesIO(before).readlines()
    new_lines = io.BytesIO(after).readlines()
    yield from difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, left, right)


def _quoted(path: str) -> bytes:
    return os.fsencode(json.dumps(path, ensure_ascii=False))
