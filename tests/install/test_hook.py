import json
import re
import subprocess
from pathlib import Path

import pytest

from module_harness.hook.events import AGENTS as ANSWERED
from module_harness.install.agents import AGENTS
from module_harness.install.hook import plan_hook

REPOSITORY = Path(__file__).parents[2]
RELEASED = {"type": "command", "command": "module-harness hook", "timeout": 60}


def grouped(edit_event, end_event, matcher, **handler):
    group = {"hooks": [{"type": "command", **handler}]}
    return {"hooks": {edit_event: [{"matcher": matcher, **group}], end_event: [group], "SessionStart": [group]}}


def flat(end_event, matcher, **keys):
    handler = {"type": "command", **keys}
    hooks = {"postToolUse": [{"matcher": matcher, **handler}], end_event: [handler], "sessionStart": [handler]}
    return {"version": 1, "hooks": hooks}


def command(name):
    return f"module-harness hook --agent {name}"


SETTINGS = {
    "claude": (
        ".claude/settings.json",
        grouped("PostToolUse", "Stop", "Edit|Write", command=command("claude"), timeout=60),
    ),
    "codex": (".codex/hooks.json", grouped("PostToolUse", "Stop", "apply_patch", command=command("codex"), timeout=60)),
    "gemini": (
        ".gemini/settings.json",
        grouped(
            "AfterTool",
            "AfterAgent",
            "write_file|replace",
            command=command("gemini"),
            name="module-harness",
            timeout=60000,
        ),
    ),
    "copilot": (
        ".github/hooks/module-harness.json",
        flat(
            "agentStop",
            "edit|create|apply_patch|str_replace_editor",
            bash=command("copilot"),
            powershell=command("copilot"),
            cwd=".",
            timeoutSec=60,
        ),
    ),
    "cursor": (".cursor/hooks.json", flat("stop", "Write|StrReplace|Delete", command=command("cursor"), timeout=60)),
}


def install(workspace, *names, **options):
    return workspace.run("skill", "install", "--hook", *[f"--agent={name}" for name in names], **options)


def test_each_agent_gets_its_documented_settings(workspace):
    assert tuple(SETTINGS) == tuple(AGENTS) == ANSWERED
    assert "trust them with /hooks" in install(workspace, *SETTINGS).stdout
    again = install(workspace, *SETTINGS).stdout
    for path, expected in SETTINGS.values():
        assert json.loads(workspace.read(path)) == expected
        assert f"unchanged {path}\n" in again


def test_copilots_file_goes_at_the_top_of_the_repository(workspace):
    workspace.write({"app/module-harness.toml": ""})
    workspace.commit()
    install(workspace, "copilot", "cursor", cwd="app")
    assert (workspace.root / ".github/hooks/module-harness.json").exists()
    assert (workspace.root / "app/.cursor/hooks.json").exists()


