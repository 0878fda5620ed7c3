"""# Module: claims.differences

Shows what became of a piece of evidence: as a diff where git has the old text, and otherwise as the code is now.

## Spec
- `Differences(ledger, since)` reads the texts. `Differences.of(change)` gives the `Shown` form of one change, and
  `Differences.code_of(unit)` that of a unit as it is, with its members.
- `Differences.successor(change)` has most tokens of a definition that is gone: a new one of the same file, or one of
  the same name in another. Where git lacks the old text, it is the only one of the file with the same code.

## Agentic Contracts
- `Differences.of` takes as the old text the first version whose fingerprints are those on record: at `since`, at
  `HEAD`, in git's index, or in the file's last 40 commits. Any other version serves only to guess which words changed.
- `Differences.of` shows a changed type with the first line of each field, and without its other members. Where a
  definition's own lines are the same, it shows the change to the code round it.

## Evals
- review_shows_the_diff_since_the_confirmed_text: changed over several commits → one diff, from the confirmed version
- review_shows_a_change_that_is_outside_the_definition: a later statement adds to a constant → that statement
- review_shows_the_field_that_a_type_gained: documented field added to a cited class → its line, and no comments
- review_shows_the_code_without_git: no repository → the definition as it is now
"""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import unified_diff
from functools import cache, cached_property
from typing import NamedTuple

from module_harness.claims.cards import Seen
from module_harness.claims.code import units_in
from module_harness.claims.entries import EXISTS
from module_harness.claims.ledger import EvidenceChange, Ledger
from module_harness.claims.seen import has_same_code, has_same_imports
from module_harness.claims.units import IMPORTS, NAMES, CodeFile, Ref, Unit
from module_harness.markup.comments import is_comment_line
from module_harness.model.errors import HarnessError, LanguageError
from module_harness.model.fingerprint import TOP
from module_harness.model.language import Language
from module_harness.workspace.git import GitError
from module_harness.workspace.revisions import Repository

_MOST_COMMITS = 40
_CONTEXT_LINES = 8
_MOST_NEWCOMERS = 20
_LEAST_SHARED = 0.6
_TOKEN = re.compile(r"\w+|[^\w\s]")


class Shown(NamedTuple):
    """A unit's text for a reader, and what is known of how it changed."""

    lines: tuple[str, ...]
    is_diff: bool
    changed_tokens: str = ""
    changed_lines: str = ""


class _Version(NamedTuple):
    """One text of a file."""

    code: CodeFile
    lines: list[str]
    language: Language | None


