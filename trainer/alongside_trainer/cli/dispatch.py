"""Chooses and runs a command of `alongside-train`."""

import sys
from contextlib import nullcontext
from importlib import import_module

from alongside.cli.output import CommandError
from alongside.cli.parser import Parser
from alongside.cli.process import raise_on_interrupt
from alongside.model.pack import PackError
from alongside.permissions import private_umask
from alongside_trainer.errors import TrainerError

_COMMANDS = {
    "extract": "make a corpus from folders, git repositories and archives",
    "stats": "write a report on a corpus, with plots",
    "fit": "train a model pack on a corpus",
    "guide": "redo a pack's descriptions, text vectors and map, with a sentence encoder",
    "adoption": "train the ranker behind suggestions, on what applications went on to adopt",
    "words": "distil the sentence encoder into the word vectors that search uses",
    "publish": "put packs and their index in a folder, for `alongside models pull`",
    "evaluate": "measure a pack on a benchmark, beside baselines",
    "identifiers": "learn vectors for the parts of identifiers, and query them",
    "similar": "find the projects of a corpus that are most like yours",
}
# What these write is made to be handed round. All else holds words of the user's code.
_SHARED_OUTPUT = "publish", "stats"


def dispatch() -> int:
    parser = Parser(prog="alongside-train", description="Makes and measures Alongside's models.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in _COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=summary)
            if sys.argv[1:2] == [name]:
                module = import_module(f"alongside_trainer.cli.{name}")
                module.add_arguments(command)
                command.set_defaults(run=module.run)
        raise_on_interrupt()
        arguments = parser.parse_args()
        with nullcontext() if sys.argv[1] in _SHARED_OUTPUT else private_umask():
            arguments.run(arguments)
    except ModuleNotFoundError as error:
        raise CommandError(
            f'{error.name} is missing: install the trainer with pip install ".[train]"'
        ) from error
    except (TrainerError, PackError) as error:
        raise CommandError(error) from error
    return 0
