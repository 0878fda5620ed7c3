"""# Module: install.skill

Copies the agent skill to where agents look for it.

## Spec
- `install_skill(target, force)` copies the agent skill into the folder `target`, or brings a copy up to date.

## Agentic Contracts
- A record in the folder holds the hash of each file as it was installed. A file that still has that hash is
  replaced or removed freely; any other is kept unless `force` is given. Line ends do not count as an edit.
- Files that the user added are never touched.

## Evals
- local_edits_survive_an_install: edited file → kept and exit 1; with `--force` → replaced
- unedited_copy_is_upgraded: an older install → new text, and its dropped files gone
- newer_record_is_refused: version 2 → exit 2, and nothing written
"""

import json
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

from module_harness.install.outcome import Outcome
from module_harness.languages.registry import data_folder
from module_harness.model.errors import HarnessError
from module_harness.validation import validate_json
from module_harness.workspace.files import write_atomically

_RECORD = ".installed.json"


@dataclass(frozen=True)
class _Record:
    """The hash of each file, as it was installed."""

    version: Literal[1]
    files: dict[str, str]


def install_skill(target: Path, *, force: bool = False) -> list[Outcome]:
    wanted = _files(Path(data_folder("skill"), "module-harness"))
    present = _files(target)
    recorded = _recorded(target / _RECORD, force=force)
    outcomes = []
    hashes = {}
    for name in sorted(wanted.keys() | (recorded.keys() & present.keys())):
        path = target / name
        old_hash = _hash(present.get(name))
        new_hash = _hash(wanted.get(name))
        has_local_edits = old_hash not in ("", new_hash, recorded.get(name))
        if has_local_edits and not force:
            outcomes.append(Outcome("kept", path, "it has local edits; --force replaces it"))
            hashes[name] = recorded.get(name, "")
        elif name not in wanted:
            path.unlink()
            outcomes.append(Outcome("removed", path))
        else:
            hashes[name] = new_hash
            if old_hash != new_hash:
                write_atomically(str(path), wanted[name], expected=present.get(name))
                outcomes.append(Outcome("updated" if name in present else "created", path))
    if hashes != recorded:
        record = json.dumps({"version": 1, "files": hashes}, indent=2) + "\n"
        write_atomically(str(target / _RECORD), record.encode())
    if not present:
        return [Outcome("created", target)]
    return outcomes or [Outcome("unchanged", target)]


def _files(folder: Path) -> dict[str, bytes]:
    files = {}
    for path in folder.rglob("*"):
        if path.is_file() and path.name != _RECORD:
            files[path.relative_to(folder).as_posix()] = path.read_bytes()
    return files


def _recorded(path: Path, *, force: bool) -> dict[str, str]:
    if not path.exists():
        return {}
    try:
        return validate_json(_Record, path.read_bytes(), str(path)).files
    except HarnessError as error:
        if force:
            return {}
        raise HarnessError(f"{error}; it is damaged or from a newer version, and --force replaces the skill") from None


def _hash(data: bytes | None) -> str:
    if data is None:
        return ""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()
