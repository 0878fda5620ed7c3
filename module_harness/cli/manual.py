"""# Module: cli.manual

## Spec
- `command` runs manuals and reports each step. It exits 1 on a failure, and otherwise 3 if a document ran nothing.

## Agentic Contracts
- All documents are read before any runs, so a mistake in the last costs no time.
- Everything printed or emitted passes through the redaction of granted values.

## Evals
- granted_secret_is_matched_but_not_shown: manual shows a granted value → passes, and no output or result has it
"""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli import trial_options as shared
from module_harness.cli.console import progress, warn
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.json import to_json
from module_harness.trials.manual import report
from module_harness.trials.manual.documents import find_documents, read_document
from module_harness.trials.manual.emit import suite_target, suite_text
from module_harness.trials.manual.execution import ManualOptions, run_manuals
from module_harness.trials.manual.reading import Reading
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.runner.steps import Limits
from module_harness.workspace.files import write_atomically
from module_harness.workspace.root import find_root, relative_to

_Subjects = Annotated[
    list[str] | None,
    typer.Option("--subject", metavar="NAME", help="The program to probe. Inferred if not given."),
]
_NoProbes = Annotated[bool, typer.Option("--no-probes", help="Run only what the manual shows.")]
_Strict = Annotated[bool, typer.Option("--strict", help="Fail when a probe warns.")]
_Update = Annotated[bool, typer.Option("--update", help="Rewrite stale output in the documents.")]
_EmitSuite = Annotated[
    Path | None,
    typer.Option(*shared.spellings("emit-suite"), metavar="FILE", help="Write the steps and probes as a suite."),
]
_AllowEmpty = Annotated[bool, typer.Option("--allow-empty", help="Let some documents have nothing to run.")]
_Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="List only failures and warnings.")]


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="DOC...", help="Manuals, or folders of them.")],
    subject: _Subjects = None,
    no_probes: _NoProbes = False,
    strict: _Strict = False,
    update: _Update = False,
    emit_suite: _EmitSuite = None,
    allow_empty: _AllowEmpty = False,
    quiet: _Quiet = False,
    jobs: shared.Jobs = 0,
    max_time: shared.MaxTime = None,
    keep_workdirs: shared.KeepWorkdirs = False,
    as_json: shared.AsJson = False,
    junit: shared.Junit = None,
    no_sandbox: shared.NoSandbox = False,
    allow_network: shared.AllowNetwork = False,
    mount: shared.Mounts = None,
    pass_env: shared.PassEnv = None,
) -> None:
    """Run Markdown, reStructuredText and cram (.t) manuals as their reader would.

    Each document gets one shell, in a sandboxed copy of the project. Shown output is compared with the real
    output, and the documented program is probed for what the manual implies, such as that it reads its input.
    Exits 1 on a failure, and 3 when nothing ran in a document.

    \b
    Examples:
      module-harness manual README.md
      module-harness manual docs --update
      module-harness manual README.md --subject mytool --strict --json
    """
    documents = [read_document(path, allow_network) for path in find_documents(paths)]
    root = _shared_root([document.path for document in documents])
    target = emit_suite and suite_target(emit_suite, root)
    if target and any(document.dialect == "cram" for document in documents):
        raise HarnessError("--emit-suite takes Markdown and reStructuredText; a .t file is already a test")
    sandbox = Sandbox(root, shared.grants_from(no_sandbox, allow_network, mount, pass_env))
    redact = sandbox.secrets.redact
    seconds = max_time or Limits.seconds
    options = ManualOptions(tuple(subject or ()), not no_probes, strict, update, jobs, seconds, keep_workdirs)
    with RunFolder(sandbox, "manual", vars(options)) as run, progress("Running manuals") as advance:
        readings = run_manuals(documents, run, options, advance)
    if as_json:
        print(to_json(redact({"run": run.summary(), **report.json_report(readings)})))
    else:
        lines = [line for reading in readings for line in report.text_lines(reading, quiet)]
        print(redact("\n".join([*lines, report.summary_line(report.counts(readings))])), flush=True)
    for warning in (warning for reading in readings for warning in reading.warnings):
        warn(redact(warning))
    status = _exit_code(readings, allow_empty or any(path.is_dir() for path in paths))
    if target and any(report.status_of(reading) != "empty" for reading in readings):
        stem = os.path.relpath(root, target.resolve().parent)
        write_atomically(str(target), redact(suite_text(readings, stem)).encode())
        print(f"Suite: {target}", file=sys.stderr)
    shared.announce(run, junit)
    raise typer.Exit(status)


def _shared_root(paths: Sequence[str]) -> Path:
    """The outermost of the documents' roots, since an example below may have settings of its own."""
    root = min(map(find_root, paths), key=len)
    for path in paths:
        if relative_to(root, path).startswith("../"):
            raise HarnessError(f"{path} is outside {root}: run each project's manuals separately")
    return Path(root)


def _exit_code(readings: Sequence[Reading], allow_empty: bool) -> ExitCode:
    statuses = {reading.document.path: report.status_of(reading) for reading in readings}
    if "fail" in statuses.values():
        return ExitCode.FINDINGS
    if "pass" not in statuses.values():
        warn(f"nothing ran in {', '.join(statuses)}")
    elif not allow_empty and (empty := [path for path, status in statuses.items() if status == "empty"]):
        warn(f"nothing ran in {', '.join(empty)}; pass --allow-empty if that is expected")
    else:
        return ExitCode.OK
    return ExitCode.NOTHING_CHECKED
