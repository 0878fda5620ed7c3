"""# Module: workspace.revisions

Shows other states of a project, such as an old commit, as differences from its work tree.

## Spec
- `Repository(root)` is the repository that holds a project.
- `Repository.merge_base(name)` is the commit that HEAD shares with a revision.
- `Repository.at(commit, meanwhile)` is the project at a commit; it calls `meanwhile` while git works.
  `Repository.staged(index_file)` is the project as it would be committed.
  Each is a `Revision`: it maps every path that differs from the work tree to its bytes, or to None
  where there is no such file or only a symlink.
  `Revision.renamed` maps a file's present path to the one that it has there.
- `Repository.staged_changes(index_file)` maps each staged path to its path at HEAD.
- `staged_files(root)` is what the next commit would hold, by the index that `hook_index_file(root)` names if any.
- `outside_sparse_checkout(root)` are the files that git has, but that a sparse checkout leaves off the disk.
- `Repository.commits(paths, most)` are the last `Commit` values that changed something under the paths,
  following first parents.
- `Repository.require_history(paths)` refuses a path that git ignores, since all of it would seem unchanged.

## Agentic Contracts
- `Repository` changes neither the work tree nor what is staged. Git may refresh the times in its index.
- `Repository.at` sees a file as renamed even if it was moved and not yet added.
- A revision or merge base that cannot be found is a `HarnessError` that says how to fetch it.

## Evals
- renamed_file_keeps_its_old_findings: `git mv` or plain `mv` → nothing new
- missing_base_says_how_to_fetch_it: shallow clone → exit 2 and the remedy
- ignored_folder_has_no_history: `--since` in a folder that an outer repository ignores → exit 2
- since_starts_at_the_merge_base: main moved on → only the branch's own changes
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from module_harness.model.errors import HarnessError
from module_harness.workspace.git import Blobs, Git, GitError, fields_of
from module_harness.workspace.root import relative_to, repository_top

_MODES_OF_NO_FILE = ("000000", "160000")  # Absent, and a submodule.
_MODE_OF_A_SYMLINK = "120000"
_LIST_UNTRACKED = ("ls-files", "-z", "--others", "--exclude-standard")
_DIFF = ("diff", "--raw", "-z", "--no-abbrev", "--relative")


class Commit(NamedTuple):
    """One line of the log."""

    id: str
    date: str
    subject: str


class _Difference(NamedTuple):
    """One line of `git diff --raw`."""

    old_path: str
    new_path: str
    old_mode: str
    old_blob: str
    status: str


class Revision(Mapping[str, bytes | None]):
    """The files in which one state of a project differs from the work tree. Each is read when it is asked for."""

    def __init__(self, blobs: Blobs, differences: list[_Difference], untracked: list[str]) -> None:
        self._blobs = blobs
        self._blob_ids: dict[str, str | None] = dict.fromkeys(untracked)
        self.renamed: dict[str, str] = {}
        for difference in differences:
            is_file = difference.old_mode not in (*_MODES_OF_NO_FILE, _MODE_OF_A_SYMLINK)
            self._blob_ids[difference.old_path] = difference.old_blob if is_file else None
            if difference.new_path != difference.old_path:
                self.renamed[difference.new_path] = difference.old_path
                self._blob_ids.setdefault(difference.new_path, None)

    def __getitem__(self, path: str) -> bytes | None:
        blob_id = self._blob_ids[path]
        if blob_id is None:
            return None
        return self._blobs.read(blob_id)

    def __contains__(self, path: object) -> bool:
        return path in self._blob_ids

    def __iter__(self) -> Iterator[str]:
        return iter(self._blob_ids)

    def __len__(self) -> int:
        return len(self._blob_ids)


class Repository:
    """The history of one project, which may lie below the top of its repository."""

    def __init__(self, root: str) -> None:
        self.git = Git(root)
        self.blobs = Blobs(self.git)
        try:
            self.git.output("rev-parse", "--show-toplevel")
        except GitError as error:
            if "not a git repository" in str(error):
                raise GitError(f"{root}: not in a git repository") from None
            raise

    def merge_base(self, name: str) -> str:
        commit = self.git.answer("rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        if commit is None:
            raise HarnessError(f"revision `{name}` is not in this clone; {self._how_to_fetch()}")
        base = self.git.answer("merge-base", commit, "HEAD")
        if base is None:
            raise HarnessError(f"`{name}` has no history in common with HEAD; {self._how_to_fetch()}")
        return base

    def at(self, commit: str, meanwhile: Callable[[], object] = lambda: None) -> Revision:
        with (
            self.git.start(*_LIST_UNTRACKED) as listing,
            self.git.start(*_DIFF, "--find-renames", commit, "--") as diff,
        ):
            meanwhile()
            untracked = _untracked_files(fields_of(listing))
            differences = _read_differences(fields_of(diff))
        deleted = {difference.old_path for difference in differences if difference.status == "D"}
        if untracked and deleted:
            # After `git rm --cached` a file is untracked, though the commit has it.
            untracked = [path for path in untracked if path not in deleted]
            differences = self._differences_with_untracked(commit)
        return Revision(self.blobs, differences, untracked)

    def staged(self, index_file: str | None) -> Revision:
        git = self._with_index(index_file)
        differences = _differences(git, "--no-renames")
        untracked = _untracked_files(git.fields(*_LIST_UNTRACKED))
        return Revision(self.blobs, differences, untracked)

    def staged_changes(self, index_file: str | None) -> dict[str, str]:
        differences = _differences(self._with_index(index_file), "--find-renames", "--cached")
        return {difference.new_path: difference.old_path for difference in differences}

    def commits(self, paths: Iterable[str], most: int) -> list[Commit]:
        options = ["--first-parent", f"--max-count={most}", "--format=%H%x00%cs%x00%s"]
        exact_paths = [f":(literal){os.path.realpath(path)}" for path in paths]
        commits = []
        for line in self.git.output("rev-list", *options, "HEAD", "--", *exact_paths).split("\n"):
            if "\0" in line:
                commits.append(Commit(*line.split("\0")))
        return commits

    def require_history(self, paths: Iterable[str]) -> None:
        inner_paths = sorted({relative_to(self.git.folder, path) for path in paths})
        from_top = self.git.output("rev-parse", "--show-prefix").removesuffix("\n")
        if not from_top and "." in inner_paths:
            inner_paths.remove(".")
        if not inner_paths:
            return
        ignored = self.git.answer("check-ignore", "--", *inner_paths)
        if ignored:
            first = os.path.normpath(from_top + ignored.splitlines()[0])
            raise HarnessError(f"git ignores {first}, so it has no history to compare with; leave out `--since`")

    def _how_to_fetch(self) -> str:
        if self.git.answer("rev-parse", "--is-shallow-repository") == "true":
            return "the clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0`"
        return "check the name, or get it with `git fetch`"

    def _with_index(self, index_file: str | None) -> Git:
        if index_file is None:
            return self.git
        return Git(self.git.folder, {"GIT_INDEX_FILE": index_file})

    def _differences_with_untracked(self, commit: str) -> list[_Difference]:
        """Git finds a rename only among files that its index knows, so it is lent a copy that knows them all."""
        import shutil
        import tempfile

        index_file = self.git.output("rev-parse", "--git-path", "index").removesuffix("\n")
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copy2(os.path.join(self.git.folder, index_file), scratch)
            git = self._with_index(copy)
            git.answer("add", "--intent-to-add", "--ignore-removal", "--", ".")
            return _differences(git, "--find-renames", commit)


def staged_files(root: str) -> Revision:
    return Repository(root).staged(hook_index_file(root))


def outside_sparse_checkout(root: str) -> list[str]:
    git = Git(root)
    if git.answer("config", "--type=bool", "core.sparseCheckout") != "true":
        return []
    tagged = git.fields("ls-files", "-z", "-t")
    return [line.removeprefix("S ") for line in tagged if line.startswith("S ")]


def hook_index_file(root: str) -> str | None:
    """`git commit -a` stages into an index of its own, and names that to its hooks."""
    index_file = os.environ.get("GIT_INDEX_FILE")
    if index_file and repository_top(root) == repository_top(os.path.realpath(".")):
        return os.path.abspath(index_file)
    return None


def _untracked_files(listed: list[str]) -> list[str]:
    # A name that ends in a slash is another repository.
    return [path for path in listed if not path.endswith("/")]


def _differences(git: Git, *options: str) -> list[_Difference]:
    return _read_differences(git.fields(*_DIFF, *options, "--"))


def _read_differences(printed: list[str]) -> list[_Difference]:
    fields = iter(printed)
    differences = []
    for header in fields:
        old_mode, _, old_blob, _, status = header.removeprefix(":").split()[:5]
        old_path = next(fields)
        new_path = next(fields) if status.startswith("R") else old_path
        differences.append(_Difference(old_path, new_path, old_mode, old_blob, status))
    return differences
