"""The options that stand for the Import2vec paper's choices."""

import argparse
import math
from typing import Any

from alongside.model.import2vec import GRANULARITIES
from alongside_trainer.cli.arguments import positive
from alongside_trainer.papers.import2vec.recipe import Recipe

_PAPER = Recipe()


def add_recipe(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("with --method import2vec")
    group.add_argument(
        "--granularity",
        type=str.lower,
        choices=GRANULARITIES,
        help=f"what gets a vector (default: {_PAPER.granularity})",
    )
    group.add_argument(
        "--dimensions", type=positive, metavar="N", help=f"default: {_PAPER.dimensions}"
    )
    group.add_argument(
        "--least-reuse",
        type=positive,
        metavar="N",
        help=f"train on what this many repositories import (default: {_PAPER.least_reuse})",
    )
    add_relevance(group, _PAPER.relevant_share)


def add_relevance(group: argparse._ArgumentGroup, usual_share: float) -> None:
    group.add_argument(
        "--relevant-reuse",
        type=positive,
        metavar="N",
        help=f"search what this many projects import (default: {_PAPER.relevant_reuse})",
    )
    group.add_argument(
        "--relevant-share",
        type=_share,
        metavar="SHARE",
        help=f"and at most this share of them (default: {usual_share:g})",
    )


def chosen_recipe(arguments: argparse.Namespace) -> dict[str, Any]:
    """The fields of a `Recipe` that were given."""
    return {name: value for name in Recipe._fields if (value := vars(arguments).get(name))}


def _share(text: str) -> float:
    try:
        share = float(text)
    except ValueError:
        share = math.nan
    if not 0 < share <= 1:
        raise argparse.ArgumentTypeError(f"expected a number above 0 and up to 1, not {text!r}")
    return share
