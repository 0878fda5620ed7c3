import json
import os
import re
import shlex

import pytest

from module_harness import Confirmation, Project
from module_harness.hook.news import Session, after_an_edit
from tests.claims.samples import FILES, LIMIT, edit
from tests.samples import CLEAN, LOAD, SAVE, module, suite


def hook(workspace, path="src/a.py", **fields):
    """What the hook tells the model, or None."""
    event = {"hook_event_name": "PostToolUse", "cwd": str(workspace.root), **fields}
    stdout = workspace.run(
        "hook", stdin=json.dumps({"tool_input": {"file_path": f"{workspace.root}/{path}"}, **event})
    ).stdout
    return json.loads(stdout)["hookSpecificOutput"]["additionalContext"] if stdout else None


def stop(workspace, **fields):
    return hook(workspace, **{"hook_event_name": "Stop", "session_id": "one", **fields})


def start(workspace):
    assert hook(workspace, hook_event_name="SessionStart", session_id="one") is None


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


def test_hook_quotes_the_entries_that_rest_on_the_edit(cited):
    assert hook(cited, "limits.py") is None
    edit(cited, "limits.py", "OTHER = 1", "OTHER = 2  # Nothing rests on this.")
    assert hook(cited, "limits.py") is None
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    said = hook(cited, "limits.py")
    assert f"- m.py:5 (`MOST` changed, in limits.py): “{LIMIT}”" in said.splitlines()
    assert "may still be true" in said
    assert "no longer agree" not in said


@pytest.mark.parametrize("new_text", ["OTHER = 1\n", None])
def test_hook_tells_of_evidence_that_is_gone(cited, new_text):
    os.remove("limits.py")
    if new_text:
        cited.write({"limits.py": new_text})
    assert LIMIT in hook(cited, "limits.py")


def test_hook_quotes_a_passage_of_a_page(cited):
    cited.write({"AGENTS.md": "# Notes\n\n- `MOST` is small.\n"})
    cited.run("confirm", "AGENTS.md:3")
    edit(cited, "limits.py", "MOST = 8", "MOST = 800")
    assert "AGENTS.md:3" in hook(cited, "limits.py")


def test_entry_is_told_once_until_its_evidence_changes_again(cited):
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    assert LIMIT in hook(cited, "limits.py", session_id="one")
    edit(cited, "limits.py", "MOST = 2", "# Fewer now.\nMOST = 2")
    assert hook(cited, "limits.py", session_id="one") is None
    assert LIMIT in hook(cited, "limits.py", session_id="two")
    edit(cited, "limits.py", "MOST = 2", "MOST = 3")
    assert LIMIT in hook(cited, "limits.py", session_id="one")


def test_stop_names_once_what_was_quoted_and_is_still_open(cited):
    cited.commit()
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    hook(cited, "limits.py", session_id="one")
    reminder = stop(cited)
    assert "m.py:5" in reminder
    assert LIMIT not in reminder
    assert stop(cited) is None


def test_stop_is_silent_once_the_entry_is_corrected_and_confirmed(cited):
    cited.commit()
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    assert LIMIT in stop(cited)
    edit(cited, "m.py", "at most 8", "at most 2")
    assert "new or reworded" in stop(cited)
    cited.run("confirm", "m.py:5")
    assert stop(cited, session_id="another") is None


def test_stop_covers_what_the_agent_committed(project):
    project.write({"src/earlier.py": module(code=SAVE)})
    project.commit()
    assert hook(project, session_id="one") is None
    project.write({"src/a.py": LOAD + SAVE})
    project.commit()
    project.git("checkout", "-q", "-b", "feature")
    project.commit()
    said = stop(project)
    assert "src/a.py" in said
    assert "earlier.py" not in said


def test_stop_finds_committed_suspects_with_no_earlier_event(cited):
    cited.commit()
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    cited.commit()
    assert LIMIT in stop(cited)


def test_stop_leaves_out_what_a_merge_brought(project):
    project.git("checkout", "-q", "-b", "theirs")
    project.write({"src/theirs.py": module(code=SAVE)})
    project.commit()
    project.git("checkout", "-q", "main")
    assert stop(project) is None
    project.git("merge", "-q", "theirs")
    assert stop(project) is None


