"""Finds the packages that a shell's command line would install."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from alongside.ecosystems import LANGUAGES, ecosystem_of
from alongside.manifest.install_commands import InstallSyntax
from alongside.shell import simple_commands
from alongside.source.language import Language

# The words that may stand before a command: assignments, keywords, and programs that run it.
_PREFIX = re.compile(
    r"\w+=.*|[!{]|if|then|elif|else|while|until|do|sudo|doas|env|time|timeout|nice|nohup|command|"
    r"exec|corepack|-.*|\d[\d.]*[smh]?",
    re.DOTALL,
)
_PREFIX_OPTIONS_WITH_VALUE = "-u", "--user", "-g", "--group"
_SHELL = re.compile(r"(?:ba|z|da|k)?sh")


class Install(NamedTuple):
    """The packages of one command. `place` is the folder or manifest that it is meant for."""

    language: Language
    packages: list[str]
    place: Path
    is_dependency: bool


def install_syntax(language: Language) -> InstallSyntax:
    syntax: InstallSyntax = ecosystem_of(language).load("install_commands:SYNTAX")
    return syntax


def installs_in(line: str, folder: Path) -> Iterator[Install]:
    """Yield what `line` installs if it is run in `folder`.

    Raises ValueError if its quoting cannot be followed, and it may install something.
    """
    try:
        yield from _installs_in(line, folder)
    except ValueError:
        # Shells nest quotes in many ways, and a hook must not stop every such command.
        if any(any(_installs_in(re.sub("['\"]", mark, line), folder)) for mark in ("", ";")):
            raise


def _installs_in(line: str, folder: Path) -> Iterator[Install]:
    outer: list[Path] = []
    for words in filter(None, map(_from_program, simple_commands(line))):
        operands = [word for word in words[1:] if not word.startswith("-")]
        if words == ["("]:
            outer.append(folder)
        elif words == [")"]:
            folder = outer.pop() if outer else folder
        elif words[0] in ("cd", "pushd") and operands:
            folder = _joined(folder, operands[0])
        elif _SHELL.fullmatch(words[0]) and any(re.fullmatch(r"-\w*c", word) for word in words):
            yield from (found for script in operands for found in installs_in(script, folder))
        elif install := _install(words, folder):
            yield install


def _from_program(words: list[str]) -> list[str]:
    """Return the words from the program's name on, and that without its folder or suffix."""
    for place, word in enumerate(words):
        program = re.sub(r".*[/\\]|\.(?:exe|cmd|bat)$", "", word)
        is_value = place > 0 and words[place - 1] in _PREFIX_OPTIONS_WITH_VALUE
        if not (is_value or _PREFIX.fullmatch(word) or _PREFIX.fullmatch(program)):
            return [program, *words[place + 1 :]]
    return []


def _install(words: list[str], folder: Path) -> Install | None:
    for language in LANGUAGES:
        syntax = install_syntax(language)
        usual = syntax.rewrite(words)
        for found in filter(None, (command.read(usual) for command in syntax.commands)):
            packages = [*filter(None, map(syntax.package_in, found.arguments))]
            place = _joined(folder, found.folder)
            return Install(language, packages, place, found.is_dependency) if packages else None
    return None


def _joined(folder: Path, path: str) -> Path:
    return Path(os.path.normpath(folder / os.path.expanduser(path)))  # noqa: PTH111 (never raises)
