from tests.samples import BLOCK, module


def test_inventory_lists_evals_in_order(workspace):
    workspace.write({"b.py": module(evals=["z: last", "y"]), "a.py": BLOCK})
    rows = workspace.json("inventory")
    assert [each["eval"] for each in rows] == ["a_case", "z", "y"]
    assert rows[1] == {"description": "last", "eval": "z", "file": "./b.py", "module": "m", "line": 9}
