import pytest


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"case": "n1"', '"case": "n99"', ":2: unknown case `n99`"),
        ('"case": "n1"', '"case": "n0"', ":2: duplicate case `n0`"),
        ('"route": "clerk"', '"route": 3', ":1: `decision.route`"),
        ('"route": "clerk"', '"route": "maybe"', ":1: case `n0`: `maybe` is not a route"),
        ('"seconds": 0.5', '"seconds": NaN', "`seconds`"),
    ],
)
def test_recorded_mistakes_are_named(refusal, old, new, expected):
    assert expected in refusal("recorded/decisions.jsonl", old, new)


def test_silence_about_actions_is_incomplete(plan, tmp_path, score, blamed):
    del plan.decisions["x0"]["actions"]
    verdict = score(plan.save(tmp_path))
    assert (verdict.verdict, blamed(verdict)) == ("incomplete", {"unmeasured": {"x0"}})
