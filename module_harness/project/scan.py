"""# Module: project.scan

Opens the files for one command, and gives each to the project whose settings are nearest to it.

## Spec
- `Scan.parts(typed_paths, expect_other_files)` gives a `Part` for each project that owns some of those paths.
- `Scan(root, index, options, overlay_of)` lasts for one command. `Scan.snapshot(root)` is one project's files as they
  are now, `Scan.earlier(snapshot, revision, workspace)` the same at another revision, and `Scan.save()` stores what was
  learnt.

## Agentic Contracts
- To `Scan.parts`, a folder with settings or a repository of its own is a project of its own, also when it is reached
  from above. The outer project's `exclude` can leave such a folder out as a whole.
- `Scan.snapshot` has all of a project's folder, so its tests are sought in inner projects too.
- `Scan.save` discards the tables of a snapshot during which a file was seen to change.

## Evals
- subproject_keeps_its_settings_from_above: its own `require`, baseline and `strict` → the same verdict by any path
- submodule_is_compared_with_its_own_history: a file in it named beside another → the findings of each alone
- excluded_subproject_is_left_out: outer `exclude` → not checked from above, but checked when named
"""

import os
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from module_harness.evals.finder import load_tables
from module_harness.evals.keys import search_keys_table
from module_harness.index.index import Index
from module_harness.index.snapshot import Snapshot, file_states_table
from module_harness.index.tables import Tables
from module_harness.project.digest import digest_file, open_workspace
from module_harness.workspace.files import Overlay, read_if_present
from module_harness.workspace.listing import extend_listing, list_files
from module_harness.workspace.root import PYPROJECT_FILE, SETTINGS_FILE, has_our_table, is_inside, owner_of
from module_harness.workspace.selection import Selection, select
from module_harness.workspace.settings import matching
from module_harness.workspace.tree import FileTree, ScanOptions
from module_harness.workspace.workspace import Workspace

_MARKERS = (f"/{SETTINGS_FILE}", f"/{PYPROJECT_FILE}", "/.git")


class Part(NamedTuple):
    """The asked files that one project owns."""

    snapshot: Snapshot
    selection: Selection
    prefix: str
    """The project's folder from the scan's root, with a slash at its end. Empty for that root itself."""


class Scan:
    """The snapshots that one command uses."""

    def __init__(self, root: str, index: Index, options: ScanOptions, overlay_of: Callable[[str], Overlay]) -> None:
        self.root = root
        self.options = options
        self._whole_projects: set[str] = set()
        self._index = index
        self._digest_file = partial(digest_file, confined=options.confined)
        self._overlay_of = overlay_of
        self._snapshots: dict[str, Snapshot] = {}
        self._earlier: list[Snapshot] = []

    def snapshot(self, root: str) -> Snapshot:
        if root not in self._snapshots:
            overlay = self._overlay_of(root)
            workspace = open_workspace(root, overlay)
            open_tables = cache(partial(self._index.tables, workspace))
            # The index is found and read while git, a process of its own, lists the files.
            read_ahead = partial(self._read_ahead, root, open_tables)
            listing = list_files(root, self.options.warn, also=overlay, meanwhile=read_ahead)
            tree = FileTree(workspace, overlay, self.options, listing)
            self._snapshots[root] = Snapshot(tree, open_tables(), self._digest_file)
        return self._snapshots[root]

    def earlier(self, snapshot: Snapshot, revision: Overlay, workspace: Workspace) -> Snapshot:
        silent = self.options._replace(warn=lambda _: None)
        tree = FileTree(workspace, revision, silent, extend_listing(snapshot.tree.listing, revision))
        # A file that was asked for by name may be one that git does not list.
        tree.add([path for path in snapshot.tree.paths if path not in tree.paths])
        tree.share_stamps(snapshot.tree)
        # Only the unsteady ones matter to `save`, and a long history would keep all others in memory.
        self._earlier = [old for old in self._earlier if not old.is_steady]
        self._earlier.append(Snapshot(tree, self._index.tables(workspace), self._digest_file))
        return self._earlier[-1]

    def parts(self, typed_paths: Sequence[str], *, expect_other_files: bool = False) -> list[Part]:
        waiting: dict[str, list[str]] = {}
        for typed in typed_paths:
            waiting.setdefault(owner_of(typed, self.root), []).append(typed)
        refuse_missing = len(typed_paths) == 1
        parts = []
        while waiting:
            # An outer project comes before those inside it, and may hand them more paths.
            root = min(waiting)
            if root in map(os.path.realpath, filter(os.path.isdir, waiting[root])):
                self._whole_projects.add(root)
            snapshot = self.snapshot(root)
            selection = select(
                snapshot.tree, waiting.pop(root), refuse_missing=refuse_missing, expect_other_files=expect_other_files
            )
            inner_folders = self._inner_projects(snapshot)
            for folder in filter(selection.covers, inner_folders):
                # A pattern that fits any name in the folder excludes all of it.
                if not matching(snapshot.workspace.settings.exclude, [f"{folder}/any"]):
                    inner_root = os.path.join(root, *folder.split("/"))
                    waiting.setdefault(inner_root, []).append(selection.as_typed(folder))
            parts.append(Part(snapshot, selection.without(inner_folders), self._prefix(root)))
        return parts

    def save(self) -> None:
        for snapshot in [*self._earlier, *self._snapshots.values()]:
            if not snapshot.is_steady:
                snapshot.tables.discard()
        for snapshot in self._snapshots.values():
            snapshot.tables.save(snapshot.tree.paths)
            snapshot.tables.store.save()

    def _read_ahead(self, root: str, open_tables: Callable[[], Tables]) -> None:
        tables = open_tables()
        search_keys_table(tables).load_all()
        if root in self._whole_projects:
            file_states_table(tables).load_all()
            load_tables(tables)

    def _prefix(self, root: str) -> str:
        if root == self.root:
            return ""
        return os.path.relpath(root, self.root).replace(os.sep, "/") + "/"

    def _inner_projects(self, snapshot: Snapshot) -> list[str]:
        """The outermost ones only: each finds those inside itself."""
        root = snapshot.workspace.root
        markers = [path for path in snapshot.tree.listing if path.endswith(_MARKERS)]
        folders: list[str] = []
        for path in sorted(markers, key=len):
            folder, _, name = path.rpartition("/")
            if any(f"{folder}/".startswith(f"{outer}/") for outer in folders) or not snapshot.tree.exists(path):
                continue
            if not is_inside(root, os.path.join(root, folder)):
                continue
            if name != PYPROJECT_FILE or has_our_table(read_if_present(root, path, snapshot.tree.overlay) or b""):
                folders.append(folder)
        return folders
