"""Fixtures that run the installed command in a throwaway project."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.claims.samples import cite_all
from tests.samples import CLEAN, DRIFTED_STORE, SAVE, TRUE_MODULE, module

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

COMMAND = str(Path(sys.executable).with_name("module-harness"))


class Workspace:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def run(self, *arguments, stdin="", status=0, cwd=".", env=None):
        """Run the command and assert its exit status, unless `status` is None."""
        done = subprocess.run(
            [COMMAND, *map(str, arguments)],
            input=stdin,
            cwd=self.root / cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        assert status in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, **options).stdout)

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self, message="change"):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)


@pytest.fixture(autouse=True)
def isolated_user(tmp_path_factory, monkeypatch):
    """Keep the developer's git settings and cache out of every test."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("MODULE_HARNESS_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("PATH", f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Workspace(root)


@pytest.fixture
def project(workspace):
    """A committed project that has one old finding."""
    workspace.write(CLEAN | {"src/old.py": module(code=SAVE)})
    workspace.commit()
    return workspace


@pytest.fixture
def drifted(workspace):
    workspace.write(
        {
            "src/store.py": DRIFTED_STORE,
            "src/core/true.py": TRUE_MODULE,
            "src/core/bare.py": "def bare(): ...\n" * 12,
            "tests/test_store.py": "def test_reads(): ...\ndef test_fails(): ...\n",
        }
    )
    return workspace


@pytest.fixture
def cited(workspace):
    """A project with no git, whose three entries are on record."""
    return cite_all(workspace)
