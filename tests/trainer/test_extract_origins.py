"""Bare repositories, git URLs and archives give what a folder gives, and nothing in them runs."""

import io
import shutil
import stat
import tarfile
import zipfile

import pytest
from support.extraction import commit, extract, git, modules

from alongside_trainer.corpus import unpacking
from alongside_trainer.corpus.origins import Origin, OriginError, find_origins
from alongside_trainer.corpus.repositories import open_origin
from alongside_trainer.corpus.tables import read_corpus

FILES = {
    "requirements.txt": "flask\n",
    "own/__init__.py": "import flask\nimport own.views\n",
    "web/tsconfig.json": '{"compilerOptions": {"paths": {"parts/*": ["./src/*"]}}}',
    "web/index.ts": 'import vue from "vue"\nimport "parts/button"\n',
    "logo.png": b"\x89PNG",
}


def test_every_kind_gives_the_same_rows(tmp_path):
    work = commit(tmp_path / "acme/work", FILES)
    git(tmp_path, "clone", "--bare", work, "bare.git")
    git(work, "archive", "--prefix=release-1.0/", "--output", tmp_path / "zipped.zip", "HEAD")
    git(work, "archive", "--output", tmp_path / "tarred.tar.gz", "HEAD")
    shutil.copytree(work, tmp_path / "backup/one")
    shutil.copytree(tmp_path / "bare.git", tmp_path / "backup/two.git")
    shutil.make_archive(tmp_path / "all", "xztar", tmp_path, "backup")
    # The corpus lies in a repository whose ignore rules must not reach what is unpacked there.
    corpus = commit(tmp_path / "home", {".gitignore": "own/\n"}) / "corpus"
    places = "acme/work", "bare.git", "zipped.zip", "tarred.tar.gz", "all.tar.xz"
    extract(work.as_uri(), *(tmp_path / name for name in places), "--keep-clones", out=corpus)

    names = "acme/work", "work", "bare", "zipped", "tarred", "all/one", "all/two"
    assert modules(corpus) == {name: [["flask"]] for name in names}
    assert modules(corpus, "javascript") == {name: [["vue"]] for name in names}
    python = read_corpus(corpus, "python")
    assert [(s.repo, s.year, s.libs) for s in python.sets] == [(n, 2019, ["flask"]) for n in names]
    assert not (corpus / ".unpacked").exists()


def test_an_archive_writes_and_reads_nothing_outside(tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "private.py").write_text("import private\n")
    names = [
        "good.py",
        "../" * 30 + f"{outside}/up.py"[1:],
        f"{outside}/root.py",
        "x" * 300 + ".py",
    ]
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        for name, target in ("door", outside), ("link.py", outside / "private.py"):
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, str(target)
            archive.addfile(link)
        for name in *names, "door/through.txt":
            entry = tarfile.TarInfo(name)
            entry.size = 13
            archive.addfile(entry, io.BytesIO(b"import flask\n"))
    with zipfile.ZipFile(tmp_path / "b.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "import django\n")
        link = zipfile.ZipInfo("link.py")
        link.external_attr = stat.S_IFLNK << 16
        archive.writestr(link, "import link_target")
    (tmp_path / "c.tgz").write_bytes(b"not an archive")

    places = [tmp_path / name for name in ("a.tar", "b.zip", "c.tgz")]
    result = extract(*places, (tmp_path / "gone.git").as_uri(), out=tmp_path / "corpus")
    assert [path.name for path in outside.iterdir()] == ["private.py"]
    assert modules(tmp_path / "corpus") == {"a": [["flask"]], "b": [["django"]]}
    assert {file.year for file in read_corpus(tmp_path / "corpus", "python").files} > {None}
    assert "6 unreadable files and 2 repositories" in result.stdout
    assert "Skipped c: it is damaged" in result.stderr


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_ENTRIES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(11):
            archive.writestr(f"{number}.py", "#")
    monkeypatch.setattr(unpacking, limit, 10)
    with pytest.raises(OriginError, match="more than"):
        open_origin(Origin("a", "archive", str(tmp_path / "a.zip")), tmp_path / "scratch")


def test_no_command_of_a_repository_runs(tmp_path):
    command = f"touch {tmp_path}/ran"
    setup = f"import os\nos.system({command!r})\n"
    work = commit(tmp_path / "work", {"setup.py": setup, ".gitattributes": "* filter=trap\n"})
    git(work, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--bare", work, "bare.git")
    git(tmp_path, "clone", "--bare", "--filter=blob:none", work.as_uri(), "partial.git")
    places = [work, tmp_path / "bare.git", tmp_path / "partial.git"]
    for place in places:
        for setting in "filter.trap.smudge", "core.fsmonitor", "remote.origin.uploadpack":
            git(place, "config", setting, command)
    result = extract(*places, out=tmp_path / "corpus")
    assert modules(tmp_path / "corpus") == {"work": [["os"]]}
    assert "Skipped partial" in result.stderr
    assert not (tmp_path / "ran").exists()


def test_a_password_in_a_url_is_not_kept(tmp_path, monkeypatch):
    commit(tmp_path / "acme/app.git", FILES)
    host = "https://me:hunter2@git.invalid/"
    # Git itself turns the address into a folder's, so nothing leaves the machine.
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{tmp_path.as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", host)
    result = extract(f"{host}acme/app.git", f"{host}acme/gone.git", out=tmp_path / "corpus")
    assert list(modules(tmp_path / "corpus")) == ["acme/app"]
    assert "hunter2" not in result.stdout + result.stderr
    stored = filter(lambda path: path.is_file(), (tmp_path / "corpus").rglob("*"))
    assert not any(b"hunter2" in path.read_bytes() for path in stored)


@pytest.mark.parametrize(
    "url", ["git@git.invalid:acme/app.git", "ssh://git@git.invalid:22/group/acme/app/"]
)
def test_a_url_names_its_repository(url):
    assert find_origins([url], pytest.fail) == [Origin("acme/app", "url", url)]
