"""# Module: trials.manual.emit

Writes what was run of some manuals as a suite, for a person or an agent to add to.

## Spec
- `suite_text(readings, stem)` is a suite with a case for each page that ran, and one for each probe that a suite can
  repeat.
- `suite_target(path, root)` gives the file to write, which is `suite.toml` for a folder, and refuses one outside the
  project.

## Agentic Contracts
- `suite_text` leaves out a probe that only warned, and names it in a comment. It cannot escape a page's own `{case}` or
  `{port.NAME}`, which the suite reads as a placeholder.
- Each case of `suite_text` stands alone, so it starts with the settings' set-up and with the earlier pages of its
  tutorial.
- `suite_target` refuses a file that has content, unless it starts with the line that `suite_text` writes.

## Evals
- emitted_suite_gives_the_same_verdict: sound, then faulty program → `run` passes, then fails at the same probe
- emit_never_replaces_a_written_suite: target exists without our first line → exit 2, file intact
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path
from shlex import quote
from typing import Any

import tomli_w

from module_harness.model.errors import HarnessError
from module_harness.trials.expect.model import Expect, Step
from module_harness.trials.manual.model import ShownFile
from module_harness.trials.manual.reading import Reading
from module_harness.trials.manual.session import PROSE_ENV
from module_harness.trials.manual.verdicts import StepVerdict, is_checked
from module_harness.trials.suite.model import VERSION, SuiteCase

_FIRST_LINE = "# Written by `module-harness manual --emit-suite`, which replaces it unless you delete this line.\n"


def suite_target(path: Path, root: Path) -> Path:
    if path.is_dir():
        path = path / "suite.toml"
    if not path.resolve().is_relative_to(root):
        raise HarnessError(f"--emit-suite {path}: a suite must be inside its project, {root}")
    text = path.read_text(errors="replace") if path.exists() else ""
    if text and not text.startswith(_FIRST_LINE):
        raise HarnessError(f"--emit-suite {path}: that file exists, and is not one that this option wrote")
    return path


def suite_text(readings: Sequence[Reading], stem: str) -> str:
    parts = [_FIRST_LINE + tomli_w.dumps({"version": VERSION, "stem": stem, "shell": "bash", "env": PROSE_ENV})]
    times_used: Counter[str] = Counter()
    for reading in readings:
        for case in _cases(reading):
            times_used[case.id] += 1
            if times_used[case.id] > 1:
                case = replace(case, id=f"{case.id}.{times_used[case.id]}")
            parts.append(_case_text(case))
        for probed in reading.probes:
            if probed.status == "warn":
                parts.append(f"# Left out, as it only warns today: line {probed.probe.line}, {probed.probe.kind}\n")
    return "\n".join(parts)


def _cases(reading: Reading) -> list[SuiteCase]:
    if not any(verdict.seen for verdict in reading.verdicts):
        return []
    name = re.sub(r"[^\w./-]", "_", reading.document.path).lstrip("./-")
    start = [] if reading.start == "." else [Step(f"cd {quote(reading.start)}")]
    steps = list(start)
    for page in (*reading.earlier, reading):
        steps += _steps_of(page)
    evals: dict[str, None] = {}
    for verdict in reading.verdicts:
        if verdict.seen:
            evals.update(dict.fromkeys(verdict.step.evals))
    description = "The manual, step by step"
    cases = [SuiteCase(name, description, evals=tuple(evals), merge_output=True, allow_leaks=True, step=tuple(steps))]
    for probed in reading.probes:
        probe = probed.probe
        if probed.status != "warn" and probed.setup is not None:
            probe_steps = (*start, *probed.setup, probe.step)
            case_id = f"{name}:{probe.line}:{probe.kind}"
            cases.append(SuiteCase(case_id, probe.promise, allow_leaks=True, step=probe_steps))
    return cases


def _steps_of(reading: Reading) -> list[Step]:
    by_line = []
    for done in reading.done():
        if isinstance(done, ShownFile):
            by_line.append((done.line, Step("true", files={done.name: done.content})))
        else:
            by_line.append((done.step.line, _suite_step(done)))
    for probed in reading.probes:
        is_check_of_a_shown_file = probed.seen is None and probed.setup is None and probed.probe.kind == "output_file"
        if is_check_of_a_shown_file and probed.status != "warn":
            by_line.append((probed.probe.line, probed.probe.step))
    by_line.sort(key=lambda entry: entry[0])
    return [step for _, step in by_line]


def _suite_step(verdict: StepVerdict) -> Step:
    lines = verdict.compared
    output = "\n".join(lines) + "\n" if is_checked(lines) else None
    expect = Expect(output=output)
    if verdict.step.exit:
        expect = replace(expect, exit=verdict.step.exit)
    elif verdict.may_fail:
        expect = replace(expect, exit="any")
    if expect == Expect():
        return Step(verdict.step.command)
    return Step(verdict.step.command, expect=expect)


def _case_text(case: SuiteCase) -> str:
    tables = ["[[case]]\n" + _entries(replace(case, step=()))]
    tables += ["[[case.step]]\n" + _entries(step) for step in case.step]
    return "\n".join(tables)


def _entries(table: Any, prefix: str = "") -> str:
    """Dotted keys and no defaults, as a person would write it. The library would put a whole step on one line."""
    values = table if isinstance(table, dict) else _without_defaults(table)
    text = ""
    for key, value in values.items():
        if isinstance(value, dict) or is_dataclass(value):
            name = prefix + tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
            text += _entries(value, f"{name}.") or f"{name} = {{}}\n"
        else:
            text += prefix + tomli_w.dumps({key: value}, multiline_strings=True)
    return text


def _without_defaults(table: Any) -> dict[str, Any]:
    values = {}
    for field in fields(table):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if getattr(table, field.name) != default:
            values[field.name] = getattr(table, field.name)
    return values
