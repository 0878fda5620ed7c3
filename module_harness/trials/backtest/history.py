"""# Module: trials.backtest.history

Reads a repository's commits, and the files of each.

## Spec
- `History(start)` is the repository that holds a folder. `History.resolve(revision)` gives a commit's id,
  `History.commits(revisions)` each `PastCommit` that is no merge, newest first, and `History.export(commit)` a tree.
- `History.files_named(words)` are the files of today's checkout that a command names, and
  `History.ignored` those that git ignores, with a folder named once.
- `PastCommit.subject` is the first line of a commit's message.

## Agentic Contracts
- `History.export` writes neither the user's index nor their files. It gives what a checkout would: `export-ignore`
  drops nothing, and submodules that are checked out are included.
- `History.files_named` gives no file outside the checkout, and none that git ignores but a compiled program: only the
  command line grants those.

## Evals
- export_matches_a_checkout: `export-ignore`, a link, a program and a submodule → all there, index untouched
- ignored_file_is_never_carried: command names an ignored file → the agent does not get it
"""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.backtest.trees import Tree, read_tree
from module_harness.trials.runner.project_copy import ignored_files, list_files
from module_harness.workspace.git import Git, GitError
from module_harness.workspace.revisions import Repository

_TREES_KEPT = 8


@dataclass(frozen=True)
class PastCommit:
    """A commit, with the paths that it changes."""

    id: str
    parent: str
    message: str
    paths: tuple[str, ...]

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


class History:
    """The repository that the tasks come from."""

    def __init__(self, start: Path) -> None:
        git = Repository(str(start.resolve())).git
        top = git.output("rev-parse", "--show-toplevel").removesuffix("\n")
        common_folder = git.output("rev-parse", "--git-common-dir").removesuffix("\n")
        self.root = Path(top).resolve()
        self.git_folder = Path(git.folder, common_folder).resolve()
        self._export = lru_cache(_TREES_KEPT)(self._check_out)

    def resolve(self, revision: str) -> str:
        fault = f"there is no revision `{revision}`"
        return self._ask(fault, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def commits(self, revisions: str) -> list[PastCommit]:
        options = "--no-merges --topo-order --no-renames --no-show-signature --name-only -z --encoding=UTF-8"
        arguments = [*options.split(), "--format=%x00/%H %P%x00%n%B", "--end-of-options", revisions, "--"]
        log = self._ask(f"cannot list the commits of `{revisions}`", "log", *arguments)
        commits = []
        # No path starts with a slash, so one marks each commit. The line break shields a message that does.
        for record in log.split("\0/")[1:]:
            ids, message, *paths = record.split("\0")
            commit, _, parent = ids.partition(" ")
            text = os.fsencode(message).decode(errors="replace").strip()
            changed = tuple(path.lstrip("\n") for path in paths if path)
            commits.append(PastCommit(commit, parent, text, changed))
        return commits

    def export(self, commit: str) -> Tree:
        return self._export(commit)

    def files_named(self, words: Iterable[str]) -> Tree:
        names = {os.path.relpath(self.root / word, self.root) for word in words}
        files = {name for name in names if os.path.isfile(self.root / name)}
        if not files:
            return {}
        return read_tree(self.root, files.intersection(list_files(self.root)))

    @cached_property
    def ignored(self) -> list[str]:
        return [name.rstrip("/") for name in ignored_files(self.root)]

    def _check_out(self, commit: str) -> Tree:
        # A worktree or a local clone would keep later commits within reach, and `git archive` drops files.
        with tempfile.TemporaryDirectory(prefix="module-harness-") as folder:
            fault = f"cannot export {commit[:10]}"
            env = {"GIT_INDEX_FILE": f"{folder}/index"}
            self._ask(fault, "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", commit, env=env)
            self._ask(fault, "checkout-index", "--all", f"--prefix={folder}/files/", env=env)
            tree = read_tree(Path(folder, "files"))
        entries = self._ask(fault, "ls-tree", "-r", "-d", "-z", commit).split("\0")
        for entry in entries:
            header, _, path = entry.partition("\t")
            if " commit " in header and (self.root / path / ".git").exists():
                _, _, inner_commit = header.split()
                inner = History(self.root / path).export(inner_commit)
                tree |= {f"{path}/{name}": file for name, file in inner.items()}
        return tree

    def _ask(self, fault: str, command: str, *arguments: str, env: dict[str, str] | None = None) -> str:
        try:
            return Git(self.root, env).output(command, *arguments).removesuffix("\n")
        except GitError as error:
            reason = f": {error}" if str(error) else ""
            raise HarnessError(f"{fault} in {self.root}{reason}") from None
