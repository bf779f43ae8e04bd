"""The commands that fetch Java artifacts. Maven and Gradle have none that declares one."""

import re

from alongside.manifest.install_commands import InstallCommand, InstallSyntax


def _package_in(argument: str) -> str | None:
    found = re.fullmatch(r"([\w.-]+:[\w.-]+)(?::.*)?", argument.strip(), re.ASCII)
    return found[1] if found else None


def _rewrite(words: list[str]) -> list[str]:
    """Return `-DgroupId=g -DartifactId=a` as `-Dartifact=g:a`."""
    options = dict(word.partition("=")[::2] for word in words)
    group, artifact = options.get("-DgroupId"), options.get("-DartifactId")
    return [*words, f"-Dartifact={group}:{artifact}"] if group and artifact else words


SYNTAX = InstallSyntax(
    (
        InstallCommand(
            r"mvnw? dependency:(?:get|copy|add)",
            r"-s|--settings|-P|-pl",
            "-Dartifact|-Dgav",
            "-f|--file",
            operands=0,
        ),
    ),
    _package_in,
    _rewrite,
)
