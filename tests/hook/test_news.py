import json
import os

import pytest

from tests.samples import CLEAN, LOAD, SAVE, module, suite


def hook(workspace, path="src/a.py", **fields):
    """What the hook tells the model, or None."""
    event = {"hook_event_name": "PostToolUse", "cwd": str(workspace.root), **fields}
    stdout = workspace.run(
        "hook", stdin=json.dumps({"tool_input": {"file_path": f"{workspace.root}/{path}"}, **event})
    ).stdout
    return json.loads(stdout)["hookSpecificOutput"]["additionalContext"] if stdout else None


def test_hook_reports_what_an_edit_made_untrue(workspace):
    workspace.write({"src/a.py": LOAD.replace("def load", "def read"), "tests/test_a.py": suite("loads_default")})
    said = hook(workspace)
    assert "src/a.py:5: the Spec describes `load`" in said
    assert "`read` is not mentioned" in said


def test_hook_is_silent_when_all_is_well(workspace):
    workspace.write(CLEAN | {"bare.py": SAVE, "notes.txt": ""})
    assert [hook(workspace, path) for path in ("src/a.py", "bare.py", "notes.txt")] == [None] * 3


@pytest.mark.parametrize("quiet", ["baseline", "exclude"])
def test_hook_honours_the_baseline_and_excludes(workspace, quiet):
    workspace.write(CLEAN | {"src/a.py": LOAD + SAVE})
    if quiet == "baseline":
        workspace.run("check", "--update-baseline")
    else:
        workspace.write({"module-harness.toml": 'exclude = ["src"]'})
    assert hook(workspace) is None


@pytest.mark.parametrize(
    "event", ["", "{", "[]", '{"tool_input": 3}', '{"tool_input": {"file_path": "/gone/a.py"}}', "[" * 10**5], ids=len
)
def test_hook_survives_any_input(workspace, event):
    assert workspace.run("hook", stdin=event, status=0).stdout == ""


def test_hook_stays_brief(workspace):
    workspace.write({"src/a.py": module(code="".join(f"def f{number}(): ...\n" for number in range(500)))})
    assert hook(workspace).endswith("and 480 more, which `module-harness check` lists")


def test_hook_never_disagrees_about_a_far_test(workspace):
    workspace.write({"src/a.py": LOAD, "checks/test_a.py": suite("loads_defaults")})
    assert hook(workspace) is None


def test_hook_leaves_evals_to_stop(workspace):
    workspace.write({"src/a.py": module(evals=["drains_in_order"])})
    assert hook(workspace) is None
    assert "drains_in_order" in hook(workspace, hook_event_name="Stop")


def test_stop_reports_edits_made_through_the_shell(workspace):
    workspace.write(CLEAN | {"old.py": module(code=SAVE)})
    workspace.commit()
    assert hook(workspace, hook_event_name="Stop") is None
    os.remove("tests/test_a.py")
    assert "loads_defaults" in hook(workspace, hook_event_name="Stop")
    assert hook(workspace, hook_event_name="Stop", stop_hook_active=True) is None


def test_stop_tells_each_finding_once(workspace):
    workspace.write({"a.py": module(code=SAVE)})
    assert "`save`" in hook(workspace, hook_event_name="Stop", session_id="one")
    workspace.write({"a.py": module(code="def new(): ...\n" + SAVE)})
    assert hook(workspace, hook_event_name="Stop", session_id="one").count("a.py") == 1
    assert hook(workspace, hook_event_name="Stop", session_id="two").count("a.py") == 2


def test_hook_has_a_help_page(workspace):
    assert "skill install --hook" in workspace.run("hook", "--help").stdout
