"""# Module: install.init

Writes the files that `init` sets a project up with.

## Spec
- `write_settings(root)` writes a commented `module-harness.toml`, unless the project has settings.
- `add_github_job(root, source)` and `add_gitlab_job(root, source)` write a CI job that installs this tool from
  `source` and checks the project.
- `add_pre_commit(root, source)` adds a hook to `.pre-commit-config.yaml`, or starts that file.

## Agentic Contracts
- No file is replaced. The one file that is edited is pre-commit's, which only gains an entry at the end of `repos`.
- `add_gitlab_job` writes `workflow` rules only into a pipeline that it starts. Beside another it writes only the job.
- CI files go at the top of the repository. A project below it gets a job of its own name.

## Evals
- new_settings_change_no_default: the file as written, or with its examples switched on → read without error
- generated_job_gates_only_the_branch: each job's script, old gap on main → passes until the branch drifts
- pre_commit_entry_joins_the_list: any indent, CRLF, later keys → the same YAML, with one more entry
- gitlab_job_goes_beside_a_pipeline: `.gitlab-ci.yml` exists → a file to include
- github_job_runs_in_a_merge_queue: the workflow → `merge_group` starts the job, and gives it the base
- gitlab_job_runs_in_merge_request_pipelines: a new pipeline → rules for merge requests and branches
"""

import json
import os
import re
from pathlib import Path
from string import Template
from textwrap import indent

from module_harness.install.outcome import Outcome
from module_harness.workspace.files import write_atomically
from module_harness.workspace.root import PYPROJECT_FILE, SETTINGS_FILE, mentions_us, repository_top

_TEMPLATES = Path(__file__).with_name("templates")
# The key, any comments, and the indent of the first entry.
_REPOS = re.compile(rb"^(?:\xef\xbb\xbf)?repos:[ \t]*(?:#.*)?\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( *)- ", re.MULTILINE)
_NEXT_KEY = re.compile(rb"^(?:#.*\n)*(?:[^\s#-]|---)", re.MULTILINE)
_OUR_HOOK = re.compile(rb"^[^#\n]*\bid: *[\"']?module-harness", re.MULTILINE)
_MERGE_REQUESTS = re.compile(r"merge[-_]?request", re.IGNORECASE)


class _Job(Template):
    """A template whose fields start with `@`, since jobs are full of the shell's and the host's dollar signs."""

    delimiter = "@"


def write_settings(root: str) -> Outcome:
    if not Path(root, SETTINGS_FILE).exists() and mentions_us(os.path.join(root, PYPROJECT_FILE)):
        return Outcome("kept", Path(root, PYPROJECT_FILE))
    return _create(Path(root, SETTINGS_FILE), _template("settings.toml"))


def add_github_job(root: str, source: str) -> Outcome:
    path = Path(repository_top(root), ".github", "workflows", f"{_name(root)}.yml")
    return _create(path, _job("github.yml", root, source))


def add_gitlab_job(root: str, source: str) -> Outcome:
    job = _job("gitlab.yml", root, source)
    pipeline = Path(repository_top(root), ".gitlab-ci.yml")
    if not pipeline.exists():
        return _create(pipeline, _template("gitlab-workflow.yml") + job)
    name = _name(root)
    job_file = f".gitlab/{name}.yml"
    pipeline_text = pipeline.read_text("utf-8", errors="replace")
    if job_file in pipeline_text or re.search(rf"^{re.escape(name)}:", pipeline_text, re.MULTILINE):
        return Outcome("kept", pipeline)
    note = f"add `- local: {job_file}` under `include:` in {pipeline.name}; the job runs in the stage `test`"
    if not _MERGE_REQUESTS.search(pipeline_text):
        # GitLab would judge a merge request by a pipeline that holds this job alone.
        note += ". If your other jobs run only in branch pipelines, delete its rule for `merge_request_event`"
    return _create(pipeline.parent / job_file, job)._replace(note=note)


def add_pre_commit(root: str, source: str) -> Outcome:
    path = Path(repository_top(root), ".pre-commit-config.yaml")
    entry = _pre_commit_entry(root, source)
    if not path.exists():
        return _create(path, "repos:\n" + indent(entry, "  "))
    old = path.read_bytes()
    if _OUR_HOOK.search(old) and _arguments(root).encode() in old:
        return Outcome("kept", path)
    repos = _REPOS.search(old)
    if repos is None:
        return Outcome("kept", path, f"add this to its `repos`:\n{indent(entry, '    ').rstrip()}")
    following = _NEXT_KEY.search(old, repos.end())
    up_to_the_next_key = old[: following.start()] if following else old
    end = len(up_to_the_next_key.rstrip(b"\r\n"))
    added = "\n" + indent(entry, repos[1].decode()).rstrip()
    if b"\r\n" in old:
        added = added.replace("\n", "\r\n")
    write_atomically(str(path), old[:end] + added.encode() + old[end:], expected=old)
    return Outcome("updated", path)


def _pre_commit_entry(root: str, source: str) -> str:
    pinned = re.fullmatch(r"git\+(\w+://[^/]*/[^@#]+)@([^#]+)", source)
    if pinned:
        repository = [f"- repo: {_quoted(pinned[1])}", f"  rev: {_quoted(pinned[2])}"]
        details = []
    else:
        repository = ["- repo: local"]
        details = [
            "name: module-harness",
            "entry: module-harness check --staged --allow-empty",
            "language: python",
            f"additional_dependencies: [{_quoted(source)}]",
            "pass_filenames: false",
            "always_run: true",
        ]
    options = [f"      {option}" for option in (*details, _arguments(root)) if option]
    return "\n".join([*repository, "  hooks:", "    - id: module-harness", *options, ""])


def _arguments(root: str) -> str:
    if _folder(root) == ".":
        return ""
    return f"args: [{_quoted('./' + _folder(root))}]"


def _job(template: str, root: str, source: str) -> str:
    top = repository_top(root)
    if Path(source).is_relative_to(top):
        source = f"./{Path(source).relative_to(top).as_posix()}"
    job = _Job(_template(template))
    return job.substitute(name=_name(root), source=_quoted(source), folder=_quoted(_folder(root)))


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text("utf-8")


def _create(path: Path, text: str) -> Outcome:
    if os.path.lexists(path):
        return Outcome("kept", path)
    write_atomically(str(path), text.encode())
    return Outcome("created", path)


def _folder(root: str) -> str:
    return Path(root).relative_to(repository_top(root)).as_posix()


def _name(root: str) -> str:
    return "-".join(["module-harness", *re.findall(r"\w+", _folder(root))])


def _quoted(text: str) -> str:
    """A JSON string is a YAML string too."""
    return json.dumps(text, ensure_ascii=False)
