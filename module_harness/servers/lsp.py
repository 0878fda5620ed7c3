"""# Module: servers.lsp

The language server: it connects an editor's requests to the rest of this package.

## Spec
- `serve()` answers an editor on stdin and stdout until it leaves, and gives the status that the protocol asks for.

## Agentic Contracts
- `serve` answers about the editor's text of the project's open files, saved or not, and about the others as they are on
  disk just then.
- `serve` gives no hover, definition or fix in a file that cannot be read; its diagnostics say why.
- `serve` sends a hover as plain text, so a block cannot make an editor fetch an image.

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
from module_harness.model.resting import RestingClaim
from module_harness.model.results import Coverage, MatchedTest
from module_harness.project.facade import Project
from module_harness.servers.buffer import Buffer
from module_harness.servers.diagnostics import Diagnostics
from module_harness.servers.doubts import CONFIRM_COMMAND, confirm_actions, confirm_entry, is_on_record
from module_harness.servers.editor import Editor
from module_harness.servers.fixes import quote_fixes, symbol_fixes
from module_harness.servers.hover import hover_text
from module_harness.servers.navigation import eval_at, symbols_described_at
from module_harness.workspace.files import read_source
from module_harness.workspace.root import find_root, relative_to

_PAUSE_SECONDS = 0.3


def serve() -> int:
    editor = Editor()
    diagnostics = Diagnostics(editor)
    _follow_files(editor, diagnostics)
    _offer_actions(editor, diagnostics)
    editor.feature(lsp.INITIALIZED)(_start)
    editor.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    editor.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_definition)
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


def _offer_actions(editor: Editor, diagnostics: Diagnostics) -> None:
    @editor.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
    def actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        findings = diagnostics.shown(params.text_document.uri)
        fixes = []
        # A Markdown page has no names to compare, but its entries can be confirmed.
        read = _read(editor, params.text_document.uri)
        if read is not None:
            buffer, names = read
            fixes = quote_fixes(params, buffer, names, findings) + symbol_fixes(params, buffer, names)
        return fixes + confirm_actions(params, findings)

    @editor.command(CONFIRM_COMMAND)
    async def confirm(uri: str, text: str) -> None:
        await confirm_entry(editor, uri, text)
        diagnostics.recheck(0)


def _start(ls: Editor, params: lsp.InitializedParams) -> None:
    # A file with no `.git` or settings above it then belongs to the editor's folder, as on a command line.
    with suppress(OSError):
        os.chdir(ls.workspace.root_path or ".")
    workspace = ls.client_capabilities.workspace
    if workspace and workspace.did_change_watched_files and workspace.did_change_watched_files.dynamic_registration:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*")])
        watch = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([watch]))


async def _hover(ls: Editor, params: lsp.HoverParams) -> lsp.Hover | None:
    read = _read(ls, params.text_document.uri)
    if read is None:
        return None
    buffer, names = read
    file = relative_to(find_root(buffer.path), buffer.path)
    text = hover_text(names, await _claims_on(ls, buffer), buffer.cursor(params.position), file)
    if not text:
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text))


async def _claims_on(editor: Editor, buffer: Buffer) -> list[RestingClaim]:
    if not is_on_record(buffer.path):
        return []
    root = find_root(buffer.path)
    unsaved = _unsaved(editor, root)
    try:
        return await editor.scanning(root, lambda project: project.claims_on(buffer.path, unsaved=unsaved))
    except HarnessError:
        return []


async def _definition(ls: Editor, params: lsp.DefinitionParams) -> list[lsp.Location]:
    uri = params.text_document.uri
    read = _read(ls, uri)
    if read is None:
        return []
    buffer, names = read
    cursor = buffer.cursor(params.position)
    wanted = eval_at(names, cursor)
    if wanted is not None:
        with suppress(HarnessError):
            return await _test_of(ls, buffer, wanted.line)
    symbols = symbols_described_at(names, cursor)
    return [lsp.Location(uri, buffer.range_of(symbol.line, symbol.name)) for symbol in symbols]


async def _test_of(editor: Editor, module: Buffer, line: int) -> list[lsp.Location]:
    root = find_root(module.path)
    unsaved = _unsaved(editor, root)
    coverage = await editor.scanning(root, lambda project: project.coverage([module.path], unsaved=unsaved))
    test = _test_on_line(coverage, line)
    if test is None:
        return []
    uri, buffer = _open_or_on_disk(editor, os.path.join(root, test.file))
    return [lsp.Location(uri, buffer.range_of(test.line, test.name))]


def _test_on_line(coverage: Coverage, line: int) -> MatchedTest | None:
    for module in coverage.modules:
        for covered in module.evals:
            if covered.line == line:
                return covered.test
    return None


def _open_or_on_disk(editor: Editor, path: str) -> tuple[str, Buffer]:
    for uri, buffer in editor.buffers().items():
        if os.path.realpath(buffer.path) == os.path.realpath(path):
            return uri, buffer
    # An editor does not count a BOM as a column.
    data = read_source(path).removeprefix(BOM_UTF8)
    return from_fs_path(path) or "", Buffer(path, data, editor.workspace.position_codec)


def _unsaved(editor: Editor, root: str) -> dict[str, bytes]:
    return {os.path.realpath(buffer.path): buffer.data for buffer in editor.buffers_in(root).values()}


def _read(editor: Editor, uri: str) -> tuple[Buffer, NameComparison] | None:
    buffer = editor.buffer(uri)
    if buffer is None:
        return None
    try:
        return buffer, Project(buffer.path).compare_names(buffer.path, data=buffer.data)
    except HarnessError:
        return None
