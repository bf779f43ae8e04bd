"""`alongside-train evaluate`."""

import argparse
import json
from pathlib import Path

from alongside.model.model import Model
from alongside.model.pack import read_pack
from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.evaluation.next_import import evaluate, read_cases


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="the corpus whose rows the benchmark names")
    parser.add_argument("--pack", type=Path, required=True, help="trained with --splits train")
    parser.add_argument("--next-import", type=Path, required=True, metavar="TSV")
    parser.add_argument("--json", action="store_true")


def run(arguments: argparse.Namespace) -> None:
    model = Model(read_pack(arguments.pack))
    corpus = read_corpus(arguments.corpus, model.catalogue.language.name)
    figures = evaluate(model, corpus, read_cases(arguments.next_import, corpus))
    if arguments.json:
        print(json.dumps([figure._asdict() for figure in figures]))
        return
    print("| Task | Model | Setting | Score | Error | Cases |\n|---|---|---|---|---|---|")
    for task, name, setting, value, error, cases in figures:
        print(f"| {task} | {name} | {setting} | {value:.3f} | {error:.3f} | {cases} |")
