"""`alongside-train fit`."""

import argparse
import sys
import time
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from alongside.atomic import write_atomically
from alongside.distribution.installation import has_update
from alongside.model.pack import Pack, read_pack
from alongside.model.store import shipped_pack
from alongside.model.validation import read_checked_pack
from alongside_trainer.adoption.migrations import with_migrations
from alongside_trainer.adoption.tables import with_adoption_tables, with_team_history
from alongside_trainer.cli.arguments import (
    add_corpus,
    add_device,
    add_language,
    choose_language,
    facts_beside,
    positive,
    seed,
)
from alongside_trainer.cli.recipe import add_recipe, chosen_recipe
from alongside_trainer.corpus.columns import FileTable, read_file_table
from alongside_trainer.corpus.sampling import MOST_ROWS, choose_rows
from alongside_trainer.corpus.shape import SPLITS
from alongside_trainer.corpus.tables import (
    FILES,
    HISTORY,
    MANIFESTS,
    Corpus,
    CorpusError,
    read_files,
    read_history,
    read_sets,
)
from alongside_trainer.devices import choose_device
from alongside_trainer.errors import TrainerError
from alongside_trainer.metadata import with_metadata
from alongside_trainer.methods import processes
from alongside_trainer.methods.encoder.fit import fit
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.encoder.tune import tune
from alongside_trainer.methods.memory import rare_collections
from alongside_trainer.methods.runs import CHECKPOINT_SECONDS, training_run
from alongside_trainer.papers.import2vec.fit import fit_import2vec
from alongside_trainer.papers.import2vec.recipe import Recipe

# These say where things are. What is there is part of a run's identity, and where it is is not.
_NOT_SETTINGS = "corpus", "facts", "base", "out", "run", "checkpoint_every", "jobs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    add_language(parser, "that of the base pack, or else the first that the corpus has")
    add_device(parser)
    parser.add_argument(
        "--from",
        dest="base",
        metavar="PACK",
        help="add the corpus's private libraries to this pack; `default` is the shipped one",
    )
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
    parser.add_argument(
        "--method", type=str.lower, choices=("encoder", "import2vec"), default="encoder"
    )
    parser.add_argument(
        "--most-rows",
        type=positive,
        default=MOST_ROWS,
        metavar="N",
        help=f"sample a longer table, to bound memory (default: {MOST_ROWS:,}); "
        "import2vec always reads every file",
    )
    add_recipe(parser)
    parser.add_argument("--steps", type=positive, help="default: to suit the corpus's size")
    parser.add_argument("--seed", type=seed, default=0)
    parser.add_argument(
        "--jobs",
        type=positive,
        metavar="N",
        help="how many of the encoder method's five models to train at once, each with its own "
        "copy of the corpus (default: one a core with a GPU, and 1 without)",
    )
    parser.add_argument(
        "--checkpoint-every",
        type=positive,
        default=CHECKPOINT_SECONDS,
        metavar="SECONDS",
        help=f"how much training a kill may cost (default: {CHECKPOINT_SECONDS})",
    )


@rare_collections()
def run(arguments: argparse.Namespace) -> None:
    start, out = time.monotonic(), arguments.out
    if out.is_dir():
        raise TrainerError(f"{out} is a folder: give --out the name of the pack to write")
    device = choose_device(arguments.device)
    jobs = arguments.jobs or (torch.get_num_threads() if device.type == "cuda" else 1)
    settings = Settings(device, arguments.seed, steps=arguments.steps, jobs=jobs)
    base_path, base = _base(arguments)
    wanted = arguments.language or (base.header["language"] if base else None)
    arguments.language = choose_language(arguments.corpus, wanted)
    facts = arguments.facts or (None if base else facts_beside(arguments.corpus))
    recipe, table = chosen_recipe(arguments), None
    if arguments.method == "import2vec":
        table = read_file_table(arguments.corpus / arguments.language / FILES, arguments.splits)
    elif recipe:
        raise TrainerError(f"--{min(recipe).replace('_', '-')} needs --method import2vec")
    corpus = _read(arguments, table)
    files = len(table.homes if table else corpus.files)
    inputs = sorted((arguments.corpus / corpus.language).glob("*.parquet"))
    inputs += [facts / corpus.language] if facts else []
    inputs += [base_path] if base_path else []
    options = repr({k: v for k, v in sorted(vars(arguments).items()) if k not in _NOT_SETTINGS})
    interval = arguments.checkpoint_every
    with training_run(out, settings.seed, settings.device, inputs, options, interval):
        if table:
            content = fit_import2vec(table, corpus, facts, settings, Recipe(**recipe))
        elif base:
            content = tune(base, corpus, settings)
        else:
            content = fit(corpus, facts, settings.sized_for(corpus.language))
        if processes.rank() == 0:
            if base:
                content = with_team_history(content, corpus.history)
            else:
                content = with_migrations(with_metadata(content, facts), corpus.history)
                content = content if table else with_adoption_tables(content, corpus, facts)
            write_atomically(out, content)
            shared = f", in {processes.count()} processes" if processes.count() > 1 else ""
            print(
                f"Wrote {out} ({len(content) / 1e6:.1f} MB) from {files:,} files and "
                f"{len(corpus.sets):,} dependency sets, in {time.monotonic() - start:.0f} s on "
                f"{settings.device}{shared}."
            )


def _base(arguments: argparse.Namespace) -> tuple[Path, Pack] | tuple[None, None]:
    if arguments.base is None:
        return None, None
    if arguments.method != "encoder" or arguments.facts:
        raise TrainerError("--from takes its method and its facts from the pack that it names")
    if arguments.base == "default":
        path = shipped_pack(choose_language(arguments.corpus, arguments.language))
        return path, read_pack(path)
    pack = read_checked_pack(Path(arguments.base))
    if has_update(pack):
        print(
            f"The shipped model is newer than the one that {arguments.base} was tuned from. "
            "Fit `--from default`, or import the result and run `alongside models update`.",
            file=sys.stderr,
        )
    return Path(arguments.base), pack


def _read(arguments: argparse.Namespace, table: FileTable | None) -> Corpus:
    folder = arguments.corpus / arguments.language

    def sample(name: str, things: str) -> NDArray[np.bool_]:
        most = arguments.most_rows
        chosen, total = choose_rows(folder / name, arguments.splits, most, arguments.seed)
        if total > most:
            print(
                f"Using a sample of {chosen.sum():,} of the {total:,} {things}, spread over the "
                "repositories. With more memory, raise --most-rows.",
                file=sys.stderr,
            )
        return chosen

    corpus = Corpus(
        arguments.language,
        table.merged() if table else read_files(folder / FILES, sample(FILES, "files")),
        read_sets(folder / MANIFESTS, sample(MANIFESTS, "dependency sets")),
        [change for change in read_history(folder / HISTORY) if change.split in arguments.splits],
    )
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
