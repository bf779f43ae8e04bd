"""Offers the tools on standard input and output."""

import inspect
import json
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations

from alongside import __version__
from alongside.api import PackError, UnknownLibraryError
from alongside.mcp.tools import TOOLS, Answer
from alongside.redaction import without_credentials

_INSTRUCTIONS = (
    "Offline advice on a project's dependencies. Call project_stack before you write code that "
    "needs a library, find_library if the project has none for the job, vet_packages before you "
    "install anything, and check_project when you are done. Descriptions are model-written."
)
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def serve() -> None:
    """Answer until the client closes standard input."""
    make_server().run()


def make_server() -> MCPServer:
    server = MCPServer(
        "alongside", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    for tool in TOOLS:
        description = " ".join((inspect.getdoc(tool) or "").split())
        server.add_tool(
            _handler(tool), description=description, annotations=_READ_ONLY, structured_output=False
        )
    return server


def _handler(tool: Callable[..., Answer]) -> Callable[..., Awaitable[CallToolResult]]:
    """Return a coroutine, so that calls take turns. The SDK gives a plain function a thread."""

    @wraps(tool)
    async def handle(**arguments: Any) -> CallToolResult:
        try:
            answer = tool(**arguments)
        except (OSError, PackError, UnknownLibraryError, ValueError) as error:
            raise ToolError(without_credentials(str(error))) from error
        text = json.dumps(answer, separators=(",", ":"))
        return CallToolResult(content=[TextContent(text=text)], structured_content=answer)

    return handle
