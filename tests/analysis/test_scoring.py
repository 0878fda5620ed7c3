import pytest

from module_harness import read_eval_type, score
from tests.samples import module

TYPED = module(evals=["ok [boolean]: x", "count [range: 3..8]: y", "plain: z"])


@pytest.mark.parametrize(
    ("eval_type", "value", "expected"),
    [
        ("boolean", 0.5, (1, 0, "within")),
        ("boolean", 0.4, (0, 0, "under")),
        ("continuous", 1.5, (1, 0, "within")),
        ("ordinal", 4, (0.75, 0, "within")),
        ("ordinal: -2..2", -9, (0, 0, "within")),
        ("ordinal: 2..2", 0, (1, 0, "within")),
        ("range: 3..8", 8, (1, 0, "within")),
        ("range: 3..8", 12, (1 - 4 / 5.5, 4, "over")),
        ("range: -5..5", -7, (0.6, -2, "under")),
        ("range: 3..3", 4, (0, 1, "over")),
    ],
)
def test_each_type_scores_by_its_formula(eval_type, value, expected):
    result = score(read_eval_type(eval_type), value)
    assert (result.score, result.deviation, result.direction) == pytest.approx(expected)


@pytest.mark.parametrize("value", ["inf", "nan", "many"])
def test_values_that_are_not_finite_are_refused(workspace, value):
    assert value in workspace.run("score", "-t", "continuous", value, status=2).stderr


def test_negative_value_needs_no_dashes(workspace):
    assert workspace.json("score", "-t", "range:-5..5", "-7", "-n", "x") == {
        "name": "x",
        "eval_type": {"type": "range", "low": -5, "high": 5},
        "score": 0.6,
        "deviation": -2,
        "direction": "under",
        "raw_value": -7,
    }


def test_score_file_follows_the_files_order(workspace):
    workspace.write({"m.py": TYPED})
    scores = workspace.json("score-file", "m.py", '{"count": 5, "ok": false}')
    assert [(scored["name"], scored["score"]) for scored in scores] == [("ok", 0), ("count", 1)]


def test_score_file_warns_of_unknown_names(workspace):
    workspace.write({"m.py": TYPED})
    done = workspace.run("score-file", "m.py", '{"cuont": 5, "plain": 1, "ok": 1}')
    assert "did you mean `count`" in done.stderr
    assert "`plain` has no type" in done.stderr
    assert done.stdout.count('"name"') == 1
