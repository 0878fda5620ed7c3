"""# Module: workspace.root

Finds where a project starts, and spells paths from there.

## Spec
- `nearest_root(start)` is the nearest folder at or above `start` that has our settings or `.git`, or None.
- `find_root(start)` is that folder. Without one it is the working folder, or the folder of `start` when that
  lies elsewhere.
- `owner_of(path, outer_root)` is the root of the project that a path belongs to: the outer one, or one inside it.
- `repository_top(root)` is the nearest folder at or above a root that has `.git`, or else the root.
- `relative_to(root, path)` is a path as findings show it: from the root, with forward slashes.
  `leaves_root(path)` is true if such a path is outside the project.
- `path_from(folder, path)` is the way from a folder to a path, and `shown_path(root, file)` that from the working
  folder to a project's file. Both have forward slashes, and give the whole path if it is on another drive.
- `is_inside(root, path)` is true when a path, with its symlinks followed, is at or below the root.
- `SETTINGS_FILE` and `PYPROJECT_FILE` name the two places for settings; `mentions_us(pyproject)` is true
  when the second has the heading of our table, and `has_our_table(text)` asks the same of its bytes.
- `STATE_FOLDER` holds a project's baseline, languages and runs, and `RECORD_FOLDER` inside it the record.

## Agentic Contracts
- `find_root` gives a real path, so a project reached through a symlink is the same project.
- Git is not run, so all this also works where git is missing or distrusts the folder's owner.

## Evals
- nearest_marker_is_the_root: settings below a repository's top → that folder
- path_outside_the_working_folder: another project named → its own root and tests
- path_on_another_drive_is_given_whole: Windows paths on `C:` and `Z:` → the absolute path, which leaves the root
"""

import os

SETTINGS_FILE = "module-harness.toml"
PYPROJECT_FILE = "pyproject.toml"
STATE_FOLDER = ".module-harness"
RECORD_FOLDER = f"{STATE_FOLDER}/record"


def nearest_root(start: str) -> str | None:
    for folder in _folders_from(_real_folder(start)):
        if _is_marked(folder):
            return folder
    return None


def find_root(start: str = ".") -> str:
    root = nearest_root(start)
    if root is not None:
        return root
    working_folder = os.path.realpath(".")
    folder = _real_folder(start)
    if is_inside(working_folder, folder):
        return working_folder
    return folder


def owner_of(path: str, outer_root: str) -> str:
    root = nearest_root(path)
    if root is not None and is_inside(outer_root, root):
        return root
    return outer_root


def repository_top(root: str) -> str:
    for folder in _folders_from(root):
        if os.path.exists(os.path.join(folder, ".git")):
            return folder
    return root


def relative_to(root: str, path: str) -> str:
    # A symlinked file keeps its own name; a symlinked folder is followed unless that leaves the project.
    absolute = os.path.abspath(path)
    if os.path.isdir(path):
        real = os.path.realpath(path)
    else:
        folder, name = os.path.split(absolute)
        real = os.path.join(os.path.realpath(folder), name)
    followed = path_from(root, real)
    as_given = path_from(root, absolute)
    if leaves_root(followed) and not leaves_root(as_given):
        return as_given
    return followed


def path_from(folder: str, path: str) -> str:
    try:
        way = os.path.relpath(path, folder)
    except ValueError:
        # On Windows no relative path leads to another drive.
        way = os.path.abspath(path)
    return way.replace(os.sep, "/")


def shown_path(root: str, file: str = ".") -> str:
    return path_from(".", os.path.join(root, file))


def leaves_root(path: str) -> bool:
    return path == ".." or path.startswith("../") or os.path.isabs(path)


def is_inside(root: str, path: str) -> bool:
    return os.path.join(os.path.realpath(path), "").startswith(os.path.join(root, ""))


def mentions_us(pyproject: str) -> bool:
    try:
        with open(pyproject, "rb") as file:
            return has_our_table(file.read())
    except OSError:
        return False


def has_our_table(text: bytes) -> bool:
    return b"[tool.module-harness" in text or b'[tool."module-harness"' in text


def _real_folder(start: str) -> str:
    if os.path.isdir(start):
        return os.path.realpath(start)
    return os.path.realpath(os.path.dirname(start) or ".")


def _folders_from(folder: str) -> list[str]:
    folders = [folder]
    while os.path.dirname(folders[-1]) != folders[-1]:
        folders.append(os.path.dirname(folders[-1]))
    return folders


def _is_marked(folder: str) -> bool:
    for name in (SETTINGS_FILE, ".git"):
        if os.path.lexists(os.path.join(folder, name)):
            return True
    return mentions_us(os.path.join(folder, PYPROJECT_FILE))
