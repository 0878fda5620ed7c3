"""# Module: trials.runner.toolchain

Finds the parts of this machine that a sandbox must show for the user's programs to run.

## Spec
- `find_toolchain(project)` returns a `Toolchain`: the paths that programs on PATH need in order to run, and the
  variables that they may see.

## Agentic Contracts
- `find_toolchain` works from allow-lists. Of an installation outside `/usr` it names only the program folders, so the
  credentials beside them (`credentials.toml`, `etc/npmrc`, `pip.conf`) are left out.
- `find_toolchain` never names the home folder, the project or a folder above them, even one on PATH.

## Evals
- toolchain_runs_and_credentials_hide: tools under a home folder → they run; files beside them are absent
- home_on_path_stays_hidden: HOME itself on PATH → its files are absent
- project_below_usr_still_has_a_shell: project at `/usr/src/app` → a step runs there, and sees nothing beside it
"""

import glob
import json
import os
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote, urlparse

from module_harness.languages.registry import data_folder

_SYSTEM = "usr bin sbin lib lib32 lib64 libx32 nix/store sys/devices/system/cpu"
_SYSTEM_PREFIX_FOLDERS = "bin sbin lib lib32 lib64 libx32 libexec include share"
_SYSTEM_SETTINGS = """
    alternatives ca-certificates crypto-policies fonts group hosts java* ld.so.* localtime maven/logging
    maven/m2.conf mime.types nsswitch.conf os-release passwd perl php pki/ca-trust pki/tls/certs protocols
    python3* R resolv.conf services ssl/cert.pem ssl/certs ssl/openssl.cnf terminfo
"""
_VARIABLES = """
    LANG LANGUAGE LC_* TZ USER LOGNAME VIRTUAL_ENV CONDA_PREFIX JAVA_HOME GOROOT NVM_DIR PYENV_ROOT
    PYENV_VERSION RUSTUP_TOOLCHAIN PYTHONDONTWRITEBYTECODE
"""
_PROGRAM_FOLDERS = "bin lib lib64 libexec include share pyvenv.cfg"
_VERSION_MANAGER_FOLDERS = "bin libexec shims versions version plugins pyenv.d rbenv.d installs"
# A file that marks a kind of installation, and what else that kind needs.
_MARKED_FOLDERS = {"release": "conf jmods release", "VERSION": "src pkg go.env VERSION", "conda-meta": "ssl"}
# The variable that moves a tool's home, its default below HOME, and the parts that hold no credentials.
_TOOL_HOMES = (
    ("RUSTUP_HOME", ".rustup", "toolchains settings.toml"),
    ("CARGO_HOME", ".cargo", "registry"),
    ("UV_PYTHON_INSTALL_DIR", ".local/share/uv/python", "."),
)


@dataclass(frozen=True)
class Toolchain:
    """The paths and variables that a sandbox is given."""

    paths: tuple[Path, ...]
    env: dict[str, str]


def find_toolchain(project: Path) -> Toolchain:
    home = Path.home()
    env = _allowed_variables()
    needed = _system_paths()
    needed.update(_parts(project, "node_modules"))
    for variable, default, parts in _TOOL_HOMES:
        folder = Path(os.environ.get(variable) or home / default)
        if os.path.isdir(folder):
            env[variable] = str(folder)
            needed.update(_parts(folder, parts))
    # An editable install of this tool keeps its data beside its package.
    for name in ("grammars", "skill"):
        folder = Path(data_folder(name))
        if folder.is_dir() and project not in folder.parents:
            needed.add(folder)
    private = {home, *home.parents, project, *project.parents, Path("/tmp")}
    installations = _Installations(private, home, project)
    for entry in (*env["PATH"].split(os.pathsep), f"{sys.base_prefix}/bin", f"{env.get('JAVA_HOME', '')}/bin"):
        if os.path.isabs(entry):
            installations.add(Path(os.path.normpath(entry)))
    needed.update(installations.paths)
    hidden = set(map(str, private))
    shown = {str(path) for path in needed if os.path.realpath(path) not in hidden}
    mounted = _outermost(shown, f"{project}/")
    return Toolchain(tuple(map(Path, mounted)), env)


