"""# Module: workspace.reflog

Tells the commits that were made in a work tree since some moment from those that came by a pull or a checkout.

## Spec
- `own_work(root, start)` is the `OwnWork` since a `Start`. Its base lies before the latest unbroken run of such
  commits, and its files are those that earlier ones changed.

## Agentic Contracts
- For `own_work`, a pull, a merge, a rebase or a checkout of another commit breaks a run.
- `own_work` gives no base outside a repository, or where HEAD shares no commit with the start.

## Evals
- commits_before_a_break_are_known_by_their_files: a commit, then a merge or a rebase → the base is HEAD, with that file
- visit_to_the_start_hides_nothing: a commit, a checkout of the start, and back → that file
- amended_first_commit_leaves_no_base: the only commit amended → no base
"""

from itertools import pairwise
from typing import NamedTuple

from module_harness.workspace.git import Git

_OWN_COMMITS = ("commit:", "commit (amend):", "cherry-pick:", "revert:")  # As the reflog words them.
_MOST_MOVES = 1000


class Start(NamedTuple):
    """Where HEAD was at some time. The commit is empty if there was none yet."""

    commit: str
    time: int


class OwnWork(NamedTuple):
    """What was committed here since a start."""

    base: str | None
    earlier_files: frozenset[str] = frozenset()


class _Move(NamedTuple):
    """One step of HEAD."""

    before: str
    after: str
    is_own: bool


def own_work(root: str, start: Start | None) -> OwnWork:
    git = Git(root)
    head = git.head()
    if head is None or start is None:
        return OwnWork(head)
    if not start.commit or not git.answer("merge-base", start.commit, head):
        return OwnWork(None)
    moves = _moves_since(git, start)
    for position, move in enumerate(moves):
        if not move.is_own and move.before != move.after:
            earlier_commits = [earlier.after for earlier in moves[position:] if earlier.is_own]
            return OwnWork(move.after, _files_of(git, earlier_commits))
    return OwnWork(start.commit)


def _moves_since(git: Git, start: Start) -> list[_Move]:
    """The latest first."""
    options = ["--walk-reflogs", "--no-show-signature", f"--max-count={_MOST_MOVES}", "--date=unix"]
    printed = git.answer("log", *options, "--format=%H %gd %gs", "HEAD", "--") or ""
    moves = []
    for line, older_line in pairwise(printed.split("\n")):
        commit, selector, action = line.split(" ", 2)
        time = int(selector.removeprefix("HEAD@{").removesuffix("}"))
        # HEAD may have come back to the start for a look, so the commit alone does not say that this is it.
        if commit == start.commit and time <= start.time:
            break
        older_commit = older_line.partition(" ")[0]
        moves.append(_Move(older_commit, commit, action.startswith(_OWN_COMMITS)))
    return moves


def _files_of(git: Git, commits: list[str]) -> frozenset[str]:
    if not commits:
        return frozenset()
    options = ["--no-show-signature", "--format=", "--name-only", "--no-renames", "--relative", "-z"]
    return frozenset(git.fields("show", *options, *commits, "--"))
