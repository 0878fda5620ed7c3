"""# Module: workspace.listed

Finds the suites and manuals that the settings list, for the gate and for the commands that run them.

## Spec
- `Listed(tree)` gives `Listed.suites()`, `Listed.manuals()` with `Listed.all_pages()`, and `Listed.all_files()`, by
  path from the root.
- `Listed.unmatched()` are the key and the pattern of each entry that finds no file, and
  `Listed.require(key)` refuses settings that have such an entry under that key, or none at all.
- `listed_in(workspace, warn)` gives it for the files on disk.

## Agentic Contracts
- A pattern starts at the root, so `README.md` is one file. A folder stands for the suites or manuals in it.
- Files come in the order of the settings, and those of one pattern by name. Excluded files are left out.
- A page that is listed twice belongs to the last entry, so a table can follow a wider pattern.

## Evals
- patterns_start_at_the_root: a name, a glob, a folder, a hidden folder, `!` → those files, in order
- later_entry_takes_a_page: a folder, then a table with one of its pages → the page once, with the table's set-up
"""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache

from module_harness.markup.manuals.pages import MANUAL_SUFFIXES
from module_harness.model.errors import HarnessError
from module_harness.workspace.listing import list_files
from module_harness.workspace.root import shown_path
from module_harness.workspace.settings import Manual, matching
from module_harness.workspace.tree import FileTree, ScanOptions
from module_harness.workspace.workspace import Workspace

_SUITE_SUFFIXES: tuple[str, ...] = (".toml",)
_WILDCARD = re.compile(r"[*?\[]")


def listed_in(workspace: Workspace, warn: Callable[[str], None]) -> "Listed":
    listing = list_files(workspace.root, warn) if workspace.settings.lists_cases else []
    options = ScanOptions(warn, progress=lambda _done, _total: None, jobs=None, confined=False)
    return Listed(FileTree(workspace, {}, options, listing))


class Listed:
    """The files behind the settings `suites` and `manuals`."""

    def __init__(self, tree: FileTree) -> None:
        self._tree = tree
        self._settings = tree.workspace.settings
        self._matching = cache(self._find)

    def suites(self) -> list[str]:
        return self._files(self._settings.suites, _SUITE_SUFFIXES)

    def manuals(self) -> list[Manual]:
        """Each with paths in place of its patterns."""
        manuals = []
        taken: set[str] = set()
        for manual in reversed(self._settings.manual_tables):
            pages = [page for page in self._files(manual.pages, MANUAL_SUFFIXES) if page not in taken]
            taken.update(pages)
            manuals.append(manual._replace(pages=tuple(pages)))
        return manuals[::-1]

    def all_pages(self) -> list[str]:
        pages: list[str] = []
        for manual in self.manuals():
            pages += manual.pages
        return pages

    def all_files(self) -> list[str]:
        return self.suites() + self.all_pages()

    def unmatched(self) -> list[tuple[str, str]]:
        entries = [("suites", pattern, _SUITE_SUFFIXES) for pattern in self._settings.suites]
        for manual in self._settings.manual_tables:
            entries += [("manuals", pattern, MANUAL_SUFFIXES) for pattern in manual.pages]
        unmatched = []
        for key, pattern, suffixes in entries:
            if not pattern.startswith("!") and not self._matching(pattern, suffixes):
                unmatched.append((key, pattern))
        return unmatched

    def require(self, key: str) -> None:
        origin = shown_path(self._tree.workspace.root, self._tree.workspace.settings_file)
        if not getattr(self._settings, key):
            raise HarnessError(f"name a file, or list some under `{key}` in {origin}")
        for unmatched_key, pattern in self.unmatched():
            if unmatched_key == key:
                raise HarnessError(f"{origin}: `{key}` has the pattern `{pattern}`, which matches no file")
        files = self.suites() if key == "suites" else self.all_pages()
        if not files:
            raise HarnessError(f"{origin}: the patterns under `{key}` leave no file")

    def _files(self, patterns: Iterable[str], suffixes: tuple[str, ...]) -> list[str]:
        files: dict[str, None] = {}
        for pattern in patterns:
            for path in self._matching(pattern.removeprefix("!"), suffixes):
                if pattern.startswith("!"):
                    files.pop(path, None)
                else:
                    files[path] = None
        return list(files)

    def _find(self, pattern: str, suffixes: tuple[str, ...]) -> list[str]:
        pattern = posixpath.normpath(pattern.lstrip("/"))
        # A file that is named is taken even if it is hidden, and whatever its suffix.
        found = self._tree.present([pattern])
        if not found:
            if pattern == ".":
                pattern = "**"
            found = self._tree.present(self._in_listing(pattern, suffixes))
        excluded = matching(self._settings.exclude, found)
        return [path for path in found if path not in excluded]

    def _in_listing(self, pattern: str, suffixes: tuple[str, ...]) -> list[str]:
        # Comparing the two ends first spares a large project most of the matching.
        start = _WILDCARD.split(pattern)[0]
        likely = [path for path in self._tree.listing if path.endswith(suffixes) and path.startswith(start)]
        return sorted(matching((f"/{pattern}",), likely))
