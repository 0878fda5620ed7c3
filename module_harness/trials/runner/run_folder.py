"""# Module: trials.runner.run_folder

The stored record of one run: its results, logs and provenance.

## Spec
- `Result` is the grade of one case, as every command stores it. `Result.failed` is true unless it passed or was
  skipped, and `Result.as_junit(suite)` is the same result as a test of a report.
- `RunFolder(sandbox, kind, settings)` is a new run under the project's runs folder; with `resume`, it reopens that run
  and loads its `results`. As a context manager it writes `junit.xml` and the final status when it is left.
- `RunFolder.case_path(name)` gives the path for a case's folder, and deletes whatever was there.
- `RunFolder.record(result, steps)` stores a result, each step's logs and its provenance, and returns the result with
  secrets redacted. `RunFolder.log_steps(name, steps)` stores steps that have no result.
- `RunFolder.summary()` is the content of `run.json`: the status, the grants, the settings and the counts.
- `read_run(folder, kind)` gives that summary and the results by id, of a live run too, and changes nothing.

## Agentic Contracts
- `RunFolder.record` may be called from any thread, and the result is in its file when it returns. The last result for
  an id counts.
- `Result.details` belong to the command, and must hold only what JSON can. `skipped` is apart from `grade`, since a
  subject that grades itself `skip` has still not passed.
- `RunFolder.log_steps` keeps output in files of its own, so the provenance has only its hash, size and path.
- `read_run` ignores a last line that a crash cut short, and resuming deletes it. A run in another version of the format
  is refused.

## Evals
- run_is_resumed_after_a_crash: half a last line → earlier results load, and new ones follow them
- provenance_hashes_match_the_logs: recorded step → each hash is that of the file it names
- newer_run_format_is_refused: version 99 → error
- recorded_result_has_no_secret: secret in a message and in details → in no file of the run
"""

import hashlib
import json
import os
import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from module_harness.junit.writing import WrittenCase, junit_xml
from module_harness.model.errors import HarnessError
from module_harness.trials.runner.case_folder import remove_tree
from module_harness.trials.runner.project_copy import RUNS
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.runner.steps import Observation
from module_harness.trials.runner.versioned import check_version
from module_harness.validation import parse_json, validate
from module_harness.workspace.files import write_atomically

_VERSION = 1


@dataclass(frozen=True)
class Result:
    """The grade of one case."""

    id: str
    grade: str
    reason: str = ""
    message: str = ""
    seconds: float = 0
    evals: tuple[str, ...] = ()
    group: str = ""
    skipped: bool = False
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def failed(self) -> bool:
        return self.grade != "pass" and not self.skipped

    def as_junit(self, suite: str) -> WrittenCase:
        status: Literal["passed", "failed", "skipped"] = "passed"
        if self.skipped:
            status = "skipped"
        elif self.failed:
            status = "failed"
        message = self.message or self.reason or f"grade={self.grade}"
        kind = self.reason or self.grade
        return WrittenCase(self.group or suite, self.id, status, message, kind, self.seconds, self.evals)


