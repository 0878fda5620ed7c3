import json
import tomllib

import pytest

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.tooling import Removal, remove_tooling
from module_harness.trials.backtest.trees import File, patched

EVERYTHING = Removal(hook=True, skill=True, rest=True)
OURS = '"$CLAUDE_PROJECT_DIR"/.venv/bin/module-harness hook --agent x'


def cleaned(files, removal=EVERYTHING):
    tree = {path: File(text.encode()) for path, text in files.items()}
    return {path: file.text for path, file in patched(tree, remove_tooling(tree, removal)).items()}


def grouped(*commands):
    handlers = [{"type": "command", "command": command} for command in commands]
    return {"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": handlers}]}}


def flat(*commands, key="command"):
    return {"version": 1, "hooks": {"postToolUse": [{key: command} for command in commands]}}


@pytest.mark.parametrize(
    ("path", "shape"),
    [
        (".claude/settings.json", grouped),
        ("web/.claude/settings.local.json", grouped),
        (".codex/hooks.json", grouped),
        (".gemini/settings.json", grouped),
        (".github/hooks/checks.json", lambda *commands: flat(*commands, key="bash")),
        (".cursor/hooks.json", flat),
    ],
)
def test_each_agents_hook_is_removed(path, shape):
    both = json.dumps(shape("make lint", OURS))
    assert json.loads(cleaned({path: both})[path]) == shape("make lint")
    assert cleaned({path: json.dumps(shape(OURS))}) == {}
    assert cleaned({path: both}, Removal(hook=False, skill=True, rest=False)) == {path: both}


@pytest.mark.parametrize(
    ("command", "left"),
    [
        ("ruff format . && module-harness hook", "ruff format ."),
        ("uv run module-harness check; cd web && npm run lint", "cd web && npm run lint"),
        ("cd web && python -m module_harness hook", None),
        ("sh -c 'make lint; module-harness hook'", None),
        ("./module-harness-notes.sh", "./module-harness-notes.sh"),
    ],
)
def test_chained_hook_keeps_the_users_part(command, left):
    files = cleaned({".cursor/hooks.json": json.dumps(flat(command))})
    assert [json.loads(text) for text in files.values()] == ([flat(left)] if left else [])


def test_servers_plugins_and_permissions_are_removed():
    server = {"command": "uvx", "args": ["module-harness", "mcp"]}
    claude = {
        "enabledPlugins": {"module-harness@module-harness": True, "other@market": False},
        "permissions": {"allow": ["Bash(module-harness:*)", "mcp__module-harness__check", "Bash(make:*)"], "deny": []},
    }
    files = cleaned(
        {
            ".mcp.json": json.dumps({"mcpServers": {"blocks": server, "db": {"command": "db"}}}),
            ".vscode/mcp.json": json.dumps({"servers": {"blocks": server}}),
            ".claude/settings.json": json.dumps(claude),
            ".gemini/settings.json": '// ours\n{"url": "a://b", "mcpServers": {"module-harness": {}}, /* last */}',
            ".codex/config.toml": 'model = "m"\n[mcp_servers.module-harness]\ncommand = "module-harness"\n',
        }
    )
    assert tomllib.loads(files.pop(".codex/config.toml")) == {"model": "m"}
    assert {path: json.loads(text) for path, text in files.items()} == {
        ".mcp.json": {"mcpServers": {"db": {"command": "db"}}},
        ".claude/settings.json": {
            "enabledPlugins": {"other@market": False},
            "permissions": {"allow": ["Bash(make:*)"], "deny": []},
        },
        ".gemini/settings.json": {"url": "a://b"},
    }


def test_unreadable_settings_are_an_error_only_if_they_name_us():
    assert cleaned({".mcp.json": "{broken"}) == {".mcp.json": "{broken"}
    with pytest.raises(HarnessError, match="cannot be taken out"):
        cleaned({".mcp.json": "{module-harness"})


def test_project_files_lose_only_our_part():
    before = '[project]  # ours to keep\nname = "a"\n\n'
    after = "[tool.ruff]\nline-length = 99\n"
    tables = '[tool.module-harness]\nrequire = [\n  "src/**",\n]\n[tool.module-harness.thresholds]\nmax-drift = 0\n\n'
    lint = "repos:\n  - repo: local\n    hooks:\n      - id: lint\n"
    ours = "      - id: module-harness\n        entry: module-harness check\n"
    our_repository = "  - repo: ../module-harness\n    rev: v1\n    hooks:\n      - id: module-harness\n"
    files = {
        "pyproject.toml": before + tables + after,
        ".pre-commit-config.yaml": lint + ours + our_repository + "fail_fast: true\n",
        ".github/workflows/module-harness.yml": "on: push",
        "part/module-harness.toml": "",
    }
    assert cleaned(files) == {"pyproject.toml": before + after, ".pre-commit-config.yaml": lint + "fail_fast: true\n"}


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Use tabs.\nBefore you change a module, run\n`module-harness context PATH` on it.\n", "Use tabs.\n"),
        ("Use tabs\nRun module-harness check\nBe brief\n", "Use tabs\nBe brief\n"),
        ("- Run `make`.\r\n- Run `module-harness check`,\r\n  always.\r\n- Go.\r\n", "- Run `make`.\r\n- Go.\r\n"),
        ("1. Run `module-harness check .` first. Then run `make`.\n", "1. Then run `make`.\n"),
        ("Check:\n\n```sh\n# lint\nmake\nmodule-harness check\n```\n", "Check:\n\n```sh\n# lint\nmake\n```\n"),
        ("Be brief. First run:\n\n```sh\nmodule-harness check\n```\n\nThe end.\n", "Be brief.\n\nThe end.\n"),
        ("# A\n## Module harnesses\nKeep them true.\n### How\nSo.\n## Style\nTabs.\n", "# A\n## Style\nTabs.\n"),
        ("| a | b |\n|---|---|\n| Gate. | module-harness check |\n", "| a | b |\n|---|---|\n"),
        ("Tabs.\n\nGive each file a Spec and Agentic\ncontracts.\n", "Tabs.\n\n"),
    ],
)
def test_instructions_lose_only_our_sentences(text, left):
    assert cleaned({"AGENTS.md": text, "README.md": text}) == {"AGENTS.md": left, "README.md": text}


def test_imported_instructions_are_cleaned_too():
    files = {"CLAUDE.md": "See @docs/rules.md\n", "docs/rules.md": "Tabs.\nRun module-harness check.\n"}
    assert cleaned(files) == files | {"docs/rules.md": "Tabs.\n"}


def test_control_arm_is_clean(lab):
    lab.workspace.write(
        {
            ".claude/settings.json": json.dumps(grouped("make lint")),
            ".claude/skills/own/SKILL.md": "Own",
            ".claude/check.sh": "module-harness check",
            "module-harness.toml": 'require = ["*.py"]\n',
            "AGENTS.md": "Use tabs.\nRun `module-harness context PATH` first.\n",
        }
    )
    lab.workspace.run("skill", "install", "--hook")
    lab.workspace.run("confirm", "--new", ".")
    lab.workspace.commit()
    lab.add_tasks(1)
    lab.configure("git ls-files | grep harness; git grep -il module-harness; cat AGENTS.md; git grep -ho 'make lint'")
    assert "arm `none` still has .claude/check.sh" in lab.call("run").err
    assert lab.printed("none") == ".claude/check.sh\nUse tabs.\nmake lint\n"
    for path in (".module-harness/record/", "module-harness.toml", ".agents/skills/", ".claude/settings.json"):
        assert path in lab.printed("current")
