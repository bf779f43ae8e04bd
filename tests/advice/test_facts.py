import json

import pytest
from support.command import answer, run
from support.files import write_files

from alongside import api
from alongside.advice.licences import copyleft_of
from alongside.model.pack import pack_bytes, read_pack
from alongside.model.packages import NEWEST, TextTable
from alongside.model.store import shipped_pack

METADATA = ".venv/lib/python3.12/site-packages/PyYAML-1.dist-info/METADATA"


@pytest.fixture
def explain(tmp_path, monkeypatch):
    """Explains yaml with a pack that lists PyYAML at a version, in a project of the files given."""

    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))

    def explain(listed, files):
        pack = read_pack(shipped_pack("python"))
        sections = pack.sections()
        sections["catalogue/packages"]["versions"] = TextTable.encode({"pyyaml": listed})
        write_files(tmp_path, {"home/models/python.pack": pack_bytes(pack.header, sections)})
        project = write_files(tmp_path / "shop", {"requirements.txt": "pyyaml\n", **files})
        return answer("explain", "yaml", cwd=project)

    return explain


def test_only_the_newest_release_is_called_latest(explain):
    found = explain(NEWEST + "6.0.3", {})
    assert (found["latest"], found["licence_version"]) == ("6.0.3", None)
    found = explain("6.0.3", {})
    assert (found["latest"], found["released"], found["licence_version"]) == (None, None, "6.0.3")


@pytest.mark.parametrize(
    "files",
    [
        {METADATA: "Version: 6.0.5\n"},
        {"poetry.lock": '[[package]]\nname = "pyyaml"\nversion = "6.0.10"\n'},
        {"requirements.txt": "PyYAML>=6.1\n"},
    ],
)
def test_a_later_release_in_the_project_outranks_the_pack(explain, files):
    found = explain(NEWEST + "6.0.3", files)
    assert (found["latest"], found["released"]) == (None, None)


@pytest.mark.parametrize(
    ("fields", "licence"),
    [
        ("License-Expression: GPL-3.0-only\n", "GPL-3.0-only"),
        ("License: GPLv3\n", "GPLv3"),
        ("License: Whole\n  text\nClassifier: License :: OSI Approved :: GPL 3\n", "GPL 3"),
    ],
)
def test_the_installed_licence_comes_first(explain, fields, licence):
    found = explain(NEWEST + "6.0.3", {METADATA: f"Version: 5.4\n{fields}"})
    assert (found["version"], found["locked"], found["latest"]) == ("5.4", False, "6.0.3")
    assert (found["licence"], found["copyleft"]) == (licence, "strong")


def test_a_lock_file_gives_the_version_and_licence(tmp_path):
    locked = {"node_modules/express": {"version": "4.1.0", "license": "MPL-2.0"}}
    files = {
        "package.json": '{"dependencies": {"express": "4"}}',
        "package-lock.json": json.dumps({"packages": locked}),
    }
    text = " ".join(run("explain", "express", cwd=write_files(tmp_path, files)).stdout.split())
    assert "Locked 4.1.0" in text
    assert "Licence MPL-2.0 (weak copyleft)" in text


@pytest.mark.parametrize(
    ("version", "licence", "copyleft"),
    [("12.5.0", "Apache-2.0", None), ("13.1.0", "RPL-1.5 or commercial", "strong")],
)
def test_a_changed_licence_is_that_of_the_declared_version(tmp_path, version, licence, copyleft):
    item = f'<ItemGroup><PackageReference Include="MediatR" Version="{version}" /></ItemGroup>'
    write_files(tmp_path, {"Shop.csproj": f'<Project Sdk="Microsoft.NET.Sdk">{item}</Project>'})
    found = answer("explain", "MediatR", cwd=tmp_path)
    assert (found["licence"], found["copyleft"], found["latest"]) == (licence, copyleft, None)
    assert "version 13, from Apache-2.0 to RPL-1.5 or commercial" in found["licence_change"]


def test_a_hover_says_that_a_licence_is_copyleft(editor, tmp_path):
    text = editor.hover(editor.open(tmp_path / "a.py", "import fi$0tz\n")).contents.value
    assert "AGPL-3.0 or commercial (copyleft)" in text


@pytest.mark.parametrize(
    ("licence", "copyleft"),
    [
        ("MIT", None),
        ("Simplified BSD", None),
        ("(MIT OR GPL-3.0-or-later)", None),
        ("Public Domain, BSD License, GNU General Public License (GPL)", None),
        ("MIT AND GPL-2.0-only", "strong"),
        ("GNU General Public License v2 or later (GPLv2+)", "strong"),
        ("Dual Licensed - GNU AFFERO GPL 3.0 or Artifex Commercial License", "strong"),
        ("GNU Library or Lesser General Public License (LGPL)", "weak"),
        ("LGPL-3.0-only OR GPL-2.0-only", "weak"),
        ("MPL-2.0 AND MIT", "weak"),
    ],
)
def test_copyleft(licence, copyleft):
    assert copyleft_of(licence) == copyleft


def test_a_release_that_was_published_by_mistake_is_not_the_latest():
    assert api.explain("codemirror", language="javascript").latest == "6.0.2"


@pytest.mark.parametrize(
    ("language", "package"),
    [("python", "dbos"), ("python", "dishka"), ("javascript", "@orpc/server"), ("ruby", "hamlit")],
)
def test_a_recent_library_is_known_and_described(language, package):
    assert api.explain(package, language=language).description
