"""C#'s packaging: MSBuild, NuGet and Paket."""

from alongside.ecosystems.csharp import CSharp
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format, InlineFormat

CSHARP = Ecosystem(
    language=CSharp(),
    project="CSharpProject",
    formats=(
        Format("msbuild:CsProject", r".*/.+\.csproj"),
        Format("nuget:PackagesConfig", r".*/packages\.config"),
        Format("msbuild:CentralPackages", r".*/directory\.packages\.props"),
        Format("msbuild:MsBuildFile", r".*/.+\.props"),
        Format("msbuild:MsBuildFile", r".*/.+\.targets"),
    ),
    package_managers=PackageManagers(
        PackageManager("dotnet", "dotnet add package"),
        PackageManager("nuget", "Install-Package"),
        PackageManager("paket", "dotnet paket add", lock_files=("paket.references",)),
    ),
    editor=EditorFiles("C#", ("**/{*.csproj,*.props,*.targets,packages.config}",)),
    watched=("*.csproj", "*.props", "*.targets", "packages.config", "project.nuget.cache"),
    inline_format=InlineFormat("file_based:read_file_based", "#:package"),
    has_dev_dependencies=False,
    check=CheckRules(
        members_share_packages=False,
        transitive_is_usual=True,
        manifests_hold_settings=False,
        opaque=(".dll", ".wsdl"),
    ),
)
