"""`alongside-train evaluate`."""

import argparse
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from alongside.ecosystems import LANGUAGES
from alongside.model.model import Model
from alongside.model.pack import Pack, read_pack
from alongside_trainer.cli.arguments import (
    add_device,
    add_language,
    choose_language,
    facts_beside,
    positive,
    seed,
)
from alongside_trainer.cli.recipe import add_relevance, chosen_recipe
from alongside_trainer.corpus.columns import read_file_table
from alongside_trainer.corpus.tables import FILES, Corpus, read_corpus
from alongside_trainer.devices import choose_device
from alongside_trainer.errors import TrainerError
from alongside_trainer.evaluation.cross_validation import cross_validate
from alongside_trainer.evaluation.next_dependency import evaluate_sets
from alongside_trainer.evaluation.next_import import Figure, evaluate, read_cases
from alongside_trainer.evaluation.suggestions import evaluate_discoveries
from alongside_trainer.methods.encoder.fit import fit
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.papers.import2vec.evaluation import Study, paper_examples
from alongside_trainer.papers.import2vec.recipe import Recipe
from alongside_trainer.papers.import2vec.report import report_lines

_USUAL_SHARE = 1
"""The paper's tables keep the most popular libraries, which its search leaves out."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, help="a corpus with the splits train and valid")
    parser.add_argument(
        "--pack",
        type=Path,
        default=[],
        action="append",
        help="trained with --splits train; repeat it to compare packs' vectors",
    )
    tasks = parser.add_argument_group("in place of the Import2vec paper's Tables IV to VII")
    task = tasks.add_mutually_exclusive_group()
    task.add_argument("--next-import", type=Path, metavar="TSV", help="run this benchmark")
    task.add_argument(
        "--next-dependency", action="store_true", help="hide a package of each valid dependency set"
    )
    task.add_argument(
        "--discoveries", action="store_true", help="hide less known libraries from valid projects"
    )
    parser.add_argument("--json", action="store_true")
    add_device(parser)
    folds = parser.add_argument_group("for a corpus with few repositories, in place of --pack")
    folds.add_argument(
        "--cross-validate",
        type=positive,
        metavar="FOLDS",
        help="train a model without each share of the owners, and score it on their files",
    )
    add_language(folds)
    folds.add_argument("--steps", type=positive, help="default: to suit the corpus's size")
    tables = parser.add_argument_group("for the paper's tables")
    tables.add_argument(
        "--with",
        dest="contexts",
        type=lambda text: text.replace(",", " ").split(),
        action="append",
        metavar="LIB,LIB",
        help="list the neighbours of this context; may be repeated (default: the paper's)",
    )
    add_relevance(tables, _USUAL_SHARE)
    tables.add_argument("--seed", type=seed, default=0)


def run(arguments: argparse.Namespace) -> None:
    if bool(arguments.pack) == bool(arguments.cross_validate):
        raise TrainerError("give either --pack or --cross-validate")
    has_task = arguments.next_import or arguments.next_dependency or arguments.discoveries
    if has_task and len(arguments.pack) != 1:
        raise TrainerError("a benchmark measures one --pack at a time")
    packs = {path: read_pack(path) for path in arguments.pack}
    if len({pack.header["language"] for pack in packs.values()}) > 1:
        raise TrainerError("the packs must all be for one language")
    if arguments.cross_validate:
        _cross_validate(arguments)
    elif has_task:
        print_figures(_benchmark(arguments, Model(*packs.values())), arguments.json)
    else:
        _tables(arguments, packs)


def _tables(arguments: argparse.Namespace, packs: Mapping[Path, Pack]) -> None:
    methods = [pack.header["method"] for pack in packs.values()]
    labels = methods if len({*methods}) == len(methods) else map(str, packs)
    models = dict(zip(labels, map(Model, packs.values()), strict=True))
    language = next(iter(packs.values())).header["language"]
    table = read_file_table(arguments.corpus / language / FILES, ("train", "valid"))
    recipe = Recipe(relevant_share=_USUAL_SHARE)._replace(**chosen_recipe(arguments))
    study = Study(table, models, recipe)
    for path, pack in packs.items():
        if pack.header.get("files") == len(table.homes):
            print(f"{path} has seen the split valid: train it with --splits train", file=sys.stderr)
    contexts = arguments.contexts or [*filter(study.knows, paper_examples(language))]
    report = study.report(contexts, arguments.seed)
    if arguments.json:
        rows = {
            "neighbours": [row._asdict() for row in report.neighbours],
            "precision": [row._asdict() for row in report.precision],
        }
        print(json.dumps(report._asdict() | rows))
    else:
        print(*report_lines(report), sep="\n")


def _benchmark(arguments: argparse.Namespace, model: Model) -> list[Figure]:
    corpus = read_corpus(arguments.corpus, model.catalogue.language.name)
    if arguments.next_dependency:
        return evaluate_sets(model, corpus, arguments.seed)
    if arguments.discoveries:
        train, valid = corpus.only(["train"]), corpus.only(["valid"])
        return evaluate_discoveries(model, train, valid, arguments.seed)
    return evaluate(model, corpus, read_cases(arguments.next_import, corpus))


def _cross_validate(arguments: argparse.Namespace) -> None:
    name = choose_language(arguments.corpus, arguments.language)
    language = next(language for language in LANGUAGES if language.name == name)
    settings = Settings(choose_device(arguments.device), arguments.seed, steps=arguments.steps)

    def train(seen: Corpus) -> Model:
        print(f"Training on {len(seen.files):,} files.", file=sys.stderr)
        content = fit(seen, facts_beside(arguments.corpus), settings.sized_for(name))
        return Model(Pack(content, "a fold's model"))

    corpus = read_corpus(arguments.corpus, name)
    figures = cross_validate(corpus, language, arguments.cross_validate, train, arguments.seed)
    print_figures(figures, arguments.json)


def print_figures(figures: list[Figure], as_json: bool) -> None:
    if as_json:
        print(json.dumps([figure._asdict() for figure in figures]))
        return
    print("| Task | Model | Setting | Score | Error | Cases |\n|---|---|---|---|---|---|")
    for task, name, setting, value, error, cases in figures:
        print(f"| {task} | {name} | {setting} | {value:.3f} | {error:.3f} | {cases} |")
