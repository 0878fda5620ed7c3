"""# Module: workspace.listing

Lists a project's files as git would, without the folders that hold other people's code.

## Spec
- `list_files(root, warn, also, meanwhile)` gives the project's files, sorted and from the root, with those in `also`
  that are not on disk. It calls `meanwhile` while it waits for git.
- `extend_listing(listing, also)` adds such paths to a listing later.
- `list_folder(root, folder, warn)` lists one folder of it, even if git ignores that folder.

## Agentic Contracts
- Git's ignore rules apply, also outside a repository.
- Skipped: hidden folders, virtual environments, `node_modules`, Cargo's `target` and Go's `vendor`.
- A symlinked folder is listed only if it leads out of the project, and then once.
- Where the folders are walked, a repository among them is listed with its `.git`.

## Evals
- ignore_rules_apply_with_and_without_git: `.gitignore` → the same files, also from a subfolder
- dependency_folders_are_skipped: venv, `target`, `vendor` → skipped only where they are that
- symlinks_count_once: loops, aliases and dead links → each file one time
"""

import os
from collections.abc import Callable, Container, Iterable
from functools import cache

from module_harness.workspace.git import Git, GitError

_ALWAYS_SKIPPED = ("node_modules", "site-packages", "__pycache__")
_SKIPPED_BESIDE = {"target": "Cargo.toml", "vendor": "go.mod"}
_Warn = Callable[[str], None]


def list_files(
    root: str, warn: _Warn, also: Iterable[str] = (), meanwhile: Callable[[], None] = lambda: None
) -> list[str]:
    found = _from_git(root, warn, meanwhile)
    if found is None:
        found = _from_walk(root, "", warn)
    paths = _without_skipped([*found, *also], "")
    for folder in _linked_folders(root, paths):
        paths += list_folder(root, folder, warn)
    return sorted(paths)


def extend_listing(listing: list[str], also: Iterable[str]) -> list[str]:
    listed = set(listing)
    new_paths = [path for path in also if path not in listed]
    if not new_paths:
        return listing
    return sorted(_without_skipped(listing + new_paths, ""))


def list_folder(root: str, folder: str, warn: _Warn) -> list[str]:
    return sorted(_without_skipped(_from_walk(root, folder, warn), folder))


def _without_skipped(paths: list[str], start: str) -> list[str]:
    # Git's order is nearly sorted, and a dict keeps it.
    folder_of = {path: path.rpartition("/")[0] for path in paths}

    @cache
    def is_left_out(folder: str) -> bool:
        if len(folder) <= len(start):
            return False
        return is_left_out(folder.rpartition("/")[0]) or _is_skipped(folder, folder_of)

    left_out = set(filter(is_left_out, set(folder_of.values())))
    if not left_out:
        return list(folder_of)
    return [path for path, folder in folder_of.items() if folder not in left_out]


def _is_skipped(folder: str, files: Container[str]) -> bool:
    parent, slash, name = folder.rpartition("/")
    if name.startswith(".") or name in _ALWAYS_SKIPPED:
        return True
    if name in _SKIPPED_BESIDE and parent + slash + _SKIPPED_BESIDE[name] in files:
        return True
    return f"{folder}/pyvenv.cfg" in files or f"{folder}/CACHEDIR.TAG" in files


def _from_git(root: str, warn: _Warn, meanwhile: Callable[[], None]) -> list[str] | None:
    if _has_git_above(root):
        return _ask_git(root, warn, meanwhile)
    from tempfile import TemporaryDirectory

    # Lent an empty repository, git lists a plain folder four times as fast as a walk does.
    try:
        with TemporaryDirectory() as lent:
            _make_empty_repository(lent)
            found = _ask_git(root, warn, meanwhile, f"--git-dir={lent}", "--work-tree=.")
    except OSError:
        return None
    # Git does not enter the repositories below a plain folder, and ends their names with a slash.
    if found and any(path.endswith("/") for path in found):
        return None
    return found


def _has_git_above(root: str) -> bool:
    """A `.gitignore` above counts too, since a lent repository would not read it."""
    folder = root
    while not os.path.lexists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return False
        if os.path.lexists(os.path.join(parent, ".gitignore")):
            return True
        folder = parent
    return True


def _make_empty_repository(folder: str) -> None:
    os.mkdir(os.path.join(folder, "objects"))
    os.mkdir(os.path.join(folder, "refs"))
    with open(os.path.join(folder, "HEAD"), "w") as head:
        head.write("ref: refs/heads/main\n")


def _ask_git(root: str, warn: _Warn, meanwhile: Callable[[], None], *options: str) -> list[str] | None:
    arguments = [*options, "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in (".*", *_ALWAYS_SKIPPED):
        # Git matches from the repository's top, so a name that the root itself lies under is left to our own filter.
        if os.sep + name.rstrip("*") not in root:
            arguments.append(f"--exclude={name}/")
    try:
        process = Git(root).start(*arguments)
    except GitError:
        return None
    meanwhile()
    listing, warnings = process.communicate()
    # Nothing is listed in a folder that an outer repository ignores, so that is walked like any other.
    if process.returncode or not listing:
        return None
    for line in os.fsdecode(warnings).splitlines():
        warn(line.removeprefix("warning: "))
    return os.fsdecode(listing).split("\0")[:-1]


def _from_walk(root: str, folder: str, warn: _Warn) -> list[str]:
    """Folders are listed too: telling them from files would cost a `stat` each, and they are dropped later."""
    from pathlib import Path

    import rignore

    walker = rignore.walk(
        Path(root, folder),
        ignore_hidden=False,
        read_ignore_files=False,
        read_parents_ignores=not folder,
        require_git=False,
        overrides=["!.*/", *(f"!{name}/" for name in _ALWAYS_SKIPPED)],
    )
    walked: list[str] = []
    while True:
        try:
            # What was listed before an error stays in the list, and the walk goes on after it.
            walked.extend(map(str, walker))
            break
        except ValueError:
            warn("a file or folder was skipped, because its name is not UTF-8")
        except OSError as error:
            warn(str(error))
    prefix = os.path.join(root, "")
    for parent in set(map(os.path.dirname, walked)):
        if os.path.isdir(os.path.join(parent, ".git")):
            walked.append(os.path.join(parent, ".git"))
    return [path.removeprefix(prefix).replace(os.sep, "/") for path in walked if path.startswith(prefix)]


def _linked_folders(root: str, paths: list[str]) -> list[str]:
    prefix = os.path.join(root, "")
    # Asking about every file would double the cost of a scan, and a folder's name seldom has a dot.
    without_a_dot = [path for path in paths if path.rfind(".") <= path.rfind("/")]
    targets = [prefix]
    linked = []
    for path in sorted(without_a_dot):
        full_path = prefix + path
        if not os.path.islink(full_path) or not os.path.isdir(full_path) or _is_skipped(path, ()):
            continue
        target = os.path.join(os.path.realpath(full_path), "")
        if not any(target.startswith(seen) or seen.startswith(target) for seen in targets):
            targets.append(target)
            linked.append(path)
    return linked