@pytest.mark.parametrize(
    ("name", "usual", "variable", "moved"),
    [
        ("claude", ".claude/settings.json", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", ".codex/hooks.json", "CODEX_HOME", "hooks.json"),
        ("gemini", ".gemini/settings.json", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("copilot", ".copilot/hooks/module-harness.json", "COPILOT_HOME", "hooks/module-harness.json"),
        ("cursor", ".cursor/hooks.json", "HOME", ".cursor/hooks.json"),
    ],
)
def test_user_settings_follow_each_agents_variable(home, tmp_path, monkeypatch, name, usual, variable, moved):
    assert plan_hook(name, None).save().path == home / usual
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    plan_hook(name, None).save()
    assert f"hook --agent {name}" in (tmp_path / "moved" / moved).read_text()


def test_released_install_gains_only_the_session_start(workspace):
    released = {"PostToolUse": [{"matcher": "Edit|Write", "hooks": [RELEASED]}], "Stop": [{"hooks": [RELEASED]}]}
    expected = {"hooks": {**released, "SessionStart": [{"hooks": [RELEASED]}]}}
    for before in ({}, {"hooks": released}):
        workspace.write({".claude/settings.json": json.dumps(before)})
        install(workspace)
        assert json.loads(workspace.read(".claude/settings.json")) == expected
    for names in (["claude"], []):
        install(workspace, *names)
        assert json.loads(workspace.read(".claude/settings.json")) == SETTINGS["claude"][1]


def test_hook_written_by_hand_learns_its_agent(workspace):
    def settings(after_edit, at_stop):
        return {
            "PostToolUse": [{"hooks": [{"command": f"uv run module-harness hook{after_edit} || true"}]}],
            "Stop": [{"hooks": [{"command": "module-harness", "args": ["hook", *at_stop]}]}],
        }

    others = [None, {"hooks": [{"command": "module-harness hook-notes"}]}]
    workspace.write({".codex/hooks.json": json.dumps({"hooks": {**settings("", []), "SessionStart": others}})})
    install(workspace, "codex")
    hooks = json.loads(workspace.read(".codex/hooks.json"))["hooks"]
    assert hooks.pop("SessionStart") == others + SETTINGS["codex"][1]["hooks"]["SessionStart"]
    assert hooks == settings(" --agent codex", ["--agent", "codex"])


def test_installed_hook_command_answers_an_edit(workspace, home):
    workspace.write({"a.py": '"""\n# Module: a\n\n## Spec\n- `load()` reads\n"""\ndef load(): ...\ndef save(): ...\n'})
    workspace.run("skill", "install", "--user", "--hook")
    [group] = json.loads((home / ".claude/settings.json").read_text())["hooks"]["PostToolUse"]
    assert re.fullmatch(group["matcher"], "Edit")
    event = {"hook_event_name": "PostToolUse", "cwd": str(workspace.root), "tool_input": {"file_path": "a.py"}}
    command = f"PATH=/usr/bin:/bin; {group['hooks'][0]['command']}"
    done = subprocess.run(command, shell=True, input=json.dumps(event), capture_output=True, text=True, check=True)
    assert "`save`" in json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]


def test_hook_joins_existing_settings(workspace):
    theirs = {"matcher": "Edit", "hooks": [{"type": "command", "command": "lint → é"}]}
    stop = [{"hooks": [{"type": "command", "command": "uv run module-harness hook"}]}]
    settings = {"model": "x", "hooks": {"PostToolUse": [theirs], "Stop": stop}, "env": {"A": "1"}, "share": 0.1}

    def saved():
        return "\ufeff" + (json.dumps(settings, indent="\t", ensure_ascii=False) + "\n").replace("\n", "\r\n")

    workspace.write({".claude/settings.json": saved()})
    actions = [plan_hook(None, str(workspace.root)).save().action for _ in range(2)]
    settings["hooks"]["PostToolUse"].append({"matcher": "Edit|Write", "hooks": [RELEASED]})
    settings["hooks"]["SessionStart"] = [{"hooks": [RELEASED]}]
    assert (actions, workspace.read(".claude/settings.json")) == (["updated", "unchanged"], saved())


@pytest.mark.parametrize(
    "text", ["// mine\n{}", '{"env": {}, "env": {}}', '{"hooks": []}', '{"hooks": {"Stop": {}}}', "[]", '{"n": 1e999}']
)
def test_unreadable_settings_are_left_alone(workspace, text):
    workspace.write({".claude/settings.json": text})
    assert "settings.json: " in install(workspace, status=2).stderr
    assert workspace.read(".claude/settings.json") == text
    assert not (workspace.root / ".agents").exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--hook --agent codex --agent aider", "unknown agent `aider`"),
        ("--agent codex", "needs `--hook`"),
        ("--hook --agent codex --agent cursor", "only version 1"),
        ("--hook --agent codex --agent gemini", "settings.json"),
    ],
)
def test_mistake_installs_nothing(workspace, arguments, said):
    workspace.write({".cursor/hooks.json": '{"version": 2}', ".gemini/settings.json/is-a-folder": ""})
    (line,) = workspace.run("skill", "install", *arguments.split(), status=2).stderr.splitlines()
    assert said in line
    assert sorted(path.name for path in workspace.root.iterdir()) == [".cursor", ".gemini"]


def test_plugin_has_the_hooks_that_install_writes():
    def read(path):
        return json.loads((REPOSITORY / path).read_text("utf-8"))

    plugin = read(".claude-plugin/plugin.json")
    (listed,) = read(".claude-plugin/marketplace.json")["plugins"]
    assert (listed["name"], listed["source"]) == (plugin["name"], "./")
    assert (REPOSITORY / plugin["skills"] / "module-harness/SKILL.md").exists()
    assert read("hooks/hooks.json") == SETTINGS["claude"][1]


def test_quoted_agent_is_named_only_once(workspace):
    stop = [{"hooks": [{"command": 'module-harness hook --agent "codex"'}]}]
    workspace.write({".codex/hooks.json": json.dumps({"hooks": {"Stop": stop}})})
    install(workspace, "codex")
    (group,) = json.loads(workspace.read(".codex/hooks.json"))["hooks"]["Stop"]
    assert group["hooks"] == [{"command": "module-harness hook --agent codex"}]
