"""What the commands store holds no secret, and is its owner's alone."""

import gzip
import os
import shutil

import pytest
from support.command import run
from support.extraction import extract, train
from support.files import settle, write_files
from support.stacks import plant_stacks
from support.stored import STORED

from alongside_trainer.corpus.tables import read_corpus

CODE = {"app.py": 'import flask\nPASSWORD = "correcthorsebatt"\n', "requirements.txt": "flask\n"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    previous = os.umask(0o022)
    yield tmp_path / "home"
    os.umask(previous)


def open_to_others(folder):
    return [path for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def open_up(folder):
    for path in folder, *folder.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)


def test_stored_files_new_and_old(tmp_path, home):
    project = write_files(tmp_path / "shop", CODE)
    settle(project)
    for command in (
        ["suggest"],
        ["feedback", "never", "django"],
        ["models", "source", "https://example.com/packs"],
        ["models", "import", STORED / "encoder.pack"],
    ):
        assert run(*command, cwd=project).returncode == 0
        assert open_to_others(home) == []
    open_up(home)
    assert run("feedback", "list", cwd=project).returncode == 0
    assert open_to_others(home) == []


def test_a_home_with_other_uses_keeps_its_mode(tmp_path, home):
    write_files(home, {"models/notes.txt": ""})
    assert run("feedback", "never", "django", cwd=tmp_path).returncode == 0
    assert {*open_to_others(home)} == {home, home / "models", home / "models" / "notes.txt"}


def test_the_cache_holds_no_secret_and_an_earlier_one_is_removed(tmp_path, home):
    write_files(home, {"cache/projects/0badcafe.lines.gz": gzip.compress(b"correcthorsebatt")})
    project = write_files(tmp_path / "shop", CODE)
    settle(project)
    assert run("suggest", cwd=project).returncode == 0
    cached = b"".join(gzip.decompress(path.read_bytes()) for path in home.rglob("*.gz"))
    assert b"password" in cached
    assert b"correcthorsebatt" not in cached


def test_a_corpus_new_and_old(tmp_path):
    project, corpus = write_files(tmp_path / "shop", CODE), tmp_path / "corpus"
    extract(project, out=corpus)
    assert open_to_others(corpus) == []
    assert [file.usage.words for file in read_corpus(corpus, "python").files] == [{"password"}]
    open_up(corpus)
    extract(project, out=corpus)
    assert open_to_others(corpus) == []


def test_a_trained_pack(tmp_path):
    corpus, out = plant_stacks(tmp_path).write().corpus, tmp_path / "out"
    options = "--method import2vec --steps 5 --relevant-reuse 2 --relevant-share 1"
    result = train("fit", corpus, *options.split(), "--out", out / "a.pack")
    assert result.returncode == 0, result.stderr
    assert open_to_others(out) == []


def test_what_is_made_to_be_shared_follows_the_umask(tmp_path):
    out, pack = tmp_path / "out", shutil.copy(STORED / "encoder.pack", tmp_path)
    assert train("publish", pack, "--out", out).returncode == 0
    assert run("models", "export", "python", "--out", out / "a.pack", cwd=out).returncode == 0
    assert run("map", "--with", "flask", "--out", out / "map.html", cwd=out).returncode == 0
    assert {path.stat().st_mode & 0o777 for path in out.iterdir()} == {0o644}