def _allowed_variables() -> dict[str, str]:
    env = {}
    for name, value in os.environ.items():
        if any(fnmatchcase(name, allowed) for allowed in _VARIABLES.split()):
            env[name] = value
    folders = [folder for folder in os.get_exec_path() if folder]
    folders.append(sysconfig.get_path("scripts"))
    env["PATH"] = os.pathsep.join(dict.fromkeys(folders))
    return env


def _system_paths() -> set[Path]:
    paths = set(_parts(Path("/"), _SYSTEM))
    # A project in /usr/src/app, as in many containers, makes /usr private. Its parts are then shown one by one.
    for prefix in ("/usr", "/usr/local"):
        paths.update(_parts(Path(prefix), _SYSTEM_PREFIX_FOLDERS))
    for pattern in _SYSTEM_SETTINGS.split():
        paths.update(map(Path, _existing(f"/etc/{pattern}")))
    return paths


def _outermost(paths: set[str], project: str) -> Iterator[str]:
    # A mount hides what is below it, so a path inside the project is needed even under a mounted folder.
    inside: list[str] = []
    outside: list[str] = []
    for path in sorted(paths):
        mounted = inside if path.startswith(project) else outside
        if not path.startswith(tuple(mounted)):
            mounted.append(f"{path}/")
            yield path


def _existing(pattern: str) -> Iterator[str]:
    return filter(os.path.exists, glob.iglob(pattern))


def _parts(folder: Path, names: str) -> Iterator[Path]:
    return (folder / name for name in names.split() if os.path.exists(folder / name))


class _Installations:
    """Collects what the programs in some folders need."""

    def __init__(self, private: set[Path], home: Path, project: Path) -> None:
        self.paths: set[Path] = set()
        self._seen: set[Path] = set()
        self._private = private
        self._project = project
        self._user_prefix = home / ".local"

    def add(self, folder: Path) -> None:
        real = Path(os.path.realpath(folder))
        if folder in self._seen or real in (Path("/usr/bin"), Path("/usr/sbin")) or real in self._private:
            return
        self._seen.add(folder)
        with suppress(OSError):
            links = [Path(entry.path) for entry in os.scandir(folder) if entry.is_symlink()]
            self.paths.add(folder)
            self.add(real)
            if folder.parent not in self._private:
                self._add_siblings(folder)
            for link in links:
                self._follow(link)

    def _add_siblings(self, folder: Path) -> None:
        prefix = folder.parent
        if prefix == self._user_prefix:
            # Its `share` is where programs keep their users' data.
            self.paths.update(_parts(prefix, "lib"))
        elif folder.name == "shims":
            self.paths.update(_parts(prefix, _VERSION_MANAGER_FOLDERS))
        elif folder.name in ("bin", "sbin"):
            self.paths.update(_parts(prefix, _PROGRAM_FOLDERS))
            for marker, names in _MARKED_FOLDERS.items():
                if (prefix / marker).exists():
                    self.paths.update(_parts(prefix, names))
            if (prefix / "pyvenv.cfg").exists():
                self._add_virtual_environment(prefix)

    def _add_virtual_environment(self, prefix: Path) -> None:
        for line in (prefix / "pyvenv.cfg").read_text(errors="replace").splitlines():
            key, _, value = line.partition("=")
            if key.strip() == "home":
                self.add(Path(value.strip()))
        self._add_editable_packages(prefix)

    def _add_editable_packages(self, prefix: Path) -> None:
        """Of another checkout that is installed as editable, only the packages are shown."""
        for record in _existing(f"{glob.escape(str(prefix))}/lib/*/site-packages/*.dist-info/direct_url.json"):
            with suppress(ValueError, KeyError):
                origin = json.loads(Path(record).read_bytes())
                source = Path(unquote(urlparse(origin["url"]).path))
                is_another_checkout = source not in self._private and not source.is_relative_to(self._project)
                if origin["dir_info"]["editable"] and is_another_checkout:
                    for pattern in ("*/__init__.py", "src/*/__init__.py"):
                        self.paths.update(marker.parent for marker in source.glob(pattern))

    def _follow(self, link: Path) -> None:
        if not (os.path.isfile(link) and os.access(link, os.X_OK)):
            return
        target = Path(os.path.normpath(link.parent.resolve() / link.readlink()))
        if "node_modules" in target.parts:
            depth = target.parts.index("node_modules") + 1
            self.paths.add(Path(*target.parts[:depth]))
        elif target.parent.name == "bin":
            self.add(target.parent)
        elif target.parent != link.parent and target.exists():
            self.paths.add(target)
