"""`alongside search`"""

from argparse import Namespace

from alongside import api
from alongside.cli.answers import options, print_ranking
from alongside.cli.output import CommandError


def run(arguments: Namespace) -> int:
    if not arguments.words and arguments.category is None:
        raise CommandError("say what to search for, or give a --category")
    text = " ".join(arguments.words)
    found = api.search(
        text, category=arguments.category, using=arguments.libraries, **options(arguments)
    )
    return print_ranking(found, arguments)
