"""# Module: servers.fixes

Offers the edits that mend a block, as an editor's quick fixes.

## Spec
- `quote_fixes(params, buffer, names, findings)` correct up to five false quotes on the chosen lines.
- `symbol_fixes(params, buffer, names)` add a Spec entry for an unmentioned symbol there, or for all in the file.

## Agentic Contracts
- `quote_fixes` and `symbol_fixes` offer only edits that are proved rewrites of the editor's text.
- A new entry from `symbol_fixes` is a placeholder, as from `scaffold`.

## Evals
- quick_fix_adds_one_entry: two unmentioned symbols → an edit for either, and one for both
- quick_fix_mends_a_quoted_value: `MAX = 8` for a constant that is 9 → the edit
"""

from collections.abc import Sequence
from contextlib import suppress

from lsprotocol import types as lsp

from module_harness.analysis.drift import NameComparison
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Symbol
from module_harness.model.harness import HarnessUpdate
from module_harness.model.results import Finding
from module_harness.project.facade import Project
from module_harness.project.fixing import fix_update
from module_harness.rewrite.scaffold import scaffold_update
from module_harness.servers.buffer import Buffer, lines_of

_MOST_FIXES = 5  # Each is a proved rewrite of the file, and a selection may span hundreds of symbols.


def quote_fixes(
    params: lsp.CodeActionParams, buffer: Buffer, names: NameComparison, findings: Sequence[Finding]
) -> list[lsp.CodeAction]:
    block = names.facts.block
    if block is None:
        return []
    here = [(finding, finding.fix) for finding in findings if finding.fix and finding.line in lines_of(params.range)]
    actions = []
    for finding, fix in here[:_MOST_FIXES]:
        with suppress(HarnessError):
            edit = _edit_for(fix_update(block, [finding]), params, buffer)
            mended = [shown for shown in params.context.diagnostics if shown.message.startswith(finding.message)]
            actions.append(lsp.CodeAction(f"Change to `{fix.new}`", lsp.CodeActionKind.QuickFix, mended, edit=edit))
    return actions


def symbol_fixes(params: lsp.CodeActionParams, buffer: Buffer, names: NameComparison) -> list[lsp.CodeAction]:
    missing = names.unmentioned
    here = [symbol for symbol in missing if symbol.line in lines_of(params.range)]
    choices = {f"Add a Spec entry for `{symbol.name}`": [symbol] for symbol in here[:_MOST_FIXES]}
    if here and len(missing) > 1:
        choices["Add a Spec entry for every unmentioned symbol"] = missing
    actions = []
    for title, symbols in choices.items():
        update = _entries_for(names, symbols)
        if update is None:
            continue
        with suppress(HarnessError):
            edit = _edit_for(update, params, buffer)
            actions.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, _shown_at(symbols, params), edit=edit))
    return actions


def _entries_for(names: NameComparison, symbols: list[Symbol]) -> HarnessUpdate | None:
    block = names.facts.block
    if block is None or not block.is_harness:
        return None
    spec = scaffold_update("", names._replace(public=tuple(symbols)), ()).spec or ()
    if len(spec) <= len(block.entries("spec")):
        return None
    return HarnessUpdate(spec=spec)


def _edit_for(update: HarnessUpdate, params: lsp.CodeActionParams, buffer: Buffer) -> lsp.WorkspaceEdit:
    rewrite = Project(buffer.path).format(buffer.path, update, data=buffer.data)
    return lsp.WorkspaceEdit({params.text_document.uri: [buffer.edit_to(rewrite.after)]})


def _shown_at(symbols: list[Symbol], params: lsp.CodeActionParams) -> list[lsp.Diagnostic]:
    places = [(symbol.name, symbol.line) for symbol in symbols]
    return [shown for shown in params.context.diagnostics if (shown.data, shown.range.start.line + 1) in places]
