"""# Module: claims.versions

Reads a file of evidence as it is now, and as git has it from before.

## Spec
- `Versions(codebase, since)` reads each `Version` once: `Versions.now(path)`, and `Versions.at(revision, path)`. Both
  give None for a file that is absent.
- `Versions.earlier(path)` yields those at `since`, at `HEAD`, in git's index and in the file's last 40 commits.
- `text_of(version, name, with_imports)` are the lines that show one unit, and `TOKEN` cuts them into words and signs.

## Agentic Contracts
- `Versions.earlier` yields nothing outside a repository.

## Evals
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from module_harness.claims.code import Codebase, units_in
from module_harness.claims.units import IMPORTS, NAMES, CodeFile
from module_harness.markup.comments import is_comment_line
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.language import Language
from module_harness.workspace.git import GitError
from module_harness.workspace.revisions import Repository

TOKEN = re.compile(r"\w+|[^\w\s]")
_MOST_COMMITS = 40


class Version(NamedTuple):
    """One text of a file."""

    code: CodeFile
    lines: list[str]
    language: Language | None
    revision: str | None
    """None for the file as it is now."""


class Versions:
    """The old and new texts of one project's files."""

    def __init__(self, codebase: Codebase, since: str | None = None) -> None:
        self._codebase = codebase
        self._since = since
        self.now = cache(self._read_now)
        self.at = cache(self._read_then)
        self._commits = cache(self._list_commits)

    def earlier(self, path: str) -> Iterator[Version]:
        if self._repository is None:
            return
        for revision in self._revisions(path):
            version = self.at(revision, path)
            if version is not None:
                yield version

    def _revisions(self, path: str) -> Iterator[str]:
        if self._since:
            yield self._since
        yield "HEAD"
        yield ""  # Git's name for its index.
        yield from self._commits(path)

    def _list_commits(self, path: str) -> list[str]:
        assert self._repository is not None
        listed = self._repository.git.answer(
            "rev-list", f"--max-count={_MOST_COMMITS}", "HEAD", "--", f":(literal){path}"
        )
        return (listed or "").split()

    @cached_property
    def _repository(self) -> Repository | None:
        try:
            return Repository(self._codebase.snapshot.workspace.root)
        except GitError:
            return None

    def _read_now(self, path: str) -> Version | None:
        code = self._codebase.file(path)
        if code is None:
            return None
        tree = self._codebase.snapshot.tree
        return Version(code, _lines(tree.read(path)), tree.language(path), None)

    def _read_then(self, revision: str, path: str) -> Version | None:
        assert self._repository is not None
        data = self._repository.blobs.read(f"{revision}:./{path}")
        if data is None:
            return None
        snapshot = self._codebase.snapshot
        language = snapshot.workspace.language(path, data)
        try:
            code = units_in(path, data, language, snapshot.tables.store)
        except LanguageError:
            raise
        except HarnessError:
            return None
        return Version(code, _lines(data), language, revision)


def _lines(data: bytes) -> list[str]:
    if b"\0" in data:
        return [f"({len(data):,} bytes that are not text)"]
    return [line.decode("utf-8-sig", "replace").rstrip() for line in data.splitlines()]


def text_of(version: Version | None, name: str, *, with_imports: bool) -> list[str]:
    if version is None or name not in version.code.units:
        return []
    code = version.code
    unit = code.units[name]
    if name == NAMES:
        return [other.ref.name for other in code.units.values() if other.is_listed]
    if name == IMPORTS:
        return _import_lines(code, set(code.imports))
    numbers = set(code.lines_of(unit, len(version.lines)))
    for member in code.members_of(name):
        # A type changes when it gains or loses a field, and anything does with a value that is assigned to it.
        if member.is_data:
            numbers.update([member.line] if unit.is_type else code.lines_of(member, len(version.lines)))
    text: list[str] = []
    for number in sorted(numbers):
        line = version.lines[number - 1]
        # The comments of the members that are left out, and the gaps between them, would pile up.
        if unit.is_type and version.language and is_comment_line(line, version.language.comments):
            continue
        if line or (text and text[-1]):
            text.append(line)
    if with_imports:
        return _import_lines(code, unit.outside_names) + text
    return text


def _import_lines(code: CodeFile, names: set[str]) -> list[str]:
    lines = []
    for name in sorted(names & code.imports.keys()):
        origin = " ".join(code.imports[name])
        lines.append(f"({name} is imported from {origin})")
    return lines
