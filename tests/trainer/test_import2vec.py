import json
import sys
from collections import Counter

import numpy as np
import pytest
import torch
from scipy import sparse
from support.command import answer, run
from support.corpus import PlantedCorpus
from support.editor import Editor
from support.extraction import train
from support.stacks import STACKS, plant_stacks

from alongside.model.import2vec import GRANULARITIES, token_of
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import read_pack
from alongside.source.imports import FileUsage, Import
from alongside_trainer.cli import main
from alongside_trainer.papers.import2vec.contextual_search import draw_cases
from alongside_trainer.papers.import2vec.skipgram import PairSampler

IMPORT2VEC = "--method", "import2vec", "--steps", "120", "--splits", "train"
SMALL = *IMPORT2VEC, "--relevant-reuse", "3", "--relevant-share", "0.5"


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """`everywhere` is too popular to be relevant, `rare` too rare, and `once` gets no vector."""
    planted = plant_stacks(tmp_path_factory.mktemp("planted"))
    for name in "everywhere", "rare", "once":
        planted.package(name, name)
    for number in range(30):
        topic, stack = list(STACKS.items())[number % 3]
        planted.file(f"owner{number}/{topic}", "everywhere", stack[number % 5])
        planted.manifest(f"owner{number}/{topic}", "everywhere")
        planted.file(f"other{number}/{topic}", *{*stack} - {stack[number % 5]}, split="valid")
    for repo in "owner0/web", "owner3/web":
        planted.file(repo, "rare", "flask")
        planted.manifest(repo, "rare")
    planted.file("owner0/web", "once", "flask")
    for repo, library in ("owner0/web", "jinja2"), ("owner1/data", "scipy"):
        planted.file(repo, (library, "Shared"))
    return planted.write()


@pytest.fixture(scope="module")
def pack(planted):
    pack = planted.corpus.with_name("library.pack")
    result = train("fit", planted.corpus, *SMALL, "--out", pack)
    assert result.returncode == 0, result.stderr
    return pack


@pytest.fixture
def command(monkeypatch, capsys):
    """The command within this process, which spares it torch's import."""

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["alongside-train", *map(str, arguments)])
        return main(), *capsys.readouterr()

    return command


def ranked(model, scores):
    return [model.catalogue.names[i] for i in np.argsort(-scores) if scores[i] > -np.inf]


def importing(*modules):
    return ModelInput(FileUsage(tuple(map(Import, modules))))


def test_search_finds_the_stack(pack):
    model = Model(read_pack(pack))
    for first, second, *rest in STACKS.values():
        assert {*ranked(model, model.discoveries(importing(first, second)))[:3]} == {*rest}
    assert model.library_vectors().shape == (len(model.catalogue), 100)


def test_thresholds(pack):
    model, inputs = Model(read_pack(pack)), importing("flask")
    has_vector = model.library_vectors().any(1)
    assert [has_vector[model.catalogue.id_of(name)] for name in ("rare", "once")] == [True, False]
    assert not {"everywhere", "rare", "once"} & {*ranked(model, model.discoveries(inputs))}
    completions = ranked(model, model.next_imports(inputs))
    assert "everywhere" in completions
    assert completions[-2:] == ["rare", "once"]
    assert not {"flask", "os"} & {*completions}


def test_context_settles_a_missing_name(pack):
    model = Model(read_pack(pack))
    for library, provider in ("flask", "jinja2"), ("numpy", "scipy"):
        assert model.imports_for("Shared", importing(library))[0].statement.module == provider


def test_the_pack_runs_in_the_server(pack, tmp_path, monkeypatch):
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    assert run("models", "import", pack, cwd=tmp_path).returncode == 0
    suggested = answer("suggest", "--with", "tabulate,colorama", "-n", "2", cwd=tmp_path)
    assert {found["library"] for found in suggested} == {"click", "tqdm"}
    companions = answer("explain", "numpy", cwd=tmp_path)["companions"]
    assert {found["library"] for found in companions} >= {*STACKS["data"][1:]}
    editor = Editor()
    try:
        buffer = editor.open(tmp_path / "a.py", "import flask\nimport $0\n")
        assert {*STACKS["web"][1:]} <= {*editor.labels(buffer)[:5]}
        buffer = editor.open(tmp_path / "b.py", "import numpy\nPandas$0Thing()\n")
        editor.choose(buffer, "Import PandasThing")
        assert "from pandas import PandasThing\n" in buffer.text
    finally:
        editor.quit()


