"""# Module: trials.runner.changed_files

Finds which files a command wrote, for the price of one `stat` a file.

## Spec
- `FolderState(folder)` remembers a folder as it is now. Its `stamps` has a `FileStamp` for each file, link and folder,
  and each folder comes before what is in it. `FolderState.is_whole` is false if some folder could not be read.
- `FolderState.changed_files(with_folders)` names the files and links that have been added, written or deleted since,
  and on request the folders too.
- `stamp_of(path)` stamps a link itself and not its target, and `FileStamp.kind` tells a file from a link or a folder.

## Agentic Contracts
- `FolderState.changed_files` names a file that was written with the same content: a caller that cares compares the
  bytes. Files in a folder that can no longer be read count as deleted.
- `FolderState` follows no link. Sockets and pipes get no stamp, and are only named in `special_files`.

## Evals
- every_kind_of_change_is_found: a write of the same size at once, a new link, a mode, a deletion → each named, no other
"""

import os
import stat
import time
from pathlib import Path
from typing import NamedTuple

# File times come from a clock with ticks of up to this length.
_TICK_NANOSECONDS = 10_000_000


class FileStamp(NamedTuple):
    """What changes when a path is written. A folder has only its mode, since its times follow what is in it."""

    mode: int
    size: int = 0
    modified: int = 0
    status_changed: int = 0

    @property
    def kind(self) -> int:
        return stat.S_IFMT(self.mode)


def stamp_of(path: Path | str) -> FileStamp:
    status = os.lstat(path)
    if stat.S_ISDIR(status.st_mode):
        return FileStamp(status.st_mode)
    return FileStamp(status.st_mode, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class FolderState:
    """A folder as it was at one moment."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.stamps: dict[str, FileStamp] = {}
        self.special_files: set[str] = set()
        self.is_whole = True
        unread = [""]
        while unread:
            prefix = unread.pop()
            try:
                unread += self._read_folder(prefix)
            except OSError:
                self.is_whole = False
        # A second write within one tick could leave the same stamp.
        newest = max((stamp.modified for stamp in self.stamps.values()), default=0)
        if abs(time.time_ns() - newest) < _TICK_NANOSECONDS:
            time.sleep(_TICK_NANOSECONDS / 1e9)

    def changed_files(self, with_folders: bool = False) -> list[str]:
        before = self._compared_stamps(with_folders)
        after = FolderState(self.folder)._compared_stamps(with_folders)
        names = before.keys() | after.keys()
        return sorted(name for name in names if before.get(name) != after.get(name))

    def _compared_stamps(self, with_folders: bool) -> dict[str, FileStamp]:
        return {name: stamp for name, stamp in self.stamps.items() if with_folders or stamp.kind != stat.S_IFDIR}

    def _read_folder(self, prefix: str) -> list[str]:
        """Stamp what one folder holds, and give the prefixes of the folders in it."""
        folders = []
        for name in os.listdir(f"{self.folder}/{prefix}"):
            path = prefix + name
            try:
                stamp = stamp_of(f"{self.folder}/{path}")
            except FileNotFoundError:
                continue  # A background job deleted it just now.
            if stamp.kind in (stat.S_IFDIR, stat.S_IFREG, stat.S_IFLNK):
                self.stamps[path] = stamp
            else:
                self.special_files.add(path)
            if stamp.kind == stat.S_IFDIR:
                folders.append(f"{path}/")
        return folders
