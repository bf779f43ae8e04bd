"""`dotnet restore` resolves each project, out of a folder of empty packages."""

import json
from zipfile import ZipFile

from managers.judging import MARKED, TOOLS, Case, judged_together_by, run, versions_in

NEW = "Dapper"
CORE, SQLITE = "Microsoft.EntityFrameworkCore", "Microsoft.EntityFrameworkCore.Sqlite"


def by_dotnet(top, folders):
    """A warning of NuGet's counts as an error."""
    versions, feed = versions_in(top), top / "feed"
    feed.mkdir()
    for name in "Polly", NEW, CORE, SQLITE:
        for version in versions:
            fields = f"<id>{name}</id><version>{version}</version><authors>A</authors>"
            with ZipFile(feed / f"{name}.{version}.nupkg", "w") as package:
                package.writestr(
                    f"{name}.nuspec", f"<package><metadata>{fields}</metadata></package>"
                )
    sources = f'<packageSources><clear/><add key="own" value="{feed}"/></packageSources>'
    (top / "nuget.config").write_text(f"<configuration>{sources}</configuration>")
    restore = '<MSBuild Projects="@(Shop)" Targets="Restore" ContinueOnError="true"/>'
    shops = '<ItemGroup><Shop Include="*/**/Shop.csproj"/></ItemGroup>'
    (top / "all.proj").write_text(
        f'<Project>{shops}<Target Name="All">{restore}</Target></Project>'
    )
    printed = run(
        top,
        *(TOOLS / "lib/dotnet/dotnet", "msbuild", "all.proj", "-nodeReuse:false", "-v:quiet"),
        "-p:NuGetAudit=false;DisableImplicitFrameworkReferences=true",
        may_fail=True,
        HOME=str(top),
        LD_LIBRARY_PATH=f"{TOOLS}/lib",
        DOTNET_CLI_TELEMETRY_OPTOUT="1",
        DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE="1",
        DOTNET_GENERATE_ASPNET_CERTIFICATE="false",
    )
    for folder in folders:
        lines = [f"error: {line}" for line in printed.splitlines() if f"{folder}/" in line]
        for path in folder.rglob("project.assets.json"):
            targets = json.loads(path.read_text())["targets"]
            lines += (f"{target} {package}" for target in targets for package in targets[target])
        (folder / "list.txt").write_text("\n".join(lines))


def group(kind, *elements, condition=""):
    inner = "".join(f"    {element}\n" for element in elements)
    return f"  <{kind}Group{condition}>\n{inner}  </{kind}Group>\n"


def item(kind, name, version=""):
    return f'<{kind} Include="{name}"' + f' Version="{version}"' * bool(version) + " />"


def references(name="Polly", version="", condition=""):
    return group("Item", item("PackageReference", name, version), condition=condition)


def csproj(body="", targets="net10.0"):
    frameworks = group("Property", f"<TargetFrameworks>{targets}</TargetFrameworks>")
    return {"src/Shop.csproj": f'<Project Sdk="Microsoft.NET.Sdk">\n{frameworks}{body}</Project>\n'}


def props(name, body):
    return {name: f"<Project>\n{body}</Project>\n"}


def central_setting(value="true"):
    name = "ManagePackageVersionsCentrally"
    return group("Property", f"<{name}>{value}</{name}>")


def central(*items, setting=None, folder=""):
    listed = group("Item", item("PackageVersion", "Polly", "7.0.0"), *items)
    return props(f"{folder}Directory.Packages.props", (setting or central_setting()) + listed)


def case(files, version="*", package=NEW, targets=("net10.0",)):
    gains = tuple(f"{target} {package}/{version}" for target in targets if version)
    return Case(files, "src/A.cs", package, False, gains)


ON_NINE = " Condition=\"'$(TargetFramework)' == 'net9.0'\""
BOTH = "net9.0", "net10.0"
PINNED = item("PackageVersion", "dapper", "2.0.4")
IMPORT = '<Import Project="../Directory.Packages.props" />\n'
CASES = {
    "no references": case(csproj()),
    "a reference": case(csproj(references(version="7.0.0"))),
    "odd spacing": case(
        csproj(
            "<ItemGroup><PackageReference\n\tInclude = 'Polly'><Version>7.0.0</Version>"
            "</PackageReference><!-- Why. --></ItemGroup><ItemGroup/>"
        )
    ),
    "a condition": case(
        csproj(references(version="7.0.0", condition=ON_NINE), ";".join(BOTH)), targets=BOTH
    ),
    "a shared reference": case(
        csproj() | props("Directory.Build.props", references(version="7.0.0"))
    ),
    "a family": case(csproj(references(CORE, "8.0.1")), "8.0.1", SQLITE),
    "an old framework": case(csproj(targets="net9.0;net6.0"), None),
    "central versions": case(csproj(references()) | central()),
    "central versions and no references": case(csproj() | central()),
    "a central version": case(csproj(references()) | central(PINNED), "2.0.4"),
    "a central version for one framework": case(
        csproj(references(), ";".join(BOTH)) | central(PINNED.replace(" />", f"{ON_NINE} />")), None
    ),
    "central versions, set elsewhere": case(
        csproj() | central(setting="\n") | props("Directory.Build.props", central_setting())
    ),
    "central versions, turned off": case(
        csproj(central_setting("false") + references(version="7.0.0")) | central(PINNED)
    ),
    "an overridden central version": case(
        csproj(references(version="6.0.0").replace("Version", "VersionOverride")) | central()
    ),
    "two central files": case(
        csproj(references()) | central(PINNED) | props("src/Directory.Packages.props", IMPORT),
        "2.0.4",
    ),
    "a central file that hides another": case(csproj() | central(PINNED) | central(folder="src/")),
    "a global reference": case(
        csproj() | central(item("GlobalPackageReference", "dapper", "2.0.4")), None
    ),
    "another global reference": case(
        csproj() | central(item("GlobalPackageReference", CORE, "8.0.1"))
    ),
}
test_dotnet = judged_together_by(by_dotnet, CASES, MARKED)
