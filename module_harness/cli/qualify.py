"""# Module: cli.qualify

The `qualify` commands, which compare an agent workflow with an expert.

## Spec
- `app` has four commands: `init` writes a workflow to start from, `run` records its decisions, `packets` exports the
  sheets for the expert, and `score` gives the verdict.

## Agentic Contracts
- `run` exits 1 if a case gave no decision. `score` exits 0 for `pass`, 1 for `fail` and 3 for `incomplete`.
- `score` refuses to write over the workflow, the cases, the expert's sheets or the records.

## Evals
- example_qualifies_from_its_sheets: `run`, `score` → exit 0 (test: test_example_qualifies_from_its_sheets)
- exports_never_replace_the_evidence: `--seeds cases.jsonl` → exit 2, and the file is intact
"""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from module_harness.cli import trial_options as shared
from module_harness.cli.console import progress
from module_harness.cli.verdicts import EXIT_CODES
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.render.json import to_json
from module_harness.render.printable import printable
from module_harness.trials.qualify.evals import as_junit
from module_harness.trials.qualify.evidence import DECISIONS, RECORDED
from module_harness.trials.qualify.packets import export_packet
from module_harness.trials.qualify.report import as_page, as_text
from module_harness.trials.qualify.running import record_run
from module_harness.trials.qualify.scoring import score_study
from module_harness.trials.qualify.starter import write_starter
from module_harness.trials.qualify.study import read_study
from module_harness.trials.runner.run_folder import RunFolder
from module_harness.trials.runner.sandbox import Sandbox
from module_harness.trials.runner.versioned import to_lines
from module_harness.workspace.files import write_atomically
from module_harness.workspace.root import find_root, relative_to

app = typer.Typer(
    rich_markup_mode=None,
    help="""Compare an agent workflow with an expert, and say what blocks its promotion.

    \b
    Examples:
      module-harness qualify init triage
      module-harness qualify run triage
      module-harness qualify packets triage
      module-harness qualify score triage --html verdict.html
    """,
)

_INPUTS = ("workflow.toml", "cases.jsonl", "expert.csv", "expert.jsonl", "ratings.csv", "ratings.jsonl")

_Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder that has workflow.toml.")]
_Blank = Annotated[bool, typer.Option("--blank", help="Export the first sheet empty, for another expert.")]
_Semicolons = Annotated[
    bool, typer.Option("--semicolons", help="Separate with semicolons, for a spreadsheet that has a decimal comma.")
]
_Records = Annotated[Path | None, typer.Option(metavar="DIR", help="Grade these records, not DIR/recorded.")]
_Against = Annotated[
    Path | None,
    typer.Option(metavar="EARLIER", help="Block regressions from a saved --json verdict, or from a run's id."),
]
_Production = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also measure 30-day windows over these records.")
]
_Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the verdict as a page.")]
_Seeds = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the failures as new cases.")]


@app.command()
def init(folder: _Folder = Path()) -> None:
    """Write a small workflow to start from.

    \b
    Example:
      module-harness qualify init triage
    """
    print(*write_starter(folder), sep="\n")
    print(f"Next: module-harness qualify run {folder}", file=sys.stderr)


@app.command()
def run(
    folder: _Folder = Path(),
    jobs: shared.Jobs = 0,
    as_json: shared.AsJson = False,
    no_sandbox: shared.NoSandbox = False,
    allow_network: shared.AllowNetwork = False,
    mount: shared.Mounts = None,
    pass_env: shared.PassEnv = None,
) -> None:
    """Run the workflow under test on each case, and record its decisions.

    Each case runs in a sandbox that has no labels, then again under load. The records go to DIR/recorded.
    Exits 1 if a case gave no decision.

    \b
    Example:
      module-harness qualify run triage --jobs 4
    """
    study = read_study(folder)
    root = find_root(str(folder))
    sandbox = Sandbox(root, shared.grants_from(no_sandbox, allow_network, mount, pass_env))
    settings = {"folder": relative_to(root, str(folder)), "workflow": study.workflow.id}
    with RunFolder(sandbox, "qualify", settings) as stored, progress("Running cases") as advance:
        results = record_run(study, stored, jobs, advance)
    failed = sum(result.failed for result in results)
    if as_json:
        print(to_json({"run": stored.summary(), "cases": results}))
    else:
        for result in results:
            if result.failed or result.id in study.cases:
                print(printable(f"{result.id}: {result.message or result.details['route']}"))
    print(f"{len(results) - failed} of {len(results)} attempts gave a decision.", file=sys.stderr)
    shared.announce(stored)
    raise typer.Exit(ExitCode.FINDINGS if failed else ExitCode.OK)


@app.command()
def packets(
    folder: _Folder = Path(), blank: _Blank = False, semicolons: _Semicolons = False, as_json: shared.AsJson = False
) -> None:
    """Export the next blind sheet for the expert.

    The first asks for the expert's own answers. Once those are in, the second asks for ratings of the
    workflow's.

    \b
    Example:
      module-harness qualify packets triage
    """
    packet = export_packet(read_study(folder), ";" if semicolons else ",", blank)
    print(to_json(packet) if as_json else f"{packet.sheet}: {packet.to_fill} of {packet.rows} rows to fill in")
    if packet.to_fill:
        print(f"Send the expert that folder, and save the filled sheet as {packet.save_as}", file=sys.stderr)


@app.command()
def score(
    folder: _Folder = Path(),
    records: _Records = None,
    against: _Against = None,
    production: _Production = None,
    as_json: shared.AsJson = False,
    html: _Html = None,
    junit: shared.Junit = None,
    seeds: _Seeds = None,
) -> None:
    """Grade the recorded files, and list what blocks promotion.

    Exits 0 for pass, 1 for fail, and 3 when the evidence is incomplete.

    \b
    Examples:
      module-harness qualify score triage --html verdict.html
      module-harness qualify score triage --against earlier.json --json
    """
    if records and not (records / DECISIONS).is_file():
        raise HarnessError(f"--records {records}: it has no {DECISIONS}")
    evidence = _evidence_files(folder, records, production)
    for output in (html, junit, seeds):
        if output and output.resolve() in evidence:
            raise HarnessError(f"{output} is evidence for the verdict: write to another file")
    # Records have no cycles, and searching millions of them for some would take longer than grading.
    gc.disable()
    study = read_study(folder)
    verdict, failures = score_study(study, records, against, production)
    if html:
        write_atomically(str(html), as_page(verdict).encode(errors="replace"))
    if junit:
        write_atomically(str(junit), as_junit(study, verdict).encode(errors="replace"))
    if seeds:
        write_atomically(str(seeds), to_lines(failures))
    print(to_json(verdict) if as_json else as_text(verdict))
    raise typer.Exit(EXIT_CODES[verdict.verdict])


def _evidence_files(folder: Path, records: Path | None, production: Path | None) -> set[Path]:
    files = [folder / name for name in _INPUTS]
    files += (records or folder / RECORDED).glob("*")
    if production:
        files.append(production)
    return {file.resolve() for file in files}