class RunFolder:
    """The folder of one run, open for writing."""

    def __init__(
        self,
        sandbox: Sandbox,
        kind: str,
        settings: Mapping[str, Any] | None = None,
        resume: str | None = None,
    ) -> None:
        now = datetime.now(UTC)
        self.sandbox = sandbox
        self.id = Path(resume).name if resume else f"{now:%Y%m%d-%H%M%S}-{os.urandom(3).hex()}"
        self.path = sandbox.project / RUNS / self.id
        self.settings = dict(settings or {})
        self.results: dict[str, Result] = {}
        self._kind = kind
        self._started = now.isoformat()
        self._status = "running"
        self._lock = threading.Lock()
        if resume:
            self._load()
        else:
            self.path.mkdir(parents=True)
            (self.path / "results.jsonl").touch()
            ignore = self.path.parent / ".gitignore"
            if not ignore.exists():
                ignore.write_text("*\n")
        self._write_summary()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self._status = "finished"
        elif kind is KeyboardInterrupt:
            self._status = "interrupted"
        else:
            self._status = "error"
        xml = junit_xml(self._kind, [result.as_junit(self._kind) for result in self.results.values()])
        (self.path / "junit.xml").write_text(xml, encoding="utf-8")
        self._write_summary()
        with suppress(OSError):
            (self.path / "cases").rmdir()

    def case_path(self, name: str) -> Path:
        folder = self.path / "cases" / _file_name(name)
        remove_tree(folder)
        return folder

    def record(self, result: Result, steps: Sequence[Observation] = ()) -> Result:
        fields = self.sandbox.secrets.redact(asdict(result))
        result = Result(**fields)
        self.log_steps(result.id, steps)
        with self._lock:
            self._append("results.jsonl", [fields])
            self.results[result.id] = result
        return result

    def log_steps(self, name: str, steps: Sequence[Observation]) -> None:
        provenance = [self._store_step(name, number, step) for number, step in enumerate(steps, 1)]
        with self._lock:
            self._append("provenance.jsonl", provenance)

    def summary(self) -> dict[str, Any]:
        results = self.results.values()
        failed = sum(result.failed for result in results)
        skipped = sum(result.skipped for result in results)
        return {
            "version": _VERSION,
            "id": self.id,
            "kind": self._kind,
            "folder": f"{RUNS}/{self.id}",
            "status": self._status,
            "started": self._started,
            "updated": datetime.now(UTC).isoformat(),
            "sandbox": self.sandbox.kind,
            "grants": asdict(self.sandbox.grants),
            "settings": self.sandbox.secrets.redact(self.settings),
            "counts": {"passed": len(results) - failed - skipped, "failed": failed, "skipped": skipped},
        }

    def _load(self) -> None:
        stored, self.results = read_run(self.path, self._kind)
        self._started = stored.get("started", self._started)
        self.settings = stored.get("settings", {})
        for log in self.path.glob("*.jsonl"):
            end_of_whole_lines = log.read_bytes().rfind(b"\n") + 1
            os.truncate(log, end_of_whole_lines)

    def _store_step(self, case: str, number: int, step: Observation) -> dict[str, Any]:
        record: dict[str, Any] = {
            "version": _VERSION,
            "run": self.id,
            "case": case,
            "step": number,
            "started": datetime.fromtimestamp(step.started, UTC).isoformat(),
            "seconds": round(step.seconds, 4),
            "exit": step.status,
            "reason": step.reason,
            "truncated": step.truncated,
            "sandbox": self.sandbox.kind,
        }
        (self.path / "logs").mkdir(exist_ok=True)
        command = step.command.encode(errors="surrogateescape")
        for stream, content in (("command", command), ("stdout", step.stdout), ("stderr", step.stderr)):
            name = None
            if content:
                name = f"logs/{_file_name(case)}.{number}.{stream}"
                (self.path / name).write_bytes(content)
            record[stream] = {
                "path": name,
                "bytes": len(content),
                "sha256": hashlib.sha256(content).hexdigest(),
            }
        return record

    def _append(self, name: str, records: list[dict[str, Any]]) -> None:
        with open(self.path / name, "a", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)

    def _write_summary(self) -> None:
        write_atomically(str(self.path / "run.json"), f"{json.dumps(self.summary(), indent=2)}\n".encode())


def read_run(folder: Path, kind: str) -> tuple[dict[str, Any], dict[str, Result]]:
    file = folder / "run.json"
    log = folder / "results.jsonl"
    summary = parse_json(file.read_bytes(), str(file)) if file.is_file() else None
    if not isinstance(summary, dict) or summary.get("kind") != kind:
        raise HarnessError(f"no `{kind}` run named {folder.name} in {folder.parent}")
    check_version(summary.get("version"), _VERSION, file)
    # What follows the last line break is a line that is still being written.
    *lines, _ = log.read_bytes().split(b"\n")
    results = {}
    for number, line in enumerate(lines, 1):
        origin = f"{log}:{number}"
        result = validate(Result, parse_json(line, origin), origin)
        results[result.id] = result
    return summary, results


def _file_name(name: str) -> str:
    """The name itself where that is safe, and otherwise a likeness that no other name shares."""
    likeness = re.sub(r"[^A-Za-z0-9_.-]|^\.", "_", name)[-100:]
    if name and likeness == name:
        return name
    digest = hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()[:8]
    return f"{likeness}-{digest}"
