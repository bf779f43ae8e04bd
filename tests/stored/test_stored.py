"""Files that the first release wrote from made-up inputs. They must never be written again.

The packs were fitted with 16 dimensions: `encoder` and `import2vec` on `support.stacks`, and the
team's pack in `source`, from `encoder`, on `corpus`.
"""

import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest
from support.command import answer, run
from support.extraction import extract, modules, write_team
from support.stacks import STACKS
from support.stored import STORED, write_repositories

from alongside.ecosystems import LANGUAGES
from alongside_trainer.corpus.tables import read_corpus

INSTALLS = {
    "encoder": ["import", STORED / "encoder.pack"],
    "import2vec": ["import", STORED / "import2vec.pack"],
    "team": ["pull", "--from", STORED / "source"],
}
NAMES = [language.name for language in LANGUAGES]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize("pack", INSTALLS)
def test_a_pack_gives_the_same_answers(tmp_path, pack):
    assert run("models", *INSTALLS[pack], cwd=tmp_path).returncode == 0
    listed = answer("models", "list", cwd=tmp_path)[0]
    assert listed["method"] == ("import2vec" if pack == "import2vec" else "encoder")
    assert sorted(listed["private"]) == (["acme_auth", "lakehouse"] if pack == "team" else [])

    suggested = answer("suggest", "--with", "pandas", "-n", "5", cwd=tmp_path)
    stack = {*STACKS["data"], *(["lakehouse"] if pack == "team" else [])} - {"pandas"}
    assert {each["library"] for each in suggested[: len(stack)]} == stack

    flask = answer("explain", "flask", cwd=tmp_path)
    assert (flask["package"], flask["repositories"], flask["category"]) == ("flask", 7, "web")
    assert flask["description"] == "Serves web pages and APIs from decorated functions"
    counts = {each["library"]: (each["together"], each["total"]) for each in flask["companions"]}
    assert (counts["sqlalchemy"], counts["wtforms"]) == ((7, 7), (6, 7))
    assert counts.get("acme_auth") == ((5, 6) if pack == "team" else None)
    assert answer("search", "flask", cwd=tmp_path)[0]["library"] == "flask"


def test_feedback_is_read_and_added_to(tmp_path, home):
    home.mkdir()
    shutil.copy(STORED / "feedback.json", home)
    assert run("feedback", "never", "django", cwd=tmp_path).returncode == 0
    rows = answer("feedback", "list", cwd=tmp_path)
    assert {(row["language"], row["library"], row["verdict"]) for row in rows} == {
        ("python", "seaborn", "never"),
        ("python", "flask", "useful"),
        ("python", "django", "never"),
        ("javascript", "moment", "never"),
    }


def test_the_corpus_opens_whole():
    read = {name: read_corpus(STORED / "corpus", name) for name in NAMES}
    sizes = {name: (len(corpus.files), len(corpus.sets)) for name, corpus in read.items()}
    assert sizes == dict.fromkeys(NAMES, (1, 0)) | {"python": (21, 10), "javascript": (1, 1)}
    assert modules(STORED / "corpus", "java") == {"acme/shop": [["com.google.gson"]]}


def test_extract_goes_on_from_the_journal(tmp_path):
    corpus = shutil.copytree(STORED / "corpus", tmp_path / "corpus")
    extract(write_team(tmp_path / "code", 1) / "team00", out=corpus)
    for name in NAMES:
        before, after = read_corpus(STORED / "corpus", name), read_corpus(corpus, name)
        assert [file for file in after.files if file.repo != "team00"] == before.files
        assert [each for each in after.sets if each.repo != "team00"] == before.sets
    assert "team00" in modules(corpus)


def test_extracting_again_doubles_nothing_and_removes_a_stored_secret(tmp_path, monkeypatch):
    def holds_secret():
        with closing(sqlite3.connect(corpus / ".journal.sqlite")) as journal:
            rows = journal.execute("SELECT files FROM parts").fetchall()
        return any(b"correcthorsebatt" in zlib.decompress(files) for (files,) in rows)

    corpus = shutil.copytree(STORED / "corpus", tmp_path / "corpus")
    assert holds_secret()
    addresses, variables = write_repositories(tmp_path / "code")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert "0 new" in extract(*addresses, out=corpus).stdout
    assert all(modules(corpus, name) == modules(STORED / "corpus", name) for name in NAMES)
    assert not holds_secret()
    assert not any("correcthorsebatt" in f.usage.words for f in read_corpus(corpus, "python").files)
