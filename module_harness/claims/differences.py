"""# Module: claims.differences

Shows what became of a piece of evidence: as a diff where git has the old text, and otherwise as the code is now.

## Spec
- `Differences(versions)` compares a project's texts. `Differences.of(change)` gives the `Shown` form of one change, and
  `Differences.code_of(unit)` that of a unit as it is, with its members.

## Agentic Contracts
- `Differences.of` takes as the old text the first earlier version whose fingerprints are those on record. Any other
  serves only to guess which words changed.
- `Differences.of` shows a changed type with the first line of each field, and without its other members. Where a
  definition's own lines are the same, it shows the change to the code round it.

## Evals
- review_shows_the_diff_since_the_confirmed_text: changed over several commits → one diff, from the confirmed version
- review_shows_a_change_that_is_outside_the_definition: a later statement adds to a constant → that statement
- review_shows_the_field_that_a_type_gained: documented field added to a cited class → its line, and no comments
- review_shows_the_code_without_git: no repository → the definition as it is now
"""

from collections import Counter
from difflib import unified_diff
from functools import cache
from typing import NamedTuple

from module_harness.claims.cards import Seen
from module_harness.claims.entries import EXISTS
from module_harness.claims.ledger import EvidenceChange
from module_harness.claims.seen import has_same_code, has_same_imports
from module_harness.claims.units import CodeFile, Ref, Unit
from module_harness.claims.versions import TOKEN, Version, Versions, text_of
from module_harness.model.fingerprint import TOP

_CONTEXT_LINES = 8


class Shown(NamedTuple):
    """A unit's text for a reader, and what is known of how it changed."""

    lines: tuple[str, ...]
    is_diff: bool
    changed_tokens: str = ""
    changed_lines: str = ""


class Differences:
    """The old and new texts of one project's evidence."""

    def __init__(self, versions: Versions) -> None:
        self._versions = versions
        self._shown = cache(self._show)

    def of(self, change: EvidenceChange) -> Shown:
        if change.difference == "lost" or change.ref.name == EXISTS:
            return Shown((), is_diff=False)
        versions = tuple(seen._replace(says="", private=False) for seen in change.seen)
        with_imports = change.difference == "import"
        return self._shown(change.ref, versions, with_imports)

    def code_of(self, unit: Unit) -> Shown:
        version = self._versions.now(unit.ref.file)
        assert version is not None
        lines = []
        for first, last in unit.spans:
            lines += version.lines[first - 1 : last]
        return Shown(tuple(lines), is_diff=False)

    def _show(self, ref: Ref, versions: tuple[Seen, ...], with_imports: bool) -> Shown:
        new_text = text_of(self._versions.now(ref.file), ref.name, with_imports=with_imports)
        if not versions:
            return Shown(tuple(new_text), is_diff=False)
        nearest_text = None
        for version in self._versions.earlier(ref.file):
            old_text = text_of(version, ref.name, with_imports=with_imports)
            if _is_as_seen(version.code, ref.name, versions):
                return _diff(old_text, new_text) if old_text != new_text else self._around(ref, version)
            if nearest_text is None and old_text and old_text != new_text:
                nearest_text = old_text
        if nearest_text is None:
            return Shown(tuple(new_text), is_diff=False)
        return _diff(nearest_text, new_text)._replace(lines=tuple(new_text), is_diff=False)

    def _around(self, ref: Ref, old: Version) -> Shown:
        """A definition also changes with the `if` that holds it, or a statement that adds to it."""
        parent = old.code.units[ref.name].parent
        name = parent if parent in old.code.units else TOP
        old_text = text_of(old, name, with_imports=False)
        new_text = text_of(self._versions.now(ref.file), name, with_imports=False)
        return _diff(old_text, new_text)


def _is_as_seen(code: CodeFile, name: str, versions: tuple[Seen, ...]) -> bool:
    unit = code.units.get(name)
    if unit is None:
        return False
    for seen in versions:
        if has_same_code(seen, unit) and has_same_imports(seen, code, unit) and seen.types in ("", unit.print.types):
            return True
    return False


def _diff(old_text: list[str], new_text: list[str]) -> Shown:
    lines = []
    patch = list(unified_diff(old_text, new_text, n=_CONTEXT_LINES, lineterm=""))
    # The first three lines have the files' names and the first hunk's range.
    for line in patch[3:]:
        lines.append("…" if line.startswith("@@") else line)
    removed = "\n".join(line[1:] for line in lines if line.startswith("-"))
    added = "\n".join(line[1:] for line in lines if line.startswith("+"))
    old_tokens = Counter(TOKEN.findall(removed))
    new_tokens = Counter(TOKEN.findall(added))
    changed_tokens = " ".join((old_tokens - new_tokens) + (new_tokens - old_tokens))
    return Shown(tuple(lines), True, changed_tokens, f"{removed}\n{added}")
