"""# Module: trials.expect.files

Puts files where a case's shell stands, and reads them back.

## Spec
- `write_fixture(shell, name, content)` writes a file where the shell stands, and makes it executable if it starts with
  `#!`.
- `read_file(shell, name)` gives an observation whose output is that file, or None if it is missing or the shell has
  ended.
- `leaves_folder(name)` says whether a file name could point outside the folder that it starts in.

## Agentic Contracts
- `write_fixture` and `read_file` go through the case's own shell, so they follow `cd` and stay inside its sandbox. With
  no sandbox, a write that a link or a `cd` would lead out of the case's folder is refused.

## Evals
- fixture_text_stays_text: quotes, `$`, backslashes and a name with a space → the same bytes in the file
"""

from dataclasses import replace
from pathlib import PurePosixPath
from shlex import quote

from module_harness.trials.runner.shell import Shell
from module_harness.trials.runner.steps import Observation

_IS_INSIDE = (
    '(d={folder}; until [ -d "$d" ] || [ "$d" = . ]; do d=${{d%/*}}; done; '
    'case $(\\cd -P "$d" && \\pwd -P)/ in {bounds}/*) ;; '
    "*) \\echo 'it would be outside the folder'; exit 1;; esac)"
)


def leaves_folder(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.parts or path.is_absolute() or ".." in path.parts or name.startswith("~") or "\0" in name


def write_fixture(shell: Shell, name: str, content: str) -> Observation:
    path = quote(f"./{name}")
    folder = quote(f"./{PurePosixPath(name).parent}")
    commands = [
        _IS_INSIDE.format(folder=folder, bounds=quote(str(shell.bounds).rstrip("/"))),
        f"\\mkdir -p {folder}",
        # A link is replaced rather than written through; a plain file keeps its mode.
        f"{{ [ ! -L {path} ] || \\rm {path}; }}",
        f"\\printf %s {quote(content)} >|{path}",
    ]
    if content.startswith("#!"):
        commands.append(f"\\chmod +x {path}")
    return shell.aside(" && ".join(commands))


def read_file(shell: Shell, name: str) -> Observation | None:
    if not shell.alive:
        return None
    path = quote(f"./{name}")
    seen = shell.aside(f"if [ -f {path} ]; then \\echo found; \\cat {path}; elif [ -e {path} ]; then \\echo found; fi")
    _, found, content = seen.stdout.partition(b"found\n")
    return replace(seen, stdout=content, stderr=b"") if found else None
