"""`alongside analogy`"""

from argparse import Namespace

from alongside import api
from alongside.cli.answers import options, print_ranking


def run(arguments: Namespace) -> int:
    found = api.analogy(arguments.a, arguments.a2, arguments.b, **options(arguments))
    return print_ranking(found, arguments)
