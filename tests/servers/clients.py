"""The libraries' own clients, each driving the installed command over stdio, behind calls that block."""

import asyncio
import os
from collections import defaultdict
from contextlib import contextmanager

from anyio.from_thread import start_blocking_portal
from lsprotocol import types as lsp
from mcp import Client, StdioServerParameters
from pygls.lsp.client import LanguageClient
from pygls.protocol import default_converter

from tests.conftest import COMMAND

PATIENCE_SECONDS = 60


def _converter():
    # lsprotocol takes a code action that has a command for a bare command, though the protocol allows both.
    converter = default_converter()
    converter.register_structure_hook(
        lsp.Command | lsp.CodeAction, lambda data, _: converter.structure(data, lsp.CodeAction)
    )
    return converter


class EditorClient:
    def __init__(self, portal, folder, encoding, env):
        self._portal, self._versions = portal, defaultdict(int)
        self._published = defaultdict(asyncio.Queue)
        self.registered = []
        self.messages = []
        self.client = LanguageClient("test", "1", converter_factory=_converter)

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self._published[params.uri].put_nowait(params)

        @self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.registered += [registration.method for registration in params.registrations]

        @self.client.feature(lsp.WINDOW_SHOW_MESSAGE)
        def show(params):
            self.messages.append(params.message)

        self.wait(lambda: self.client.start_io(COMMAND, "lsp", "--stdio", cwd="/", env={**os.environ, **env}))
        capabilities = lsp.ClientCapabilities(
            general=lsp.GeneralClientCapabilities(position_encodings=[encoding] if encoding else None),
            workspace=lsp.WorkspaceClientCapabilities(
                did_change_watched_files=lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
            ),
        )
        started = self.request(lsp.INITIALIZE, lsp.InitializeParams(capabilities, root_uri=folder.as_uri()))
        self._offered = started.capabilities
        self.notify(lsp.INITIALIZED, lsp.InitializedParams())

    def wait(self, start):
        async def patiently():
            return await asyncio.wait_for(start(), PATIENCE_SECONDS)

        return self._portal.call(patiently)

    def request(self, method, params):
        return self.wait(lambda: self.client.protocol.send_request_async(method, params))

    def notify(self, method, params):
        self._portal.call(self.client.protocol.notify, method, params)

    def open(self, path, text=None):
        text = path.read_bytes().decode() if text is None else text
        item = lsp.TextDocumentItem(path.as_uri(), "", self._next_version(path), text)
        self.notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))

    def type(self, path, text):
        document = lsp.VersionedTextDocumentIdentifier(self._next_version(path), path.as_uri())
        change = lsp.DidChangeTextDocumentParams(document, [lsp.TextDocumentContentChangeWholeDocument(text)])
        self.notify(lsp.TEXT_DOCUMENT_DID_CHANGE, change)

    def close(self, path):
        del self._versions[path]
        self.notify(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(_document(path)))

    def close_all(self):
        for path in list(self._versions):
            self.close(path)

    def diagnostics(self, path, until=lambda found: True):
        """The next diagnostics of the file's present text that satisfy `until`."""
        while True:
            params = self.wait(self._published[path.as_uri()].get)
            if params.version == self._versions.get(path) and until(params.diagnostics):
                return list(params.diagnostics)

    def hover(self, path, line, column):
        found = self.request(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(_document(path), lsp.Position(line, column)))
        assert found is None or found.contents.kind == lsp.MarkupKind.PlainText
        return found and found.contents.value

    def definition(self, path, line, column):
        params = lsp.DefinitionParams(_document(path), lsp.Position(line, column))
        return [(place.uri, *span(place.range)) for place in self.request(lsp.TEXT_DOCUMENT_DEFINITION, params)]

    def fixes(self, path, line, diagnostics=()):
        place = lsp.Range(lsp.Position(line, 0), lsp.Position(line, 0))
        params = lsp.CodeActionParams(_document(path), place, lsp.CodeActionContext(list(diagnostics)))
        return self.request(lsp.TEXT_DOCUMENT_CODE_ACTION, params)

    def run(self, action):
        """Runs an action's command, and gives what the user was told."""
        assert action.command.command in self._offered.execute_command_provider.commands
        self.messages.clear()
        params = lsp.ExecuteCommandParams(action.command.command, arguments=action.command.arguments)
        self.request(lsp.WORKSPACE_EXECUTE_COMMAND, params)
        return list(self.messages)

    def _next_version(self, path):
        self._versions[path] += 1
        return self._versions[path]


def span(place):
    return place.start.line, place.start.character, place.end.character


def _document(path):
    return lsp.TextDocumentIdentifier(path.as_uri())


@contextmanager
def editor_in(folder, encoding=None, env=None):
    with start_blocking_portal() as portal:
        editor = EditorClient(portal, folder, encoding, env or {})
        try:
            yield editor
        finally:
            editor.request(lsp.SHUTDOWN, None)
            editor.notify(lsp.EXIT, None)
            editor.wait(editor.client.stop)


class AgentClient:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def call(self, name, **arguments):
        return self._portal.call(self._client.call_tool, name, arguments)

    def answer(self, name, **arguments):
        result = self.call(name, **arguments)
        assert not result.is_error, result.content
        return result.structured_content or result.content[0].text

    def refusal(self, name, **arguments):
        result = self.call(name, **arguments)
        assert result.is_error, result.content
        return result.content[0].text


@contextmanager
def agent_in(folder, *options, env=None):
    environment = {**os.environ, **(env or {})}
    server = StdioServerParameters(command=COMMAND, args=["mcp", *map(str, options)], cwd=folder, env=environment)
    client = Client(server, read_timeout_seconds=PATIENCE_SECONDS)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield AgentClient(portal, client)