class Differences:
    """The old and new texts of one project's evidence."""

    def __init__(self, ledger: Ledger, since: str | None = None) -> None:
        self._ledger = ledger
        self._since = since
        self._shown = cache(self._show)
        self._successor = cache(self._find_successor)
        self._now = cache(self._read_now)
        self._then = cache(self._read_then)
        self._commits = cache(self._list_commits)

    def of(self, change: EvidenceChange) -> Shown:
        if change.difference == "lost" or change.ref.name == EXISTS:
            return Shown((), is_diff=False)
        versions = tuple(seen._replace(says="", private=False) for seen in change.seen)
        with_imports = change.difference == "import"
        return self._shown(change.ref, versions, with_imports)

    def successor(self, change: EvidenceChange) -> Unit | None:
        if change.difference != "gone" or not change.ref.is_named:
            return None
        return self._successor(change.ref, tuple(seen._replace(says="") for seen in change.seen))

    def code_of(self, unit: Unit) -> Shown:
        version = self._now(unit.ref.file)
        assert version is not None
        lines = []
        for first, last in unit.spans:
            lines += version.lines[first - 1 : last]
        return Shown(tuple(lines), is_diff=False)

    def _show(self, ref: Ref, versions: tuple[Seen, ...], with_imports: bool) -> Shown:
        new_text = _text_of(self._now(ref.file), ref.name, with_imports=with_imports)
        if not versions:
            return Shown(tuple(new_text), is_diff=False)
        nearest_text = None
        for version in self._old_versions(ref.file):
            old_text = _text_of(version, ref.name, with_imports=with_imports)
            if _is_as_seen(version.code, ref.name, versions):
                return _diff(old_text, new_text) if old_text != new_text else self._around(ref, version)
            if nearest_text is None and old_text and old_text != new_text:
                nearest_text = old_text
        if nearest_text is None:
            return Shown(tuple(new_text), is_diff=False)
        return _diff(nearest_text, new_text)._replace(lines=tuple(new_text), is_diff=False)

    def _find_successor(self, ref: Ref, versions: tuple[Seen, ...]) -> Unit | None:
        old = next((version for version in self._old_versions(ref.file) if ref.name in version.code.units), None)
        if old is None:
            return self._ledger.moves.with_the_same_code(ref, versions)
        now = self._now(ref.file)
        newcomers = [unit for name, unit in now.code.units.items() if name not in old.code.units] if now else []
        candidates = [*newcomers[:_MOST_NEWCOMERS], *self._ledger.moves.namesakes_elsewhere(ref, versions)]
        return self._likest(_tokens_of(old, ref.name), candidates)

    def _likest(self, old_tokens: set[str], candidates: list[Unit]) -> Unit | None:
        likest = None
        best_share = _LEAST_SHARED
        for unit in candidates:
            tokens = _tokens_of(self._now(unit.ref.file), unit.ref.name)
            share = len(tokens & old_tokens) / max(len(tokens | old_tokens), 1)
            if share > best_share:
                likest = unit
                best_share = share
        return likest

    def _around(self, ref: Ref, old: _Version) -> Shown:
        """A definition also changes with the `if` that holds it, or a statement that adds to it."""
        parent = old.code.units[ref.name].parent
        name = parent if parent in old.code.units else TOP
        return _diff(_text_of(old, name, with_imports=False), _text_of(self._now(ref.file), name, with_imports=False))

    def _old_versions(self, path: str) -> Iterator[_Version]:
        if self._repository is None:
            return
        for revision in self._revisions(path):
            version = self._then(revision, path)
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
            return Repository(self._ledger.snapshot.workspace.root)
        except GitError:
            return None

    def _read_now(self, path: str) -> _Version | None:
        code = self._ledger.codebase.file(path)
        if code is None:
            return None
        tree = self._ledger.snapshot.tree
        return _Version(code, _lines(tree.read(path)), tree.language(path))

    def _read_then(self, revision: str, path: str) -> _Version | None:
        assert self._repository is not None
        data = self._repository.blobs.read(f"{revision}:./{path}")
        if data is None:
            return None
        snapshot = self._ledger.snapshot
        language = snapshot.workspace.language(path, data)
        try:
            code = units_in(path, data, language, snapshot.tables.store)
        except LanguageError:
            raise
        except HarnessError:
            return None
        return _Version(code, _lines(data), language)


def _lines(data: bytes) -> list[str]:
    if b"\0" in data:
        return [f"({len(data):,} bytes that are not text)"]
    return [line.decode("utf-8-sig", "replace").rstrip() for line in data.splitlines()]


def _tokens_of(version: _Version | None, name: str) -> set[str]:
    return set(_TOKEN.findall("\n".join(_text_of(version, name, with_imports=False))))


def _is_as_seen(code: CodeFile, name: str, versions: tuple[Seen, ...]) -> bool:
    unit = code.units.get(name)
    if unit is None:
        return False
    for seen in versions:
        if has_same_code(seen, unit) and has_same_imports(seen, code, unit) and seen.types in ("", unit.print.types):
            return True
    return False


def _text_of(version: _Version | None, name: str, *, with_imports: bool) -> list[str]:
    if version is None or name not in version.code.units:
        return []
    code = version.code
    unit = code.units[name]
    if name == NAMES:
        return [other.ref.name for other in code.units.values() if other.is_listed]
    if name == IMPORTS:
        return _import_lines(code, set(code.imports))
    numbers = set(code.lines_of(unit, len(version.lines)))
    for member in code.units.values():
        # A type changes when it gains or loses a field, and anything does with a value that is assigned to it.
        if member.parent == name and member.is_data:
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


def _diff(old_text: list[str], new_text: list[str]) -> Shown:
    lines = []
    patch = list(unified_diff(old_text, new_text, n=_CONTEXT_LINES, lineterm=""))
    # The first three lines have the files' names and the first hunk's range.
    for line in patch[3:]:
        lines.append("…" if line.startswith("@@") else line)
    removed = "\n".join(line[1:] for line in lines if line.startswith("-"))
    added = "\n".join(line[1:] for line in lines if line.startswith("+"))
    old_tokens = Counter(_TOKEN.findall(removed))
    new_tokens = Counter(_TOKEN.findall(added))
    changed_tokens = " ".join((old_tokens - new_tokens) + (new_tokens - old_tokens))
    return Shown(tuple(lines), True, changed_tokens, f"{removed}\n{added}")
