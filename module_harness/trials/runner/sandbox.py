"""# Module: trials.runner.sandbox

Says how commands are contained, which is by bubblewrap unless the user waives it.

## Spec
- `Sandbox(project, grants)` checks once that containment works, and finds the toolchain and the secrets. `kind` is
  `bubblewrap` or `none`.
- `find_bubblewrap(allow_network)` tries a sandbox, and returns the command that starts others.
- `Mount` shows a path of the host at a path in the sandbox, and `mount_arguments(mounts)` gives the options for some,
  outer ones first.

## Agentic Contracts
- A `Sandbox` does not change once it is made, so threads can share one.
- `Sandbox` never falls back to running uncontained: that takes `Grants.no_sandbox`.
- When its trial fails, `find_bubblewrap` raises `HarnessError` with bubblewrap's own message, and the remedies for
  Ubuntu and for Docker.

## Evals
- missing_mount_is_refused: granted path does not exist → error that names it
- missing_bubblewrap_is_one_line: no `bwrap` on PATH → error that names the package and `--no-sandbox`
- blocked_bubblewrap_says_why: `bwrap` fails → error with its message and the AppArmor fix
- masked_proc_names_the_docker_options: `bwrap` cannot mount `/proc` → error with the three `--security-opt` options
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from module_harness.model.errors import HarnessError
from module_harness.trials.runner.grants import Grants, Secrets
from module_harness.trials.runner.toolchain import find_toolchain

_ISOLATION = "--unshare-all --as-pid-1 --die-with-parent --new-session --cap-drop ALL"
# Docker's seccomp profile refuses new namespaces, its AppArmor profile refuses mounts, and the kernel mounts no new
# /proc while Docker masks parts of the old one.
_DOCKER_OPTIONS = (
    "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt systempaths=unconfined"
)
_LAST_RESORT = "or pass --no-sandbox to run the commands uncontained"


@dataclass(frozen=True)
class Mount:
    """A path of the host, as shown in the sandbox."""

    source: Path
    target: Path
    writable: bool = False


class Sandbox:
    """What the steps of one run can reach."""

    def __init__(self, project: Path | str, grants: Grants) -> None:
        if os.name != "posix":
            raise HarnessError("trials need a POSIX shell: on Windows, run this command in WSL")
        for mount in grants.mounts:
            if not os.path.exists(mount):
                raise HarnessError(f"--mount {mount}: no such file or folder")
        self.project = Path(project).resolve()
        self.grants = grants
        self.secrets = Secrets(grants.pass_env)
        self.kind = "none" if grants.no_sandbox else "bubblewrap"
        # Trying bubblewrap is all waiting, and takes as long as the search.
        with ThreadPoolExecutor(1) as pool:
            trial = None if grants.no_sandbox else pool.submit(find_bubblewrap, grants.allow_network)
            self.toolchain = find_toolchain(self.project)
        self.container = trial.result() if trial else []


def find_bubblewrap(allow_network: bool) -> list[str]:
    if sys.platform != "linux":
        raise HarnessError(f"the sandbox needs Linux: use a container, {_LAST_RESORT}")
    program = shutil.which("bwrap")
    if program is None:
        raise HarnessError(f"the sandbox needs bubblewrap: `apt install bubblewrap`, {_LAST_RESORT}")
    command = [os.path.abspath(program), *_ISOLATION.split()]
    if allow_network:
        command.append("--share-net")
    devices = ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/dev/shm"]
    trial = subprocess.run(
        [*command, "--ro-bind", "/", "/", *devices, "/bin/sh", "-c", ":"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if trial.returncode:
        cause = " ".join(trial.stderr.decode(errors="replace").split()) or f"exit {trial.returncode}"
        raise HarnessError(
            f"the sandbox cannot start ({cause}): allow user namespaces (on Ubuntu 24.04, give bwrap an "
            "AppArmor profile or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`), "
            f"in Docker start the container with `{_DOCKER_OPTIONS}`, {_LAST_RESORT}"
        )
    return [*command, *devices]


def mount_arguments(mounts: Iterable[Mount]) -> list[str]:
    arguments = []
    # Of two mounts at one path, the later wins.
    by_target = {mount.target: mount for mount in mounts}
    for target in sorted(by_target, key=lambda path: len(path.parts)):
        mount = by_target[target]
        if target.parent == Path("/") and mount.source == target and target.is_symlink():
            arguments += ["--symlink", os.readlink(target), str(target)]
        else:
            arguments += ["--bind" if mount.writable else "--ro-bind", str(mount.source), str(target)]
    return arguments
