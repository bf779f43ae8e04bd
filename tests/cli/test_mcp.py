"""`alongside mcp`, through the SDK's client and real pipes."""

import json
import os

from mcp import Client, StdioServerParameters
from support.command import COMMAND
from support.files import write_files

SHOP = {
    "requirements.txt": "flask==3.0.3\npandas\nacme-billing-internal\n",
    "alongside.toml": 'prefer = ["httpx"]\nignore = ["pyyaml"]\n',
    "app.py": "import pandas as pd\nimport redis\nfrom flask import Flask\n",
    "report.py": "import pandas as pd\n",
    "mcp.py": "raise SystemExit('the project was run')\n",
}


def client_in(folder):
    command = StdioServerParameters(
        command=str(COMMAND), args=["mcp"], cwd=folder, env={**os.environ}
    )
    return Client(command)


async def ask(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def test_the_tools_answer_and_change_nothing(tmp_path):
    write_files(tmp_path, SHOP)
    async with client_in(tmp_path) as client:
        tools = (await client.list_tools()).tools
        assert {tool.name: tool.input_schema.get("required") for tool in tools} == {
            "find_library": ["need"],
            "vet_packages": ["packages"],
            "project_stack": None,
            "explain_library": ["library"],
            "check_project": None,
        }
        assert all(
            tool.annotations.read_only_hint and "Call " in tool.description for tool in tools
        )

        found = await ask(client, "find_library", need="read excel files", path=str(tmp_path))
        assert "openpyxl" in [row["package"] for row in found["libraries"]]

        vetted = await ask(client, "vet_packages", packages=["pyyaml", "sqlalchmey", "flask"])
        assert [row["verdict"] for row in vetted["packages"]] == ["ignored", "typo", "fine"]

        [stack] = (await ask(client, "project_stack"))["projects"]
        rows = {row["package"].lower(): row for row in stack["packages"]}
        assert rows.keys() == {"pandas", "flask", "redis", "acme-billing-internal"}
        assert (rows["pandas"]["imports"], rows["pandas"]["files"]) == (["import pandas as pd"], 2)
        assert (rows["flask"]["version"], rows["pandas"].get("version")) == ("3.x", None)
        assert "web framework" in rows["flask"]["job"]
        assert [name for name in rows if rows[name].get("undeclared")] == ["redis"]
        assert (stack["preferred"], stack["ruled_out"]) == (["httpx"], ["pyyaml"])

        assert (await ask(client, "explain_library", library="cv2"))["package"] == "opencv-python"

        first = (await ask(client, "check_project"))["findings"][0]
        assert (first["path"], first["line"], first["kind"]) == ("app.py", 2, "undeclared")
        assert {path.name: path.read_text() for path in tmp_path.iterdir()} == SHOP

        write_files(tmp_path, {"requirements.txt": "flask\npandas\nredis\n"})
        assert not any(row["fails"] for row in (await ask(client, "check_project"))["findings"])


async def test_a_bad_argument_is_named_and_the_server_goes_on(tmp_path):
    write_files(tmp_path, SHOP)
    async with client_in(tmp_path) as client:
        for tool, arguments, cause in (
            ("find_library", {"need": " "}, "`need` is empty"),
            ("find_library", {}, "need"),
            ("vet_packages", {"packages": []}, "name a package"),
            ("vet_packages", {"packages": 3}, "packages"),
            ("project_stack", {"path": "absent"}, "absent"),
            ("project_stack", {"language": "cobol"}, "cobol"),
            ("explain_library", {"library": "reqeusts"}, "Did you mean requests"),
            ("check_project", {"path": "a\0b"}, "null"),
        ):
            result = await client.call_tool(tool, arguments)
            assert result.is_error
            assert cause in result.content[0].text
        assert await ask(client, "vet_packages", packages=["flask"])


async def test_an_agent_is_not_led_into_what_it_would_be_refused(tmp_path):
    write_files(tmp_path, {"requirements.txt": "requests\nfitz\n", "app.py": "import requests\n"})
    async with client_in(tmp_path) as client:
        found = (await ask(client, "find_library", need="http client"))["libraries"]
        objections = {row["package"]: row.get("objection") for row in found}
        assert objections["requests"] is None
        assert "same job" in objections["httpx"]

        names = ["fitz", "pdf-plumber", "pymupdf"]
        fitz, plumber, pymupdf = (await ask(client, "vet_packages", packages=names))["packages"]
        assert (fitz["verdict"], fitz["instead"]) == ("unknown", ["pymupdf"])
        assert (plumber["verdict"], plumber["instead"]) == ("unknown", ["pdfplumber"])
        assert "copyleft" in pymupdf["reason"]

        findings = (await ask(client, "check_project"))["findings"]
        assert [row["line"] for row in findings if "import from pymupdf" in row["message"]] == [2]


async def test_a_folder_with_no_manifest_stands_alone(tmp_path):
    write_files(tmp_path, {"other.py": "import flask\n", "new/main.py": "import click\n"})
    async with client_in(tmp_path) as client:
        [stack] = (await ask(client, "project_stack", path="new"))["projects"]
        assert [row["package"] for row in stack["packages"]] == ["click"]
        assert "no manifest" in (await ask(client, "check_project", path="new"))["notes"][0]
