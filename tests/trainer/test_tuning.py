"""A team's three commands, and what its editors then say."""

import json
import random

import numpy as np
import pytest
from support.command import answer, run
from support.editor import Editor
from support.extraction import extract, train
from support.files import write_files

from alongside.model.applications import Entries, Event
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import Pack, read_pack
from alongside.model.sparse import ids
from alongside.model.store import installed_pack, shipped_pack
from alongside.model.team.applications import team_applications, with_team_applications
from alongside.model.team.update import updated
from alongside.model.validation import check_pack
from alongside.source.imports import FileUsage, Import

STACKS = (
    ("flask", "from acme_auth import require_staff", "acme-auth"),
    ("pandas", "from lakehouse import read_snapshot", "acme-lakehouse"),
    ("boto3", "from acme.vault import fetch_secret", "acme-vault"),
)
OTHERS = ["os", "re", "json", "time", "math", "sys", "typing", "pathlib", "logging", "uuid", "csv"]
PRIVATE = {"acme_auth", "lakehouse", "acme.vault", "acme_flags"}


def write_repositories(folder):
    chance = random.Random(0)
    for number in range(30):
        public, statement, package = STACKS[number % len(STACKS)]
        files = {"requirements.txt": f"{public}\n{package}\n"}
        for name in "first", "second", "third":
            lines = [f"import {module}" for module in (*chance.sample(OTHERS, 3), public)]
            lines += [statement, f"{name}{number} = {statement.split()[-1]}()"]
            files[f"{name}.py"] = "\n".join(lines)
        if public == "flask":  # It comes with the base image, and no manifest names it.
            files["flags.py"] = f"import flask, acme_flags\nacme_flags.enabled({number})"
        # Their own code, left over because it is generated or lives elsewhere.
        files["own.py"] = f"import utils, settings, db_utils, service{number}_core"
        write_files(folder / f"service{number}", files)
    return folder


@pytest.fixture(scope="module")
def tuned(tmp_path_factory):
    """The output of `fit`, with its pack imported."""
    folder = tmp_path_factory.mktemp("team")
    extract(*write_repositories(folder / "code").iterdir(), out=folder / "corpus")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(folder / "home"))
        patch.setenv("OMP_NUM_THREADS", "1")
        fit = train("fit", folder / "corpus", "--from", "default", "--out", folder / "team.pack")
        assert fit.returncode == 0, fit.stderr
        assert run("models", "import", "team.pack", cwd=folder).returncode == 0
        yield fit


@pytest.fixture(scope="module")
def editor(tuned):
    editor = Editor()
    yield editor
    editor.quit()


def test_only_libraries_are_learnt(tuned, tmp_path):
    assert set(answer("models", "list", cwd=tmp_path)[0]["private"]) == PRIVATE
    assert "private: lakehouse (package acme-lakehouse), in 10 repositories" in tuned.stderr
    assert "private: acme_flags (no package known)" in tuned.stderr


def test_suggested_beside_companions_only(tuned, tmp_path):
    found = answer("suggest", "--with", "pandas", "-n", "50", cwd=tmp_path)
    [private] = [each for each in found if each["private"]]
    assert private in found[:5]
    assert (private["library"], private["package"]) == ("lakehouse", "acme-lakehouse")
    assert private["reason"] == "private; in 100% of the team's projects that use pandas"
    assert private["statement"] == "from lakehouse import read_snapshot"
    unrelated = answer("suggest", "--with", "pygame", "-n", "50", cwd=tmp_path)
    assert not any(each["private"] for each in unrelated)


def test_explained(tuned, tmp_path):
    found = answer("explain", "acme-vault", cwd=tmp_path)
    assert (found["library"], found["private"], found["repositories"]) == ("acme.vault", True, 10)
    assert [(c["library"], c["together"], c["total"]) for c in found["companions"]] == [
        ("boto3", 10, 10)
    ]
    table = run("explain", "boto3", cwd=tmp_path).stdout
    assert "acme.vault (acme-vault) private; in 100%" in " ".join(table.split())


