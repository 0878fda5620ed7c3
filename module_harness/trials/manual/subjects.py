"""# Module: trials.manual.subjects

## Spec
- `infer_subject(document, project, search_path)` names the program that a manual is about, or None.
- `Call` is one documented run of a subject. `subject_call(step, subjects)` finds it at the start of a step. `Call.text`
  is its command line, with one argument replaced if asked; `Call.shape` is the same for two calls that differ only in
  their values; `Call.named` yields its arguments, each with the option before it.
- `Call.verbs` are the arguments that could be subcommands.

## Agentic Contracts
- Shell built-ins, system programs and general tools such as `git` and `npm` are never inferred, unless the project's
  folder has that name.

## Evals
- subject_is_inferred_from_the_commands: scripts, `python -m`, and a manual of system tools → the program, or none
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

from module_harness.trials.expect.matching import has_wildcard
from module_harness.trials.manual.model import Document, ShownStep
from module_harness.trials.manual.shell_syntax import simple_commands, unquote

_SYSTEM_FOLDERS = ("/bin", "/sbin", "/usr/bin", "/usr/sbin")
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl|php|sh|bash")
_GENERAL_TOOL = re.compile(
    r"pip[\d.]*|uv|poetry|pdm|hatch|tox|nox|pytest|unittest|ruff|mypy|black|pre-commit|mkdocs|json\.tool|http\.server"
    r"|npm|npx|yarn|pnpm|bun|deno|cargo|rustc|go|java|mvn|gradle|make|cmake|just|git|gh|jq|curl|tree|bundle|rake"
)


@dataclass(frozen=True)
class Call:
    line: int
    program: str
    arguments: tuple[str, ...]
    is_whole_step: bool
    output_varies: bool

    @property
    def verbs(self) -> list[str]:
        return [word for word in self.arguments if re.fullmatch("[a-z][a-z_-]*", word)]

    @property
    def shape(self) -> tuple[object, ...]:
        options = sorted(word.partition("=")[0] for word in self.arguments if word.startswith(("-", "<")))
        return self.program, *self.verbs[:2], len(self.arguments), "json" in self.text(), *options

    def text(self, index: int | None = None, value: str = "") -> str:
        arguments = list(self.arguments)
        if index is not None:
            option = re.match(r"-[\w-]+=", arguments[index])
            arguments[index] = (option[0] if option else "") + quote(value)
        return " ".join([self.program, *arguments])

    def named(self) -> Iterator[tuple[int, str, str]]:
        for index, word in enumerate(map(unquote, self.arguments)):
            if word.startswith("-") and "=" in word:
                yield index, word.partition("=")[0], word.partition("=")[2]
            elif not word.startswith(("-", "<")):
                before = self.arguments[index - 1] if index else ""
                yield index, before if re.fullmatch(r"-[\w-]+|<", before) else "", word


def infer_subject(document: Document, project: Path, search_path: str) -> str | None:
    programs: Counter[str] = Counter()
    for step in document.steps:
        for command in () if step.skip else simple_commands(step.command)[:1]:
            if (program := _program(command.argv)) and _is_own(program, project, search_path):
                programs[program] += 1
    return programs.most_common(1)[0][0] if programs else None


def subject_call(step: ShownStep, subjects: Sequence[str]) -> Call | None:
    commands = simple_commands(step.command)
    if step.skip or not commands or commands[0].ended_by == "&" or not step.command.startswith(commands[0].words[0]):
        return None
    first = commands[0]
    if any(operator.startswith("<<") for operator, _ in first.redirects):
        return None
    for subject in map(str.split, subjects):
        size = _length_of(subject, first.argv)
        if size:
            size += len(first.words) - len(first.argv)
            inputs = [word for redirect in first.redirects if redirect[0] == "<" for word in redirect]
            is_whole = len(commands) == 1 and len(inputs) == 2 * len(first.redirects)
            program, arguments = " ".join(first.words[:size]), (*first.words[size:], *inputs)
            return Call(step.line, program, arguments, is_whole, any(map(has_wildcard, step.expected)))
    return None


def _length_of(subject: list[str], argv: list[str]) -> int:
    """How many words of a command name the subject: `tab` is also `./bin/tab` and `python -m tab`."""
    if subject and argv[: len(subject)] == subject:
        return len(subject)
    words = (_program(argv) or "").split()
    return len(words) if words and subject in ([os.path.basename(words[-1])], [Path(words[-1]).stem]) else 0


def _program(argv: list[str]) -> str | None:
    if not argv or not _INTERPRETER.fullmatch(os.path.basename(argv[0])):
        return argv[0] if argv else None
    size = 3 if argv[1:2] == ["-m"] else 2
    return " ".join(argv[:size]) if len(argv) >= size and not argv[size - 1].startswith("-") else None


def _is_own(program: str, project: Path, search_path: str) -> bool:
    name = program.split(" ")[-1]
    if name == project.name:
        return True
    if _GENERAL_TOOL.fullmatch(name):
        return False
    found = program if " " in program or "/" in program else shutil.which(program, path=search_path)
    return found is not None and os.path.dirname(found) not in _SYSTEM_FOLDERS
