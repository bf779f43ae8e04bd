"""`alongside suggest`"""

from argparse import Namespace

from alongside import api
from alongside.cli.answers import options, print_ranking


def run(arguments: Namespace) -> int:
    found = api.suggest(
        arguments.path, using=arguments.libraries, purpose=arguments.purpose, **options(arguments)
    )
    return print_ranking(found, arguments)