def test_completed_beside_companions_only(editor, tmp_path):
    buffer = editor.open(tmp_path / "a.py", "import flask\nfrom $0\n")
    assert "acme_auth" in editor.labels(buffer)[:10]
    [item] = [item for item in editor.completion(buffer).items if item.label == "acme_auth"]
    assert item.detail.startswith("private")
    editor.accept(buffer, "acme_auth")
    assert buffer.text == "import flask\nfrom acme_auth import require_staff\n"
    assert PRIVATE.isdisjoint(
        editor.labels(editor.open(tmp_path / "b.py", "import cv2\nimport $0"))
    )
    assert "lakehouse" in editor.labels(editor.open(tmp_path / "c.py", "import lakeh$0"))


def test_hover(editor, tmp_path):
    own = editor.hover(editor.open(tmp_path / "a.py", "import lake$0house\n")).contents.value
    assert "private · package acme-lakehouse" in own
    public = editor.hover(editor.open(tmp_path / "b.py", "import pan$0das\n")).contents.value
    assert "in the team's 10 projects that use it:\n- lakehouse (private): 100%" in public
    assert " sklearn: " in public


MANIFESTS = {
    "only the public registry": ("flask\n", False),
    "an index that may be a mirror": (
        "--index-url https://pypi.example.invalid/simple\nflask\n",
        False,
    ),
    "another private package": ("acme-auth\n", True),
    "one from a repository": ("acme-auth @ git+https://example.invalid/auth\n", False),
}


@pytest.mark.parametrize(("manifest", "offered"), MANIFESTS.values(), ids=MANIFESTS)
def test_declared_only_where_it_can_be_had(editor, tmp_path, manifest, offered):
    write_files(tmp_path, {"requirements.txt": manifest})
    buffer = editor.open(tmp_path / "a.py", "fetch_se$0cret('key')\n")
    assert any("acme-vault" in title for title in editor.titles(buffer)) == offered
    editor.choose(buffer, "Import fetch_secret from acme.vault")
    assert buffer.text.startswith("from acme.vault import fetch_secret\n")
    buffer.cursor = len("from ac")
    assert any("acme-vault" in title for title in editor.titles(buffer)) == offered
    listing = editor.open(tmp_path / "requirements.txt", f"{manifest}acme-v$0")
    assert ("acme-vault" in editor.labels(listing)) == offered


def test_check_knows_the_package(tuned, tmp_path):
    write_files(
        tmp_path, {"requirements.txt": "acme-auth\n", "a.py": "import acme_auth, lakehouse"}
    )
    [finding] = json.loads(run("check", "--json", cwd=tmp_path).stdout)
    assert finding["message"] == "lakehouse is imported, but acme-lakehouse is not declared."


def test_an_update_keeps_all_that_was_learnt(tuned):
    pack, shipped = read_pack(installed_pack("python")), read_pack(shipped_pack("python"))
    names = Model(pack).catalogue.names
    used = ids(map(names.index, ["flask", "acme_auth", "acme.vault"]))
    projects = Entries(ids([0, 0, 1]), used, np.full(3, Event.USES, np.uint8), ids([0, 1]))
    team = Pack(with_team_applications(pack, projects), "the team's pack")
    moved = check_pack(Pack(updated(team, shipped), "the updated pack"), "the updated pack")

    before, after = Model(team), Model(moved)
    assert after.catalogue.names == names
    assert after.catalogue.find("acme", "vault") == names.index("acme.vault")
    assert team_applications(moved).libraries.tolist() == used.tolist()
    for public, statement, _ in STACKS:
        inputs = ModelInput(FileUsage((Import(public),)))
        name, library = statement.split()[-1], names.index(statement.split()[1])
        assert after.catalogue.library(library) == before.catalogue.library(library)
        assert after.companions(library) == before.companions(library)
        assert after.imports_for(name, inputs)[0].library == library
        scores = [model.next_imports(inputs)[library] for model in (before, after)]
        assert scores[1] == pytest.approx(scores[0], abs=0.5)
