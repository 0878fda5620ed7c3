"""The events here have the keys that each client documents; docs/hooks.md names the sources."""

import json
import sys

import pytest

from module_harness.hook import news
from module_harness.hook.events import answer
from tests.claims.samples import LIMIT
from tests.cli.test_app import imported
from tests.samples import SAVE, module

TEXT = "what the hook says"
CLAUDE = {"session_id": "s", "permission_mode": "default"}
CODEX = {"session_id": "s", "turn_id": "t", "model": "m"}
STAMPED = {"session_id": "s", "timestamp": "2026-01-01T00:00:00Z"}
COPILOT = {"sessionId": "s", "timestamp": 1}
CURSOR = {"conversation_id": "s", "cursor_version": "3.0.0", "workspace_roots": []}
PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n+def save(): ...\n*** End Patch\n"


def named(name, common, **keys):
    return {"hook_event_name": name, **common, **keys}


def used(name, common, tool, **arguments):
    return named(name, common, tool_name=tool, tool_input=arguments)


def nested(name, **keys):
    return {"hookSpecificOutput": {"hookEventName": name, **keys}}


CONTEXT = nested("PostToolUse", additionalContext=TEXT)
FLAT_CONTEXT = {"additionalContext": TEXT}
BLOCK = {"decision": "block", "reason": TEXT}
EDITS = [
    ("claude", used("PostToolUse", CLAUDE, "Edit", file_path="a.py"), CONTEXT),
    ("claude", used("PostToolUse", CLAUDE, "mcp__files__save", file_path="a.py"), CONTEXT),
    ("codex", used("PostToolUse", CODEX, "apply_patch", command=PATCH), CONTEXT),
    ("gemini", used("AfterTool", STAMPED, "replace", file_path="a.py"), nested("AfterTool", additionalContext=TEXT)),
    ("copilot", {**COPILOT, "toolName": "edit", "toolArgs": '{"path": "a.py"}'}, FLAT_CONTEXT),
    ("copilot", {**COPILOT, "toolName": "create", "toolArgs": {"path": "a.py"}}, FLAT_CONTEXT),
    ("copilot", {**COPILOT, "toolName": "apply_patch", "toolArgs": PATCH}, FLAT_CONTEXT),
    ("copilot", used("PostToolUse", STAMPED, "Edit", path="a.py"), FLAT_CONTEXT | CONTEXT),
    ("copilot", used("PostToolUse", STAMPED, "replace_string_in_file", filePath="a.py"), FLAT_CONTEXT | CONTEXT),
    ("cursor", used("postToolUse", CURSOR, "Write", file_path="a.py"), {"additional_context": TEXT}),
]
ENDS = [
    ("claude", named("Stop", CLAUDE, stop_hook_active=False), nested("Stop", additionalContext=TEXT)),
    ("claude", named("SubagentStop", CLAUDE, stop_hook_active=False), nested("SubagentStop", additionalContext=TEXT)),
    ("codex", named("Stop", CODEX, stop_hook_active=False), BLOCK),
    ("gemini", named("AfterAgent", STAMPED, stop_hook_active=False), {"decision": "deny", "reason": TEXT}),
    ("copilot", {**COPILOT, "stopReason": "end_turn", "stop_hook_active": False}, BLOCK),
    ("copilot", named("Stop", STAMPED, stop_hook_active=False), BLOCK | nested("Stop", **BLOCK)),
    ("cursor", named("stop", CURSOR, status="completed", loop_count=0), {"followup_message": TEXT}),
]


@pytest.fixture(autouse=True)
def drifted_file(workspace, monkeypatch):
    for agent in ("CLAUDE", "GEMINI", "COPILOT", "CURSOR"):
        monkeypatch.delenv(f"{agent}_PROJECT_DIR", raising=False)
    workspace.write({"module-harness.toml": "", "a.py": module(code=SAVE)})


