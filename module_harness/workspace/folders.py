"""# Module: workspace.folders

Takes the paths of a project apart.

## Spec
- `by_folder(paths)` maps each folder to its own files, in the order given. The root is the empty string.
- `stem(path)` is a file's name without its last extension.

## Agentic Contracts
- `by_folder` and `stem` look only at the text of a path, in which folders are parted by `/`.

## Evals
- paths_are_grouped_by_their_own_folder: files at the root and at two depths → three groups
"""

from collections.abc import Iterable


def by_folder(paths: Iterable[str]) -> dict[str, list[str]]:
    files: dict[str, list[str]] = {}
    for path in paths:
        files.setdefault(path.rpartition("/")[0], []).append(path)
    return files


def stem(path: str) -> str:
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] or name
