"""# Module: servers.editor

Holds the language server's connection, and the files that the editor has open.

## Spec
- `Editor` is the language server's connection and state. `Editor.buffer(uri)` is one file as the editor has it,
  `Editor.buffers()` are all that are open, and `Editor.buffers_in(root)` those of one project.
- `Editor.scanning(root, ask)` asks a question that needs the whole project, off the event loop.

## Agentic Contracts
- With `Editor.scanning`, scans take turns on one thread, where each project keeps its cache, so a first scan never
  holds up typing.
- `Editor` answers a request whose parameters are malformed with an error, where pygls alone would stay silent.

## Evals
- bad_messages_do_not_end_the_language_server: broken JSON, wrong types, unknown method → errors, then an answer
- each_file_uses_its_own_project: two projects open at once → each one's settings
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol.types import TextDocumentSyncKind
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from module_harness.project.facade import Project
from module_harness.servers.buffer import Buffer
from module_harness.workspace.root import find_root

_Answer = TypeVar("_Answer")


class Editor(LanguageServer):
    """The connection to one editor, with its open files."""

    def __init__(self) -> None:
        # pygls misplaces an incremental change that follows a form feed, so the editor sends whole texts.
        super().__init__("module-harness", version("module-harness"), TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self._scanner = ThreadPoolExecutor(max_workers=1)
        self._scanned = cache(partial(Project, jobs=0))

    def buffer(self, uri: str) -> Buffer | None:
        document = self.workspace.text_documents.get(unquote(uri))
        path = to_fs_path(uri)
        if document is None or path is None:
            return None
        return Buffer(path, document.source.encode(errors="replace"), self.workspace.position_codec)

    def buffers(self) -> dict[str, Buffer]:
        buffers = {}
        for document in self.workspace.text_documents.values():
            buffer = self.buffer(document.uri)
            if buffer is not None:
                buffers[document.uri] = buffer
        return buffers

    def buffers_in(self, root: str) -> dict[str, Buffer]:
        return {uri: buffer for uri, buffer in self.buffers().items() if find_root(buffer.path) == root}

    async def scanning(self, root: str, ask: Callable[[Project], _Answer]) -> _Answer:
        return await asyncio.wrap_future(self._scanner.submit(lambda: ask(self._scanned(root))))


class _Protocol(LanguageServerProtocol):
    """pygls's protocol, but a malformed request gets an answer too."""

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            # pygls only logs this, and the editor would wait for ever.
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise
