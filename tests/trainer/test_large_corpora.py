import sys
from collections import Counter

import pytest
from support.corpus import PlantedCorpus
from support.stacks import plant_stacks

from alongside.model.pack import read_pack
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.cli import main
from alongside_trainer.corpus import tables
from alongside_trainer.corpus.columns import read_file_table
from alongside_trainer.corpus.sampling import choose_rows


@pytest.fixture(autouse=True)
def _many_batches(monkeypatch):
    monkeypatch.setattr(tables, "_BATCH_ROWS", 37)


def test_merged_projects_give_the_same_catalogue(tmp_path):
    planted = plant_stacks(tmp_path)
    planted.file("owner0/web", ("numpy", "", "np"), project="other", year=None, words=["alone"])
    planted.file("owner1/data", ("numpy", "", "np"), ("flask", None, None))
    planted.file("owner2/tool")
    planted.file("held/out", "secret", split="valid")
    whole = tables.read_corpus(planted.write().corpus, "python").only(["train"])
    table = read_file_table(planted.corpus / "python/files.parquet", ["train"])
    rows = [{table.statements[i] for i in row.nonzero()[0]} for row in table.imports.toarray()]
    assert rows == [{*file.usage.imports} for file in whole.files]
    assert "alone" in table.words
    merged = whole._replace(files=table.merged())
    assert len(merged.files) == 31
    assert build_catalogue(merged, planted.facts) == build_catalogue(whole, planted.facts)


@pytest.fixture
def sample(tmp_path):
    """Of one giant repository, ten of twenty files, and some files in another split."""
    planted = PlantedCorpus(tmp_path)
    for number in range(1000):
        planted.file("giant/all", "a", project=f"part{number % 10}")
    for number in range(200):
        planted.file(f"owner{number % 10}/app", "a")
        planted.file("held/out", "a", split="valid")
    path = planted.write().corpus / "python/files.parquet"

    def sample(most, seed=0):
        chosen, total = choose_rows(path, ["train"], most, seed)
        assert total == 1200
        return Counter(file.project for file in tables.read_files(path, chosen))

    return sample


def test_a_sample_is_taken_from_the_largest_repositories_first(sample):
    assert sample(1200).total() == 1200
    assert sorted(sample(350).values()) == [20] * 10 + [50, 100]
    assert sorted(sample(110).values()) == [10] * 11


def test_a_small_sample_keeps_files_with_their_neighbours_and_is_seeded(sample):
    assert sorted(sample(36).values()) == [4, 8, 8, 8, 8]
    assert sample(36) == sample(36) != sample(36, seed=1)


def test_fit_says_that_it_samples(tmp_path, monkeypatch, capsys):
    corpus, out = plant_stacks(tmp_path).write().corpus, tmp_path / "out.pack"
    arguments = "fit", corpus, "--most-rows", "100", "--steps", "2", "--out", out
    monkeypatch.setattr(sys, "argv", ["alongside-train", *map(str, arguments)])
    assert main() == 0
    assert "sample of 100 of the 180 files" in capsys.readouterr().err
    assert read_pack(out).header["files"] == 100
