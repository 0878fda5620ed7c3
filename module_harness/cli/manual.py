"""# Module: cli.manual

The `manual` command, which tests user documentation by running it.

## Spec
- `command` runs the named manuals, or else those that the settings list, and reports each step. It exits 1 on a
  failure, and 3 if nothing ran at all. Where only files were named, one that ran nothing gives 3 too, without
  `--allow-empty`.

## Agentic Contracts
- `command` reads all documents before it runs any, so a mistake in the last costs no time.
- The values of `--pass-env` are redacted in the report, in its warnings and in an emitted suite.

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
from module_harness.trials.manual.documents import find_documents, read_series
from module_harness.trials.manual.emit import suite_target, suite_text
from module_harness.trials.manual.execution import ManualOptions, ManualRun
from module_harness.trials.manual.model import Series
from module_harness.trials.manual.reading import Reading
from module_harness.trials.manual.report import json_report, status_of, text_report
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.runner.steps import Limits
from module_harness.workspace.files import write_atomically
from module_harness.workspace.listed import listed_in
from module_harness.workspace.root import find_root, leaves_root, relative_to, shown_path
from module_harness.workspace.workspace import load_workspace

_Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[DOC]...", help="Manuals, or folders of them. The default is `manuals` in the settings."),
]
_Subjects = Annotated[
    list[str] | None,
    typer.Option("--subject", metavar="NAME", help="The documented program, to probe. Inferred if not given."),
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
    paths: _Paths = None,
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
      module-harness manual
      module-harness manual README.md
      module-harness manual docs --update
      module-harness manual README.md --subject mytool --strict --json
    """
    root, all_series = _series_to_run(paths or [], allow_network)
    target = suite_target(emit_suite, root) if emit_suite else None
    if target and any(series.documents[0].dialect == "cram" for series in all_series):
        raise HarnessError("--emit-suite takes Markdown and reStructuredText; a .t file is already a test")
    sandbox = Sandbox(root, shared.grants_from(no_sandbox, allow_network, mount, pass_env))
    seconds = max_time or Limits.seconds
    options = ManualOptions(tuple(subject or ()), not no_probes, strict, update, jobs, seconds, keep_workdirs)
    run = RunFolder(sandbox, "manual", vars(options))
    readings: list[Reading] = []
    try:
        with run, progress("Running manuals") as advance:
            manual_run = ManualRun(all_series, run, options)
            readings = manual_run.readings
            manual_run.start(advance)
    except KeyboardInterrupt:
        _print_report(readings, run, as_json=as_json, quiet=quiet)
        shared.announce(run, junit)
        raise
    _print_report(readings, run, as_json=as_json, quiet=quiet)
    if not paths or any(path.is_dir() for path in paths):
        # Nobody picked these pages one by one, so some may well have nothing to run.
        allow_empty = True
    status = _exit_code(readings, allow_empty)
    if target and any(status_of(reading) != "empty" for reading in readings):
        stem = os.path.relpath(root, target.resolve().parent)
        write_atomically(str(target), sandbox.secrets.redact(suite_text(readings, stem)).encode())
        print(f"Suite: {target}", file=sys.stderr)
    shared.announce(run, junit)
    raise typer.Exit(status)


def _series_to_run(paths: Sequence[Path], allow_network: bool) -> tuple[Path, list[Series]]:
    pages = find_documents(paths)
    root = _shared_root(pages) if pages else Path(find_root())
    listed = listed_in(load_workspace(str(root)), warn)
    if not pages:
        listed.require("manuals")
        pages = [shown_path(str(root), page) for page in listed.all_pages()]
    return root, read_series(pages, listed.manuals(), root, allow_network)


def _print_report(readings: Sequence[Reading], run: RunFolder, *, as_json: bool, quiet: bool) -> None:
    redact = run.sandbox.secrets.redact
    if as_json:
        print(to_json(redact({"run": run.summary(), **json_report(readings)})))
    else:
        print(redact(text_report(readings, quiet=quiet)), flush=True)
    for reading in readings:
        for warning in reading.warnings:
            warn(redact(warning))


def _shared_root(paths: Sequence[str]) -> Path:
    """The outermost of the documents' roots, since an example below may have settings of its own."""
    root = min(map(find_root, paths), key=len)
    for path in paths:
        if leaves_root(relative_to(root, path)):
            raise HarnessError(f"{path} is outside {root}: run each project's manuals separately")
    return Path(root)


def _exit_code(readings: Sequence[Reading], allow_empty: bool) -> ExitCode:
    statuses = {reading.document.path: status_of(reading) for reading in readings}
    if "fail" in statuses.values():
        return ExitCode.FINDINGS
    if "pass" not in statuses.values():
        warn(f"nothing ran in {', '.join(statuses)}")
        return ExitCode.NOTHING_CHECKED
    empty = [path for path, status in statuses.items() if status == "empty"]
    if empty and not allow_empty:
        warn(f"nothing ran in {', '.join(empty)}; pass --allow-empty if that is expected")
        return ExitCode.NOTHING_CHECKED
    return ExitCode.OK
