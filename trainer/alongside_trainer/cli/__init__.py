"""The `alongside-train` command.

Each command is a module with `add_arguments` and `run`. Only the one in use is imported, since
torch alone takes seconds.
"""

import argparse
import sys
from importlib import import_module

from alongside.model.pack import PackError
from alongside_trainer.errors import TrainerError

_COMMANDS = {
    "extract": "make a corpus from folders, git repositories and archives",
    "stats": "write a report on a corpus, with plots",
    "fit": "train a model pack on a corpus",
    "guide": "redo a pack's descriptions, text vectors and map, with a sentence encoder",
    "words": "distil the sentence encoder into the word vectors that search uses",
    "publish": "put packs and their index in a folder, for `alongside models pull`",
    "evaluate": "measure a pack on a benchmark, beside baselines",
    "identifiers": "learn vectors for the parts of identifiers, and query them",
    "similar": "find the projects of a corpus that are most like yours",
}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="alongside-train", description="Makes and measures Alongside's models."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in _COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=summary)
            if sys.argv[1:2] == [name]:
                module = import_module(f"{__name__}.{name}")
                module.add_arguments(command)
                command.set_defaults(run=module.run)
        arguments = parser.parse_args()
        arguments.run(arguments)
    except ModuleNotFoundError as error:
        return _refuse(f'{error.name} is missing: install the trainer with pip install ".[train]"')
    except (TrainerError, PackError, OSError) as error:
        return _refuse(str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _refuse(message: str) -> int:
    print(f"alongside-train: {message}", file=sys.stderr)
    return 2
