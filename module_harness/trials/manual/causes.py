"""# Module: trials.manual.causes

Tells the failures that come from missing set-up from those where the page or the program is wrong.

## Spec
- `Causes(is_in_project)` follows the steps of one series. `Causes.note_file(file)` tells it of a fixture, and
  `Causes.explain(verdict)` gives a verdict with what it was missing, if anything.
- `file_words(command)` are the words of a command that could name a file.

## Agentic Contracts
- A step that fails on a file which an earlier step would have made has the cause of that step, so one missing file is
  one cause. If that step passed, or the page shows the error, no set-up is missing.
- No verdict changes from fail to pass, and one with a cause is never written into the page.

## Evals
- failures_are_grouped_by_cause: one missing file behind four steps, a missing program and stale output → three groups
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

    def __init__(self, is_in_project: Callable[[str], bool]) -> None:
        self._is_in_project = is_in_project
        self._spoilt: dict[str, Missing] = {}
        """The files that are not as the page means them, each with the reason."""
        self._provided: set[str] = set()

    def note_file(self, file: ShownFile) -> None:
        self._provided.add(file.name)
        self._spoilt.pop(file.name, None)
        if file.is_partial:
            self._spoilt[file.name] = Missing("rest of the file", file.name)

    def explain(self, verdict: StepVerdict) -> StepVerdict:
        words = file_words(verdict.step.command)
        if verdict.status == "pass":
            self._provided.update(words)
        if verdict.status != "fail" or verdict.seen is None or verdict.seen.reason:
            return verdict
        missing = self._missing(verdict, visible_lines(verdict.seen.text), words)
        if missing is None:
            return verdict
        for word in words:
            is_file_name = os.path.splitext(word)[1][1:2].isalpha()
            if is_file_name and word not in self._provided and not self._is_in_project(word):
                self._spoilt.setdefault(word, missing)
        return replace(verdict, missing=missing, rewrite=None)

    def _missing(self, verdict: StepVerdict, printed: list[str], words: list[str]) -> Missing | None:
        shown = verdict.step.expected
        unforeseen = [line for line in printed if line not in shown]
        software = _missing_software(unforeseen)
        if software is not None:
            return software
        name = "" if any(map(_NO_FILE.search, shown)) else _missing_file(unforeseen, words)
        if name and name not in self._provided and not self._is_in_project(name):
            return self._spoilt.get(name, Missing("file", name))
        for word in words:
            if word in self._spoilt:
                return self._spoilt[word]
        return None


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
    """The word of the command that an error calls missing. The first word is the program that says so."""
    for line in filter(_NO_FILE.search, printed):
        in_the_line = file_words(line)
        named = [word for word in words if word in in_the_line or f"{word}." in in_the_line]
        like_paths = [word for word in named if re.search(r"\w[./]\w|^\.\.?/", word)]
        if like_paths:
            return like_paths[-1]
        if re.search("(?i)no such file", line) and set(named) - {words[0]}:
            return named[-1]
    return ""
