"""# Module: evals.cases

Joins the cases of the listed suites and manuals to the evals that they name.

## Spec
- `Cases(snapshot)` reads the suites and manuals that the settings list, into `Cases.files`.
- `Cases.add_to(path, evals)` gives a module's evals the cases that name them, and
  `Cases.modules_named_in(paths)` are the modules whose evals some files name.
- `Cases.dead_references(path)` are the names in one suite or manual that lead to no eval.

## Agentic Contracts
- With `Cases.add_to`, a test in the source stays an eval's test, unless it is switched off and a case is not. The cases
  are then further evidence. No case mends a dead `(test: NAME)` link.
- `Cases` reads files through the snapshot's tree, so an old revision, staged files and unsaved text all count.

## Evals
- case_that_names_an_eval_is_its_test: a suite's case, a Markdown block, a reStructuredText block → covered, not run
- name_of_no_eval_is_a_broken_link: misspelt name or missing file → an error at that line
- source_test_and_every_case_are_evidence: a test and two cases → an edit to any of them is a doubt
- cases_are_seen_through_the_overlay: `--since`, `--staged` and unsaved text → the findings of those bytes
- unreadable_case_file_is_an_error: bad TOML, a misspelt directive → `unreadable-file`
"""

from collections.abc import Container

from module_harness.evals.case_files import CaseFile, EvalName, read_case_file
from module_harness.evals.matching import Placed
from module_harness.evals.states import assess_eval
from module_harness.index.snapshot import Snapshot
from module_harness.markup.manuals.blocks import eval_fault
from module_harness.model.digest import AssessedEval, DeadReference, Match
from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.workspace.listed import Listed


class Cases:
    """The suites and manuals of one snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self.files = {path: self._read(path) for path in Listed(snapshot.tree).all_files()}
        self._naming: dict[str, dict[str, list[Placed]]] = {}
        for path, case_file in self.files.items():
            for case in case_file.cases:
                for module, name in {reference.target for reference in case.references}:
                    self._naming.setdefault(module, {}).setdefault(name, []).append((path, case.test))

    def add_to(self, path: str, evals: tuple[AssessedEval, ...]) -> tuple[AssessedEval, ...]:
        by_name = self._naming.get(path)
        if by_name is None:
            return evals
        return tuple(_with_cases(assessed, by_name.get(assessed.written.name, [])) for assessed in evals)

    def modules_named_in(self, paths: Container[str]) -> set[str]:
        modules: set[str] = set()
        for path, case_file in self.files.items():
            if path in paths:
                for case in case_file.cases:
                    modules.update(reference.target[0] for reference in case.references)
        return modules

    def dead_references(self, path: str) -> list[DeadReference]:
        dead = []
        for case in self.files[path].cases:
            for reference in case.references:
                reason = self._why_dead(reference)
                if reason:
                    dead.append(DeadReference(reference.line, reference.text, reason))
        return dead

    def _why_dead(self, reference: EvalName) -> str:
        if eval_fault(reference.text):
            return "it is not of the form path::name"
        module, name = reference.target
        digest = None
        if module in self._snapshot.tree.paths:
            digest = self._snapshot.digests([module]).get(module)
        if digest is None:
            return f"no source file has the path {module} from the project's root"
        names = [written.name for written in digest.summary.evals] if digest.summary else []
        if name in names:
            return ""
        return f"{module} has no eval of that name{did_you_mean(name, names)}"

    def _read(self, path: str) -> CaseFile:
        try:
            data = self._snapshot.tree.read(path)
        except HarnessError as error:
            return CaseFile(error=str(error))
        return read_case_file(path, data, self._snapshot.tables.store)


def _with_cases(assessed: AssessedEval, cases: list[Placed]) -> AssessedEval:
    if not cases or assessed.state == "dead-link":
        return assessed
    running = [(file, test) for file, test in cases if not test.skipped]
    match = assessed.match
    if match is None or (match.test.skipped and running):
        file, test = (running or cases)[0]
        match = Match(file, test, "named")
    return assess_eval(assessed.written, match._replace(cases=tuple(running)))
