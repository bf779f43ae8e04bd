"""What a C# file has already, through its project, and so what it is not offered."""

import pytest
from support.csharp import CENTRAL, PLAIN, package, project
from support.files import write_files
from support.projects import project_at

from alongside.advice.context import in_file, in_project
from alongside.advice.fix import Wanted, fixes_at
from alongside.advice.suggest import suggest

IMPLICIT = "<PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>"
REFERRING = project('<ProjectReference Include="..\\Core\\Core.csproj" />')


def titles(folder, snippet, files):
    """Those of the fixes at the cursor in Shop/Till.cs."""
    path, code, offset = folder / "Shop/Till.cs", snippet.replace("$0", ""), snippet.index("$0")
    write_files(folder, {".git/HEAD": "", "Shop/Shop.csproj": PLAIN, "Shop/Till.cs": code} | files)
    home = project_at(path)
    source = home.language.parse(code, ".cs")
    context = in_file(home.language, home, path, source)
    fixes = fixes_at(context, source, offset, offset, Wanted(related_imports=0))
    return [fix.title for fix in fixes]


@pytest.mark.parametrize(
    ("module", "files", "fix"),
    [
        ("Amazon.S3.Model", {}, "Add AWSSDK.S3 to Shop.csproj"),
        (
            "Serilog.Extensions.Logging",
            {"Shop/Shop.csproj": project(package("serilog"))},
            "Add Ser",
        ),
        (
            "Amazon.Lambda.Core",
            {"Directory.Packages.props": CENTRAL},
            "Show the command: dotnet add package Amazon.Lambda.Core",
        ),
        ("Dapper", {"Shop/packages.config": "<packages/>"}, "Show the command: Install-Package"),
        ("Microsoft.AspNetCore.Mvc", {}, None),
        ("Serilog.Sinks.Unheard", {}, None),
        ("Pulumi.Azure", {}, None),
        ("Serilog", {"Shop/Shop.csproj": project(package("Serilog.Sinks.File"))}, None),
        (
            "Microsoft.Data.SqlClient",
            {"Shop/Shop.csproj": project(package("Microsoft.EntityFrameworkCore.SqlServer"))},
            None,
        ),
        ("Dapper", {"Directory.Build.props": project(package("DAPPER"))}, None),
        (
            "Dapper",
            {"Shop/Shop.csproj": REFERRING, "Core/Core.csproj": project(package("Dapper"))},
            None,
        ),
        (
            "Dapper",
            {"Shop/Shop.csproj": project('<Reference Include="Dapper, Version=1" />')},
            None,
        ),
        ("Dapper", {"Shop/Shop.csproj": project('<Compile Remove="**\\Till.cs" />')}, None),
        (
            "Dapper",
            {"Shop/obj/project.nuget.cache": '["/p/dapper/2.0/dapper.2.0.nupkg.sha512"]'},
            None,
        ),
        (
            "Microsoft.Extensions.Logging",
            {"Shop/Shop.csproj": project(sdk="Microsoft.NET.Sdk.Web")},
            None,
        ),
        ("Carter", {"Shop/Models/A.cs": "namespace Carter.Models;"}, None),
        (
            "Carter",
            {
                "Shop/Shop.csproj": REFERRING,
                "Core/Core.csproj": PLAIN,
                "Core/A.cs": "namespace Carter;",
            },
            None,
        ),
    ],
)
def test_what_needs_declaring(tmp_path, module, files, fix):
    found = titles(tmp_path, f"using $0{module};\n", files)
    assert [title[: len(fix or "")] for title in found] == ([fix] if fix else [])


@pytest.mark.parametrize(
    ("code", "files", "first"),
    [
        ("Li$0st<int> a;", {}, "System.Collections.Generic"),
        ("Li$0st<int> a;", {"Shop/Shop.csproj": project(properties=IMPLICIT)}, None),
        (
            "Fi$0le.Open();",
            {"Shop/Shop.csproj": project('<Using Remove="System.IO" />', properties=IMPLICIT)},
            "System.IO",
        ),
        ("[Fa$0ct] void A() {}", {"Shop/Shop.csproj": project('<Using Include="Xunit" />')}, None),
        ("[Fa$0ct] void A() {}", {"Shop/Usings.cs": "global using Xunit;"}, None),
        ("[Fa$0ct] void A() {}", {"Shop/Marks.cs": "class FactAttribute {}"}, None),
        ("Ass$0ert.IsTrue(a);", {}, None),
        ("Ass$0ert.IsTrue(a);", {"Shop/Shop.csproj": project(package("NUnit"))}, "NUnit.Framework"),
        ("Lo$0g.Information(a);", {}, "Serilog"),
        ("Lo$0g.Write(a);", {}, None),
        ("Json$0Serializer.Serialize(a);", {}, "System.Text.Json"),
        ("Sql$0Connection a;", {}, "Microsoft.Data.SqlClient"),
        ("using Godot;\nTim$0er a;", {}, None),
        ("Rest$0Client a;", {"Shop/Web.cs": "namespace Shop; record RestClient;"}, None),
        (
            "Rest$0Client a;",
            {
                "Shop/Shop.csproj": REFERRING,
                "Core/Core.csproj": PLAIN,
                "Core/A.cs": "class RestClient;",
            },
            None,
        ),
    ],
)
def test_only_names_out_of_scope_are_offered(tmp_path, code, files, first):
    offered = titles(tmp_path, code, files)
    assert [title.partition(" from ")[2] for title in offered[:1]] == ([first] if first else [])


def test_what_comes_with_the_framework_or_another_project_is_not_suggested(tmp_path):
    web = project('<ProjectReference Include="../Core/Core.csproj" />', sdk="Microsoft.NET.Sdk.Web")
    files = {"Web/Web.csproj": web, "Core/Core.csproj": project(package("Dapper"))}
    write_files(tmp_path, files | {"Web/Till.cs": "using Npgsql;\nusing Serilog;\n"})
    home = project_at(tmp_path / "Web/Till.cs")
    found = {row.library for row in suggest(in_project(home.language, home), 50)}
    assert len(found) > 10
    assert found.isdisjoint({"Dapper", "Microsoft.Extensions.Logging"})
