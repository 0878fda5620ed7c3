"""# Module: servers.mcp_tools

## Spec
- `Tools(project)` has a method for each tool: `Tools.context`, `Tools.check`, `Tools.inventory`,
  `Tools.read_block` and `Tools.write_block`.
- `Checked`, `Inventory` and `Written` are the answers that the command line has no type for.

## Agentic Contracts
- Docstrings and field descriptions are what an agent reads.
- A path is from the project root, which must be the working folder. It is resolved, symlinks included, before use.
- A long answer is cut, and says how much was left out.

## Evals
- tools_give_what_the_commands_print: each reading tool → the command's output
- written_block_comes_with_its_findings: dry run → a diff and no change; real → the file, and what is still wrong
- paths_cannot_leave_the_project: `..`, absolute paths, symlinked files and folders → refused, and never scanned
- long_answers_say_what_is_left_out: small limit → the count of the rest
"""

import os
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, Field

from module_harness.model.errors import HarnessError
from module_harness.model.harness import Harness, HarnessUpdate
from module_harness.model.results import CheckReport, Finding, InventoryItem
from module_harness.project.facade import Project
from module_harness.render.context import render_context
from module_harness.validation import validate
from module_harness.workspace.root import is_inside

_Path = Annotated[str, Field(description="A source file, from the project root.")]
_Paths = Annotated[tuple[str, ...], Field(description="Files or folders, from the project root. By default, all.")]
_Limit = Annotated[int, Field(ge=1, description="The most items to return.")]
# The SDK alone would ignore a misspelt key.
_Block = Annotated[
    HarnessUpdate,
    BeforeValidator(lambda given: validate(HarnessUpdate, given, "block")),
    Field(description="The parts of the header to set."),
]


@dataclass(frozen=True)
class Checked(CheckReport):
    left_out: int


@dataclass(frozen=True)
class Inventory:
    evals: list[InventoryItem]
    left_out: int


@dataclass(frozen=True)
class Written:
    saved: bool
    diff: str
    findings: tuple[Finding, ...]


class Tools:
    def __init__(self, project: Project) -> None:
        self._project = project

    def context(
        self,
        paths: _Paths = (),
        budget: Annotated[int, Field(ge=1, description="About the most tokens; contracts are kept first.")] = 4000,
    ) -> str:
        """Learn what modules offer and promise, before reading or editing them.

        Gives each module's header (Contracts, Spec, Evals) as compact Markdown. Entries that the code no longer
        bears out are marked STALE, and public symbols that the header lacks are listed.
        """
        modules = self._project.context(self._inside(*paths))
        return render_context(modules, budget) or "No module under these paths has a block."

    def check(
        self,
        paths: _Paths = (),
        since: Annotated[
            str | None, Field(description="A git revision: report only what is new since. HEAD means uncommitted work.")
        ] = None,
        limit: _Limit = 50,
    ) -> Checked:
        """Find where module headers disagree with their code and tests. Use it after editing source or tests.

        Each finding has a file, line, rule, message and help. The verdict is `pass`, `fail`, or `nothing-checked`
        when the paths hold no source file. No project code is run.
        """
        report = self._project.check(self._inside(*paths), since=since)
        shown = report.findings[:limit]
        return Checked(**{**vars(report), "findings": shown}, left_out=len(report.findings) - len(shown))

    def inventory(
        self,
        paths: _Paths = (),
        limit: _Limit = 200,
        offset: Annotated[int, Field(ge=0, description="How many evals to skip, to read on after a cut.")] = 0,
    ) -> Inventory:
        """List the evals, the named test scenarios that module headers claim, with their files and lines."""
        rest = self._project.inventory(self._inside(*paths))[offset:]
        return Inventory(rest[:limit], len(rest[limit:]))

    def read_block(self, path: _Path) -> Harness:
        """Get one file's header exactly as written, in the form that `write_block` takes. With none, it is empty."""
        return self._project.parse(*self._inside(path))

    def write_block(
        self,
        path: _Path,
        block: _Block,
        dry_run: Annotated[bool, Field(description="Give the diff and the findings, and write nothing.")] = False,
    ) -> Written:
        """Add or update the header of an existing file, in its language's comment style. Code is never changed.

        A key of `block` that is left out keeps what the file has. A list that is given replaces the whole section,
        so call `read_block` first to add one entry. `spec` says what each public symbol does, with its name in
        backticks. `contracts` are the promises that an edit must keep. Each of `evals` is named after a real test
        and described as "scenario → outcome". The answer has the diff and the findings that remain in the file.
        """
        rewrite = self._project.format(self._inside(path)[0], block)
        findings = self._project.check([rewrite.path], unsaved={rewrite.path: rewrite.after}).findings
        if not dry_run:
            rewrite.save()
        return Written(rewrite.changed and not dry_run, rewrite.diff().decode(errors="replace"), findings)

    def _inside(self, *paths: str) -> list[str]:
        for path in paths:
            if "\0" in path or not is_inside(self._project.root, path):
                raise HarnessError(f"{path!r} is not inside the project at {self._project.root}")
        return [os.path.relpath(os.path.realpath(path)) for path in paths]
