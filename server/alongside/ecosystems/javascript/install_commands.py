"""The commands that install JavaScript packages."""

import re

from alongside.manifest.install_commands import InstallCommand, InstallSyntax

_NAME = r"(?:@[\w.-]+/)?\w[\w.-]*"
# `alias@npm:name` installs `name`. Any other protocol, and a path, leads outside the registry.
_SPECIFIER = re.compile(rf"(?:(?:{_NAME}@)?npm:)?({_NAME})(?:@[^:/]*|@catalog:\w*)?", re.ASCII)
_ARCHIVE = re.compile(r".*\.(?:tgz|tar(?:\.gz)?)")
_VALUED = (
    r"--(?:registry|tag|omit|include|loglevel|cache|cache-folder|userconfig|before|otp|cpu|os|"
    r"libc|install-strategy|save-prefix|reporter|store-dir|network-timeout|mode|backend|location|"
    r"filter|allow-build|modules-folder)|-F"
)
_FOLDER = "--prefix|--cwd|--dir|-C"
_GLOBAL = "-g|--global"


def _package_in(argument: str) -> str | None:
    found = _SPECIFIER.fullmatch(argument.strip())
    return found[1] if found and not _ARCHIVE.fullmatch(found[1]) else None


def _rewrite(words: list[str]) -> list[str]:
    """Return `npx` as `pnpm dlx` where it is meant to download: it mostly runs a local program."""
    if words[0] not in ("npx", "bunx"):
        return words
    for word in words[1:]:
        if re.fullmatch(r"-y|--yes|-p|--package(?:=.*)?|[^-].*@.*", word):
            return ["pnpm", "dlx", *words[1:]]
        if not word.startswith("-"):
            break
    return words


SYNTAX = InstallSyntax(
    (
        InstallCommand(
            r"npm (?:add|i|in|ins|inst|insta|install?|isnt|isnta|isntall?|it|install-test)",
            _VALUED,
            folder_options=f"{_FOLDER}|-w|--workspace",
            global_options=_GLOBAL,
        ),
        InstallCommand(
            r"pnpm (?:add|i|install)|bun (?:add|a|i|install)|yarn (?:workspace \S+ )?add|"
            r"(?:npx )?expo install|deno add",
            _VALUED,
            folder_options=_FOLDER,
            global_options=_GLOBAL,
        ),
        InstallCommand(r"yarn global add", _VALUED, is_global=True),
        InstallCommand(r"(?:pnpm|yarn) dlx", _VALUED, runs=True, program_options="-p|--package"),
    ),
    _package_in,
    _rewrite,
)
