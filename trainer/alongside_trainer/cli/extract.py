"""`alongside-train extract`."""

import argparse
import shutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from alongside.cli.output import printable
from alongside_trainer.cli.arguments import add_workers
from alongside_trainer.cli.skipped import report_skipped
from alongside_trainer.corpus.extraction import Tally, extract
from alongside_trainer.corpus.journal import open_journal
from alongside_trainer.corpus.origins import Problem, find_origins
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.corpus.writing import SKIPPED, Written, outputs_in, write_corpus
from alongside_trainer.errors import TrainerError

_MOST_LISTED = 10
_LOG_SECONDS = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "places",
        nargs="+",
        metavar="PATH",
        help="a repository, a folder of them, a bare repository, a git URL, or a zip or tar file",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="CORPUS", help="the folder to make or add to"
    )
    parser.add_argument(
        "--keep-clones",
        action="store_true",
        help="keep copied files, and repositories that have the same imports as another",
    )
    add_workers(parser)


def run(arguments: argparse.Namespace) -> None:
    start = time.monotonic()
    corpus = arguments.out.resolve()
    named = find_origins(arguments.places, report_skipped)
    origins = [origin for origin in named if origin.location != str(corpus)]
    if not origins:
        raise TrainerError("there is no repository, archive or source file in the paths given")
    scratch = corpus / ".unpacked"
    with open_journal(corpus, outputs_in(corpus)) as journal:
        shutil.rmtree(scratch, ignore_errors=True)  # A run that was killed leaves it behind.
        scratch.mkdir(exist_ok=True)
        try:
            interval = 0.1 if sys.stderr.isatty() else _LOG_SECONDS
            with (
                start_workers(arguments.jobs, arguments.scheduler) as workers,
                tqdm(
                    None, "Reading", len(origins), unit="repo", mininterval=interval, miniters=0
                ) as bar,
            ):

                def show(tally: Tally) -> None:
                    bar.set_postfix_str(f"{tally.files:,} files", refresh=False)
                    bar.update(tally.done - bar.n)

                tally = extract(origins, journal, workers, scratch, show)
            _warn(sorted(tally.failed))
            unread = journal.problems()
            _warn(unread)
            if len(tally.failed) == len(origins):
                raise TrainerError("nothing could be read, so the corpus is as it was")
            problems = [*sorted(tally.failed), *unread]
            totals = write_corpus(journal, corpus, scratch, problems, arguments.keep_clones)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    _summarise(tally, totals, time.monotonic() - start)
    if problems:
        print(
            f"Skipped {_count(len(unread), 'unreadable file')} and "
            f"{_count(len(tally.failed), 'repository')}: see {arguments.out / SKIPPED}."
        )
    if not any(total.files or total.sets for total in totals.values()):
        raise TrainerError("no file imports a library, and no manifest declares one")


def _warn(problems: Sequence[Problem]) -> None:
    for problem in problems[:_MOST_LISTED]:
        report_skipped(problem)


def _summarise(tally: Tally, totals: dict[str, Written], seconds: float) -> None:
    print(
        f"Read {_count(tally.files, 'file')} in {seconds:.1f} s. Repositories: "
        f"{len(tally.added):,} new, {len(tally.changed):,} changed, "
        f"{len(tally.unchanged):,} read before."
    )
    if tally.changed:
        names = ", ".join(sorted(tally.changed)[:_MOST_LISTED])
        more = ", ..." if len(tally.changed) > _MOST_LISTED else ""
        print(printable(f"Replaced the rows of {names}{more}."))
    for language, total in totals.items():
        print(
            f"{language}: {_count(total.files, 'file')} and {_count(total.sets, 'dependency set')} "
            f"of {_count(total.repositories, 'repository')}, without "
            f"{_count(total.import_clones, 'import clone')} and "
            f"{_count(total.file_clones, 'copied file')}."
        )
    if any(total.import_clones for total in totals.values()):
        print(
            "An import clone is a repository with the same imports as another. "
            "If yours come from one template, add --keep-clones so that each counts."
        )


def _count(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