def test_stop_covers_commits_before_a_merge(cited):
    cited.write(CLEAN)
    cited.commit()
    cited.git("checkout", "-q", "-b", "theirs")
    cited.write({"theirs.py": module(code=SAVE)})
    cited.commit()
    cited.git("checkout", "-q", "main")
    assert stop(cited) is None
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    os.remove("tests/test_a.py")
    cited.commit()
    cited.git("merge", "-q", "--no-edit", "theirs")
    said = stop(cited)
    assert LIMIT in said
    assert "loads_defaults" in said
    assert "theirs.py" not in said


def test_stop_says_that_it_cannot_check(cited):
    card = ".module-harness/record/limits.py.jsonl"
    cited.write({card: cited.read(card) + "<<<<<<< ours\n"})
    assert "merge conflict" in stop(cited)
    assert stop(cited) is None


def test_stop_works_from_another_folder(project):
    project.write({"src/a.py": LOAD + SAVE})
    assert "src/a.py" in stop(project, cwd=str(project.root / "tests"))


def test_long_entries_stay_within_the_limit(workspace):
    spec = [f"`step_{number}()` {'is long ' * 80}" for number in range(40)]
    code = "".join(f"def step_{number}():\n    return 1\n" for number in range(40))
    workspace.write({"src/a.py": module(spec, code=code)})
    workspace.run("confirm", "--new", ".")
    added = "".join(f"def {'long_' * 80}{number}(): ...\n" for number in range(40))
    workspace.write({"src/a.py": module(spec, code=code.replace("1\n", "2\n") + added)})
    said = hook(workspace)
    assert said.count("more, which") == 2
    assert len(said) < 10_000


def test_answer_about_several_projects_stays_within_the_limit(workspace):
    code = "".join(f"def {'long_' * 80}{number}(): ...\n" for number in range(20))
    for name in "abcd":
        workspace.write({f"{name}/module-harness.toml": "", f"{name}/m.py": module(code=code)})
    said = after_an_edit([f"{name}/m.py" for name in "abcd"], Session("", ["."]))
    assert 9000 < len(said) < 10_000


def test_stop_tells_apart_findings_with_one_message(workspace):
    code = "def a(): ...\ndef b(): ...\ndef c(): ...\n"
    workspace.write({"a.py": module(["`a`: TODO", "`b`: TODO", "`c` works"], code=code)})
    assert stop(workspace).count("placeholder") == 2
    edit(workspace, "a.py", "`c` works", "`c`: TODO")
    assert stop(workspace).count("placeholder") == 1


def test_stop_does_not_repeat_a_finding_that_moved(workspace):
    workspace.write({"a.py": module(evals=["loads", "loads"], code=suite("loads"))})
    assert "repeats the one on line" in stop(workspace)
    edit(workspace, "a.py", "## Evals", "\n## Evals")
    assert stop(workspace) is None


@pytest.mark.parametrize("is_deleted", [False, True])
def test_command_that_the_hook_offers_works(workspace, is_deleted):
    workspace.write({"a.py": module(["Reads eight."]), "my limits.py": "MOST = 8\n"})
    Project().confirm([Confirmation("a.py", "Reads eight.", ("my limits.py::MOST",))])
    workspace.write({"my limits.py": "MOST = 2\n"})
    if is_deleted:
        os.remove("my limits.py")
    command = re.search("`module-harness (review[^`]*)`", hook(workspace, "my limits.py"))[1]
    assert "Reads eight." in workspace.run(*shlex.split(command)).stdout


def test_folder_among_the_paths_hides_no_finding(workspace):
    workspace.write({"src/a.py": LOAD + SAVE})
    assert "`save`" in after_an_edit(
        [str(workspace.root / "src"), str(workspace.root / "src/a.py")], Session("", ["."])
    )


@pytest.mark.parametrize("next_event", [{}, {"hook_event_name": "Stop"}, {"hook_event_name": "Stop", "loop_count": 1}])
def test_change_that_is_made_again_is_told_again(cited, next_event):
    cited.commit()
    start(cited)
    for _ in range(2):
        edit(cited, "limits.py", "MOST = 8", "MOST = 2")
        assert LIMIT in hook(cited, "limits.py", session_id="one")
        assert "m.py:5" in stop(cited)
        edit(cited, "limits.py", "MOST = 2", "MOST = 8")
        assert hook(cited, "limits.py", session_id="one", **next_event) is None


