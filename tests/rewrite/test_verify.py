import pytest

from module_harness.model.errors import HarnessError
from tests.markup.blocks import harness_of, rust, written

BLOCK = {"module": "m", "spec": ("`a` does",)}


@pytest.mark.parametrize(
    ("before", "update", "reason"),
    [
        ('"""# Module: m"""\n', '{"prose": "## Evals"}', "`prose` would not read back"),
        ('r"""# Module: m\n"""\n', '{"spec": ["a \\"\\"\\" b"]}', "break the file's syntax"),
    ],
)
def test_text_that_cannot_read_back_is_refused(workspace, before, update, reason):
    workspace.write({"m.py": before})
    assert reason in workspace.run("format", "m.py", stdin=update, status=2).stderr
    assert workspace.read("m.py") == before


@pytest.mark.parametrize(
    "update",
    [
        {"prose": "```\nrun()\n```"},
        {"prose": "~~~compile_fail\nrun()\n~~~"},
        {"prose": "Like so:\n\n    run()"},
        {"spec": ("``` rust",)},
    ],
)
def test_unlabelled_fence_is_refused_in_rust(update):
    with pytest.raises(HarnessError, match="would run this text as a test"):
        written("", module="m", **update)


def test_labelled_and_existing_fences_are_allowed_in_rust():
    assert "```text" in written("", module="m", prose="```text\nrun()\n```")
    assert harness_of(written(rust("```\nrun()\n```"), **BLOCK)).prose == "```\nrun()\n```"
