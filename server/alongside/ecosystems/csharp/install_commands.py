"""The commands that install NuGet packages."""

import re

from alongside.manifest.install_commands import InstallCommand, InstallSyntax

_DOTNET = (
    r"-[vfs]|--(?:version|framework|source|package-directory|tool-path|add-source|configfile|"
    r"verbosity|file)"
)
_NUGET = r"(?i:-(?:version|source|projectname|outputdirectory|framework|dependencyversion))"


def _package_in(argument: str) -> str | None:
    found = re.fullmatch(r"(\w[\w.-]*)(?:(?:@|::).*)?", argument.strip(), re.ASCII)
    return found[1] if found and not found[1].lower().endswith((".config", ".nupkg")) else None


SYNTAX = InstallSyntax(
    (
        InstallCommand(
            r"dotnet (?:add (?:(\S+) )?package|package add)", _DOTNET, "", "--project", operands=1
        ),
        InstallCommand(r"dotnet tool install", _DOTNET, operands=1, is_global=True),
        InstallCommand(r"install-package|nuget install", _NUGET, operands=1),
        InstallCommand(
            r"(?:dotnet )?paket add", r"-[Vg]|--version|--group", "", "-p|--project", operands=1
        ),
    ),
    _package_in,
)
