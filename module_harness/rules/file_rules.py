"""# Module: rules.file_rules

The rules that need only one file's harness and code.

## Spec
- `FILE_RULES` report what a `Described` file shows by itself: unmentioned symbols, repeated evals, malformed lines,
  placeholders, missing sections, and syntax errors that may hide a declaration.

## Agentic Contracts
- The complaints of `FILE_RULES` are cached with the file, so a rule here must not look at anything else.

## Evals
- unmentioned_symbol_points_at_the_symbol: new function → its own line
- symbol_named_only_under_contracts: name in Contracts alone → the message says so
- duplicate_and_malformed_entries_are_errors: same eval twice, unreadable type → one finding each
"""

from collections.abc import Iterator
from typing import NamedTuple

from module_harness.analysis.drift import NameComparison
from module_harness.evals.names import Words, words
from module_harness.markup.inline import is_placeholder
from module_harness.model.block import SECTION_TITLES, Block, Eval
from module_harness.model.digest import Complaint
from module_harness.rules.rule import Scope


class Described(NamedTuple):
    """A file that has a harness."""

    block: Block
    names: NameComparison


FILE_RULES: Scope[Described] = Scope()


@FILE_RULES.rule("error")
def _unmentioned_symbol(file: Described) -> Iterator[Complaint]:
    """A public symbol is not in the Spec.

    A reader takes the Spec as the whole of what a module offers, so a symbol that it lacks gets
    written again or used without its rules.

    Add an entry with the name in backticks, such as ``- `load(path)` reads the file``, or make the symbol
    private. To leave one out on purpose, give the reason in the harness:

        <!-- harness: excuse legacy_load: kept only for old plugins -->
    """
    unmentioned = file.names.unmentioned
    if not unmentioned or not file.block.is_harness:
        return
    contracts = file.names.mentions_in(entry.text for entry in file.block.passages("contracts"))
    # A symbol whose entry still says TODO has one fault, which is reported at that entry.
    to_do = [entry.text for entry in file.block.entries("spec") if is_placeholder(entry.text)]
    placeholders = file.names.mentions_in(to_do)
    for symbol in unmentioned:
        name = symbol.name
        if placeholders.has(name):
            continue
        message = f"public {symbol.kind} `{name}` is not mentioned in the Spec"
        if contracts.has(name):
            message = f"public {symbol.kind} `{name}` is named only under Agentic Contracts, not in the Spec"
        yield Complaint(symbol.line, name, message, f"add a Spec entry for `{name}`, or make it private")


@FILE_RULES.rule("error")
def _duplicate_eval(file: Described) -> Iterator[Complaint]:
    """Two evals of one module have the same name.

    One test would cover both, and coverage would count it twice. Names are compared by their words, so
    `load_all` and `loadAll` are the same.

    Rename one after its own scenario, or merge the two.
    """
    seen: dict[Words | str, Eval] = {}
    for written in file.block.evals:
        first = seen.setdefault(words(written.name) or written.name, written)
        if first is not written:
            message = f"eval `{written.name}` repeats the one on line {first.line}"
            yield Complaint(written.line, written.name, message, "rename or merge them")


@FILE_RULES.rule("error")
def _malformed_harness(file: Described) -> Iterator[Complaint]:
    """Part of the harness cannot be read as it was meant.

    What is not read is not checked. The causes are a misspelt heading (`## Evlas`), an eval with no name or
    with a type that cannot be read, a fence that is never closed, an excuse with no reason, and the markers of
    a merge conflict.

    Correct the line that the finding points at.
    """
    for line, subject, message in file.block.problems:
        yield Complaint(line, subject, message, "correct this line")


@FILE_RULES.rule("error")
def _placeholder(file: Described) -> Iterator[Complaint]:
    """An entry still says TODO.

    `scaffold` writes such entries for a person or an agent to fill in. They tell a reader nothing, so they do
    not count as mentions in the drift score. A symbol that has such an entry is not also reported as unmentioned.

    Replace the TODO with a claim that can be checked against the code.
    """
    for kind in SECTION_TITLES:
        for entry in file.block.entries(kind):
            if is_placeholder(entry.text):
                remedy = "replace the TODO with what is true"
                yield Complaint(entry.line, entry.text, "this entry is a placeholder", remedy)


@FILE_RULES.rule("warning")
def _missing_section(file: Described) -> Iterator[Complaint]:
    """A harness lacks Spec, Agentic Contracts or Evals.

    A reader cannot tell "nothing to say" from "not written yet".

    Add the section. A heading with no entries says that there is nothing to say.
    """
    present = {section.kind for section in file.block.sections}
    for kind, title in SECTION_TITLES.items():
        if kind not in present:
            yield Complaint(file.block.line, title, f"the harness has no {title} section", f"add `## {title}`")


@FILE_RULES.rule("warning")
def _syntax_error(file: Described) -> Iterator[Complaint]:
    """A syntax error may hide declarations.

    The file is used as far as it parsed. Where the error stands between declarations, or swallows those after
    it, a symbol may be missing from the check. An error that stays inside one body is no finding.

    Correct the code. If it is valid, and only the grammar lacks its syntax, accept the finding in the baseline.
    """
    line = file.names.facts.hiding_error_line
    if line is not None:
        message = "this syntax error may hide declarations, which are then not checked"
        yield Complaint(line, "", message, "correct the code; if it is valid, accept this with `--update-baseline`")