def test_entry_that_did_not_fit_is_quoted_later(workspace):
    workspace.write(FILES | {"AGENTS.md": "".join(f"- Note {number} is on `OTHER`.\n" for number in range(30))})
    Project().confirm(new=["AGENTS.md"])
    workspace.commit()
    edit(workspace, "limits.py", "OTHER = 1", "OTHER = 2")
    after_the_edit = re.findall(r"Note (\d+)", hook(workspace, "limits.py", session_id="one"))
    at_the_end = re.findall(r"Note (\d+)", stop(workspace))
    assert after_the_edit == [str(number) for number in range(20)]
    assert at_the_end == [str(number) for number in range(20, 30)]


def test_entry_that_a_subagent_heard_is_quoted_to_its_parent(cited):
    cited.commit()
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    assert LIMIT in hook(cited, "limits.py", session_id="one", agent_id="helper")
    assert hook(cited, "limits.py", session_id="one", agent_id="helper") is None
    assert LIMIT in stop(cited)


def test_stop_leaves_out_what_was_uncommitted_at_the_start(cited):
    cited.commit()
    edit(cited, "limits.py", "MOST = 8", "MOST = 2")
    cited.write({"theirs.py": module(code=SAVE)})
    start(cited)
    assert stop(cited) is None
    assert stop(cited, hook_event_name="SubagentStop", agent_id="helper") is None
    for arguments in (["push", "--include-untracked"], ["pop"]):
        cited.git("stash", *arguments)
        assert stop(cited) is None
    edit(cited, "limits.py", "MOST = 2", "MOST = 3")
    # As after the conversation is compacted.
    start(cited)
    said = stop(cited)
    assert LIMIT in said
    assert "theirs.py" not in said


@pytest.mark.parametrize("is_entered", [True, False])
def test_stop_covers_other_work_trees(cited, monkeypatch, is_entered):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(cited.root))
    cited.commit()
    start(cited)
    other = cited.root.parent / "other"
    cited.git("worktree", "add", "-q", str(other))
    if not is_entered:
        assert hook(cited, "../other/m.py", session_id="one") is None
    edit(cited, "../other/limits.py", "MOST = 8", "MOST = 2")
    cited.write({"../other/new.py": module(code=SAVE)})
    cited.git("-C", str(other), "add", "-A")
    cited.git("-C", str(other), "commit", "-q", "-m", "change")
    said = stop(cited, cwd=str(other if is_entered else cited.root))
    assert said.startswith(f"module-harness: the paths below start at {other}.")
    assert "new.py" in said
    assert LIMIT in said
    cited.git("worktree", "remove", str(other))
    assert stop(cited) is None


def test_inner_project_is_told_once(workspace, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(workspace.root))
    inner = str(workspace.root / "inner")
    workspace.write({f"inner/{name}": text for name, text in FILES.items()} | {"inner/module-harness.toml": ""})
    workspace.run("confirm", "--new", "inner")
    edit(workspace, "inner/m.py", '"w"', '"a"')
    workspace.commit()
    start(workspace)
    assert stop(workspace, cwd=inner) is None
    edit(workspace, "inner/limits.py", "MOST = 8", "MOST = 2")
    workspace.write({"inner/new.py": module(code=SAVE)})
    assert LIMIT in hook(workspace, "inner/limits.py", session_id="one")
    said = stop(workspace, cwd=inner)
    assert LIMIT not in said
    assert (said.count("m.py:5"), said.count("new.py")) == (1, 1)


def test_stop_leaves_out_a_test_that_a_merge_deleted(project):
    project.git("checkout", "-q", "-b", "theirs")
    os.remove("tests/test_a.py")
    project.commit()
    project.git("checkout", "-q", "main")
    start(project)
    project.write({"notes.txt": "Mine.\n"})
    project.commit()
    project.git("merge", "-q", "--no-edit", "theirs")
    assert stop(project) is None
