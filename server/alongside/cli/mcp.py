"""`alongside mcp`"""

from argparse import Namespace

from alongside.cli.output import CommandError


def run(_: Namespace) -> int:
    try:
        from alongside.mcp.server import serve
    except ModuleNotFoundError as error:
        raise CommandError(f"{error}: install Alongside with its extra, alongside[mcp]") from error
    serve()
    return 0
