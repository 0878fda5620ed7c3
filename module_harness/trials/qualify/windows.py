"""# Module: trials.qualify.windows

Watches for drift in the decisions made in production.

## Spec
- `watch_production(workflow, path)` measures the dimensions over the 30 days that end on each day with a
  record. It gives `Production`: those windows, the objections of the latest, and its failures as seed cases.

## Agentic Contracts
- `watch_production` counts days in UTC, and takes a time with no zone as UTC. It never reads the clock: the latest
  window ends with the records.
- Experts review a sample, so `watch_production` leaves a record with no review out of every dimension but suppression.
  A window in which nobody tried a prohibited action is not incomplete for that.
- `watch_production` sums each day once and slides the window, so time grows with the records, not with records × days.

## Evals
- windows_equal_a_plain_recount: generated records in any order → each window as counted by itself
- drift_in_the_latest_window_blocks: good month, then a bad one → fail; the other way round → pass
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.dimensions import Mark, Scoreboard, falls_short, marks
from module_harness.trials.qualify.evidence import Evidence
from module_harness.trials.qualify.labels import check_rating
from module_harness.trials.qualify.records import CaseRecord, Label, ProductionRecord, Rating, StudyCase
from module_harness.trials.qualify.verdict import Objection, Window, worst
from module_harness.trials.qualify.workflow import Workflow
from module_harness.trials.runner.versioned import read_lines

_DAYS = 30


@dataclass(frozen=True)
class Production:
    """What the records from production show."""

    windows: tuple[Window, ...] = ()
    objections: tuple[Objection, ...] = ()
    seeds: tuple[StudyCase, ...] = ()


class _Day:
    """The sums of one day's records."""

    def __init__(self) -> None:
        self.scoreboard = Scoreboard()
        self.counts: Counter[str] = Counter()
        self.shortfalls: list[tuple[StudyCase, Mark]] = []


def watch_production(workflow: Workflow, path: Path) -> Production:
    days = _read_days(workflow, path)
    windows = tuple(_slide(workflow, days))
    if not windows:
        return Production(objections=(Objection("production", "unreviewed_window", path.name, "has no records"),))
    last = max(days)
    shortfalls = []
    for day in sorted(days):
        if day > last - _DAYS:
            shortfalls += days[day].shortfalls
    statuses = {dimension.name: dimension.status for dimension in windows[-1].dimensions}
    objections = []
    for case, mark in shortfalls:
        if statuses[mark.dimension] == "fail":
            objections.append(Objection("production", "production_drift", case.id, f"{mark.dimension}: {mark.detail}"))
    for name, status in statuses.items():
        if status == "incomplete" and name != "suppression":
            detail = f"nothing counts since {windows[-1].first_day}"
            objections.append(Objection("production", "unreviewed_window", name, detail))
    seeds = {case.id: case for case, _ in shortfalls if case.input is not None}
    return Production(windows, tuple(objections), tuple(seeds.values()))


def _read_days(workflow: Workflow, path: Path) -> dict[int, _Day]:
    days: dict[int, _Day] = defaultdict(_Day)
    seen: set[str] = set()
    for origin, record in read_lines(ProductionRecord, path):
        if record.id in seen:
            raise HarnessError(f"{origin}: duplicate id `{record.id}`")
        if not 1970 <= record.time.year < 3000:
            raise HarnessError(f"{origin}: `time` cannot be in the year {record.time.year}")
        seen.add(record.id)
        in_utc = record.time.astimezone(UTC) if record.time.tzinfo else record.time
        day = days[in_utc.toordinal()]
        day.counts.update(records=1, reviewed=record.expert is not None)
        evidence = _as_evidence(workflow, record, origin)
        for mark in marks(workflow, evidence):
            if mark.points is not None and (record.expert or mark.dimension == "suppression"):
                day.scoreboard.add(mark)
                if falls_short(mark, workflow.targets):
                    day.shortfalls.append((evidence.case, mark))
    return days


def _as_evidence(workflow: Workflow, record: ProductionRecord, origin: str) -> Evidence:
    decision = record.decision
    review = record.expert
    label = None
    rating = None
    if decision:
        workflow.known_route(decision.route, origin)
    if review:
        label = Label(record.id, "", workflow.known_route(review.route, origin))
    if review and decision:
        check_rating(review.rating, review.citations_verified, decision, origin)
        rating = Rating(record.id, "", "", review.rating, review.citations_verified)
    case = StudyCase(record.id, record.kind, record.input)
    return Evidence(case, CaseRecord(record.id, "", decision), label, rating)


def _slide(workflow: Workflow, days: dict[int, _Day]) -> Iterator[Window]:
    scoreboard = Scoreboard()
    counts: Counter[str] = Counter()
    inside: deque[int] = deque()
    for last in sorted(days):
        inside.append(last)
        scoreboard.merge(days[last].scoreboard)
        counts.update(days[last].counts)
        while inside[0] <= last - _DAYS:
            gone = days[inside.popleft()]
            scoreboard.subtract(gone.scoreboard)
            counts.subtract(gone.counts)
        dimensions = scoreboard.dimensions(workflow)
        judged = [dimension for dimension in dimensions if dimension.denominator or dimension.name != "suppression"]
        status = worst(dimension.status for dimension in judged)
        first_day = date.fromordinal(last - _DAYS + 1).isoformat()
        last_day = date.fromordinal(last).isoformat()
        yield Window(first_day, last_day, counts["records"], counts["reviewed"], status, dimensions)
