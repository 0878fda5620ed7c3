import json
import os
import re
import subprocess
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
import yaml

from module_harness.install import source
from module_harness.install.init import add_github_job, add_gitlab_job, add_pre_commit, write_settings
from module_harness.model.errors import HarnessError
from module_harness.workspace.settings import Settings, load_settings
from tests.claims.samples import FILES

URL = "git+https://example.com/tools/module-harness.git@v1"
ENTRY = {"repo": "https://example.com/tools/module-harness.git", "rev": "v1", "hooks": [{"id": "module-harness"}]}
HOOKS = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
BLOCK = '"""\n# Module: a\n\n## Spec\n- `load()` reads\n\n## Agentic Contracts\n\n## Evals\n"""\ndef load(): ...\n'


def test_init_says_what_to_run_next(workspace):
    workspace.write({"src/a.py": BLOCK + "def old_gap(): ...\n"})
    workspace.commit()
    output = workspace.run("init", cwd="src").stdout
    assert workspace.git("status", "--short") == "?? module-harness.toml\n"
    look, adopt = (each.split() for each in re.findall(r"module-harness (check.*?) +#", output))
    workspace.run(*look, cwd="src", status=1)
    workspace.run(*adopt, cwd="src")
    workspace.run("check")


def test_second_init_changes_nothing(workspace):
    arguments = ("init", "--github", "--gitlab", "--pre-commit", "--source")
    workspace.run(*arguments, URL)
    workspace.commit()
    output = workspace.run(*arguments, "https://example.com/other.git").stdout
    assert re.findall(r"^(\w+) ", output, re.MULTILINE) == ["kept"] * 4
    assert workspace.git("status", "--short") == ""


def test_new_settings_change_no_default(workspace):
    root = str(workspace.root)
    write_settings(root)
    assert load_settings(root, {})[0] == Settings()
    examples = re.sub(r"^# (?=\[\[|[\w-]+ = )", "", workspace.read("module-harness.toml"), flags=re.MULTILINE)
    workspace.write({"module-harness.toml": examples})
    assert load_settings(root, {})[0].severity("unmentioned-symbol", "legacy/a.py") == "off"


def test_settings_in_pyproject_are_not_shadowed(workspace):
    workspace.write({"pyproject.toml": "[tool.module-harness]\nstrict = true\n"})
    assert write_settings(str(workspace.root)).action == "kept"
    assert load_settings(str(workspace.root), {})[0].strict


