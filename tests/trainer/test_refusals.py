"""A corpus that cannot be trained on gets one line that says what is needed."""

import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support.corpus import PlantedCorpus
from support.stacks import plant_stacks

from alongside.model.store import shipped_pack
from alongside_trainer.cli import main
from alongside_trainer.cli.arguments import choose_language


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, which has torch loaded already."""

    def refusal(*options):
        out = tmp_path / "out" / "team.pack"
        command = ["alongside-train", "fit", tmp_path / "corpus", "--out", out, *options]
        monkeypatch.setattr(sys, "argv", list(map(str, command)))
        assert main() == 2
        assert not list(tmp_path.glob("out/*"))
        return capsys.readouterr().err.splitlines()[-1]

    return refusal


def with_column(name, value):
    return lambda table: table.drop_columns(name).append_column(
        name, pa.array([value] * len(table))
    )


SHAPES = {
    "no column": ("files", lambda table: table.drop_columns("words"), "with the columns repo"),
    "numbers": ("files", with_column("repo", 7), "repo must hold text, not int64"),
    "year as text": ("files", with_column("year", "2026"), "year must hold whole numbers"),
    "bare modules": ("files", with_column("imports", ["os"]), "fields module, name and alias"),
    "no alias": ("files", with_column("imports", [{"module": "os"}]), "module, name and alias"),
    "null list": ("files", with_column("imports", None), "imports must have no nulls"),
    "null word": ("files", with_column("words", ["web", None]), "words must have no nulls"),
    "split": ("files", with_column("split", "dev"), "train or valid or test, not 'dev'"),
    "only test": ("files", with_column("split", "test"), "no python files in train or valid"),
    "one text": ("manifests", with_column("libs", "flask"), "libs must hold lists of text"),
    "kind": ("manifests", with_column("kind", "lock"), "deps or frozen or imports"),
}


@pytest.mark.parametrize(("name", "change", "message"), SHAPES.values(), ids=SHAPES)
def test_wrong_shape(tmp_path, refusal, name, change, message):
    path = plant_stacks(tmp_path).write().corpus / "python" / f"{name}.parquet"
    pq.write_table(change(pq.read_table(path)), path)
    assert message in refusal()


@pytest.mark.parametrize("method", ["encoder", "import2vec"])
def test_missing_empty_or_small(tmp_path, refusal, method):
    assert "files.parquet is missing: `alongside-train extract`" in refusal("--method", method)
    folder = PlantedCorpus(tmp_path).write().corpus / "python"
    assert "training needs source files" in refusal("--method", method)
    plant_stacks(tmp_path, repositories=1).write()
    assert "repositories" in refusal("--method", method)
    (folder / "manifests.parquet").unlink()
    assert "manifests.parquet is missing" in refusal("--method", method)
    (folder / "files.parquet").write_text("repo,project\n")
    assert "must be a Parquet table" in refusal("--method", method)


def test_nothing_to_tune(tmp_path, refusal):
    plant_stacks(tmp_path).write()
    assert "no library that the pack lacks" in refusal("--from", "default")
    assert "its method" in refusal("--from", "default", "--method", "import2vec")
    assert "not a model pack" in refusal("--from", __file__)
    other = shipped_pack("javascript")
    assert "a javascript pack, not a python one" in refusal("--from", other, "--language", "python")
    assert "has no javascript code, only python" in refusal("--from", other)
    assert "has no javascript code, only python" in refusal("--language", "javascript")


def test_the_default_language_is_one_that_the_corpus_has(tmp_path, capsys):
    (tmp_path / "javascript").mkdir()
    assert choose_language(tmp_path, None) == "javascript"
    (tmp_path / "python").mkdir()
    assert choose_language(tmp_path, "javascript") == "javascript"
    assert not capsys.readouterr().err
    assert choose_language(tmp_path, None) == "python"
    assert "For javascript, run again with --language" in capsys.readouterr().err