def test_class_granularity(planted, command, tmp_path):
    out = tmp_path / "class.pack"
    assert command("fit", planted.corpus, *SMALL, "--granularity", "class", "--out", out)[0] == 0
    assert {"flask", "flask.FlaskThing"} <= {*read_pack(out).json("import2vec/tokens")}
    model = Model(read_pack(out))
    scores = model.discoveries(ModelInput(FileUsage((Import("flask", "FlaskThing"),))))
    assert {*ranked(model, scores)[:4]} == {*STACKS["web"][1:]}


@pytest.mark.parametrize(
    ("imported", "tokens"),
    [
        (Import("scipy.linalg", "inv"), "scipy scipy.linalg scipy.linalg.inv"),
        (Import("numpy", "", "np"), "numpy numpy numpy"),
        (Import("google.cloud", "storage"), "google.cloud.storage " * 3),
        (Import("lodash/fp", "default", "fp"), "lodash lodash/fp lodash/fp"),
        (Import("node:fs", "readFile"), "fs fs fs.readFile"),
    ],
)
def test_tokens(imported, tokens):
    library = tokens.split()[0]
    assert [token_of(imported, library, level) for level in GRANULARITIES] == tokens.split()


def test_positives_follow_the_files_and_negatives_never_share_one():
    together = np.array([[0, 6, 1, 0], [6, 0, 3, 0], [1, 3, 0, 10], [0, 0, 10, 0]])
    pairs = PairSampler(sparse.csr_array(together), torch.device("cpu"))
    torch.manual_seed(0)
    positives, negatives = (
        Counter(map(tuple, draw(200).T.tolist())) for draw in (pairs.positives, pairs.negatives)
    )
    assert positives == {(0, 1): 60, (0, 2): 10, (1, 2): 30, (2, 3): 100}
    assert (negatives.keys(), negatives.total()) == ({(0, 3), (1, 3)}, 200)


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ([], SMALL, "has no python files"),
        ([[]], SMALL, "no library to advise"),
        ([["a", "b"], ["c"]], IMPORT2VEC, "lower --relevant-reuse"),
        ([["a"], ["b"]], (*SMALL, "--relevant-share", "1"), "import two or more"),
        ([["a", "b", "c"]], (*SMALL, "--relevant-share", "1"), "negative examples"),
        ([["a", "b"]], ("--granularity", "class"), "--granularity needs --method import2vec"),
    ],
)
def test_refusals_say_what_is_needed(command, tmp_path, files, options, message):
    planted = PlantedCorpus(tmp_path)
    for name in "abc":
        planted.package(name, name)
    for owner in range(4):
        for imports in files:
            planted.file(f"owner{owner}/app", *imports)
    status, _, error = command("fit", planted.write().corpus, *options, "--out", tmp_path / "out")
    assert (status, message in error) == (2, True), error


def test_weighted_precision():
    held_out = sparse.csr_array(np.array([[1, 1, 1, 0, 0], [1, 1, 0, 0, 0], [1, 0, 0, 1, 0]], bool))
    chance = np.random.default_rng(0)
    cases = (case for _ in range(20) for case in draw_cases(held_out, [*"abc"], 2, chance))
    case = next(case for case in cases if {*case.context} == {0, 1})
    # Half of the projects with this context use 2, and none of them uses 3 or 4.
    assert case.precision(np.array([2, 3, 4])) == pytest.approx(0.5 / (0.5 + 2))


def test_the_papers_tables(planted, pack, command):
    arguments = "evaluate", planted.corpus, "--pack", pack, "--relevant-reuse", "3"
    arguments += "--relevant-share", "0.5", "--with", "flask,jinja2"
    status, printed, error = command(*arguments, "--json")
    assert (status, error) == (0, "")
    report = json.loads(printed)
    assert [row["model"] for row in report["neighbours"]] == ["import2vec", "co-occurrence"]
    for row in report["neighbours"]:
        assert {name for name, _ in row["libraries"][:3]} == {*STACKS["web"][2:]}
    precision = {(row["model"], row["neighbours"]): row["value"] for row in report["precision"]}
    assert precision["import2vec", 1] == precision["co-occurrence", 0] == 1
    assert precision["popularity", 0] < 0.6
    assert report["index_recall"] == {"import2vec": 1, "random vectors": 1}
    assert "| import2vec | 1.00 ± 0.00 |" in command(*arguments)[1]
    assert "must know nonesuch" in command(*arguments, "--with", "nonesuch")[2]
    assert "too small" in command(*arguments, "--relevant-reuse", "900")[2]
