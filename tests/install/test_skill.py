import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from module_harness.install.skill import install_skill
from module_harness.model.errors import HarnessError
from module_harness.project.facade import Project
from module_harness.rules.catalog import RULES

SKILL = Path(__file__).parents[2] / "skill" / "module-harness"
INSTALLED = ".agents/skills/module-harness"


def test_skill_is_installed_for_every_agent(workspace, home):
    workspace.write({"src/a.py": "", "module-harness.toml": ""})
    workspace.run("skill", "install", cwd="src")
    for folder in (INSTALLED, ".claude/skills/module-harness"):
        subprocess.run([Path(sys.executable).with_name("agentskills"), "validate", folder], check=True)
        assert workspace.read(f"{folder}/references/audit.md") == (SKILL / "references/audit.md").read_text("utf-8")
    assert not home.exists()
    assert not (workspace.root / ".claude/settings.json").exists()


def test_skill_links_every_reference_and_names_every_rule():
    text = (SKILL / "SKILL.md").read_text("utf-8")
    assert set(re.findall(r"\]\(references/(.+?)\)", text)) == {each.name for each in (SKILL / "references").iterdir()}
    assert [name for name in RULES if f"`{name}`" not in text] == []
    assert len(text.splitlines()) < 500


def test_skills_examples_write_and_confirm_a_block(workspace):
    block, confirmations = re.findall(r"<<'JSON'\n(.*?)JSON\n", (SKILL / "SKILL.md").read_text("utf-8"), re.DOTALL)
    code = "def load(path): ...\ndef _with_defaults(): ...\ndef _parse(): ...\n"
    workspace.write({"config.py": code, "test_config.py": "def test_load_missing_file(): ...\n"})
    workspace.run("format", "config.py", stdin=block)
    workspace.run("confirm", "--input", "-", stdin=confirmations.replace("FILE", "config.py"))
    report = Project().check(strict=True)
    assert (report.verdict, report.totals.evals_covered, report.totals.entries_confirmed) == ("pass", 1, 3)
    assert not Project().review(include_uncited=True).entries


def test_skills_example_blocks_are_read_whole():
    blocks = re.findall(r"```(\w+)\n([^`]*# Module.*?)```", (SKILL / "references/examples.md").read_text("utf-8"), re.S)
    assert len(blocks) == 4
    for language, text in blocks:
        harness = Project().parse("-", data=text.encode(), language=language)
        assert len(harness.spec + harness.contracts + harness.evals) == len(re.findall(r"^[ */#]*- ", text, re.M))


def test_local_edits_survive_an_install(workspace):
    install_skill(workspace.root / INSTALLED)
    workspace.write({f"{INSTALLED}/SKILL.md": "mine", f"{INSTALLED}/notes.md": "my notes"})
    for _ in range(2):
        assert "SKILL.md: it has local edits" in workspace.run("skill", "install", status=1).stdout
        assert workspace.read(f"{INSTALLED}/SKILL.md") == "mine"
    workspace.run("skill", "install", "--force")
    assert "name: module-harness" in workspace.read(f"{INSTALLED}/SKILL.md")
    assert workspace.read(f"{INSTALLED}/notes.md") == "my notes"


def test_unedited_copy_is_upgraded(workspace):
    digest = sha256(b"old\n").hexdigest()
    record = {"version": 1, "files": dict.fromkeys(["SKILL.md", "dropped.md", "edited.md", "../other.md"], digest)}
    workspace.write({"s/SKILL.md": "old\r\n", "s/dropped.md": "old\n", "s/edited.md": "mine", "other.md": "old\n"})
    workspace.write({"s/.installed.json": json.dumps(record)})
    done = {each.path.name: each.action for each in install_skill(workspace.root / "s") if each.action != "created"}
    assert done == {"SKILL.md": "updated", "dropped.md": "removed", "edited.md": "kept"}
    assert workspace.read("s/SKILL.md") == (SKILL / "SKILL.md").read_text("utf-8")
    assert workspace.read("other.md") == "old\n"


def test_newer_record_is_refused(workspace):
    workspace.write({"s/.installed.json": '{"version": 2, "files": {}}'})
    with pytest.raises(HarnessError, match="newer version"):
        install_skill(workspace.root / "s")
    assert not (workspace.root / "s/SKILL.md").exists()


def test_user_install_stays_in_the_home_folder(workspace, home):
    workspace.run("skill", "install", "--user", "--hook")
    assert list(workspace.root.iterdir()) == []
    assert (home / INSTALLED / "SKILL.md").exists()
    assert (home / ".claude/skills/module-harness/SKILL.md").exists()
    assert "PostToolUse" in json.loads((home / ".claude/settings.json").read_text())["hooks"]
