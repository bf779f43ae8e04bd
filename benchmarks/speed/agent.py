"""The tools of `alongside mcp`, through the SDK's client and real pipes."""

import asyncio
import os
import statistics
import sys
import time

from benchmarks.speed.editor import NEEDS
from benchmarks.speed.samples import SIZES, Sample, samples
from benchmarks.speed.timing import ALONGSIDE, Setting, Table
from mcp import Client, StdioServerParameters

_ROUNDS = 3


def run(setting: Setting) -> None:
    table = Table(f"Through MCP, in milliseconds: {SIZES}")
    asyncio.run(_measure(table, setting))
    table.show()


async def _measure(table: Table, setting: Setting) -> None:
    start = time.perf_counter()
    server = StdioServerParameters(command=ALONGSIDE, args=["mcp"], env={**os.environ})
    async with Client(server) as client:
        await client.list_tools()
        table.add_times(setting.languages[0], {"Starting the server": time.perf_counter() - start})
        for sample in samples(setting):
            for tool, arguments in _calls(sample).items():
                times = [await _seconds(client, sample, tool, arguments) for _ in range(_ROUNDS)]
                table.add_times(sample.language, {f"`{tool}`": statistics.median(times)})


def _calls(sample: Sample) -> dict[str, dict[str, object]]:
    return {
        "project_stack": {},
        "find_library": {"need": NEEDS[0]},
        "vet_packages": {"packages": sample.packages},
        "explain_library": {"library": sample.names[0]},
        "check_project": {},
    }


async def _seconds(
    client: Client, sample: Sample, tool: str, arguments: dict[str, object]
) -> float:
    start = time.perf_counter()
    result = await client.call_tool(tool, arguments | {"path": str(sample.folder)})
    if result.is_error:
        sys.exit(f"{tool} failed in {sample.folder}: {result.content}")
    return time.perf_counter() - start