def reply(agent, event):
    """The answer, with `TEXT` in place of each text that names the undescribed function."""

    def plain(keys):
        return {key: TEXT if isinstance(value, str) and "`save`" in value else value for key, value in keys.items()}

    said = answer(event, agent)
    return json.loads(said, object_hook=plain) if said else None


@pytest.mark.parametrize(("agent", "event", "expected"), EDITS)
def test_each_agent_hears_of_an_edit(agent, event, expected):
    assert reply(agent, event) == expected


@pytest.mark.parametrize(("agent", "event", "expected"), ENDS)
def test_each_agent_gets_one_more_turn(agent, event, expected):
    assert reply(agent, event) == expected


@pytest.mark.parametrize(("agent", "event", "expected"), EDITS + ENDS)
def test_no_agent_hears_anything_when_all_is_well(workspace, agent, event, expected):
    workspace.write({"a.py": module(["`save()` writes."], code=SAVE)})
    assert reply(agent, event) is None


@pytest.mark.parametrize(("agent", "event", "expected"), ENDS)
def test_turn_that_a_hook_caused_ends_in_silence(agent, event, expected):
    guard = {"loop_count": 1} if agent == "cursor" else {"stop_hook_active": True}
    assert reply(agent, event | guard) is None
    assert reply(agent, event) == expected


def test_turn_that_the_user_broke_off_stays_ended():
    assert reply("cursor", named("stop", CURSOR, status="aborted", loop_count=0)) is None


@pytest.mark.parametrize(("event", "expected"), [case[1:] for case in EDITS + ENDS if case[0] in ("copilot", "cursor")])
def test_other_clients_are_answered_through_claudes_settings(event, expected):
    assert reply("claude", event) == expected


@pytest.mark.parametrize(
    ("agent", "event"),
    [
        ("claude", used("PostToolUse", CLAUDE, "Read", file_path="a.py")),
        ("claude", used("PostToolUse", CLAUDE, "Grep", path="a.py")),
        ("claude", used("PreToolUse", CLAUDE, "Edit", file_path="a.py")),
        ("claude", used("PostToolUse", STAMPED, "read_file", filePath="a.py")),
        ("codex", used("PostToolUse", CODEX, "Bash", command=f"cat <<END\n{PATCH}END")),
        ("gemini", used("AfterTool", STAMPED, "read_file", file_path="a.py")),
        ("copilot", {**COPILOT, "toolName": "view", "toolArgs": '{"path": "a.py"}'}),
        ("copilot", {**COPILOT, "toolName": "str_replace_editor", "toolArgs": {"command": "view", "path": "a.py"}}),
        ("copilot", {**COPILOT, "reason": "complete"}),
        ("cursor", used("postToolUse", CURSOR, "Read", file_path="a.py")),
    ],
)
def test_reading_tools_get_no_answer(agent, event):
    assert reply(agent, event) is None


def test_one_patch_is_answered_for_all_its_files(workspace):
    workspace.write({"src/moved.py": module(code="def moved(): ...\n"), "src/new.py": module(code="def new(): ...\n")})
    headers = ["Delete File: gone.py", "Update File: old.py", "Move to: moved.py", "Add File: new.py"]
    patch = "".join(f"*** {header}\n" for header in ["Begin Patch", *headers, "Update File: ../a.py", "End Patch"])
    event = used("PostToolUse", CODEX, "apply_patch", command=patch) | {"cwd": str(workspace.root / "src")}
    done = workspace.run("hook", "--agent", "codex", stdin=json.dumps(event), cwd="src")
    assert [name for name in ("`moved`", "`new`", "`save`") if name not in done.stdout] == []
    assert done.stderr == ""


def test_patch_that_deletes_evidence_names_its_entry(cited):
    (cited.root / "limits.py").unlink()
    assert LIMIT in answer(used("PostToolUse", CODEX, "apply_patch", command="*** Delete File: limits.py"), "codex")


