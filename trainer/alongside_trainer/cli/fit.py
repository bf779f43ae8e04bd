"""`alongside-train fit`."""

import argparse
import time
from pathlib import Path

from alongside_trainer.cli.arguments import add_corpus, add_device, positive
from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.devices import choose_device
from alongside_trainer.methods.encoder.fit import fit
from alongside_trainer.methods.encoder.settings import Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    add_device(parser)
    parser.add_argument("--out", type=Path, required=True, help="the pack to write")
    parser.add_argument(
        "--facts", type=Path, help="tables about packages (default: `facts` beside the corpus)"
    )
    parser.add_argument(
        "--splits", default="train,valid", help="the splits to train on (default: train,valid)"
    )
    parser.add_argument("--steps", type=positive, help="default: to suit the corpus's size")
    parser.add_argument("--seed", type=int, default=0)


def run(arguments: argparse.Namespace) -> None:
    start = time.monotonic()
    settings = Settings(choose_device(arguments.device), arguments.seed, steps=arguments.steps)
    beside = arguments.corpus.resolve().parent / "facts"
    facts = arguments.facts or (beside if beside.is_dir() else None)
    corpus = read_corpus(arguments.corpus, arguments.language).only(arguments.splits.split(","))
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    size = arguments.out.write_bytes(fit(corpus, facts, settings))
    print(
        f"Wrote {arguments.out} ({size / 1e6:.1f} MB) from {len(corpus.files):,} files and "
        f"{len(corpus.sets):,} dependency sets, in {time.monotonic() - start:.0f} s on "
        f"{settings.device}."
    )