@pytest.mark.parametrize("host", ["github", "github queue", "gitlab", "gitlab merge request"])
def test_generated_job_gates_only_the_branch(workspace, tmp_path, host):
    workspace.write({"a.py": BLOCK + "def old_gap(): ...\n"})
    workspace.commit()
    workspace.git("remote", "add", "origin", ".")
    workspace.git("fetch", "-q", "origin")
    workspace.git("checkout", "-qb", "topic")
    if host.startswith("github"):
        job = yaml.safe_load(add_github_job(str(workspace.root), URL).path.read_text())["jobs"]["check"]
        script, variables = job["steps"][-1]["run"], job["env"]
        variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": "out"}
    else:
        job = yaml.safe_load(add_gitlab_job(str(workspace.root), URL).path.read_text())["module-harness"]
        script, variables = job["script"][0], job["variables"]
        variables |= {"CI_DEFAULT_BRANCH": "main"}
    variables |= {
        "github": {"GITHUB_BASE_REF": "main"},
        "github queue": {"MERGE_QUEUE_BASE": workspace.git("rev-parse", "main").strip()},
        "gitlab": {"CI_COMMIT_BRANCH": "topic"},
        "gitlab merge request": {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"},
    }[host]
    assert variables["MODULE_HARNESS_SOURCE"] == URL

    def run():
        return subprocess.run(["bash", "-ec", script], env=os.environ | variables, capture_output=True, text=True)

    assert run().returncode == 0
    workspace.write({"a.py": workspace.read("a.py") + "def new_gap(): ...\n"})
    done = run()
    assert done.returncode == 1
    for text in (done.stdout, workspace.read("out" if "github" in host else "gl-code-quality-report.json")):
        assert ("new_gap" in text, "old_gap" in text) == (True, False)


def test_github_job_runs_in_a_merge_queue(workspace):
    workflow = yaml.load(add_github_job(str(workspace.root), URL).path.read_text(), yaml.BaseLoader)
    job = workflow["jobs"]["check"]
    assert "merge_group" in workflow["on"]
    assert job["if"].startswith("github.event_name != 'push' ||")
    assert job["steps"][-1]["env"] == {"MERGE_QUEUE_BASE": "${{ github.event.merge_group.base_sha }}"}
    assert "actions/cache@v5" in [step.get("uses") for step in job["steps"]]


def test_gitlab_job_runs_in_merge_request_pipelines(workspace):
    pipeline = yaml.safe_load(add_gitlab_job(str(workspace.root), URL).path.read_text())
    on_a_merge_request = {"if": '$CI_PIPELINE_SOURCE == "merge_request_event"'}
    assert pipeline["module-harness"]["rules"] == [on_a_merge_request, {"if": "$CI_COMMIT_BRANCH"}]
    assert pipeline["workflow"]["rules"][0] == on_a_merge_request


def test_gitlab_job_goes_beside_a_pipeline(workspace):
    workspace.write({".gitlab-ci.yml": "build:\n  script: make\n"})
    outcome = add_gitlab_job(str(workspace.root), URL)
    assert "`- local: .gitlab/module-harness.yml`" in outcome.note
    assert "only in branch pipelines" in outcome.note
    assert list(yaml.safe_load(workspace.read(".gitlab/module-harness.yml"))) == ["module-harness"]
    assert workspace.read(".gitlab-ci.yml") == "build:\n  script: make\n"


def test_project_below_the_top_gets_its_own_job(workspace):
    workspace.write({"apps/web/a.py": "", "tools/copy/pyproject.toml": ""})
    workspace.commit()
    assert workspace.run("init", "apps/web", "--github", "--pre-commit", "--source", "tools/copy").stderr == ""
    job = yaml.safe_load(workspace.read(".github/workflows/module-harness-apps-web.yml"))["jobs"]["check"]
    assert job["env"] == {"MODULE_HARNESS_SOURCE": "./tools/copy", "PROJECT_FOLDER": "apps/web"}
    assert yaml.safe_load(workspace.read(".pre-commit-config.yaml"))["repos"][0]["hooks"][0]["args"] == ["./apps/web"]
    assert (workspace.root / "apps/web/module-harness.toml").exists()


@pytest.mark.parametrize(
    "old",
    [
        "repos:\n- repo: meta\n  hooks: []",
        "---\r\nrepos:  # ours\r\n\r\n  # first\r\n  - repo: meta\r\n    hooks: []\r\n",
        "\ufeffrepos:\n-   repo: meta\n# between\n-   repo: local\n\n# for the bot\nci:\n  skip: [a]\n",
        "fail_fast: true\nrepos:\n    - repo: meta\n      exclude: |\n        a\n    # - id: module-harness\n",
    ],
)
def test_pre_commit_entry_joins_the_list(workspace, old):
    workspace.write({".pre-commit-config.yaml": old})
    assert add_pre_commit(str(workspace.root), URL).action == "updated"
    new, expected = workspace.read(".pre-commit-config.yaml"), yaml.safe_load(old)
    expected["repos"].append(ENTRY)
    assert yaml.safe_load(new) == expected
    assert set(old.splitlines()) <= set(new.splitlines())
    assert new.count("\r\n") == (new.count("\n") if "\r" in old else 0)


def test_unusual_pre_commit_file_is_left_to_its_owner(workspace):
    workspace.write({".pre-commit-config.yaml": "repos: [{repo: meta}]\n"})
    assert yaml.safe_load(add_pre_commit(str(workspace.root), URL).note.partition("\n")[2]) == [ENTRY]
    assert workspace.read(".pre-commit-config.yaml") == "repos: [{repo: meta}]\n"


def test_local_entry_is_the_published_hook(workspace):
    [entry] = yaml.safe_load(add_pre_commit(str(workspace.root), "/opt/a copy").path.read_text())["repos"]
    published = {key: value for key, value in HOOKS[0].items() if key != "description"}
    assert entry == {"repo": "local", "hooks": [published | {"additional_dependencies": ["/opt/a copy"]}]}


def test_published_hook_checks_what_is_staged(workspace):
    drifted = BLOCK + "def save(): ...\n"
    workspace.write({"module-harness.toml": 'exclude = ["gen/"]', "a.py": BLOCK, "old.py": drifted})
    workspace.commit()
    staged, whole = (hook["entry"].split()[1:] for hook in HOOKS)
    workspace.write({"gen/c.py": drifted, "-notes.txt": ""})
    workspace.git("add", "-A")
    workspace.run(*staged, status=0)
    workspace.run(*whole, status=1)
    workspace.write({"a.py": drifted})
    workspace.git("add", "-A")
    workspace.run(*staged, status=1)


def test_job_with_a_local_source_says_so(workspace, tmp_path):
    assert "other machines may lack" in workspace.run("init", "--github", "--source", tmp_path).stderr
    assert "other machines may lack" in workspace.run("init", "--gitlab", "--source", "git+file:///copy@v1").stderr


@pytest.fixture
def installed_from(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "distribution", lambda _: PathDistribution(tmp_path))

    def find(record):
        (tmp_path / "direct_url.json").write_text(json.dumps(record))
        return source.find_source(None)

    return find


def test_source_is_where_this_copy_came_from(workspace, installed_from):
    from_git = {"url": "https://example.com/a.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert installed_from(from_git | {"subdirectory": "x"}) == "git+https://example.com/a.git@abc#subdirectory=x"
    assert installed_from({"url": "https://example.com/a.whl", "archive_info": {}}) == "https://example.com/a.whl"
    folder = {"url": workspace.root.as_uri(), "dir_info": {}}
    assert installed_from(folder) == str(workspace.root)
    workspace.commit()
    commit = workspace.git("rev-parse", "HEAD").strip()
    for origin, expected in {
        "https://token@example.com/a.git": f"git+https://example.com/a.git@{commit}",
        "ssh://me:secret@example.com/a.git": f"git+ssh://me@example.com/a.git@{commit}",
        "git@example.com:team/a.git": f"git+ssh://git@example.com/team/a.git@{commit}",
        "../elsewhere": str(workspace.root),
        "file:///elsewhere.git": str(workspace.root),
    }.items():
        workspace.git("config", "remote.origin.url", origin)
        assert installed_from(folder) == expected


def test_bare_name_is_no_source(workspace, installed_from):
    with pytest.raises(HarnessError, match="give --source"):
        installed_from({})
    assert "give a URL" in workspace.run("init", "--github", "--source", "module-harness==1", status=2).stderr
    assert list(workspace.root.iterdir()) == []


def test_init_tells_how_to_adopt_old_headers(workspace):
    workspace.write(FILES)
    assert "put 3 entries on record" in workspace.run("init").stdout
    workspace.run("confirm", "--new", ".")
    assert "confirm --new" not in workspace.run("init").stdout
