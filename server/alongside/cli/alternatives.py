"""`alongside alternatives`"""

from argparse import Namespace

from alongside import api
from alongside.cli.answers import options, print_ranking


def run(arguments: Namespace) -> int:
    found = api.alternatives(arguments.library, **options(arguments))
    return print_ranking(found, arguments, "none known")
