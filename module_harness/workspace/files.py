"""# Module: workspace.files

Reads and writes single files safely.

## Spec
- `read_source(path)` gives a source file's bytes.
- `read_if_present(root, path, overlay)` gives those of a project's file, or None if there is none. An `Overlay`
  holds contents that stand in for those on disk.
- `naming(path)` puts a file's name in front of a `HarnessError`, unless that is a `LanguageError`.
- `write_atomically(path, data, expected)` replaces a file, or makes it. `write_all_atomically(contents)` does so for
  several, and replaces none until all have been written out.

## Agentic Contracts
- `read_source` refuses what is too large before reading it, and never waits on a pipe or a device.
- `write_atomically` writes the whole file or none of it. It keeps the mode and any symlink, and refuses a read-only
  file or one that no longer holds `expected`.

## Evals
- mode_and_symlink_survive: executable behind a link → both as before
- changed_file_is_not_overwritten: edit between read and write → refused
- failed_write_leaves_the_original: no room on the disk → the old bytes, and no litter
"""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from module_harness.model.errors import HarnessError, LanguageError, check_size

Overlay = Mapping[str, bytes | None]
"""By path from the root. None means that there is no such file."""


@contextmanager
def naming(path: str) -> Iterator[None]:
    try:
        yield
    except LanguageError:
        raise
    except HarnessError as error:
        raise HarnessError(f"{path}: {error}") from None


def read_if_present(root: str, path: str, overlay: Overlay) -> bytes | None:
    if path in overlay:
        return overlay[path]
    full_path = os.path.join(root, path)
    if not os.path.lexists(full_path):
        return None
    try:
        with open(full_path, "rb") as file:
            return file.read()
    except OSError as error:
        raise HarnessError(f"{full_path}: {error.strerror}") from None


def read_source(path: str) -> bytes:
    try:
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            raise HarnessError("is a folder")
        if not stat.S_ISREG(status.st_mode):
            raise HarnessError("is not a regular file")
        check_size(status.st_size)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise HarnessError(error.strerror) from None


def write_atomically(path: str, data: bytes, expected: bytes | None = None) -> None:
    target = os.path.realpath(path)
    with _written_beside(path, data, to_disk=expected is not None) as temporary, _naming_os_errors(path):
        if expected is not None and read_source(target) != expected:
            raise HarnessError("changed while it was being rewritten; nothing was written")
        os.replace(temporary, target)


def write_all_atomically(contents: Mapping[str, bytes | None]) -> None:
    """None removes a file."""
    with ExitStack() as cleanup:
        temporaries = {}
        for path, data in contents.items():
            if data is not None:
                temporaries[path] = cleanup.enter_context(_written_beside(path, data, to_disk=False))
        for path in contents:
            with _naming_os_errors(path):
                if path in temporaries:
                    os.replace(temporaries[path], os.path.realpath(path))
                else:
                    os.remove(path)


@contextmanager
def _written_beside(path: str, data: bytes, *, to_disk: bool) -> Iterator[str]:
    """Gives a temporary file that holds the data, and removes it afterwards if it is still there."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(6).hex()}.tmp")
    try:
        with _naming_os_errors(path):
            os.makedirs(folder, exist_ok=True)
            with open(temporary, "xb") as file:
                if os.path.exists(target):
                    _copy_permissions(target, temporary)
                file.write(data)
                file.flush()
                if to_disk:
                    os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            os.remove(temporary)


@contextmanager
def _naming_os_errors(path: str) -> Iterator[None]:
    with naming(path):
        try:
            yield
        except OSError as error:
            raise HarnessError(error.strerror) from None


def _copy_permissions(source: str, copy: str) -> None:
    status = os.stat(source)
    if not status.st_mode & stat.S_IWUSR or not os.access(source, os.W_OK):
        raise HarnessError("is read-only; nothing was written")
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(copy, status.st_uid, status.st_gid)
    os.chmod(copy, stat.S_IMODE(status.st_mode))
