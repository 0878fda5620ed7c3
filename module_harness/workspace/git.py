"""# Module: workspace.git

The one place that starts git.

## Spec
- `Git(folder, environment, inherit)` runs git in a folder.
  `Git.output(*arguments)` gives what it prints, and raises
  `GitError` with git's own words if it fails. `Git.answer(*arguments)` gives that without its last line end, or
  None if git fails.
- `Git.fields(*arguments)` splits the output of a command that was given `-z`.
- `Git.head()` is HEAD's commit, or None before the first commit and outside a repository.
- `Git.start(*arguments)` starts a command and does not wait for it. `output_of(process)` and `fields_of(process)` do.
- `Blobs(git)` reads stored files through one process: `Blobs.read(name)` gives the bytes, or None.

## Agentic Contracts
- Variables that a git hook exports, and that would point git at another tree or index, are left out.
- `Git.start` turns off optional locks, which would disturb the user's own git, and the file monitor, which is a
  program that the repository names. Git's filters still run.

## Evals
- failure_has_gits_own_words: unknown command → a `GitError` of one line
- blobs_are_read_by_name: `HEAD:path`, an unknown name, a folder → the bytes, None, None
- hook_variables_are_ignored: `GIT_DIR` points elsewhere → the folder's own repository
"""

import os
import subprocess
import weakref
from collections.abc import Mapping

from module_harness.model.errors import HarnessError


class GitError(HarnessError):
    """Git is missing, or a command of it failed."""


class Git:
    """Git, as run from one folder."""

    def __init__(
        self, folder: str | os.PathLike[str], environment: Mapping[str, str] | None = None, *, inherit: bool = True
    ) -> None:
        self.folder = os.fspath(folder)
        inherited = _inherited_environment() if inherit else {"PATH": os.environ.get("PATH", "")}
        self._environment = {**inherited, "GIT_OPTIONAL_LOCKS": "0", **(environment or {})}

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        command = ["git", "-c", "core.fsmonitor=false", *arguments]
        pipe = subprocess.PIPE
        try:
            return subprocess.Popen(
                command, cwd=self.folder, env=self._environment, stdin=pipe, stdout=pipe, stderr=pipe
            )
        except OSError as error:
            if error.filename == self.folder:
                raise GitError(f"{self.folder}: {error.strerror}") from None
            raise GitError("this needs git, which is not on PATH") from None

    def output(self, *arguments: str) -> str:
        return output_of(self.start(*arguments))

    def answer(self, *arguments: str) -> str | None:
        try:
            return self.output(*arguments).removesuffix("\n")
        except GitError:
            return None

    def fields(self, *arguments: str) -> list[str]:
        return fields_of(self.start(*arguments))

    def head(self) -> str | None:
        return self.answer("rev-parse", "--verify", "--quiet", "HEAD^{commit}")


def output_of(process: "subprocess.Popen[bytes]") -> str:
    printed, complaint = process.communicate()
    if process.returncode:
        one_line = " ".join(os.fsdecode(complaint).split())
        raise GitError(one_line.removeprefix("fatal: "))
    return os.fsdecode(printed)


def fields_of(process: "subprocess.Popen[bytes]") -> list[str]:
    return output_of(process).split("\0")[:-1]


class Blobs:
    """The files that a repository stores."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, name: str) -> bytes | None:
        if "\n" in name:
            return None
        if self._process is None:
            self._process = self._git.start("cat-file", "--batch")
            weakref.finalize(self, _end, self._process)
        requests = self._process.stdin
        answers = self._process.stdout
        assert requests is not None
        assert answers is not None
        requests.write(os.fsencode(name) + b"\n")
        requests.flush()
        # The answer is `ID TYPE SIZE`, or the name and a word that says why there is none.
        header = answers.readline().split()
        if not header or not header[-1].isdigit():
            return None
        content = answers.read(int(header[-1]))
        answers.read(1)
        if header[1] != b"blob":
            return None
        return content


def _end(process: "subprocess.Popen[bytes]") -> None:
    # Forked workers hold the pipe too, so closing it would not be enough.
    process.kill()
    process.communicate()


def _inherited_environment() -> dict[str, str]:
    kept = {}
    for name, value in os.environ.items():
        if not name.startswith("GIT_") or name.startswith("GIT_CONFIG"):
            kept[name] = value
    return kept