def test_large_patch_stays_within_claude_codes_limit(workspace):
    code = "".join(f"def {'long' * 200}{number}(): ...\n" for number in range(30))
    workspace.write({f"m{number}.py": module(code=code) for number in range(5)})
    patch = "".join(f"*** Add File: m{number}.py\n" for number in range(5))
    said = json.loads(answer(used("PostToolUse", CODEX, "apply_patch", command=patch), "codex"))
    assert 0 < len(said["hookSpecificOutput"]["additionalContext"]) <= 10_000


@pytest.mark.parametrize(("agent", "event", "expected"), [case for case in ENDS if case[0] != "codex"])
def test_project_is_found_after_a_cd(workspace, tmp_path, monkeypatch, agent, event, expected):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    monkeypatch.chdir(elsewhere)
    monkeypatch.setenv(f"{agent.upper()}_PROJECT_DIR", str(workspace.root))
    assert reply(agent, event | {"cwd": str(elsewhere)}) == expected


def test_cursors_paths_are_from_its_workspace(workspace, tmp_path):
    event = used("postToolUse", CURSOR, "StrReplace", path="a.py") | {
        "workspace_roots": [str(workspace.root)],
        "cwd": "",
    }
    # On Windows, Cursor puts a byte order mark before the event.
    assert "`save`" in workspace.run("hook", "--agent=cursor", stdin="\ufeff" + json.dumps(event), cwd=tmp_path).stdout


@pytest.fixture
def started(monkeypatch):
    calls = []
    monkeypatch.setattr(news, "at_the_start_of_a_session", lambda session: calls.append((session.folders, session.id)))
    return calls


@pytest.mark.parametrize(
    ("agent", "event"),
    [
        ("claude", named("SessionStart", CLAUDE, source="startup")),
        ("codex", named("SessionStart", CODEX, source="startup")),
        ("gemini", named("SessionStart", STAMPED, source="startup")),
        ("copilot", {**COPILOT, "source": "new"}),
        ("cursor", named("sessionStart", CURSOR)),
    ],
)
def test_start_of_a_session_is_noted_in_silence(workspace, tmp_path, monkeypatch, started, agent, event):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(tmp_path))
    assert answer(event | {"cwd": str(workspace.root)}, agent) == ""
    # Another agent that was started from within Claude Code inherits its variable.
    own_folder = [str(tmp_path)] if agent == "claude" else []
    assert started == [([*own_folder, str(workspace.root)], "s")]


def test_cursors_drive_letters_are_read_on_windows(workspace, monkeypatch, started):
    workspace.write({"c:/code/a.py": ""})
    monkeypatch.setattr(sys, "platform", "win32")
    answer(named("sessionStart", CURSOR, workspace_roots=["/c:/code", "/c:/gone"]), "cursor")
    assert started == [(["c:/code"], "s")]


@pytest.mark.parametrize("arguments", [["--agent", "aider"], ["--agent"], ["--agent", "a\nb"], ["--agnet=codex"]])
def test_wrong_arguments_do_not_stop_the_agent(workspace, arguments):
    done = workspace.run("hook", *arguments, stdin=json.dumps(EDITS[0][1]))
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert "claude, codex, gemini, copilot, cursor" in done.stderr


@pytest.mark.parametrize(
    "event", [None, {"hook_event_name": []}, {"toolName": "edit", "toolArgs": "{"}, {"workspace_roots": [3], "cwd": 4}]
)
def test_malformed_event_is_at_most_one_line(workspace, event):
    done = workspace.run("hook", "--agent", "copilot", stdin=json.dumps(event))
    assert done.stdout == ""
    assert done.stderr.count("\n") <= 1


def test_naming_an_agent_costs_no_import(workspace):
    bare = imported(workspace, "hook", stdin=json.dumps({"tool_input": {"file_path": "a.py"}}))
    patched = json.dumps({"tool_name": "apply_patch", "tool_input": {"command": PATCH}})
    assert imported(workspace, "hook", "--agent", "codex", stdin=patched) == bare
    assert "typer" not in bare
