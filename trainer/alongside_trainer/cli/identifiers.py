"""`alongside-train identifiers`."""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from alongside.cli.output import print_json, print_table
from alongside_trainer.cli.arguments import (
    add_corpus,
    add_device,
    add_language,
    add_listing,
    add_workers,
    choose_language,
    positive,
    seed,
)
from alongside_trainer.errors import TrainerError
from alongside_trainer.papers.id2vec.embedding import Neighbour, read_embedding
from alongside_trainer.papers.id2vec.typos import corrections, suspects


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(
        name: str, summary: str, act: Callable[[argparse.Namespace], None]
    ) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary)
        added.set_defaults(act=act)
        if act is not _fit:
            added.add_argument("vectors", type=Path, help="the file that `fit` wrote")
        return added

    code = action("fit", "learn token vectors from the scopes of source code", _fit)
    code.add_argument("places", nargs="+", metavar="PATH", help="a folder, git URL or archive")
    _add_training(code)

    words = action("fit-words", "learn them from a corpus's words, a file being one scope", _fit)
    add_corpus(words)
    add_language(words)
    _add_training(words)

    nearest = action("nearest", "list the tokens most like an identifier", _nearest)
    nearest.add_argument("identifier")
    add_listing(nearest)

    analogy = action("analogy", "A is to A2 as B is to what?", _analogy)
    for name in "A", "A2", "B":
        analogy.add_argument(name.lower(), metavar=name)
    add_listing(analogy)

    misprints = action("misprints", "correct an identifier, or list likely misprints", _misprints)
    misprints.add_argument("identifier", nargs="?")
    add_listing(misprints)

    plot = action("plot", "draw identifiers' neighbours, or else the commonest tokens", _plot)
    plot.add_argument("around", nargs="*", metavar="IDENTIFIER")
    plot.add_argument("-n", dest="count", type=positive, default=12, help="neighbours of each")
    plot.add_argument("--out", type=Path, required=True, help="a .png, .svg or .pdf to write")


def run(arguments: argparse.Namespace) -> None:
    arguments.act(arguments)


def _add_training(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, help="the file of vectors to write")
    for option, default, meaning in (
        ("--min-files", 5, "how many files a token must be in"),
        ("--max-tokens", 50_000, "how many of the commonest tokens are kept"),
        ("--dimensions", 128, "the length of a vector"),
        ("--epochs", 16, "how often each shard is visited, on average"),
    ):
        described = f"{meaning} (default: {default})"
        parser.add_argument(option, type=positive, default=default, metavar="N", help=described)
    parser.add_argument("--seed", type=seed, default=0)
    add_device(parser)
    add_workers(parser)


def _fit(arguments: argparse.Namespace) -> None:
    # Queries are spared the seconds that torch takes to load.
    from alongside_trainer.cli.skipped import report_skipped
    from alongside_trainer.corpus.tables import read_corpus
    from alongside_trainer.corpus.workers import start_workers
    from alongside_trainer.devices import choose_device
    from alongside_trainer.papers.id2vec.fit import SwivelSettings, fit
    from alongside_trainer.papers.id2vec.scopes import scopes_in_code, scopes_in_corpus

    start, out = time.monotonic(), arguments.out
    if out.is_dir():
        raise TrainerError(f"{out} is a folder: give --out the name of the file to write")
    settings = SwivelSettings(
        arguments.dimensions,
        arguments.epochs,
        arguments.seed,
        choose_device(arguments.device),
    )
    with start_workers(arguments.jobs, arguments.scheduler) as workers:
        if "corpus" in arguments:
            language = choose_language(arguments.corpus, arguments.language)
            scopes = scopes_in_corpus(read_corpus(arguments.corpus, language))
        else:
            scopes = scopes_in_code(arguments.places, report_skipped, workers)
        found = scopes.count(arguments.min_files, arguments.max_tokens, workers)
    if fit(found, settings, out):
        print(
            f"Wrote {out}: {len(found.tokens.words):,} tokens from {scopes.files:,} files, "
            f"{len(scopes):,} scopes and {found.counts.nnz // 2:,} distinct pairs, "
            f"in {time.monotonic() - start:.0f} s on {settings.device}."
        )


def _nearest(arguments: argparse.Namespace) -> None:
    embedding = read_embedding(arguments.vectors)
    _print_tokens(embedding.nearest(arguments.identifier, arguments.count), arguments.json)


def _analogy(arguments: argparse.Namespace) -> None:
    embedding = read_embedding(arguments.vectors)
    found = embedding.analogy(arguments.a, arguments.a2, arguments.b, arguments.count)
    _print_tokens(found, arguments.json)


def _print_tokens(found: Sequence[Neighbour], as_json: bool) -> None:
    if as_json:
        print_json(found)
    else:
        rows = [(token, f"{score:.3f}", f"{files:,}") for token, score, files in found]
        print_table([("TOKEN", "COSINE", "FILES"), *rows])


def _misprints(arguments: argparse.Namespace) -> None:
    embedding = read_embedding(arguments.vectors)
    if arguments.identifier is None:
        found = suspects(embedding, arguments.count)
    else:
        found = corrections(embedding, arguments.identifier, arguments.count)
    if arguments.json:
        print_json(found)
    elif found:
        rows = [
            (misprint, correction, str(edits), "" if score is None else f"{score:.3f}")
            for misprint, correction, edits, score in found
        ]
        print_table([("MISPRINT", "CORRECTION", "EDITS", "COSINE"), *rows])
    else:
        print("No corrections.")


def _plot(arguments: argparse.Namespace) -> None:
    from alongside_trainer.papers.id2vec.plot import plot

    plot(read_embedding(arguments.vectors), arguments.around, arguments.count, arguments.out)
    print(f"Wrote {arguments.out}.")
