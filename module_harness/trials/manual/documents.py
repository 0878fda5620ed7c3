"""# Module: trials.manual.documents

Finds and reads the pages that a run is asked for, and gives each what the settings say of it.

## Spec
- `find_documents(paths)` gives each named file, and the manuals in each named folder.
- `read_series(paths, manuals, root, allow_network)` reads those pages, and gives a `Series` for each page or tutorial.
- `parse_document(path, text, allow_network)` reads one text: as cram if its path ends in `.t`, and else as prose.

## Agentic Contracts
- `read_series` gives a page the same fixtures and set-up whether it is named or listed. A page of a tutorial brings
  those before it.

## Evals
- unreadable_manual_is_one_line: missing, binary or UTF-16 file → exit 2 and the cause
- tutorial_pages_share_their_state: a file, a variable and a folder from page one → there on page two, also named alone
- mistaken_listing_is_one_line: nothing listed, a dead pattern, no such fixtures, set-up for cram → exit 2
"""

import os
from collections.abc import Sequence
from pathlib import Path

from module_harness.markup.manuals.pages import MANUAL_SUFFIXES
from module_harness.model.errors import HarnessError
from module_harness.trials.manual.cram import read_cram
from module_harness.trials.manual.model import Document, Series
from module_harness.trials.manual.prose import read_prose
from module_harness.trials.runner.project_copy import list_files
from module_harness.trials.runner.versioned import require_utf8
from module_harness.workspace.root import relative_to
from module_harness.workspace.settings import Manual

_LARGEST_MEGABYTES = 5


def find_documents(paths: Sequence[Path]) -> list[str]:
    found: list[Path] = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        inside = [path / name for name in list_files(path) if name.endswith(MANUAL_SUFFIXES)]
        if not inside:
            raise HarnessError(f"{path} has no {', '.join(MANUAL_SUFFIXES)} file")
        found += inside
    return list(dict.fromkeys(map(os.path.normpath, found)))


def read_series(paths: Sequence[str], manuals: Sequence[Manual], root: Path, allow_network: bool) -> list[Series]:
    asked = {relative_to(str(root), path): path for path in paths}
    manual_of: dict[str, Manual] = {}
    for manual in manuals:
        manual_of.update(dict.fromkeys(manual.pages, manual))
    all_series = []
    taken: set[str] = set()
    for page in asked:
        if page in taken:
            continue
        manual = manual_of.get(page, Manual((page,)))
        pages = [page]
        if manual.share_state:
            last = max(position for position, other in enumerate(manual.pages) if other in asked)
            pages = list(manual.pages[: last + 1])
        taken.update(pages)
        _check_manual(manual, pages, root)
        typed = [asked.get(other) or os.path.relpath(root / other) for other in pages]
        documents = tuple(_read_document(path, allow_network) for path in typed)
        unasked = frozenset(typed).difference(paths)
        all_series.append(Series(documents, manual.fixtures, manual.setup, unasked))
    return all_series


def parse_document(path: str, text: str, allow_network: bool) -> Document:
    if _is_cram(path):
        return read_cram(path, text)
    return read_prose(path, text, allow_network)


def _check_manual(manual: Manual, pages: list[str], root: Path) -> None:
    if manual.fixtures and not (root / manual.fixtures.lstrip("/")).is_dir():
        raise HarnessError(f"the settings give {pages[0]} the `fixtures` {manual.fixtures}, which is not a folder")
    for page in filter(_is_cram, pages):
        if manual.fixtures or manual.setup or manual.share_state:
            raise HarnessError(f"{page}: a cram file runs alone in an empty folder, so list it without a table")


def _read_document(path: str, allow_network: bool) -> Document:
    most_bytes = _LARGEST_MEGABYTES << 20
    with open(path, "rb") as file:
        content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise HarnessError(f"{path}: over {_LARGEST_MEGABYTES} MB, which is too large for a manual")
    if _is_cram(path):
        return read_cram(path, content.decode(errors="surrogateescape"))
    with require_utf8(path):
        text = content.decode()
    if "\0" in text:
        raise HarnessError(f"{path}: has NUL bytes; save it as UTF-8 text")
    return read_prose(path, text, allow_network)


def _is_cram(path: str) -> bool:
    return path.endswith(".t")
