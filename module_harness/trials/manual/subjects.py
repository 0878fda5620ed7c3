"""# Module: trials.manual.subjects

Finds the program that a page is about, and its calls among the steps.

## Spec
- `infer_subject(document, project, search_path)` names the program that opens the most steps, or gives None.
- `subject_call(step, subjects)` finds a `Call` of a subject at the start of a step, unless it runs in the background or
  reads a heredoc.
- `Call.text(replaced, value)` is its command line, with one argument replaced if asked. `Call.own_arguments` are those
  before any bare `--`, and `Call.with_option(option)` is the command line with one more after them.
- `Call.shape` is the same for two calls with the same options, the same first two verbs and as many arguments, unless
  only one mentions `json`.
- `Call.named()` gives each argument that is no option as a `CallValue`, and `Call.verbs` the lower-case words that
  could be subcommands.

## Agentic Contracts
- `infer_subject` passes over programs in the system's folders and general tools such as `git` and `npm`, unless the
  project's folder has that name. A program of that name comes before any that is used more.

## Evals
- subject_is_inferred_from_the_commands: scripts, `python -m`, and a manual of system tools → the program, or none
"""

import os
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from module_harness.syntax.commands import SimpleCommand, simple_commands, unquote
from module_harness.trials.expect.matching import has_wildcard
from module_harness.trials.manual.model import Document, ShownStep

_SYSTEM_FOLDERS = ("/bin", "/sbin", "/usr/bin", "/usr/sbin")
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl|php|sh|bash")
_GENERAL_TOOL = re.compile(
    r"pip[\d.]*|uv|poetry|pdm|hatch|tox|nox|pytest|unittest|ruff|mypy|black|pre-commit|mkdocs|json\.tool|http\.server"
    r"|npm|npx|yarn|pnpm|bun|deno|cargo|rustc|go|java|mvn|gradle|make|cmake|just|git|gh|jq|curl|tree|bundle|rake"
    r"|autoreconf|\./configure|\./autogen\.sh|meson|ninja|hyperfine"
)


class CallValue(NamedTuple):
    """A value on a command line, and the option that it belongs to, if any."""

    position: int
    option: str
    value: str


@dataclass(frozen=True)
class Call:
    """One documented run of a subject."""

    line: int
    program: str
    arguments: tuple[str, ...]
    """As they are written. A file on stdin is the two arguments `<` and its name."""
    is_whole_step: bool
    output_varies: bool

    @property
    def verbs(self) -> list[str]:
        return [word for word in self.arguments if re.fullmatch("[a-z][a-z_-]*", word)]

    @property
    def shape(self) -> tuple[object, ...]:
        options = sorted(word.partition("=")[0] for word in self.arguments if word.startswith(("-", "<")))
        return self.program, *self.verbs[:2], len(self.arguments), "json" in self.text(), *options

    @property
    def own_arguments(self) -> tuple[str, ...]:
        if "--" in self.arguments:
            return self.arguments[: self.arguments.index("--")]
        return self.arguments

    def with_option(self, option: str) -> str:
        arguments = list(self.arguments)
        arguments.insert(len(self.own_arguments), option)
        return " ".join([self.program, *arguments])

    def text(self, replaced: CallValue | None = None, value: str = "") -> str:
        arguments = list(self.arguments)
        if replaced is not None:
            joined_option = re.match(r"-[\w-]+=", arguments[replaced.position])
            prefix = joined_option[0] if joined_option else ""
            arguments[replaced.position] = prefix + quote(value)
        return " ".join([self.program, *arguments])

    def named(self) -> list[CallValue]:
        named = []
        option_before = ""
        for position, written in enumerate(self.arguments):
            word = unquote(written)
            if word.startswith("-") and "=" in word:
                option, _, value = word.partition("=")
                named.append(CallValue(position, option, value))
            elif not word.startswith(("-", "<")):
                named.append(CallValue(position, option_before, word))
            option_before = written if re.fullmatch(r"-[\w-]+|<", written) else ""
        return named


def infer_subject(document: Document, project: Path, search_path: str) -> str | None:
    programs: Counter[str] = Counter()
    for step in document.steps:
        command = _opening_command(step)
        program = _program(command.argv) if command else ""
        if program and _is_own(program, project, search_path):
            programs[program] += 1
    if project.name in programs:
        return project.name
    if not programs:
        return None
    most_used, _ = programs.most_common(1)[0]
    return most_used


def subject_call(step: ShownStep, subjects: Sequence[str]) -> Call | None:
    command = _opening_command(step)
    if command is None or command.in_background:
        return None
    operators = [operator for operator, _ in command.redirections]
    if any(operator.startswith("<<") for operator in operators):
        return None
    assignments = len(command.words) - len(command.argv)
    for subject in subjects:
        length = _words_that_name(subject.split(), command.argv)
        if not length:
            continue
        arguments = list(command.words[assignments + length :])
        for operator, target in command.redirections:
            if operator == "<":
                arguments += [operator, target]
        return Call(
            line=step.line,
            program=" ".join(command.words[: assignments + length]),
            arguments=tuple(arguments),
            is_whole_step=len(simple_commands(step.command)) == 1 and set(operators) <= {"<"},
            output_varies=any(map(has_wildcard, step.expected)),
        )
    return None


def _opening_command(step: ShownStep) -> SimpleCommand | None:
    """None if the step is skipped, or starts with something else, such as a loop."""
    commands = () if step.skip else simple_commands(step.command)
    if commands and step.command.startswith(commands[0].words[0]):
        return commands[0]
    return None


def _words_that_name(subject: list[str], argv: list[str]) -> int:
    """How many words of a command name the subject: `tab` is also `./bin/tab` and `python -m tab`."""
    if subject and argv[: len(subject)] == subject:
        return len(subject)
    words = _program(argv).split()
    if words and " ".join(subject) in (Path(words[-1]).name, Path(words[-1]).stem):
        return len(words)
    return 0


def _program(argv: list[str]) -> str:
    """With its interpreter, if it has one. Empty for an interpreter that is given code."""
    if not argv:
        return ""
    if not _INTERPRETER.fullmatch(os.path.basename(argv[0])):
        return argv[0]
    length = 3 if argv[1:2] == ["-m"] else 2
    if len(argv) < length or argv[length - 1].startswith("-"):
        return ""
    return " ".join(argv[:length])


def _is_own(program: str, project: Path, search_path: str) -> bool:
    name = program.split(" ")[-1]
    if name == project.name:
        return True
    if _GENERAL_TOOL.fullmatch(name):
        return False
    is_script_or_path = " " in program or "/" in program
    found = program if is_script_or_path else shutil.which(program, path=search_path)
    return found is not None and os.path.dirname(found) not in _SYSTEM_FOLDERS
