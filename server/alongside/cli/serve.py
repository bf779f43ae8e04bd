"""`alongside serve`"""

from argparse import Namespace

from alongside.lsp import serve


def run(_: Namespace) -> int:
    return serve()
