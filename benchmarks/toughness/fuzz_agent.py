"""What a coding agent or a CI job may give to `vet`, `check` and the MCP tools."""

import asyncio
import io
import json
import re
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from random import Random

from fuzz_stored import changed, damaged_json
from mcp import Client
from project import (
    FILES,
    MANIFESTS,
    PLATFORM_FILES,
    SOURCES,
    damaged,
    fresh_project,
    language_name,
    write,
)

from alongside import api
from alongside.advice.check import check
from alongside.advice.check.baseline import BaselineError, new_findings, write_baseline
from alongside.advice.check.fix import fix
from alongside.cli.check_formats import PRINTERS
from alongside.mcp.server import make_server
from alongside.workspace import Workspace

_COMMANDS = [
    "cd src && sudo -u app pip install -U 'flask[async]>=3' -r requirements.txt reqeusts",
    'uv run --with httpx,rich python -c "print(1)"; poetry add -G dev pytest@^8',
    "bash -c 'npm i -D @types/node@20 got a@npm:left-pad' | tee log 2>&1",
    "(cd src; pnpm --filter web add zod) || npx --yes cowsay@1 $(date) <<END\nyarn add a\nEND",
    "mvn dependency:get -Dartifact=com.google.code.gson:gson:2.11",
    "dotnet add Shop.csproj package Serilog --version 4 && Install-Package Dapper",
    "composer require --dev monolog/monolog:^3 ; conda install conda-forge::numpy=2",
    "A=1 bundle add sinatra --group test && gem install rails:7.1 # pry",
]
_PACKAGES = ["flask>=3", "express@5", "org.slf4j:slf4j-api", "Serilog", "monolog/monolog", "pry"]
_TOOLS = {
    "find_library": {"need": "read excel files", "language": "python"},
    "vet_packages": {"packages": _PACKAGES[:3], "language": "javascript"},
    "project_stack": {"language": "ruby"},
    "explain_library": {"library": "Monolog", "language": "php"},
    "check_project": {},
}
_LEAVING_THE_FOLDER = re.compile(r"\.[\\'\"\n]*\.|~|(?<![\w@])/")


def install_command(random: Random, folder: Path) -> None:
    line = _staying_inside(damaged(random, random.choice(_COMMANDS)))
    with suppress(api.QuestionError):
        found = api.vet(command=line, path=fresh_project(folder))
        assert all(each.package.strip() and each.reason for each in found), line


def package_name(random: Random, folder: Path) -> None:
    """Each name gets one verdict."""
    names = [damaged(random, name) for name in random.choices(_PACKAGES, k=3)]
    language = random.choice([*PLATFORM_FILES])
    with suppress(api.QuestionError):
        assert len(api.vet(names, path=fresh_project(folder), language=language)) == 3, names


def baseline(random: Random, folder: Path) -> None:
    findings, path = _findings_in(fresh_project(folder)), folder / "baseline.json"
    write_baseline(path, findings)
    assert all(each.kind == "malicious" for each in new_findings(path, findings))
    write(path, damaged_json(random, json.loads(path.read_bytes())))
    with suppress(BaselineError):
        assert {*new_findings(path, findings)} <= {*findings}


def check_and_fix(random: Random, folder: Path) -> None:
    """Every format is printed, and `--fix` only inserts, and breaks no manifest."""
    root, name = fresh_project(folder), random.choice([*MANIFESTS, *SOURCES, "alongside.toml"])
    write(root / name, text := damaged(random, FILES[name]))
    before = {each: (root / each).read_bytes() for each in FILES}
    paths = [root / each for each in (*SOURCES, *MANIFESTS)]
    paths = [path for path in paths if language_name(name) in ("", language_name(path.name))]
    findings = check(Workspace([root]), *paths)
    with chdir(root):
        for kind, show in PRINTERS.items():
            with redirect_stdout(io.StringIO()) as output, redirect_stderr(io.StringIO()):
                show(findings)
            assert kind not in ("json", "sarif") or json.loads(output.getvalue()) is not None
    list(fix(lambda: Workspace([root]), findings))
    for each, content in before.items():
        remaining = iter((root / each).read_bytes())
        assert all(byte in remaining for byte in content), (each, name, text)
    broken = [
        {each.path for each in found if each.kind == "broken"}
        for found in (findings, check(Workspace([root]), *paths))
    ]
    assert broken[1] <= broken[0], (name, text)


def tool_arguments(random: Random, folder: Path) -> None:
    """A tool answers, or gives an error that says more than that it failed."""
    root, tool = fresh_project(folder), random.choice([*_TOOLS])
    arguments = changed(random, _TOOLS[tool] | {"path": random.choice([".", *FILES])})
    arguments = arguments if isinstance(arguments, dict) else {}
    if isinstance(arguments.get("path"), str):
        arguments["path"] = _staying_inside(arguments["path"])

    async def call():
        async with Client(make_server()) as client:
            return await client.call_tool(tool, arguments)

    with chdir(root):
        result = asyncio.run(call())
    text = result.content[0].text
    assert not result.is_error or text.partition(": ")[2], (tool, arguments, text)


def _staying_inside(text: str) -> str:
    """Return the text without what would make a path lead out of the sample project."""
    while _LEAVING_THE_FOLDER.search(text):
        text = _LEAVING_THE_FOLDER.sub("", text)
    return text


@cache
def _findings_in(root: Path):
    return check(Workspace([root]), root)
