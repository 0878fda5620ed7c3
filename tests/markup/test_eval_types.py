import pytest

from module_harness import EvalType, HarnessEval
from tests.markup.blocks import block_of, harness_of, rust


def eval_of(entry):
    (read,) = harness_of(rust(f"## Evals\n- {entry}")).evals
    return read


@pytest.mark.parametrize(
    ("annotation", "eval_type"),
    [
        ("boolean", EvalType("boolean")),
        ("Continuous", EvalType("continuous")),
        ("ordinal", EvalType("ordinal", min=1, max=5)),
        ("ordinal: 0..10", EvalType("ordinal", min=0, max=10)),
        ("range -1.5 .. 8", EvalType("range", low=-1.5, high=8)),
    ],
)
def test_type_forms_are_read(annotation, eval_type):
    assert eval_of(f"keys [{annotation}]: counted") == HarnessEval("keys", "counted", eval_type)


@pytest.mark.parametrize("annotation", ["range: 8..3", "range", "range: 1..inf", "ordinal: 1.5..3", "bool"])
def test_unreadable_type_is_a_problem(annotation):
    entry = f"keys [{annotation}]: counted"
    (problem,) = block_of(rust(f"## Evals\n- {entry}")).problems
    assert (problem.line, problem.subject) == (2, "keys")
    assert f"`{annotation}`" in problem.message
    assert eval_of(entry) == HarnessEval("keys", "counted")
