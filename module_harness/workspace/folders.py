"""# Module: workspace.folders

Takes the paths of a project apart.

## Spec
- `by_folder(paths)` maps each folder to its own files, in the order given. The root is the empty string.
- `by_name(paths)` maps each file's name to the paths that end in it, in the order given.
- `stem(path)` is a file's name without its last extension, and `bare_name(path)` is that name up to its first dot.

## Agentic Contracts
- `by_folder`, `by_name`, `stem` and `bare_name` look only at the text of a path, in which folders are parted by `/`.

## Evals
- paths_are_grouped_by_their_own_folder: files at the root and at two depths → three groups
"""

from collections.abc import Iterable


def by_folder(paths: Iterable[str]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for path in paths:
        files.setdefault(path.rpartition("/")[0], []).append(path)
    return files


def by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for path in paths:
        files.setdefault(path.rpartition("/")[2], []).append(path)
    return files


def bare_name(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.partition(".")[0]


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
