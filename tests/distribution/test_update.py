"""A team's pack that the first release tuned, moved to the shipped model."""

import pytest
from support.command import answer, run
from support.packs import with_private
from support.stored import STORED

from alongside.model.pack import pack_bytes, read_pack

PRIVATE = ["acme_auth", "lakehouse"]
COMMAND = "alongside models update python"


def python_model(folder):
    return answer("models", "list", cwd=folder)[0]


@pytest.fixture
def pulled(installed, tmp_path):
    return run("models", "pull", "--from", STORED / "source", cwd=tmp_path)


def test_an_older_pack_is_pointed_out(pulled, tmp_path):
    assert COMMAND in pulled.stdout
    assert COMMAND in run("models", "list", cwd=tmp_path).stdout
    listed = answer("models", "list", cwd=tmp_path)
    assert [each["language"] for each in listed if each["outdated"]] == ["python"]


def test_the_private_libraries_join_the_shipped_model(pulled, tmp_path):
    before, earlier = python_model(tmp_path), answer("explain", "acme_auth", cwd=tmp_path)
    [change] = answer("models", "update", cwd=tmp_path)
    assert (change["changed"], change["lost"]) == (True, [])

    after, now = python_model(tmp_path), answer("explain", "acme_auth", cwd=tmp_path)
    assert (sorted(after["private"]), after["outdated"]) == (PRIVATE, False)
    assert all(after[key] == before[key] for key in ("source", "origin", "date"))
    assert before["libraries"] < 100 < 10_000 < after["libraries"]
    assert all(now[key] == earlier[key] for key in ("package", "private", "repositories"))
    suggested = answer("suggest", "--with", "flask", "-n", "10", cwd=tmp_path)
    [private] = (each for each in suggested if each["private"])
    assert (private["library"], private["package"]) == ("acme_auth", earlier["package"])
    assert private["reason"] == "private; in 83% of the team's projects that use flask"


def test_a_pull_does_not_undo_an_update(pulled, installed, tmp_path):
    assert run("models", "update", "python", cwd=tmp_path).returncode == 0
    content = installed.read_bytes()
    [change] = answer("models", "pull", "--from", STORED / "source", cwd=tmp_path)
    assert not change["changed"]
    assert "nothing to update" in run("models", "update", cwd=tmp_path).stdout
    assert installed.read_bytes() == content


@pytest.mark.parametrize(
    "content", [lambda: with_private("flask"), (STORED / "encoder.pack").read_bytes]
)
def test_a_current_or_untuned_pack_is_left_alone(installed, tmp_path, content):
    (tmp_path / "a.pack").write_bytes(content())
    assert COMMAND not in run("models", "import", "a.pack", cwd=tmp_path).stdout
    assert not answer("models", "update", cwd=tmp_path)[0]["changed"]
    assert installed.read_bytes() == (tmp_path / "a.pack").read_bytes()


def test_a_public_library_that_the_older_model_lacked_stops_being_private(installed, tmp_path):
    pack = read_pack(next((STORED / "source").glob("*.pack")))
    sections = pack.sections()
    libraries = sections["catalogue/libraries"]
    names, providers = libraries["names"].split(), libraries["providers"].split("\n")
    place = names.index("lakehouse")
    names[place] = providers[place] = "duckdb"
    libraries |= {"names": " ".join(names), "providers": "\n".join(providers)}
    (tmp_path / "a.pack").write_bytes(pack_bytes(pack.header, sections))
    assert run("models", "import", "a.pack", cwd=tmp_path).returncode == 0
    assert "as public ones: duckdb." in run("models", "update", cwd=tmp_path).stdout
    assert python_model(tmp_path)["private"] == ["acme_auth"]
