"""`alongside map`"""

from argparse import Namespace

from alongside import api
from alongside.atomic import write_atomically
from alongside.cli.answers import options
from alongside.cli.output import CommandError, note


def run(arguments: Namespace) -> int:
    # With the two paths mixed up, the page would take the place of a source file.
    if arguments.out.suffix.lower() not in (".html", ".htm"):
        raise CommandError(f"the map is a web page, so {arguments.out} must end in .html")
    page = api.draw_map(arguments.path, using=arguments.libraries, **options(arguments))
    write_atomically(arguments.out, page.encode())
    note(f"wrote {arguments.out}: open it in a browser")
    return 0
