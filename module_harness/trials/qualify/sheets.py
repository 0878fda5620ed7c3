"""# Module: trials.qualify.sheets

Reads and writes CSV that has to survive a spreadsheet.

## Spec
- `write_sheet(columns, rows, delimiter)` gives CSV that a spreadsheet opens as UTF-8 text.
- `read_sheet(path, required, optional)` gives each filled row below the header, with its origin.

## Agentic Contracts
- `write_sheet` lets no cell become a formula, even in a program that splits it at another separator: an apostrophe goes
  before each place where one could start, and `read_sheet` takes it out.
- `read_sheet` takes as the header the first of the top 50 rows that has `case` and `fixture_hash`, in any letter case.
  It ignores columns that the expert added, unless one is a near miss for a column that is absent.

## Evals
- cells_cannot_become_formulas: any text, split at any separator → nothing starts a formula
- sheet_text_survives_a_round_trip: short text of separators, quotes and signs → the same text
- sheet_saved_by_excel_reads_the_same: semicolons, BOM, capitals, title and empty rows → equal verdicts
- unreadable_sheet_names_the_cause: UTF-16, a Windows code page, no header → an error with the cause
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.workflow import name_key

_DELIMITERS = ",;\t|"
_FORMULA_AHEAD = r"""(?=[ "']*[=+\-@＝＋－＠])"""
_GUARD = re.compile(rf"(^|[,;\t\r\n])'{_FORMULA_AHEAD}")
_LONGEST_CELL = 30_000  # Excel keeps 32,767 characters.
_MOST_TITLE_ROWS = 50


def write_sheet(columns: Sequence[str], rows: Iterable[Mapping[str, str]], delimiter: str = ",") -> bytes:
    others = ",;\t\r\n".replace(delimiter, "")
    # Quotes already protect the file's own separator; there, only text that looks guarded needs a guard.
    unguarded = re.compile(f"(^|[{others}]|{delimiter}(?=')){_FORMULA_AHEAD}")
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(columns)
    for row in rows:
        cells = [_shortened(row.get(column, "")) for column in columns]
        writer.writerow(unguarded.sub(r"\1'", cell) for cell in cells)
    # Without the BOM, Excel reads the file in the system's own code page.
    return text.getvalue().encode("utf-8-sig", "replace")


def read_sheet(path: Path, required: Sequence[str], optional: Sequence[str]) -> Iterator[tuple[str, dict[str, str]]]:
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise HarnessError(f"{path}: not UTF-8; in Excel, save it as `CSV UTF-8`") from None
    header, rows = _find_header(path, text)
    places = _places(path, header, required, optional)
    for origin, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise HarnessError(f"{origin}: more cells than the header has; quote text that has a separator")
        cells += [""] * (len(header) - len(cells))
        row = {name: _unguard(cells[place]).strip() for name, place in places.items()}
        is_repeated_header = all(name_key(row[name]) == name for name in required)
        if any(row.values()) and not is_repeated_header:
            yield origin, row


def _shortened(cell: str) -> str:
    if len(cell) <= _LONGEST_CELL:
        return cell
    return f"{cell[:_LONGEST_CELL]} [cut]"


def _unguard(cell: str) -> str:
    return _GUARD.sub(r"\1", cell) if "'" in cell else cell


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield f"{path}, row {number}", cells
    except csv.Error as error:
        raise HarnessError(f"{path}, row {number + 1}: not valid CSV; check its quotes ({error})") from None


def _find_header(path: Path, text: str) -> tuple[list[str], Iterator[tuple[str, list[str]]]]:
    for delimiter in _DELIMITERS:
        rows = _rows(path, text, delimiter)
        # Under the wrong separator, quotes are out of place.
        with suppress(HarnessError):
            for _, cells in islice(rows, _MOST_TITLE_ROWS):
                header = list(map(name_key, cells))
                if "case" in header and "fixture_hash" in header:
                    return header, rows
    raise HarnessError(
        f"{path}: no header row with the columns `case` and `fixture_hash`; start from the sheet that "
        "`qualify packets` writes, and save it as `CSV UTF-8`"
    )


def _places(path: Path, header: list[str], required: Sequence[str], optional: Sequence[str]) -> dict[str, int]:
    known = [*required, *optional]
    added = [name for name in header if name not in known and not name.startswith("agent_")]
    for name in known:
        if header.count(name) > 1:
            raise HarnessError(f"{path}: two columns are named `{name}`")
        if name in header:
            continue
        near = get_close_matches(name, added, n=1, cutoff=0.85)
        if near:
            raise HarnessError(f"{path}: has a column `{near[0]}`; did you mean `{name}`?")
        if name in required:
            raise HarnessError(f"{path}: has no column `{name}`")
    return {name: header.index(name) for name in known if name in header}
