"""# Module: workspace.tree

A project's files at one moment: as they are on disk, or with other contents laid over some of them.

## Spec
- `FileTree(workspace, overlay, options, listing)` has in `FileTree.paths` those listed files that may be source and
  that the settings do not exclude. `FileTree.add(paths)` admits more, and `FileTree.folders` has them by folder.
- `FileTree.present(paths)` are those that exist as files. `FileTree.stamps` then has a number for each, which changes
  whenever the file does; `UNTRUSTED` stands for a file that must be read to tell.
- `FileTree.share_stamps(other)` takes over those of another tree of the same folder, for the paths that are in
  neither overlay.
- `FileTree.read(path)`, `FileTree.exists(path)` and `FileTree.language(path)` see the overlay too.
- `ScanOptions` say where warnings and progress go, and how a scan may work.

## Agentic Contracts
- A plain file's stamp costs one `stat`. It has the change time and the inode, which an editor cannot set back.
  A file changed too recently for the clock to tell, and every file on Windows, is untrusted.
- A file that is reached by several symlinks counts once.

## Evals
- edit_that_keeps_size_and_time_is_seen: same length, old modification time → the new block
- folder_exists_as_the_overlay_has_it: all of a folder's files added or removed by the overlay → so is the folder
"""

import os
import stat
import time
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import NamedTuple

from module_harness.model.errors import HarnessError
from module_harness.model.language import Language
from module_harness.workspace.files import Overlay, read_source
from module_harness.workspace.folders import by_folder
from module_harness.workspace.root import is_inside, leaves_root, path_from
from module_harness.workspace.settings import matching
from module_harness.workspace.workspace import Workspace

UNTRUSTED = 0
_ABSENT = -1  # `hash` never gives -1.
_SECOND = 10**9


class ScanOptions(NamedTuple):
    """How the caller wants a scan to behave."""

    warn: Callable[[str], None]
    progress: Callable[[int, int], None]
    jobs: int | None
    confined: bool
    """Read nothing through a symlink that leaves the project."""


