"""# Module: servers.lsp

## Spec
- `serve()` answers an editor on stdin and stdout until it leaves, and gives the status that the protocol asks for.

## Agentic Contracts
- Every answer is about the editor's text, saved or not, and about the other files as they are on disk just then.
- A file that cannot be read has no hover, definition or fix; its diagnostics say why.
- Hover is plain text, so a block cannot make an editor fetch an image.

## Evals
- eval_leads_to_its_test: cursor on an eval → the test's name in its file, also after it moved on disk
- watched_files_bring_a_recheck: test written on disk → the finding goes
- language_server_exits_as_the_protocol_says: exit with no shutdown before it → status 1
"""

import os
from codecs import BOM_UTF8
from contextlib import suppress

from lsprotocol import types as lsp
from pygls.uris import from_fs_path

from module_harness.analysis.drift import NameComparison
from module_harness.model.errors import HarnessError
from module_harness.model.facts import Symbol
from module_harness.model.results import Finding
from module_harness.project.facade import Project
from module_harness.project.fixing import fix_update
from module_harness.servers.buffer import Buffer
from module_harness.servers.diagnostics import Diagnostics
from module_harness.servers.editor import Editor
from module_harness.servers.navigation import entries_at, entries_for, eval_at, symbols_described_at
from module_harness.workspace.files import read_source
from module_harness.workspace.root import find_root

_PAUSE_SECONDS = 0.3
_MOST_FIXES = 5  # Each is a proved rewrite of the file, and a selection may span hundreds of symbols.


def serve() -> int:
    editor = Editor()
    diagnostics = Diagnostics(editor)
    _follow_files(editor, diagnostics)
    editor.feature(lsp.INITIALIZED)(_start)
    editor.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    editor.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_definition)

    @editor.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
    def actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        return _quote_fixes(editor, params, diagnostics.shown(params.text_document.uri)) + _quick_fixes(editor, params)

    shutdowns: list[None] = []
    editor.feature(lsp.SHUTDOWN)(lambda params: shutdowns.append(params))
    # pygls closes what it writes to.
    editor.start_io(stdout=os.fdopen(os.dup(1), "wb"))
    return 0 if shutdowns else 1


def _follow_files(editor: Editor, diagnostics: Diagnostics) -> None:
    @editor.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: lsp.DidOpenTextDocumentParams) -> None:
        diagnostics.recheck(0)
        diagnostics.changed(params.text_document.uri)

    @editor.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: lsp.DidChangeTextDocumentParams) -> None:
        diagnostics.recheck(_PAUSE_SECONDS)
        diagnostics.changed(params.text_document.uri)

    @editor.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: lsp.DidCloseTextDocumentParams) -> None:
        diagnostics.recheck(0)
        diagnostics.closed(params.text_document.uri)

    @editor.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: lsp.DidSaveTextDocumentParams) -> None:
        diagnostics.recheck(0)

    @editor.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
        diagnostics.recheck(_PAUSE_SECONDS)


def _start(ls: Editor, params: lsp.InitializedParams) -> None:
    # A file with no `.git` or settings above it then belongs to the editor's folder, as on a command line.
    with suppress(OSError):
        os.chdir(ls.workspace.root_path or ".")
    workspace = ls.client_capabilities.workspace
    if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
        watch = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([watch]))


def _hover(ls: Editor, params: lsp.HoverParams) -> lsp.Hover | None:
    if not (read := _read(ls, params.text_document.uri)):
        return None
    buffer, names = read
    found = entries_at(names, buffer.cursor(params.position))
    text = "\n\n".join("\n- ".join([f"{name}, in the harness:", *entries]) for name, entries in found.items())
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None


async def _definition(ls: Editor, params: lsp.DefinitionParams) -> list[lsp.Location]:
    if not (read := _read(ls, uri := params.text_document.uri)):
        return []
    buffer, names = read
    cursor = buffer.cursor(params.position)
    if wanted := eval_at(names, cursor):
        with suppress(HarnessError):
            return await _test_of(ls, buffer, wanted.line)
    return [lsp.Location(uri, buffer.range_of(each.line, each.name)) for each in symbols_described_at(names, cursor)]


async def _test_of(editor: Editor, module: Buffer, line: int) -> list[lsp.Location]:
    root, buffers = find_root(module.path), editor.buffers()
    opened = {os.path.realpath(each.path): uri for uri, each in buffers.items() if find_root(each.path) == root}
    coverage = await editor.scanning(
        root,
        lambda project: project.coverage(
            [module.path], unsaved={path: buffers[uri].data for path, uri in opened.items()}
        ),
    )
    test = next((each.test for found in coverage.modules for each in found.evals if each.line == line), None)
    if test is None:
        return []
    path = os.path.join(root, test.file)
    uri = opened.get(os.path.realpath(path)) or from_fs_path(path) or ""
    # An editor does not count a BOM as a column.
    held = buffers.get(uri) or Buffer(path, read_source(path).removeprefix(BOM_UTF8), editor.workspace.position_codec)
    return [lsp.Location(uri, held.range_of(test.line, test.name))]


def _quote_fixes(editor: Editor, params: lsp.CodeActionParams, findings: list[Finding]) -> list[lsp.CodeAction]:
    uri = params.text_document.uri
    rows = range(params.range.start.line, params.range.end.line + 1)
    here = [finding for finding in findings if finding.fix and finding.line - 1 in rows]
    read = _read(editor, uri) if here else None
    if read is None:
        return []
    buffer, names = read
    fixes = []
    for finding in here[:_MOST_FIXES]:
        if finding.fix is None or names.facts.block is None:
            continue
        with suppress(HarnessError):
            update = fix_update(names.facts.block, [finding])
            after = Project(buffer.path).format(buffer.path, update, data=buffer.data).after
            edit = lsp.WorkspaceEdit({uri: [buffer.edit_to(after)]})
            mended = [shown for shown in params.context.diagnostics if shown.message.startswith(finding.message)]
            title = f"Change to `{finding.fix.new}`"
            fixes.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, mended, edit=edit))
    return fixes


def _quick_fixes(ls: Editor, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    if not (read := _read(ls, uri := params.text_document.uri)):
        return []
    buffer, names = read
    missing = names.unmentioned
    here = [each for each in missing if params.range.start.line <= each.line - 1 <= params.range.end.line]
    choices = {f"Add a Spec entry for `{each.name}`": [each] for each in here[:_MOST_FIXES]}
    if here and len(missing) > 1:
        choices["Add a Spec entry for every unmentioned symbol"] = missing
    fixes = []
    for title, symbols in choices.items():
        with suppress(HarnessError):
            if update := entries_for(names, symbols):
                after = Project(buffer.path).format(buffer.path, update, data=buffer.data).after
                edit = lsp.WorkspaceEdit({uri: [buffer.edit_to(after)]})
                fixes.append(lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, _fixed(params, symbols), edit=edit))
    return fixes


def _fixed(params: lsp.CodeActionParams, symbols: list[Symbol]) -> list[lsp.Diagnostic]:
    names = {symbol.name for symbol in symbols}
    lines = {symbol.line - 1 for symbol in symbols}
    shown = params.context.diagnostics
    return [diagnostic for diagnostic in shown if diagnostic.data in names and diagnostic.range.start.line in lines]


def _read(editor: Editor, uri: str) -> tuple[Buffer, NameComparison] | None:
    with suppress(HarnessError):
        buffer = editor.buffer(uri)
        return (buffer, Project(buffer.path).compare_names(buffer.path, data=buffer.data)) if buffer else None
    return None
