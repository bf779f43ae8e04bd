"""`alongside-train stats`."""

import argparse
from pathlib import Path

from alongside.atomic import write_atomically
from alongside.cli.output import printable
from alongside.ecosystems import LANGUAGES
from alongside_trainer.cli.arguments import add_corpus, add_language, add_workers
from alongside_trainer.corpus.tables import FILES, CorpusError
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.papers.corpus_report.page import figures_of, page
from alongside_trainer.papers.corpus_report.statistics import measure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    add_language(parser, "all that the corpus has")
    parser.add_argument(
        "--out", type=Path, required=True, help="an .html file, or a folder for report.html"
    )
    add_workers(parser)


def run(arguments: argparse.Namespace) -> None:
    corpus = arguments.corpus.resolve()
    wanted = [language for language in LANGUAGES if arguments.language in (None, language.name)]
    present = [language for language in wanted if (corpus / language.name / FILES).exists()]
    with start_workers(arguments.jobs, arguments.scheduler) as workers:
        measured = [found for language in present if (found := measure(corpus, language, workers))]
    if not measured:
        tables = " or ".join(f"{language.name}/{FILES}" for language in wanted)
        raise CorpusError(
            f"{arguments.corpus} needs imports in {tables}, which `alongside-train extract` writes"
        )
    is_page = arguments.out.suffix.lower() in (".html", ".htm")
    out = arguments.out if is_page else arguments.out / "report.html"
    write_atomically(out, page(printable(corpus.name), measured).encode())
    for found in measured:
        print(found.language)
        for label, value in figures_of(found).items():
            print(printable(f"  {label}: {value}"))
    print(f"Wrote {out}.")
