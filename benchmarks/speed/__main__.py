"""Time every feature through every interface, at its usual size and at ten times that.

    python -m venv /tmp/peers && /tmp/peers/bin/pip install zuban ty jedi-language-server
    python -m benchmarks.speed --peers /tmp/peers/bin [PART...]

docs/measurements/speed.md has the method. Use a quiet machine.
"""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.speed.timing import Setting, timed

import alongside
from alongside.ecosystems import LANGUAGES

USUAL_PARTS = "peers", "editor", "api", "agent", "commands", "workspace"
PARTS = *USUAL_PARTS, "extraction", "trainer"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = [language.name for language in LANGUAGES]
    parser.add_argument(
        "parts",
        nargs="*",
        metavar="PART",
        help=f"of: {', '.join(PARTS)} (default: all but the last two)",
    )
    parser.add_argument("--peers", metavar="FOLDER", help="of the peers' programs (default: PATH)")
    parser.add_argument("--language", action="append", choices=names, help="default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")

    # Installing does this, and a checkout may lack it.
    compileall.compile_dir(Path(alongside.__file__).parent, quiet=1)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    os.environ["VIRTUAL_ENV"] = sys.prefix
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(Path(scratch), arguments.language or names, arguments.peers)
        os.environ["ALONGSIDE_HOME"] = str(Path(scratch, "home"))
        for part in arguments.parts or USUAL_PARTS:
            seconds = timed(import_module(f"{__package__}.{part}").run, setting)
            print(f"{part} took {seconds:.0f} s.", file=sys.stderr)


main()
