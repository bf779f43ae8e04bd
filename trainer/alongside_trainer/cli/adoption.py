"""`alongside-train adoption`."""

import argparse
from pathlib import Path

from alongside.atomic import write_atomically
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes, read_pack
from alongside_trainer.adoption.ranker import Training, fit_adoption_ranker
from alongside_trainer.adoption.tables import LEAST_REPOSITORIES, with_adoption_tables
from alongside_trainer.adoption.timelines import timelines
from alongside_trainer.cli.arguments import facts_beside
from alongside_trainer.cli.evaluate import print_figures
from alongside_trainer.corpus.tables import HISTORY, CorpusError, read_corpus, read_history
from alongside_trainer.errors import TrainerError
from alongside_trainer.evaluation.adoption import evaluate_adoption


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path)
    parser.add_argument("packs", type=Path, nargs="+", metavar="PACK", help="one a language")
    parser.add_argument("--out", type=Path, help="write the ranker that all the packs share")
    parser.add_argument(
        "--renew", action="store_true", help="first make each pack's adoption tables again"
    )
    parser.add_argument(
        "--benchmark",
        type=Path,
        nargs=2,
        metavar=("ROWS", "OBVIOUS"),
        help="measure the method on these tables of adoptions and of packages that do not count",
    )
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    if not (arguments.out or arguments.renew or arguments.benchmark):
        raise TrainerError("give --out, --renew or --benchmark")
    trainings = [_training(arguments, path) for path in arguments.packs]
    if arguments.out:
        ranker = fit_adoption_ranker([example for each in trainings for example in each.examples()])
        header = {"features": {"ranker": ranker.features}}
        write_atomically(arguments.out, pack_bytes(header, ranker.network.sections("ranker")))
        print(f"Wrote {arguments.out}.")
    if arguments.benchmark:
        print_figures(evaluate_adoption(trainings, *arguments.benchmark), arguments.json)


def _training(arguments: argparse.Namespace, path: Path) -> Training:
    pack = read_pack(path)
    language = pack.header["language"]
    history = read_history(arguments.corpus / language / HISTORY)
    if arguments.renew:
        corpus, facts = read_corpus(arguments.corpus, language), facts_beside(arguments.corpus)
        content = with_adoption_tables(pack.content, corpus, facts)
        write_atomically(path, content)
        pack = Pack(content, str(path))
    if not pack.has("applications"):
        raise CorpusError(
            f"{path} has no adoption tables: they need the histories of {LEAST_REPOSITORIES} or "
            f"more repositories in {arguments.corpus / language / HISTORY}, and --renew"
        )
    model = Model(pack)
    return Training(pack, model, timelines(history, model.catalogue))
