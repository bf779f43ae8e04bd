"""Arguments that several commands take."""

import argparse
import sys
from pathlib import Path

from alongside.ecosystems import LANGUAGES
from alongside_trainer.errors import TrainerError

_NAMES = [language.name for language in LANGUAGES]


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"expected a whole number below {2**32}, not {text!r}")
    return int(text)


def add_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="a folder with Parquet tables for each language")


def add_language(
    parser: argparse._ActionsContainer, default: str = "the first that the corpus has"
) -> None:
    parser.add_argument("--language", type=str.lower, choices=_NAMES, help=f"default: {default}")


def choose_language(corpus: Path, wanted: str | None) -> str:
    """The language to train for: `wanted`, or else the first that the corpus has."""
    present = [name for name in _NAMES if (corpus / name).is_dir()]
    if wanted and present and wanted not in present:
        raise TrainerError(f"{corpus} has no {wanted} code, only {' and '.join(present)}")
    first, *others = [wanted] if wanted else present or _NAMES[:1]
    if others:
        advice = f"For {' or '.join(others)}, run again with --language and another --out."
        print(f"Training for {first}. {advice}", file=sys.stderr)
    return first


def facts_beside(corpus: Path) -> Path | None:
    beside = corpus.resolve().parent / "facts"
    return beside if beside.is_dir() else None


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")


def add_workers(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=positive, help="processes to use (default: one a core)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="work on this Dask cluster instead")


def add_listing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-n", dest="count", type=positive, default=10, help="how many to list")
    parser.add_argument("--json", action="store_true")
