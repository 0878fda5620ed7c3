"""# Module: trials.qualify.labels

Reads the expert's answers and ratings.

## Spec
- `read_labels(study)` reads `expert.csv` or `expert.jsonl`, with each route as the workflow spells it.
- `read_ratings(study, records)` reads `ratings.csv` or `ratings.jsonl`.
- Both give `Answers`: the `current` rows by case, and why each `stale` one no longer counts.
- `check_rating(rating, verified, decision, origin)` refuses a rating outside 1 to 5, and more verified citations than
  the decision made.
- `as_cells(row)` is a label or a rating as a sheet shows it.

## Agentic Contracts
- `Answers.current` has a row only while its hashes are those of the fixture and, for a rating, of the answer.
- `read_labels` and `read_ratings` take a blank cell as missing evidence, never as zero, and refuse one that they cannot
  read.

## Evals
- label_mistakes_are_named: unknown id, repeated id, unknown route, rating of 7 → an error with the row
- label_for_a_changed_fixture_is_named: fixture edited → incomplete, and the case is listed
- rating_of_another_answer_does_not_count: rationale differs from the one rated → stale, and unmeasured
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Generic, TypeVar

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.hashes import answer_fingerprint
from module_harness.trials.qualify.records import VERSION, CaseRecord, Decision, Label, Rating
from module_harness.trials.qualify.sheets import read_sheet
from module_harness.trials.qualify.study import Study
from module_harness.trials.runner.versioned import check_version, read_lines

_Row = TypeVar("_Row", Label, Rating)

_YES_OR_NO = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}


@dataclass(frozen=True)
class Answers(Generic[_Row]):
    """The expert's rows that count, and why the others no longer do."""

    current: dict[str, _Row] = field(default_factory=dict)
    stale: dict[str, str] = field(default_factory=dict)


def read_labels(study: Study) -> Answers[Label]:
    answers = Answers[Label]()
    known_route = study.workflow.known_route
    for case_id, (origin, label) in study.by_case(_rows(study, "expert", Label, "route")).items():
        if not label.route:
            continue
        stale = _changed_fixture(study, case_id, label, origin)
        if stale:
            answers.stale[case_id] = stale
            continue
        others = tuple(known_route(name, origin) for name in label.also_acceptable)
        answers.current[case_id] = replace(label, route=known_route(label.route, origin), also_acceptable=others)
    return answers


def read_ratings(study: Study, records: Mapping[str, CaseRecord]) -> Answers[Rating]:
    answers = Answers[Rating]()
    rows = _rows(study, "ratings", Rating, "answer_hash", "rating", "citations_verified")
    for case_id, (origin, rating) in study.by_case(rows).items():
        decision = records[case_id].decision if case_id in records else None
        stale = _changed_fixture(study, case_id, rating, origin)
        if stale:
            answers.stale[case_id] = stale
        elif decision and rating.answer_hash.lower() != answer_fingerprint(decision):
            answers.stale[case_id] = f"{origin} rates an answer that the subject has since changed"
        elif decision:
            check_rating(rating.rating, rating.citations_verified, decision, origin)
            answers.current[case_id] = rating
    return answers


def check_rating(rating: float | None, verified: int | None, decision: Decision, origin: str) -> None:
    if rating is not None and not 1 <= rating <= 5:
        raise HarnessError(f"{origin}: `rating` must be from 1 to 5, not {rating:g}")
    if verified is not None and not 0 <= verified <= len(decision.citations):
        made = len(decision.citations)
        raise HarnessError(f"{origin}: `citations_verified` is {verified}, but the answer has {made}")


def as_cells(row: Label | Rating) -> dict[str, str]:
    return {column.name: _cell(getattr(row, column.name)) for column in fields(row)}


def _cell(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case tuple():
            return "; ".join(value)
        case float():
            return f"{value:g}"
    return "" if value is None else str(value)


def _changed_fixture(study: Study, case_id: str, row: Label | Rating, origin: str) -> str | None:
    if row.fixture_hash.lower() == study.hashes[case_id]:
        return None
    return f"{origin} is for {row.fixture_hash or 'no hash'}; the fixture is now {study.hashes[case_id]}"


def _rows(study: Study, stem: str, shape: type[_Row], *needed: str) -> Iterator[tuple[str, _Row]]:
    sheet = study.folder / f"{stem}.csv"
    lines = study.folder / f"{stem}.jsonl"
    book = study.folder / f"{stem}.xlsx"
    if sheet.exists() and lines.exists():
        raise HarnessError(f"{study.folder} has both {sheet.name} and {lines.name}: keep one")
    if lines.exists():
        yield from read_lines(shape, lines)
    elif sheet.exists():
        required = ["case", "fixture_hash", *needed]
        optional = [column.name for column in fields(shape) if column.name not in required]
        for origin, cells in read_sheet(sheet, required, optional):
            values = {name: _read_cell(name, text, origin) for name, text in cells.items()}
            version = values.pop("version", None)
            if version:
                check_version(version, VERSION, origin)
            yield origin, shape(**values)
    elif book.exists():
        raise HarnessError(f"{book}: save it as `CSV UTF-8`, named {sheet.name}")


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _count(text: str) -> int:
    number = _number(text)
    if not number.is_integer():
        raise ValueError
    return int(number)


_CELL_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "rating": (_number, "a number from 1 to 5"),
    "citations_verified": (_count, "a count"),
    "version": (_count, "a whole number"),
    "same_evidence": (lambda text: _YES_OR_NO[text.lower()], "yes or no"),
}
# Evidence is free text, which may have commas.
_LIST_SEPARATORS = {"evidence": r"[;\r\n]", "also_acceptable": r"[;,\r\n]"}


def _read_cell(column: str, text: str, origin: str) -> Any:
    if column in _LIST_SEPARATORS:
        items = [item.strip() for item in re.split(_LIST_SEPARATORS[column], text)]
        return tuple(item for item in items if item)
    if column not in _CELL_READERS:
        return text
    read, expected = _CELL_READERS[column]
    try:
        return read(text) if text else None
    except (ValueError, KeyError):
        raise HarnessError(f"{origin}: `{column}` is `{text}`; write {expected}, or leave it blank") from None
