"""# Module: trials.manual.causes

Tells the failures that come from missing set-up from those where the page or the program is wrong.

## Spec
- `Causes(is_in_project)` follows the steps of one series. `Causes.note_file(file)` tells it of a fixture, and
  `Causes.explain(verdict, exists)` gives a verdict with what it was missing, if anything. `exists` looks for a file.
- `file_words(command)` are the words of a command that could name a file.

## Agentic Contracts
- `Causes.explain` gives a step that fails on a file which a failed step would have made the cause of that step, as it
  does a failure on the next line of a recipe. A file is not called missing if a step that named it passed, or the page
  shows that error.
- `Causes.explain` changes no status, and drops the rewrite of a verdict with a cause, so that it is never written into
  the page.

## Evals
- failures_are_grouped_by_cause: eight failures from a missing file, program and module → three groups, and only the
  stale step is updated
- file_that_a_step_should_write_is_not_missing_set_up: the step passes and writes nothing → a plain failure
- cat_shows_a_fixture: whole, or cut with `...` → written and reported; a failure on the cut one names it
"""

import os
import re
from collections.abc import Callable
from dataclasses import replace

from module_harness.trials.expect.matching import visible_lines
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.verdicts import Missing, StepVerdict

_HasFile = Callable[[str], bool]

_WORD = re.compile(r"[\w./][\w./-]*")
_NO_PROGRAM = re.compile(r"(?:^|: )'?([^\s:']+)'?: (?:command )?not found$|^\S*env: \W?([\w.-]+)\W?: No such file")
_NO_MODULE = re.compile(r"No module named '?([\w.]+)|Cannot find module '([^'/.][^']*)'")
_NO_FILE = re.compile(
    r"no such file|does ?n[o']t exist|not (?:be )?found|can(?:not|'t) (?:open|find|access|read|stat)"
    r"|could not (?:open|find|read)|invalid path",
    re.IGNORECASE,
)


def file_words(command: str) -> list[str]:
    return _WORD.findall(command)


class Causes:
    """What the steps so far have lacked, and which files they have named."""

    def __init__(self, is_in_project: _HasFile) -> None:
        self._is_in_project = is_in_project
        self._unmade: dict[str, Missing] = {}
        """The files that a failed step was the first to name, each with what that step lacked."""
        self._partial: set[str] = set()
        self._named: set[str] = set()
        self._provided: set[str] = set()
        self._previous: StepVerdict | None = None

    def note_file(self, file: ShownFile) -> None:
        self._provided.add(file.name)
        self._named.add(file.name)
        self._unmade.pop(file.name, None)
        self._partial.discard(file.name)
        if file.is_partial:
            self._partial.add(file.name)

    def explain(self, verdict: StepVerdict, exists: _HasFile) -> StepVerdict:
        self._previous = self._explained(verdict, exists)
        return self._previous

    def _explained(self, verdict: StepVerdict, exists: _HasFile) -> StepVerdict:
        words = file_words(verdict.step.command)
        new_words = set(words) - self._named
        self._named.update(words)
        if verdict.status == "pass":
            self._provided.update(words)
            for word in words:
                self._unmade.pop(word, None)
        if verdict.status != "fail" or verdict.seen is None or verdict.seen.reason:
            return verdict
        missing = self._missing(verdict, visible_lines(verdict.seen.text), exists)
        if missing is None:
            return verdict
        for word in new_words:
            extension = os.path.splitext(word)[1].removeprefix(".")
            is_file_name = extension[:1].isalpha()
            if is_file_name and not self._is_in_project(word):
                self._unmade[word] = missing
        return replace(verdict, missing=missing, rewrite=None)

    def _missing(self, verdict: StepVerdict, printed: list[str], exists: _HasFile) -> Missing | None:
        words = file_words(verdict.step.command)
        shown = verdict.step.expected
        unforeseen = [line for line in printed if line not in shown]
        software = _missing_software(unforeseen)
        if software is not None:
            return software
        name = "" if any(map(_NO_FILE.search, shown)) else _missing_file(unforeseen, words)
        if name and name not in self._provided and not exists(name):
            return self._unmade.get(name, Missing("file", name))
        for word in words:
            if word in self._unmade:
                return self._unmade[word]
            if word in self._partial:
                return Missing("rest of the file", word)
        return self._missing_just_before(verdict)

    def _missing_just_before(self, verdict: StepVerdict) -> Missing | None:
        """In a recipe such as `./configure`, `make`, each line needs the one above."""
        previous = self._previous
        if previous is None or previous.step.block != verdict.step.block:
            return None
        if previous.step.expected or verdict.step.expected:
            return None
        return previous.missing


def _missing_software(printed: list[str]) -> Missing | None:
    for line in printed:
        program = _NO_PROGRAM.search(line)
        if program and re.match(r"\S*(?:sh|env): ", line):
            return Missing("program", program[1] or program[2])
        module = _NO_MODULE.search(line)
        if module:
            return Missing("module", module[1] or module[2])
    return None


def _missing_file(printed: list[str], words: list[str]) -> str:
    """The word of the command that an error calls missing."""
    for line in filter(_NO_FILE.search, printed):
        in_the_line = file_words(line)
        named = [word for word in words if word in in_the_line or f"{word}." in in_the_line]
        like_paths = [word for word in named if re.search(r"\w[./]\w|^\.\.?/", word)]
        if like_paths:
            return like_paths[-1]
        if re.search("(?i)no such file", line) and set(named) - {words[0]}:
            return named[-1]
    return ""
