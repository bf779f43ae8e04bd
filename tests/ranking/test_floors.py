"""Holds the shipped packs to a floor on model-labelled sets. Raise a floor after a lasting gain.

The sets are small and easy, so they catch a broken model and are no measure of a good one.
"""

import csv
from pathlib import Path
from statistics import mean

import numpy as np
import pytest

from alongside import api
from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.source.imports import FileUsage, Import

HERE = Path(__file__).parent
DISCOVERY = HERE.parents[1] / "benchmarks" / "discovery"
NEXT_IMPORT_FLOORS = {"python": 0.8, "javascript": 0.8, "java": 0.7, "csharp": 0.6, "php": 0.6}


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [*csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]


def reciprocal_rank(row):
    model = load_model(row["language"])
    usage = FileUsage(tuple(map(Import, row["imports"].split())), frozenset(row["words"].split()))
    for rank, library in enumerate(np.argsort(-model.next_imports(ModelInput(usage)))[:50], 1):
        if row["wanted"] in model.catalogue.language.library_names(model.catalogue.names[library]):
            return 1 / rank
    return 0


@pytest.mark.parametrize(("language", "floor"), NEXT_IMPORT_FLOORS.items())
def test_next_imports(language, floor):
    rows = [row for row in read(HERE / "next-imports.tsv") if row["language"] == language]
    assert mean(map(reciprocal_rank, rows)) >= floor


def searched(row):
    return api.search(row["query"], using=row["with"], language=row["language"], count=3)


def replaced(row):
    return api.alternatives(row["library"], language=row["language"], count=5)


def ported(row):
    return api.analogy(row["a"], row["a2"], row["b"], language=row["language"], count=6)


@pytest.mark.parametrize(
    ("table", "ask", "floor"),
    [("searches", searched, 0.96), ("alternatives", replaced, 0.96), ("analogies", ported, 0.87)],
)
def test_discovery(tmp_path, monkeypatch, table, ask, floor):
    monkeypatch.chdir(tmp_path)
    rows = read(DISCOVERY / f"{table}.tsv")
    hits = [{each.library for each in ask(row)} & {*row["answers"].split(",")} for row in rows]
    assert mean(map(bool, hits)) >= floor


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_nonsense_finds_nothing(language):
    texts = (DISCOVERY / "nonsense.txt").read_text(encoding="utf-8").splitlines()
    assert mean(not api.search(text, using=[], language=language) for text in texts) >= 0.9


@pytest.mark.xfail(strict=True, reason="The word csv lifts pandas_gbq to fifth place.")
def test_everyday_words_do_not_bring_up_rare_libraries():
    model = load_model("python")
    usage = FileUsage((Import("pandas", "", "pd"),), frozenset({"df", "pd", "read", "csv", "data"}))
    leading = np.argsort(-model.next_imports(ModelInput(usage)))[:5]
    assert model.catalogue.repositories[leading].min() > 200
