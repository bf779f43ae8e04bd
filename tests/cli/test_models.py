from argparse import Namespace

import numpy as np
import pytest
from support.command import answer, run

from alongside.cli import models
from alongside.model.pack import FORMAT_VERSION, PackError, pack_bytes, read_pack
from alongside.model.packages import TextTable
from alongside.model.store import shipped_pack
from alongside.model.validation import read_checked_pack


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "models" / "python.pack"


@pytest.fixture(scope="module")
def shipped():
    pack = read_pack(shipped_pack("python"))
    return pack.header, pack.sections()


def sources(folder):
    """Those of the first two languages: Python's, and one that is left alone."""
    return [(each["source"], each["origin"]) for each in answer("models", "list", cwd=folder)[:2]]


def refusal(*arguments, cwd):
    result = run(*arguments, cwd=cwd)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "")
    return line


def test_export_import_and_remove(tmp_path, installed):
    assert run("models", "export", "Python", "--out", "a/b.pack", cwd=tmp_path).returncode == 0
    assert run("models", "import", "a/b.pack", cwd=tmp_path).returncode == 0
    assert sources(tmp_path) == [("imported", str(tmp_path / "a/b.pack")), ("shipped", None)]

    content = shipped_pack("python").read_bytes()
    stored = sorted(installed.parent.iterdir())
    (tmp_path / "cut.pack").write_bytes(content[:-100])
    for name, message in ("cut.pack", "checksum"), ("a", "not a file"), ("none", "cannot read"):
        assert message in refusal("models", "import", name, cwd=tmp_path)
    assert sorted(installed.parent.iterdir()) == stored
    assert installed.read_bytes() == content

    assert run("models", "remove", "python", cwd=tmp_path).returncode == 0
    assert sources(tmp_path) == [("shipped", None)] * 2
    assert "no python model has been imported" in refusal(
        "models", "remove", "python", cwd=tmp_path
    )


def test_damaged_installed_pack(tmp_path, installed):
    installed.parent.mkdir(parents=True)
    installed.write_bytes(shipped_pack("python").read_bytes()[:5000])
    line = refusal("suggest", "--with", "flask", cwd=tmp_path)
    assert "is damaged" in line
    assert "`alongside models remove python`" in line
    listed = answer("models", "list", cwd=tmp_path)
    assert [each["language"] for each in listed if each["problem"]] == ["python"]
    assert run("models", "remove", "python", cwd=tmp_path).returncode == 0


def test_language_without_a_pack(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("alongside.cli.models.shipped_pack", lambda language: tmp_path / language)
    assert models.run(Namespace(action="list", json=False)) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["python", "none", "0", "0"]


def changed(key, change):
    return lambda section: section | {key: change(section[key])}


FAULTS = {
    "a section missing": ("ranker/inner", None, "lacks the section"),
    "other signals": ("name_ranker/inner", lambda array: array[1:], "not a sound model pack"),
    "too few words": ("encoder/codes", lambda array: array[:-1], "wrong length"),
    "NaN": ("encoder/scales", lambda array: np.append(array[1:], np.nan), "out of range"),
    "no such library": ("links/columns", lambda array: array + 50_000, "outside the catalogue"),
    "a short table": ("pairs/offsets", lambda array: array[:-1], "wrong shape"),
    "shares of nothing": ("projects", np.zeros_like, "more projects"),
    "code for an import": (
        "catalogue/usual_imports",
        lambda text: text.replace("=  np", "=  np;print(1)"),
        "odd text",
    ),
    "an option for a package": (
        "catalogue/libraries",
        changed("providers", lambda text: text.replace("pillow", "--pre")),
        "odd text",
    ),
    "a quote in a version": (
        "catalogue/packages",
        changed("versions", lambda _: TextTable.encode({"flask": '1", "other": "2'})),
        "odd text",
    ),
}


@pytest.mark.parametrize(("name", "change", "message"), FAULTS.values(), ids=FAULTS)
def test_unsound_pack_with_a_good_checksum(tmp_path, shipped, name, change, message):
    header, sections = shipped
    others = {key: section for key, section in sections.items() if key != name}
    path = tmp_path / "bad.pack"
    path.write_bytes(
        pack_bytes(header, others | ({name: change(sections[name])} if change else {}))
    )
    with pytest.raises(PackError, match=message):
        read_checked_pack(path)


def test_pack_of_a_later_version(tmp_path, shipped, monkeypatch):
    header, sections = shipped
    (tmp_path / "cobol").write_bytes(pack_bytes(header | {"language": "cobol"}, sections))
    assert "unknown language 'cobol'" in refusal("models", "import", "cobol", cwd=tmp_path)
    monkeypatch.setattr("alongside.model.pack.FORMAT_VERSION", FORMAT_VERSION + 1)
    (tmp_path / "newer").write_bytes(pack_bytes(header, {}))
    assert "upgrade Alongside" in refusal("models", "import", "newer", cwd=tmp_path)
