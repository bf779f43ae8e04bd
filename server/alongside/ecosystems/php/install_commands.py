"""The commands that install Composer packages."""

import re

from alongside.manifest.install_commands import InstallCommand, InstallSyntax

_COMPOSER = r"(?:php |(?:\S*/)?sail |symfony )?(?:\S*/)?composer(?:\.phar)?"
_REQUIRE = r"(?:require|req|r)"


def _package_in(argument: str) -> str | None:
    """A name with no vendor is PHP itself, an extension, or a version after its package."""
    found = re.fullmatch(r"((?!dev-)\w[\w.-]*/[\w.-]+)(?:[:= ].*)?", argument.strip(), re.ASCII)
    return found[1] if found else None


SYNTAX = InstallSyntax(
    (
        InstallCommand(f"{_COMPOSER} {_REQUIRE}", folder_options="-d|--working-dir"),
        InstallCommand(f"{_COMPOSER} global {_REQUIRE}", is_global=True),
        InstallCommand(f"{_COMPOSER} create-project", operands=1, is_global=True),
    ),
    _package_in,
)
