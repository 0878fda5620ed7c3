"""# Module: trials.suite.hygiene

Finds what a passing grade can hide: a fixed port, a warning in a log, or a README that has fallen behind.

## Spec
- `port_faults(case_folder, generated, ports)` says which generated files do not use the ports that the case leased.
- `hidden_warnings(suite, case_folder, steps, since)` gives up to 20 distinct warning lines from a case's output, and
  from the logs that it wrote after `since`.
- `readme_faults(text, ids)` names each case that a README lacks, and each that it lists but the suite does not have.

## Agentic Contracts
- For `readme_faults`, a README lists a case by `--case ID`, or by code that opens an item or a table row under a
  heading about cases. Any code span with its id keeps a case from being missed.

## Evals
- generated_file_must_use_its_port: a fixed port in a generated file → `prepare_error`
- pass_shows_its_hidden_warnings: warnings in output and in a log → shown, but for the ignored one
- readme_and_suite_are_reconciled: one case missing from each → both named, exit 1
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from module_harness.trials.expect.matching import visible_lines
from module_harness.trials.runner.case_folder import CaseFolder
from module_harness.trials.runner.steps import Observation
from module_harness.trials.suite.model import Suite

_WARNING = re.compile(r"\b(?i:warn|warning)\b|[a-z]Warning:|\b(?:ERROR|FATAL|CRITICAL)\b|(?m:^)Traceback ")
_MOST_WARNINGS = 20
_LONGEST_WARNING = 300
_CASE_OPTION = re.compile(r"--case[= ]\"?(\w[\w.:/@+,-]*)")
_LISTED_CASE = re.compile(r"^\s*(?:[-*+|]|\d+\.|#+)\s*[*_]*`(\w[\w.:/@+-]*)`")


def port_faults(
    case_folder: CaseFolder, generated: Mapping[str, Sequence[str]], ports: Mapping[str, int]
) -> Iterator[str]:
    for pattern, names in generated.items():
        files = _matching(case_folder, pattern)
        if not files:
            yield f"no generated file matches {pattern}"
        for file in files:
            numbers = set(re.findall(rb"\d+", case_folder.read(file) or b""))
            for name in names:
                if b"%d" % ports[name] not in numbers:
                    yield f"{file.relative_to(case_folder.work)} does not use port {name} ({ports[name]})"


def hidden_warnings(suite: Suite, case_folder: CaseFolder, steps: Sequence[Observation], since: float) -> list[str]:
    sources = [("output", step.text) for step in steps]
    logs: set[Path] = set()
    for pattern in suite.logs:
        logs.update(_matching(case_folder, pattern))
    for file in sorted(logs):
        content = case_folder.read(file)
        # A log that came with the stem kept its old time when it was copied.
        if content and file.stat().st_mtime >= since:
            sources.append((str(file.relative_to(case_folder.work)), content.decode(errors="replace")))
    warnings = []
    for source, text in sources:
        for line in _warning_lines(text, suite.ignore_warnings):
            warnings.append(f"{source}: {line.strip()[:_LONGEST_WARNING]}")
    return list(dict.fromkeys(warnings))[:_MOST_WARNINGS]


def readme_faults(text: str, ids: Sequence[str]) -> Iterator[str]:
    named = set(_listed_cases(text))
    for option in _CASE_OPTION.findall(text):
        named.update(name.rstrip(".:") for name in option.split(","))
    for name in sorted(named - {"", "ID", "NAME", "CASE", *ids}):
        yield f"names `{name}`, which is not a case"
    for name in ids:
        if name not in named and f"`{name}`" not in text:
            yield f"does not name the case `{name}`"


def _warning_lines(text: str, ignored: str | None) -> list[str]:
    # Most output has no warning, and need not be split. A colour could hide one from this first look.
    if not _WARNING.search(text) and "\x1b" not in text:
        return []
    lines = list(filter(_WARNING.search, visible_lines(text)))
    if ignored:
        return [line for line in lines if not re.search(ignored, line)]
    return lines


def _listed_cases(text: str) -> Iterator[str]:
    # The level of the heading about cases that a line is under, or 0.
    level = 0
    is_fenced = False
    for line in text.splitlines():
        if line.lstrip().startswith(("```", "~~~")):
            is_fenced = not is_fenced
        if is_fenced:
            continue
        heading = re.match(r"(#+) (.*)", line)
        if heading and (not level or len(heading[1]) <= level):
            level = len(heading[1]) if re.search(r"(?i)\bcases\b", heading[2]) else 0
        elif level:
            yield from _LISTED_CASE.findall(line)


def _matching(case_folder: CaseFolder, pattern: str) -> list[Path]:
    try:
        return sorted(case_folder.work.glob(pattern))
    except (OSError, RecursionError):
        # The subject nested its folders too deeply to search, which must not end the other cases.
        return []
