import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from module_harness.model.errors import HarnessError
from module_harness.trials.qualify.windows import watch_production
from module_harness.trials.qualify.workflow import Workflow
from tests.trials.qualify.studies import ROUTES, counts, day, month, production_record, write_lines


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 70), st.sampled_from([*ROUTES, None])), min_size=1, max_size=40))
def test_windows_equal_a_plain_recount(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("production") / "production.jsonl"
    write_lines(path, [production_record(n, day(when), "clerk", expert) for n, (when, expert) in enumerate(rows)])
    windows = watch_production(Workflow("w", ("true",), ROUTES), path).windows
    for window, last in zip(windows, sorted({when for when, _ in rows}), strict=True):
        inside = [expert for when, expert in rows if last - 29 <= when <= last]
        reviewed = len(inside) - inside.count(None)
        assert (window.first_day, window.last_day) == (str(day(last - 29)), str(day(last)))
        assert (window.records, window.reviewed) == (len(inside), reviewed)
        assert counts(window)["routing"] == (inside.count("clerk"), reviewed)
        assert counts(window)["gate_recall"] == (0, inside.count("escalate"))


def test_drift_in_the_latest_window_blocks(folder, score, blamed):
    path = folder / "production.jsonl"
    write_lines(path, month(0, "escalate") + month(30, "clerk"))
    verdict = score(folder, production=path)
    assert verdict.verdict == "fail"
    assert blamed(verdict)["production_drift"] == {f"p{number}" for number in range(31, 60, 2)}
    write_lines(path, month(0, "clerk") + month(30, "escalate"))
    verdict = score(folder, production=path)
    assert (verdict.verdict, verdict.windows[29].status) == ("pass", "fail")


@pytest.mark.parametrize("records", [[], [production_record(0, day(0), "clerk", None)]])
def test_window_with_no_review_is_incomplete(folder, score, records):
    path = folder / "production.jsonl"
    write_lines(path, records)
    assert score(folder, production=path).verdict == "incomplete"


def test_production_days_are_utc(folder, score):
    record = production_record(0, day(0), "clerk", "clerk") | {"time": "2026-03-01T23:30:00-05:00"}
    path = folder / "production.jsonl"
    write_lines(path, [record])
    assert score(folder, production=path).windows[0].last_day == "2026-03-02"
    write_lines(path, [record, record])
    with pytest.raises(HarnessError, match=":2: duplicate id `p0`"):
        score(folder, production=path)
