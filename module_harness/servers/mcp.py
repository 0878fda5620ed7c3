"""# Module: servers.mcp

The MCP server: it registers the tools, and turns mistakes into errors that an agent can read.

## Spec
- `serve(start)` offers the tools of the project that holds `start`, on stdin and stdout, until the client leaves.

## Agentic Contracts
- Under `serve`, calls take turns, since they share one project and its cache.
- `serve` returns a mistake, an unknown argument included, as a tool error that an agent can read. Up to 20 warnings
  follow the answer as text.

## Evals
- tools_are_described_for_an_agent: tool list → descriptions, and only `write_block` and `confirm` not read-only
- bad_calls_do_not_end_the_mcp_server: wrong types, misspelt keys, missing files → errors, then an answer
- mcp_sees_edits_on_disk: file and settings changed between calls → the new answer
- whole_disk_is_not_a_project: started in `/` → one line, exit 2
"""

import inspect
import os
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import anyio
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from module_harness.model.errors import HarnessError, did_you_mean
from module_harness.project.facade import Project
from module_harness.servers.mcp_tools import Tools

_INSTRUCTIONS = """\
Source files here may open with a harness: a header comment with Spec, Agentic Contracts and Evals sections.
`context` gives these headers before you edit, `check` finds what an edit made untrue, and `write_block` mends it.
`review` lists the entries whose code has changed, and `confirm` records those that you have read and found true."""
_MOST_WARNINGS = 20


def serve(start: str) -> None:
    _Server(start).run()


class _Server(MCPServer):
    """Offers the tools of one project."""

    def __init__(self, start: str) -> None:
        super().__init__(
            "module-harness", instructions=_INSTRUCTIONS, version=version("module-harness"), log_level="WARNING"
        )
        self._turn = anyio.Lock()
        self._warnings: list[str] = []
        project = Project(start, jobs=0, confined=True, on_warning=self._warnings.append)
        if os.path.dirname(project.root) == project.root:
            raise HarnessError(f"the project would be all of {project.root}; name its folder with `--root DIR`")
        os.chdir(project.root)
        tools = Tools(project)
        self._arguments: dict[str, list[str]] = {}
        for tool in (tools.context, tools.check, tools.review, tools.inventory, tools.read_block):
            self._offer(tool, is_read_only=True)
        for writing_tool in (tools.write_block, tools.confirm):
            self._offer(writing_tool, is_read_only=False)

    def _offer(self, tool: Callable[..., Any], *, is_read_only: bool) -> None:
        signature = inspect.signature(tool)
        hints = ToolAnnotations(read_only_hint=is_read_only, idempotent_hint=True, open_world_hint=False)
        is_text = signature.return_annotation is str
        self.add_tool(tool, description=inspect.getdoc(tool), annotations=hints, structured_output=not is_text)
        self._arguments[tool.__name__] = list(signature.parameters)

    async def call_tool(self, name: str, arguments: dict[str, Any], *rest: Any, **options: Any) -> Any:
        # The SDK ignores an unknown argument, so a misspelt `dry_run` would write.
        known = self._arguments.get(name, list(arguments))
        for key in arguments:
            if key not in known:
                raise ToolError(f"unknown argument `{key}`{did_you_mean(key, known)}")
        async with self._turn:
            self._warnings.clear()
            try:
                result = await super().call_tool(name, arguments, *rest, **options)
            except ToolError as error:
                if isinstance(error.__cause__, HarnessError | OSError):
                    raise ToolError(str(error.__cause__)) from None
                raise
            if self._warnings and isinstance(result, CallToolResult):
                text = "\n".join(f"warning: {warning}" for warning in self._warnings[:_MOST_WARNINGS])
                result.content.append(TextContent(text=text))
            return result