class FileTree:
    """The source files of a project, by path from its root."""

    def __init__(self, workspace: Workspace, overlay: Overlay, options: ScanOptions, listing: list[str]) -> None:
        self.workspace = workspace
        self.listing = listing
        """Every file that git lists, of any kind."""
        self.overlay = overlay
        self.options = options
        self.paths: dict[str, Language | None] = {}
        """With the language that each has by its name."""
        self.stamps: dict[str, int] = {}
        self._folders: dict[str, list[str]] | None = None
        self._link_targets: set[str] = set()
        self._is_inside = cache(partial(is_inside, workspace.root))
        self._is_folder_inside = cache(self._find_if_folder_is_inside)
        self.add(listing)

    def add(self, paths: list[str]) -> None:
        excluded = matching(self.workspace.settings.exclude, paths)
        language_of_name = cache(self.workspace.languages.for_path)
        for path in paths:
            name = path.rpartition("/")[2]
            language = language_of_name(name)
            # A file with no extension may be a script.
            if (language or "." not in name) and path not in excluded:
                self.paths[path] = language
        self._folders = None

    @property
    def folders(self) -> dict[str, list[str]]:
        if self._folders is None:
            self._folders = by_folder(self.paths)
        return self._folders

    def present(self, paths: Iterable[str]) -> list[str]:
        stamps = self.stamps
        wanted = list(paths)
        self._take_stamps([path for path in wanted if path not in stamps])
        return [path for path in wanted if stamps[path] != _ABSENT]

    def share_stamps(self, other: "FileTree") -> None:
        for path, stamp in other.stamps.items():
            if path not in self.overlay and path not in other.overlay:
                self.stamps[path] = stamp

    def read(self, path: str) -> bytes:
        if path in self.overlay:
            data = self.overlay[path]
            if data is None:
                raise HarnessError("no such file")
            return data
        full_path = os.path.join(self.workspace.root, path)
        if self.options.confined and not self._is_inside(full_path):
            raise HarnessError("is outside the project")
        return read_source(full_path)

    def exists(self, path: str) -> bool:
        """For a file or a folder."""
        if path in self.overlay:
            return self.overlay[path] is not None
        full_path = os.path.join(self.workspace.root, path)
        if os.path.isfile(full_path):
            return True
        laid_over = [inner for inner in self.overlay if inner.startswith(f"{path}/")]
        if not laid_over:
            return os.path.exists(full_path)
        return any(map(self.exists, laid_over)) or self._has_file_of_its_own(full_path)

    def language(self, path: str) -> Language | None:
        language = self.paths.get(path) or self.workspace.languages.for_path(path)
        if language or "." in path.rpartition("/")[2]:
            return language
        try:
            return self.workspace.languages.for_shebang(self.read(path))
        except HarnessError:
            return None

    def _has_file_of_its_own(self, top: str) -> bool:
        for folder, _, names in os.walk(top):
            for name in names:
                if path_from(self.workspace.root, os.path.join(folder, name)) not in self.overlay:
                    return True
        return False

    def _take_stamps(self, paths: list[str]) -> None:
        """One flat loop, since on an unchanged tree this is most of the work."""
        stamps = self.stamps
        prefix = os.path.join(self.workspace.root, "")
        confined = self.options.confined
        # A second edit within one tick of the file system's clock would leave the same stamp. A time with no
        # fraction of a second suggests a clock that ticks in seconds.
        now = 0 if os.name == "nt" else time.time_ns()
        settled_on_a_fine_clock = now - _SECOND // 20
        settled_on_any_clock = now - 2 * _SECOND
        for path in paths:
            try:
                status = os.lstat(prefix + path)
                if confined or not stat.S_ISREG(status.st_mode):
                    status = self._follow(path, status)
            except (FileNotFoundError, NotADirectoryError):
                stamps[path] = _ABSENT
                continue
            except OSError:
                stamps[path] = UNTRUSTED
                continue
            changed = status.st_ctime_ns
            if changed < settled_on_any_clock or (changed < settled_on_a_fine_clock and changed % _SECOND):
                stamps[path] = hash((changed, status.st_mtime_ns, status.st_size, status.st_ino))
            else:
                stamps[path] = UNTRUSTED
        if self.overlay:
            for path in set(paths).intersection(self.overlay):
                stamps[path] = UNTRUSTED if self.exists(path) else _ABSENT

    def _follow(self, path: str, status: os.stat_result) -> os.stat_result:
        full_path = f"{self.workspace.root}/{path}"
        is_link = stat.S_ISLNK(status.st_mode)
        if self.options.confined:
            is_ours = self._is_inside(full_path) if is_link else self._is_folder_inside(path.rpartition("/")[0])
            if not is_ours:
                raise FileNotFoundError(path)
        if is_link and self._is_only_way_to_target(path, full_path):
            status = os.stat(full_path)
        if not stat.S_ISREG(status.st_mode):
            raise FileNotFoundError(path)
        return status

    def _find_if_folder_is_inside(self, folder: str) -> bool:
        """Resolving each folder's whole path would cost more than the rest of a scan."""
        full_path = os.path.join(self.workspace.root, folder)
        # On Windows a junction leads elsewhere too, and is not a link.
        if not folder or leaves_root(folder) or os.name == "nt" or os.path.islink(full_path):
            return self._is_inside(full_path)
        return self._is_folder_inside(folder.rpartition("/")[0])

    def _is_only_way_to_target(self, path: str, full_path: str) -> bool:
        target = os.path.realpath(full_path)
        if not os.path.exists(target) and self.paths.get(path):
            self.options.warn(f"{path}: the symlink leads nowhere")
        if target in self._link_targets:
            return False
        self._link_targets.add(target)
        return path_from(self.workspace.root, target) not in self.paths
