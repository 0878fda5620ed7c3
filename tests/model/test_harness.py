from tests.samples import MIXED


def test_marked_default_is_left_out(workspace):
    workspace.write(MIXED)
    assert workspace.json("parse", "src/b.py")["evals"] == [
        {"name": "n", "description": "", "eval_type": {"type": "range", "low": 1, "high": 2}},
        {"name": "later", "description": "", "aspirational": True},
    ]
