"""# Module: trials.manual.emit

## Spec
- `suite_target(path, root)` checks where a suite may be written, before anything runs.
- `suite_text(readings, stem)` is a suite with a case for each prose manual and one for each of its probes.

## Agentic Contracts
- The suite gives the manual's own verdict: a probe that only warned is left out, and named in a comment.
- Only a file that this wrote is ever replaced.

## Evals
- emitted_suite_gives_the_same_verdict: sound, then faulty program → `run` passes, then fails at the same probe
- emit_never_replaces_a_written_suite: target exists without our first line → exit 2, file intact
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path
from shlex import quote
from typing import Any

import tomli_w

from module_harness.model.errors import HarnessError
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.reading import PROSE_ENV, Reading
from module_harness.trials.manual.verdicts import is_checked
from module_harness.trials.suite.model import VERSION, SuiteCase

_FIRST_LINE = "# Written by `module-harness manual --emit-suite`, which replaces it unless you delete this line.\n"


def suite_target(path: Path, root: Path) -> Path:
    path = path / "suite.toml" if path.is_dir() else path
    if not path.resolve().is_relative_to(root):
        raise HarnessError(f"--emit-suite {path}: a suite must be inside its project, {root}")
    if path.exists() and (text := path.read_text(errors="replace")) and not text.startswith(_FIRST_LINE):
        raise HarnessError(f"--emit-suite {path}: that file exists, and is not one that this option wrote")
    return path


def suite_text(readings: Sequence[Reading], stem: str) -> str:
    parts = [_FIRST_LINE + tomli_w.dumps({"version": VERSION, "stem": stem, "shell": "bash", "env": PROSE_ENV})]
    used: Counter[str] = Counter()
    for reading in readings:
        for case in _cases(reading):
            used[case.id] += 1
            parts.append(_case_text(replace(case, id=f"{case.id}.{used[case.id]}") if used[case.id] > 1 else case))
        parts += [
            f"# Left out, as it only warns today: line {finding.probe.line}, {finding.probe.kind}\n"
            for finding in reading.findings
            if finding.status == "warn"
        ]
    return "\n".join(parts)


def _cases(reading: Reading) -> Iterator[SuiteCase]:
    name = re.sub(r"[^\w./-]", "_", reading.document.path).lstrip("./-")
    start = (Step(f"cd {quote(reading.start)}"),) if reading.start != "." else ()
    evals = tuple(dict.fromkeys(each for step in reading.document.steps if not step.skip for each in step.evals))
    if steps := tuple(_manual_steps(reading)):
        yield SuiteCase(
            name,
            "The manual, step by step",
            evals=evals,
            merge_output=True,
            allow_leaks=True,
            step=start + steps,
        )
    for finding in reading.findings:
        probe = finding.probe
        if finding.status != "warn" and finding.setup is not None:
            steps = (*start, *finding.setup, probe.step)
            yield SuiteCase(f"{name}:{probe.line}:{probe.kind}", probe.promise, allow_leaks=True, step=steps)


def _manual_steps(reading: Reading) -> Iterator[Step]:
    graded = {verdict.step.line: verdict for verdict in reading.verdicts}
    shown = {each.probe.line: each for each in reading.findings if each.status != "warn" and not each.seen}
    files: dict[str, str] = {}
    for item in reading.document.items:
        if isinstance(item, ShownFile):
            if item in reading.fixtures:
                files[item.name] = item.content
            elif item.line in shown:
                yield shown[item.line].probe.step
        elif not item.skip:
            verdict = graded[item.line]
            lines = (verdict.rewrite or ()) if verdict.status == "updated" else verdict.step.expected
            output = "\n".join(lines) + "\n" if is_checked(lines) else None
            expect = Expect(item.exit or ("any" if output else 0), output)
            yield Step(item.command, files=files, expect=None if expect == Expect() else expect)
            files = {}


def _case_text(case: SuiteCase) -> str:
    steps = ["[[case.step]]\n" + "".join(_entries(step)) for step in case.step]
    return "\n".join(["[[case]]\n" + "".join(_entries(replace(case, step=()))), *steps])


def _entries(table: Any, prefix: str = "") -> Iterator[str]:
    """Dotted keys and no defaults, as a person would write it. The library would put a whole step on one line."""
    if not isinstance(table, dict):
        table = {
            field.name: getattr(table, field.name)
            for field in fields(table)
            if getattr(table, field.name) != (field.default if field.default_factory is MISSING else {})
        }
    for key, value in table.items():
        if isinstance(value, dict) or is_dataclass(value):
            name = prefix + tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
            yield from list(_entries(value, f"{name}.")) or [f"{name} = {{}}\n"]
        else:
            yield prefix + tomli_w.dumps({key: value}, multiline_strings=True)
