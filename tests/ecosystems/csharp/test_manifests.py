"""NuGet's manifests. What lies between « and » is what adding a package must insert."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_forms import FORMS, every_form

from alongside.ecosystems import parse_manifest
from alongside.text import apply

SDK = '<Project Sdk="Microsoft.NET.Sdk">\n'
NEW = '<PackageReference Include="Dapper" Version="2.1.0" />'
CENTRALLY = (
    "  <PropertyGroup>\n    <ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>\n"
    "  </PropertyGroup>\n"
)


def group(*lines, attributes=""):
    items = "".join(f"    {line}\n" for line in lines)
    return f"  <ItemGroup{attributes}>\n{items}  </ItemGroup>\n"


def reference(name, version="1.0.0", item="PackageReference"):
    return f'<{item} Include="{name}"' + f' Version="{version}"' * bool(version) + " />"


def project(*parts, opening=SDK):
    return opening + "".join(parts) + "</Project>\n"


def check_added(files, version="2.1.0"):
    for name, save in FORMS.items():
        texts = {file: save(re.sub("«.*?»", "", text, flags=re.S)) for file, text in files.items()}
        family = [parse_manifest(Path(file), text) for file, text in texts.items()]
        for manifest, insertions in family[0].edits("Dapper", False, version, family):
            texts[manifest.path.name] = apply(manifest.text, insertions)
        assert texts == {file: save(re.sub("[«»]", "", text)) for file, text in files.items()}, name


@every_form
def test_what_a_project_declares(saved):
    text = project(
        group(reference("Serilog"), "<!-- " + reference("NLog") + " -->", reference("$(More)")),
        group("<packagereference include = ' Moq;xunit ' />", attributes=" Condition='a > b'"),
        group('<PackageReference Update="Polly" />', '<ProjectReference Include="A.csproj" />'),
    )
    manifest = parse_manifest(Path("Shop.CSPROJ"), saved(text))
    assert [d.package for d in manifest.dependencies] == ["serilog", "moq", "xunit"]
    assert [manifest.text[d.start : d.end] for d in manifest.dependencies][1] == "Moq"
    assert (manifest.problem, manifest.complete) == (None, False)


def test_a_broken_file_is_reported_and_still_read():
    text = project(group(reference("Serilog"), "<PackageReference Include=Moq />"))
    manifest = parse_manifest(Path("Shop.csproj"), text)
    assert "not XML" in manifest.problem
    assert text[manifest.problem_offset :].startswith("Moq")
    assert manifest.dependencies[0].package == "serilog"
    assert manifest.edits("Dapper", False, "2.1.0", [manifest]) == []


ADDITIONS = {
    "in order": project(group(reference("Bogus") + f" <!-- x -->«\n    {NEW}»", reference("Moq"))),
    "first": project(group(f"«{NEW}\n    »" + reference("Moq"), reference("Polly"))),
    "in a new group": project("  <PropertyGroup />\n", f"«\n{group(NEW)}»", "  <Target />\n"),
    "in an empty project": project(f"«{group(NEW)}»"),
    "not under a condition": project(
        group(reference("Moq"), attributes=' Condition="$(Test)"'), f"«\n{group(NEW)}»"
    ),
    "as its neighbour is written": (
        f"{SDK}\t<ItemGroup>\n\t\t<PackageReference Include='Moq'><Version>1</Version>"
        "</PackageReference>\n«\t\t<PackageReference Include='Dapper'>\n\t\t\t<Version>2.1.0"
        "</Version>\n\t\t</PackageReference>\n»\t</ItemGroup>\n</Project>\n"
    ),
    "in a closed tag": f'<!-- a -->\n<Project Sdk="A"«>\n{group(NEW)}<»/«Project»>\n',
    "on one line": f'<Project Sdk="A"><ItemGroup>{reference("Moq")}«{NEW}»</ItemGroup></Project>\n',
    "not twice": project(group(reference("dapper"))),
    "not in the old format": project(group('<Compile Include="A.cs" />'), opening="<Project>\n"),
    "not where versions come from elsewhere": project(group(reference("Moq", ""))),
    "not under Paket": project('  <Import Project="..\\.paket\\Paket.Restore.targets" />\n'),
}


@pytest.mark.parametrize("text", ADDITIONS.values(), ids=ADDITIONS)
def test_adding(text):
    check_added({"Shop.csproj": text})


def test_nothing_is_added_without_a_version_or_beside_packages_config():
    check_added({"Shop.csproj": project()}, version=None)
    check_added({"Shop.csproj": project(), "packages.config": "<packages />\n"})


def test_central_versions():
    def check(added, versions, version="2.1.0", setting=CENTRALLY):
        table = project(setting, group(*versions), opening="<Project>\n")
        check_added({"Shop.csproj": project(added), "Directory.Packages.props": table}, version)

    bare = f"«{group(reference('Dapper', ''))}»"
    moq, dapper = (reference(name, "2.1.0", "PackageVersion") for name in ("Moq", "Dapper"))
    check(bare, [f"{moq}«\n    {dapper}»"])
    check(bare, [dapper], version=None)
    check("", [moq], version=None)
    check("", [moq], setting="")
    check(CENTRALLY.replace("true", "false") + f"«\n{group(NEW)}»", [moq])


@pytest.mark.parametrize(
    ("framework", "sibling", "package", "newest", "fitting"),
    [
        ("net8.0", "Moq", "Dapper", "10.0.1", "10.0.1"),
        ("net8.0", "Moq", "Dapper", "3.0.0-beta", None),
        ("net10.0", "Moq", "Microsoft.EntityFrameworkCore", "10.0.1", "10.0.1"),
        ("net8.0;net10.0", "Moq", "Microsoft.EntityFrameworkCore", "10.0.1", None),
        (
            "net10.0",
            "Microsoft.EntityFrameworkCore.Sqlite",
            "Microsoft.Data.Sqlite",
            "11.0.0",
            "8.0.4",
        ),
        ("net10.0", "Microsoft.Extensions.Logging", "Microsoft.Extensions.Http", "11.0.0", None),
    ],
)
def test_the_version_fits_the_project(framework, sibling, package, newest, fitting):
    properties = f"<TargetFrameworks>{framework}</TargetFrameworks><Ours>8.0.4</Ours>"
    text = project(
        f"<PropertyGroup>{properties}</PropertyGroup>", group(reference(sibling, "$(Ours)"))
    )
    assert parse_manifest(Path("Shop.csproj"), text).fitting_version(package, newest, []) == fitting


@pytest.mark.parametrize(
    ("name", "typed", "completed"),
    [
        ("A.csproj", '<PackageReference Include="Da$0" />', NEW),
        ("A.csproj", '<PackageReference Include="$0" Version="2.1.0" />', NEW),
        ("A.csproj", '<PackageReference Include="Da$0', NEW.removesuffix(" />")),
        (
            "A.csproj",
            reference("Moq", "") + reference("$0", ""),
            reference("Moq", "") + reference("Dapper", ""),
        ),
        ("packages.config", '<package id="D$0" />', '<package id="Dapper" version="2.1.0" />'),
        ("A.csproj", '<Compile Include="$0" />', None),
    ],
)
def test_completing(name, typed, completed):
    before, _, after = f"<a>\n{typed}\n</a>".partition("$0")
    manifest = parse_manifest(Path("/", name), before + after)
    slot = manifest.cursor(len(before))
    assert (slot is None) == (completed is None)
    if slot:
        text = manifest.completion(slot, "Dapper", "2.1.0", [])
        result = manifest.text[: slot.start] + text + manifest.text[slot.end :]
        assert result == f"<a>\n{completed}\n</a>"


_PIECES = [
    *("\n", "\r\n", "  ", "<ItemGroup>", "</ItemGroup>", "<ItemGroup/>", reference("Moq")),
    *("<!--", "-->", "<![CDATA[<ItemGroup>]]>", '"', "<PropertyGroup></PropertyGroup>", "🚀"),
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(_PIECES), max_size=7).map("".join))
def test_a_sound_project_takes_the_package_and_a_broken_one_no_edit(body):
    manifest = parse_manifest(Path("Shop.csproj"), project(body))
    edits = manifest.edits("Dapper", False, "2.1.0", [manifest])
    assert bool(edits) == (manifest.problem is None)
    for _, insertions in edits:
        added = ElementTree.fromstring(apply(manifest.text, insertions))
        assert len(added.findall("ItemGroup/PackageReference[@Include='Dapper']")) == 1
