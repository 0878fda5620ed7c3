from xml.etree import ElementTree

import pytest

BLOCK = '''"""# Module: agent

## Evals
- routes_well [range: 0.95..1]: share of routes
- reads_well [ordinal: 1..5]: mean rating
- keeps_calm: no gate on a normal case
"""
'''


def test_typed_evals_take_the_dimensions(workspace, plan):
    workspace.write({"agent.py": BLOCK})
    plan.workflow += '[evals]\n"agent.py::routes_well" = "routing"\n"agent.py::reads_well" = "rationale"\n'
    plan.answer("n0", "engineer")
    plan.ratings["n0"]["rating"] = ""
    plan.save(workspace.root / "study")
    routing, rationale = workspace.json("qualify", "score", "study", "--json", status=1)["evals"]
    assert (routing["value"], routing["score"]) == (0.9, pytest.approx(1 - 0.05 / 0.975))
    assert (rationale["value"], rationale["score"]) == (None, None)
    plan.workflow += '"agent.py::keeps_calm" = "routing"'
    plan.save(workspace.root / "study")
    assert "give that eval a type" in workspace.run("qualify", "score", "study", status=2).stderr


def test_junit_joins_cases_and_dimensions_to_evals(workspace, plan):
    workspace.write({"study/agent.py": BLOCK})
    plan.workflow += '[evals]\n"agent.py::routes_well" = "routing"\n'
    plan.cases["n0"]["evals"] = ["agent.py::keeps_calm"]
    plan.answer("n0", "escalate")
    plan.save(workspace.root / "study")
    workspace.run("qualify", "score", "study", "--junit", "out.xml", status=1)
    failed = {
        test.get("name"): [named.get("value") for named in test.iter("property")]
        for test in ElementTree.parse("out.xml").iterfind(".//testcase[failure]")
    }
    evals = {"n0": ["study/agent.py::keeps_calm"], "routing": ["study/agent.py::routes_well"]}
    assert failed == evals | {"gate_precision": [], "verdict": []}
