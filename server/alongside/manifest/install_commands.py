"""The description of a package manager's command that installs packages by name."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

_MOST_COMMAND_WORDS = 5


class Invocation(NamedTuple):
    """What one command asks for."""

    arguments: list[str]
    """Each may name a package, with a version, or else a file or an address."""
    folder: str
    is_dependency: bool


class InstallCommand(NamedTuple):
    """Each field is a regular expression for a whole word, and `words` for several."""

    words: str
    """The program and its subcommand, in any letter case. A group holds the project's folder."""
    valued: str = ""
    """The options that take a value, besides those below."""
    package_options: str = ""
    folder_options: str = ""
    global_options: str = ""
    """The options with which the packages are no dependencies of the project."""
    operands: int | None = None
    """How many of the operands are packages, if not all."""
    is_global: bool = False
    runs: bool = False
    """Its first operand is a program to run, and the later words are that program's own."""
    program_options: str = ""
    """The options that name the program's package, which is then not the operand."""

    def read(self, words: Sequence[str]) -> Invocation | None:
        """Return what the words ask for, or None if they are another command."""
        naming = f"{self.package_options}|{self.program_options}"
        valued = f"{self.valued}|{naming}|{self.folder_options}"
        operands: list[str] = []
        options: list[tuple[str, str]] = []
        command: re.Match[str] | None = None
        rest = iter(words)
        for word in rest:
            if word.startswith("-"):
                option, equals, value = word.partition("=")
                if not equals and re.fullmatch(valued, option):
                    value = next(rest, "")
                options.append((option, value))
                continue
            operands.append(word)
            if command is None:
                if command := re.fullmatch(self.words, " ".join(operands), re.IGNORECASE):
                    operands = []
                elif len(operands) > _MOST_COMMAND_WORDS:
                    return None
            elif self.runs:
                break
        if command is None:
            return None

        def values(pattern: str) -> list[str]:
            return [value for option, value in options if re.fullmatch(pattern, option)]

        named = [name for value in values(naming) for name in re.split(r",(?=\w)", value)]
        folders = [*filter(None, command.groups()), *values(self.folder_options)]
        return Invocation(
            named if values(self.program_options) else [*operands[: self.operands], *named],
            folders[-1] if folders else "",
            not (self.is_global or self.runs or values(self.global_options)),
        )


class InstallSyntax(NamedTuple):
    """An ecosystem's install commands. Of two that fit, the earlier counts."""

    commands: tuple[InstallCommand, ...]
    package_in: Callable[[str], str | None]
    """Returns the registry's package that an argument names, without its version."""
    rewrite: Callable[[list[str]], list[str]] = list
    """Returns a command's words in the usual form that `commands` describe."""
