"""MALib and CrossRec, by their authors' protocols, with the product's encoder beside EASE.

    python benchmarks/public.py malib FOLDER      # rm1-run1.jsonl.gz, rm3-..., rm5-...
    python benchmarks/public.py crossrec FOLDER   # projects.jsonl.gz

docs/measurements/models.md says how the settings were chosen.
"""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alongside_trainer.devices import choose_device
from alongside_trainer.evaluation.sets import Question, Sets
from alongside_trainer.methods.encoder.settings import Settings


def read(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) as lines:
        return [json.loads(line) for line in lines]


def question(row: dict[str, Any]) -> Question:
    return Question([*map(str, row["query"])], [*map(str, row["truth"])])


def hits_by_model(
    sets: Sets, questions: list[Question], settings: Settings, ease_weight: float
) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """The product's ranker weighs the encoder with EASE and with kinship of names.

    It needs source files to learn how, so here the weights are fixed. MALib has no names.
    """
    ease, encoder = sets.by_ease(questions), sets.by_encoder(questions, settings)
    yield "EASE", sets.hits(questions, ease)
    yield "Encoder", sets.hits(questions, encoder)
    groups = [name.partition(":")[0] for name in sets.names]
    asked = ({name.partition(":")[0] for name in found.query} for found in questions)
    kin = np.array([[group in own for group in groups] for own in asked])
    blend = encoder + ease_weight * np.log(np.maximum(ease, 0) + 0.03) + 2.5 * kin
    yield "Blend", sets.hits(questions, blend)


def recall(hits: NDArray[np.bool_], questions: list[Question]) -> float:
    return float(np.mean(hits.sum(1) / [len(asked.truth) for asked in questions]))


def malib(folder: Path, settings: Settings) -> None:
    settings = replace(settings, dimensions=512, hidden_units=128, dropout=0, steps=2000)
    settings = replace(settings, vector_decay=0.05, set_hiding=0.4)
    print("| Hidden | Model | Recall@10 |\n|---|---|---|")
    for hidden in 1, 3, 5:
        apps = [question(row) for row in read(folder / f"rm{hidden}-run1.jsonl.gz")]
        questions = [app for app in apps if app.truth]
        sets = Sets([app.query for app in apps])
        for model, hits in hits_by_model(sets, questions, settings, ease_weight=1):
            print(f"| {hidden} | {model} | {recall(hits, questions):.3f} |", flush=True)


def crossrec(folder: Path, settings: Settings) -> None:
    settings = replace(settings, dimensions=96, hidden_units=256, dropout=0.5, steps=400)
    settings = replace(settings, vector_decay=2, network_decay=1, set_hiding=1)
    projects = read(folder / "projects.jsonl.gz")
    asked: list[Question] = []
    found: dict[str, list[NDArray[np.bool_]]] = {}
    for fold in sorted({project["fold"] for project in projects}):
        training = [project["libs"] for project in projects if project["fold"] != fold]
        uses = Counter(library for libraries in training for library in libraries)
        sets = Sets(training, context_only={name for name in uses if uses[name] < 2}.__contains__)
        questions = [question(p) for p in projects if p["fold"] == fold and p["truth"]]
        asked += questions
        for model, hits in hits_by_model(sets, questions, settings, ease_weight=1.5):
            found.setdefault(model, []).append(hits)
    print("| Model | Success@1 | Success@10 | Precision@10 | Recall@10 |\n|---|---|---|---|---|")
    for model, parts in found.items():
        hits = np.concatenate(parts)
        figures = hits[:, 0].mean(), hits.any(1).mean(), hits.mean(), recall(hits, asked)
        print(f"| {model} |", *(f"{figure:.3f} |" for figure in figures))


def main() -> None:
    benchmarks = {"malib": malib, "crossrec": crossrec}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--device", default="auto")
    arguments = parser.parse_args()
    benchmarks[arguments.benchmark](arguments.folder, Settings(choose_device(arguments.device)))
    print(f"\n{time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
