"""What `fit --from` gives a team of 30 small repositories, and what it costs the public benchmark.

PACK must have been trained with `--splits train`. With `--older`, the team tunes that pack, and
the result is moved to PACK as `alongside models update` does.

    python benchmarks/fine_tuning.py CORPUS PACK NEXT_IMPORT_TSV [--older PACK]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from fine_tuning_team import PRIVATE, make_team

from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import Pack, read_pack
from alongside.model.sparse import Floats
from alongside.model.team.update import updated
from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.projects import contexts_of
from alongside_trainer.corpus.tables import FILES, MANIFESTS, Corpus, read_corpus
from alongside_trainer.evaluation.next_import import evaluate, read_cases

TAUGHT, HELD_OUT = 30, 18
SHOWN = 10
UNRELATED_FILES = 1000


def write(corpus: Corpus, folder: Path) -> None:
    files = [
        file._asdict()
        | {"imports": [i._asdict() for i in file.usage.imports], "words": sorted(file.usage.words)}
        for file in corpus.files
    ]
    rows = {
        FILES: [{key: row[key] for key in row if key != "usage"} for row in files],
        MANIFESTS: [found._asdict() for found in corpus.sets],
    }
    (folder / corpus.language).mkdir()
    for name, table in rows.items():
        pq.write_table(pa.Table.from_pylist(table), folder / corpus.language / name)


def tune(team: Corpus, base: Path) -> Pack:
    with tempfile.TemporaryDirectory() as name:
        folder, out = Path(name), Path(name) / "team.pack"
        write(team, folder)
        start = time.monotonic()
        command = "-m", "alongside_trainer", "fit", folder, "--from", base, "--out", out
        subprocess.run([sys.executable, *command], check=True, stdout=sys.stderr)
        seconds, times = time.monotonic() - start, os.times()
        print(
            f"{TAUGHT} repositories with {len(team.files)} files took {seconds:.0f} s "
            f"({times.children_user + times.children_system:.0f} s of CPU time).\n"
        )
        return read_pack(out)


def rank(scores: Floats, library: int | None) -> float:
    found = library is not None and scores[library] > -np.inf
    return int((scores >= scores[library]).sum()) if found else np.inf


def beside_companions(model: Model) -> None:
    print("| Private library | In a file with only | Rank in completion | Rank in `suggest` |")
    print("|---|---|---|---|")
    for private in PRIVATE[model.catalogue.language.name]:
        inputs = ModelInput(FileUsage((Import(private.companion),)))
        library = model.catalogue.id_of(private.module)
        ranks = [rank(ask(inputs), library) for ask in (model.next_imports, model.discoveries)]
        print(f"| {private.module} | {private.companion} | {ranks[0]} | {ranks[1]} |")


def in_new_repositories(model: Model, held_out: Corpus) -> None:
    """Hide a private library from a file, or from a whole project for `suggest`."""
    catalogue, ranks = model.catalogue, defaultdict(list)
    modules = {private.module for private in PRIVATE[catalogue.language.name]}
    rows = range(len(held_out.files))
    for _, whole in contexts_of(held_out, rows, catalogue.language, model.project_imports):
        imports, words = whole.usage
        for module, hidden in {i.module: i for i in imports if i.module in modules}.items():
            kept, library = tuple(i for i in imports if i.module != module), catalogue.id_of(module)
            code = ModelInput(FileUsage(kept, words))
            for setting, inputs in {
                "imports": ModelInput(FileUsage(kept)),
                "code": code,
                "project": code._replace(project_imports=whole.project_imports, file=whole.file),
            }.items():
                ranks[f"Completion, {setting}"].append(rank(model.next_imports(inputs), library))
            fixes = [fix.statement for fix in model.imports_for(hidden.name, code)]
            ranks["Missing name"].append(fixes.index(hidden) + 1 if hidden in fixes else np.inf)
    for repo in dict.fromkeys(file.repo for file in held_out.files):
        files = [file.usage.imports for file in held_out.files if file.repo == repo]
        for module in modules & {i.module for imports in files for i in imports}:
            rest = (FileUsage(tuple(i for i in imports if i.module != module)) for imports in files)
            inputs = ModelInput(
                FileUsage(), model.project_imports({str(n): u for n, u in enumerate(rest)})
            )
            found = rank(model.discoveries(inputs), catalogue.id_of(module))
            ranks["`suggest`, project"].append(found)
    print(
        f"| In {HELD_OUT} further repositories | First | Top {SHOWN} | Cases |\n|---|---|---|---|"
    )
    for task, found in sorted(ranks.items()):
        shares = (f"{np.mean(np.array(found) <= most):.0%}" for most in (1, SHOWN))
        print(f"| {task} | {' | '.join(shares)} | {len(found)} |")


def in_unrelated_stacks(model: Model, public: Corpus) -> None:
    """Public files whose whole project lacks every companion."""
    language = model.catalogue.language
    companions = {private.companion for private in PRIVATE[language.name]}
    valid = public.only(["valid"]).files
    related = {
        file.project
        for file in valid
        if any(language.coarse_library(i.module) in companions for i in file.usage.imports)
    }
    files = [file for file in valid if file.project not in related]
    files = files[:: max(1, len(files) // UNRELATED_FILES)]
    private = np.flatnonzero(model.catalogue.private)
    print(
        f"| In {len(files):,} unrelated files | A private library in the top {SHOWN} |\n|---|---|"
    )
    for name, ask in ("Completion", model.next_imports), ("`suggest`", model.discoveries):
        rankings = (ask(ModelInput(file.usage)) for file in files)
        shown = [rank(scores, private[scores[private].argmax()]) <= SHOWN for scores in rankings]
        print(f"| {name} | {np.mean(shown):.1%} |")


def public_cost(base: Model, tuned: Model, public: Corpus, benchmark: Path) -> None:
    cases = read_cases(benchmark, public)
    print("| Public benchmark | Before | After | Change |\n|---|---|---|---|")
    for old, new in zip(*(evaluate(model, public, cases) for model in (base, tuned)), strict=True):
        if old.model == "Alongside":
            figures = f"{old.value:.3f} | {new.value:.3f} | {new.value / old.value - 1:+.1%}"
            print(f"| {old.task}, {old.setting} | {figures} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in "corpus", "pack", "benchmark":
        parser.add_argument(name, type=Path)
    parser.add_argument("--older", type=Path)
    arguments = parser.parse_args()
    base = Model(read_pack(arguments.pack))
    public = read_corpus(arguments.corpus, base.catalogue.language.name)
    team, held_out = make_team(public, (TAUGHT, HELD_OUT))
    pack = tune(team, arguments.older or arguments.pack)
    if arguments.older:
        pack = Pack(updated(pack, read_pack(arguments.pack)), "the updated pack")
    tuned = Model(pack)
    beside_companions(tuned)
    print()
    in_new_repositories(tuned, held_out)
    print()
    in_unrelated_stacks(tuned, public)
    print()
    public_cost(base, tuned, public, arguments.benchmark)


if __name__ == "__main__":
    main()
