"""How soon the encoder reaches the best next-import score of gensim's skip-gram and of ALS.

    python benchmarks/race.py CORPUS NEXT_IMPORT.tsv [--language python]

All three get every core and the same lists of libraries: the training files, drawn by their
weights. The clock covers training from those lists. Needs `pip install gensim implicit`.
"""

import argparse
import os
import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from gensim.models import Word2Vec
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from alongside.ecosystems import language_named
from alongside.model.sparse import Floats
from alongside_trainer.corpus.tables import SourceFile, read_corpus
from alongside_trainer.corpus.weights import file_weights
from alongside_trainer.evaluation.next_import import read_cases
from alongside_trainer.evaluation.sets import Question, Sets
from alongside_trainer.methods.ease import incidence
from alongside_trainer.methods.encoder.settings import Settings

Scorer = Callable[[list[list[int]]], Floats]


class Run(NamedTuple):
    method: str
    settings: str
    seconds: float
    score: float


def skip_gram(sets: Sets, sentences: Path, epochs: int) -> Scorer:
    model = Word2Vec(
        corpus_file=str(sentences),
        sg=1,
        vector_size=100,
        window=100,
        shrink_windows=False,
        min_count=1,
        epochs=epochs,
        workers=os.cpu_count(),
    )

    def score(queries: list[list[int]]) -> Floats:
        rows = [model.wv.key_to_index[str(number)] for number in range(len(sets.names))]
        counts = Counter(library for row in sets.rows for library in row)
        prior = 0.75 * np.log([counts[number] for number in range(len(rows))])
        asked = incidence(queries, len(rows))
        contexts = asked @ model.wv.vectors[rows] / np.maximum(asked.sum(1), 1)[:, None]
        return contexts @ model.syn1neg[rows].T + prior

    return score


def als(sets: Sets, factors: int, iterations: int) -> Scorer:
    with threadpool_limits(1, "blas"):  # As implicit asks: it has threads of its own.
        model = AlternatingLeastSquares(factors, 10, 5, iterations=iterations, random_state=0)
        model.fit(csr_matrix(incidence(sets.rows, len(sets.names))), show_progress=False)

    def score(queries: list[list[int]]) -> Floats:
        asked = csr_matrix(incidence(queries, len(sets.names)))
        return model.recalculate_user(np.arange(len(queries)), asked) @ model.item_factors.T

    return score


def entrants(sets: Sets, sentences: Path) -> Iterator[tuple[str, str, Callable[[], Scorer]]]:
    for epochs in 2, 5, 10, 20:
        yield "gensim", f"{epochs} epochs", partial(skip_gram, sets, sentences, epochs)
    for factors, iterations in (16, 5), (32, 5), (32, 15), (64, 5), (64, 15):
        label = f"{factors} factors, {iterations} iterations"
        yield "ALS", label, partial(als, sets, factors, iterations)
    for steps in 15, 20, 25, 30, 45, 70, 100, 140:
        settings = Settings(torch.device("cpu"), dimensions=64, hidden_units=64, steps=steps)
        yield "Alongside", f"{steps} steps", partial(sets.train, settings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--language", default="python")
    arguments = parser.parse_args()
    language = language_named(arguments.language)
    corpus = read_corpus(arguments.corpus, language.name)

    def libraries(file: SourceFile) -> list[str]:
        return sorted({language.coarse_library(i.module) for i in file.usage.imports})

    files = corpus.only(["train"]).files
    drawn = random.Random(0).choices(files, file_weights(files).tolist(), k=len(files))
    sets = Sets([*map(libraries, drawn)], context_only=language.is_standard)
    questions = [
        Question([name for name in libraries(corpus.files[row]) if name != hidden], [hidden])
        for row, hidden, _ in read_cases(arguments.cases, corpus)
    ]
    queries = [sets.known(asked.query) for asked in questions]
    sets.train(Settings(torch.device("cpu"), steps=1))  # torch loads its kernels on first use.
    runs = []
    print("| Method | Settings | Seconds | Mean reciprocal rank |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sentences = Path(folder, "sentences.txt")
        sentences.write_text("".join(" ".join(map(str, row)) + "\n" for row in sets.rows))
        for method, settings, train in entrants(sets, sentences):
            start = time.perf_counter()
            scorer = train()
            seconds = time.perf_counter() - start
            hits = sets.hits(questions, scorer(queries), top=len(sets.names))
            score = float((hits / np.arange(1, hits.shape[1] + 1)).sum(1).mean())
            runs.append(Run(method, settings, seconds, score))
            print(f"| {method} | {settings} | {seconds:.2f} | {score:.3f} |", flush=True)
    for peer in "gensim", "ALS":
        best = max((run for run in runs if run.method == peer), key=lambda run: run.score)
        ours = [r.seconds for r in runs if r.method == "Alongside" and r.score >= best.score]
        verdict = f"in {min(ours) / best.seconds:.2f} of its time" if ours else "in no run"
        print(f"\n{peer}'s best, {best.score:.3f}, is reached {verdict}.")


if __name__ == "__main__":
    main()
