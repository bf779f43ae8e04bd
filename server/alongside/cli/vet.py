"""`alongside vet`"""

from argparse import Namespace

from alongside import api
from alongside.cli.output import CommandError, note, print_json, printable

_OBJECTION = 1


def run(arguments: Namespace) -> int:
    if bool(arguments.packages) == (arguments.line is not None):
        raise CommandError("name the packages to vet or give a --command, but not both")
    found = api.vet(
        arguments.packages or None,
        command=arguments.line,
        path=arguments.path,
        language=arguments.language and arguments.language.name,
        note=note,
    )
    if arguments.json:
        print_json(found)
    elif not found:
        note("the command installs no package by name")
    else:
        for each in found:
            instead = f" Instead: {', '.join(each.instead)}." if each.instead else ""
            print(printable(f"{each.verdict}: {each.reason}{instead}"))
    return _OBJECTION if any(each.verdict in arguments.fail_on for each in found) else 0
