"""`alongside vet`"""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from alongside.advice.installs import installs_in
from alongside.cli.output import CommandError, note, print_json, printable

if TYPE_CHECKING:
    from alongside.advice.vet import Vetting

_OBJECTION = 1


def run(arguments: Namespace) -> int:
    if bool(arguments.packages) == (arguments.line is not None):
        raise CommandError("name the packages to vet or give a --command, but not both")
    found = [] if _installs_nothing(arguments) else _vet(arguments)
    if arguments.json:
        print_json(found)
    elif not found:
        note("the command installs no package by name")
    else:
        for each in found:
            is_news = any(f" {package}" not in each.reason for package in each.instead)
            instead = f" Instead: {', '.join(each.instead)}." if is_news else ""
            print(printable(f"{each.verdict}: {each.reason}{instead}"))
    return _OBJECTION if any(each.verdict in arguments.fail_on for each in found) else 0


def _installs_nothing(arguments: Namespace) -> bool:
    """A hook asks about every command, and most need neither numpy nor a model."""
    with suppress(ValueError):  # The API explains bad quoting, and a path that is missing.
        if arguments.line is not None and (arguments.path or Path()).exists():
            return not any(installs_in(arguments.line, Path()))
    return False


def _vet(arguments: Namespace) -> "list[Vetting]":
    from alongside import api

    return api.vet(
        arguments.packages or None,
        command=arguments.line,
        path=arguments.path,
        language=arguments.language and arguments.language.name,
        note=note,
    )
