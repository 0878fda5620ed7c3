"""# Module: workspace.reflog

Tells the commits that were made in a work tree since some moment from those that came by a pull or a checkout.

## Spec
- `own_work(root, start)` is the `OwnWork` since a `Start`. Its base lies before the latest unbroken run of such
  commits. It has the files that earlier ones changed, and the commit that those were merged with or rebased on.
- `commit_at(root, time)` is where HEAD was then, or where it first was if the work tree is younger.

## Agentic Contracts
- For `own_work`, a pull, a merge, a rebase or a checkout of another commit breaks a run. What is committed to end a
  conflict counts as an earlier commit.
- `own_work` gives no base outside a repository, or where HEAD shares no commit with the start.

## Evals
- commits_before_a_break_are_known_by_their_files: a commit, then a merge or a rebase → the base is HEAD, with that file
- resolved_conflict_is_own_work: a merge or a rebase that stopped → the file that was settled
- commit_at_a_time_is_found: before, between and after two commits → the first, the first, the second
- visit_to_the_start_hides_nothing: a commit, a checkout of the start, and back → that file
- amended_first_commit_leaves_no_base: the only commit amended → no base
"""

from itertools import pairwise
from typing import NamedTuple

from module_harness.workspace.git import Git

_OWN_COMMITS = ("commit:", "commit (amend):", "cherry-pick:", "revert:")  # As the reflog words them.
_RESOLUTIONS = ("commit (merge):", "rebase (continue):")
_MOST_STEPS = 1000


class Start(NamedTuple):
    """Where HEAD was at some time. The commit is empty if there was none yet."""

    commit: str
    time: int


class OwnWork(NamedTuple):
    """What was committed here since a start."""

    base: str | None
    earlier_files: frozenset[str] = frozenset()
    their_commit: str | None = None
    """The tip of what the earlier commits were merged with, or rebased on."""


class _Step(NamedTuple):
    """One line of the reflog: HEAD came to a commit."""

    commit: str
    time: int
    action: str


def own_work(root: str, start: Start | None) -> OwnWork:
    git = Git(root)
    head = git.head()
    if head is None or start is None:
        return OwnWork(head)
    if not start.commit or not git.answer("merge-base", start.commit, head):
        return OwnWork(None)
    steps = _steps_since(git, start)
    for position, (step, older_step) in enumerate(pairwise(steps)):
        if not step.action.startswith(_OWN_COMMITS) and step.commit != older_step.commit:
            return _work_before(git, steps[position:-1])
    return OwnWork(start.commit)


def commit_at(root: str, time: int) -> str | None:
    git = Git(root)
    steps = _read_steps(git)
    for step in steps:
        if step.time < time:
            return step.commit
    return steps[-1].commit if steps else git.head()


def _work_before(git: Git, steps: list[_Step]) -> OwnWork:
    """The first of the steps is the one that broke the run."""
    base = steps[0].commit
    own_commits = [step.commit for step in steps if step.action.startswith(_OWN_COMMITS + _RESOLUTIONS)]
    if not own_commits:
        return OwnWork(base)
    # Of a merge, git shows only the files that differ from every parent.
    options = ["--no-show-signature", "--format=", "--name-only", "--no-renames", "--relative", "-z"]
    own_files = frozenset(git.fields("show", *options, *own_commits, "--"))
    return OwnWork(base, own_files, _their_commit(git, steps))


def _their_commit(git: Git, steps: list[_Step]) -> str | None:
    latest = steps[0]
    if latest.action.startswith("commit (merge):") or ": Merge made by" in latest.action:
        return git.answer("rev-parse", f"{latest.commit}^2")
    if not latest.action.startswith(("rebase", "pull")) or latest.action.endswith("Fast-forward"):
        return None
    for step in steps:
        if " (start): " in step.action:
            return step.commit
    return None


def _steps_since(git: Git, start: Start) -> list[_Step]:
    """The latest first, and the start's own last."""
    steps = []
    for step in _read_steps(git):
        steps.append(step)
        # HEAD may have come back to the start for a look, so the commit alone does not say that this is it.
        if step.commit == start.commit and step.time <= start.time:
            break
    return steps


def _read_steps(git: Git) -> list[_Step]:
    options = ["--walk-reflogs", "--no-show-signature", f"--max-count={_MOST_STEPS}", "--date=unix"]
    printed = git.answer("log", *options, "--format=%H %gd %gs", "HEAD", "--") or ""
    steps = []
    for line in filter(None, printed.split("\n")):
        commit, selector, action = line.split(" ", 2)
        time = int(selector.removeprefix("HEAD@{").removesuffix("}"))
        steps.append(_Step(commit, time, action))
    return steps
