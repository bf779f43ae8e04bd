"""`alongside-train fit`."""

import argparse
import time
from pathlib import Path

from alongside.atomic import write_atomically
from alongside_trainer.cli.arguments import add_corpus, add_device, positive, seed
from alongside_trainer.corpus.shape import SPLITS
from alongside_trainer.corpus.tables import Corpus, CorpusError, read_corpus
from alongside_trainer.devices import choose_device
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods import processes
from alongside_trainer.methods.encoder.fit import fit
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.runs import CHECKPOINT_SECONDS, training_run

# These say where things are. What is there is part of a run's identity, and where it is is not.
_NOT_SETTINGS = "corpus", "facts", "base", "out", "run", "checkpoint_every"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    add_device(parser)
    parser.add_argument("--out", type=Path, required=True, help="the pack to write")
    parser.add_argument(
        "--facts", type=Path, help="tables about packages (default: `facts` beside the corpus)"
    )
    parser.add_argument(
        "--splits",
        type=_splits,
        default="train,valid",
        help="the splits to train on (default: train,valid)",
    )
    parser.add_argument("--steps", type=positive, help="default: to suit the corpus's size")
    parser.add_argument("--seed", type=seed, default=0)
    parser.add_argument(
        "--checkpoint-every",
        type=positive,
        default=CHECKPOINT_SECONDS,
        metavar="SECONDS",
        help=f"how much training a kill may cost (default: {CHECKPOINT_SECONDS})",
    )


def run(arguments: argparse.Namespace) -> None:
    start, out = time.monotonic(), arguments.out
    if out.is_dir():
        raise TrainerError(f"{out} is a folder: give --out the name of the pack to write")
    settings = Settings(choose_device(arguments.device), arguments.seed, steps=arguments.steps)
    beside = arguments.corpus.resolve().parent / "facts"
    facts = arguments.facts or (beside if beside.is_dir() else None)
    corpus = _read(arguments)
    inputs = sorted((arguments.corpus / corpus.language).glob("*.parquet"))
    inputs += [facts / corpus.language] if facts else []
    options = repr({k: v for k, v in sorted(vars(arguments).items()) if k not in _NOT_SETTINGS})
    interval = arguments.checkpoint_every
    with training_run(out, settings.seed, settings.device, inputs, options, interval):
        content = fit(corpus, facts, settings)
        if processes.rank() == 0:
            write_atomically(out, content)
            print(
                f"Wrote {out} ({len(content) / 1e6:.1f} MB) from {len(corpus.files):,} files and "
                f"{len(corpus.sets):,} dependency sets, in {time.monotonic() - start:.0f} s on "
                f"{settings.device}."
            )


def _read(arguments: argparse.Namespace) -> Corpus:
    corpus = read_corpus(arguments.corpus, arguments.language).only(arguments.splits)
    if not corpus.files:
        raise CorpusError(
            f"{arguments.corpus} has no {corpus.language} files in {' or '.join(arguments.splits)}"
            ": training needs source files, which `alongside-train extract` reads from repositories"
        )
    return corpus


def _splits(text: str) -> list[str]:
    splits = text.lower().replace(",", " ").split()
    if not splits or not {*splits} <= {*SPLITS}:
        raise argparse.ArgumentTypeError(f"expected some of {','.join(SPLITS)}, not {text!r}")
    return splits
