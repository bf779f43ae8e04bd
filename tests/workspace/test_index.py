import json
import os
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.files import settle, write_files
from support.projects import indexed, project_at, wait_until_indexed
from support.sample import every_language
from support.saved_forms import every_form

from alongside.workspace import Workspace, index, records, source_files

MANIFEST = {"requirements.txt": ""}


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ALONGSIDE_HOME", str(home))
    return home / "cache" / "projects"


def index_of(folder, name="app.py"):
    return indexed(project_at(folder / name))


def test_files_are_indexed_without_their_first_party_imports(tmp_path):
    cell = {"cell_type": "code", "source": ["import seaborn"]}
    files = {
        "app.py": "import flask, db\nfrom . import views\n",
        "db.py": b"# caf\xe9\nimport redis\n",
        "notes/plots.ipynb": json.dumps({"cells": [cell]}),
        "web.js": 'import "react";',
    }
    assert index_of(write_files(tmp_path, MANIFEST | files)) == {
        "app.py": ["flask"],
        "db.py": ["redis"],
        "notes/plots.ipynb": ["seaborn"],
    }


def test_the_names_that_the_projects_own_code_gives(tmp_path):
    files = {
        "package.json": "{}",
        "Button.tsx": 'import { useState } from "react";\nimport { User as Me } from "./models";',
        "plugins/axios.js": 'import axios from "axios";',
    }
    project = project_at(write_files(tmp_path, files) / "app.js")
    assert indexed(project)["Button.tsx"] == ["react"]
    assert list(filter(project.has_own_name, ["Button", "Me", "useState", "axios"])) == [
        "Button",
        "Me",
    ]


def test_code_that_is_not_the_projects_own_is_skipped(tmp_path):
    names = "app.js node_modules/a/a.js Vendor/a.js dist/a.js .cache/a.js a.min.js other/a.js"
    files = dict.fromkeys(names.split(), 'import "react";\n') | {
        "package.json": "{}",
        "other/package.json": "{}",
        "submodule/.git": "",
        "submodule/a.js": "",
        "any-name/pyvenv.cfg": "",
        "any-name/a.js": "",
        "client.js": "// @generated\n",
        "packed.js": "f();" * 5_000,
    }
    assert list(index_of(write_files(tmp_path, files), "app.js")) == ["app.js"]


@every_form
def test_gitignore_rules_at_every_level(tmp_path, saved):
    names = "app.py scratch/a.py local_a.py local_b.py deep/local_a.py deep/old.py old.py mine.py"
    files = {f"api/{name}": "" for name in [*names.split(), "requirements.txt"]} | {
        ".git/info/exclude": "mine.py\n",
        ".gitignore": saved("scratch/\n!\nlocal_*\n!local_b.py\n"),
        "api/deep/.gitignore": saved("/old.py\n!local_a.py\n"),
    }
    found = index_of(write_files(tmp_path, files), "api/app.py")
    assert set(found) == {"app.py", "local_b.py", "deep/local_a.py", "old.py"}


def test_an_ignored_folder_is_read_when_it_is_asked_for(tmp_path):
    write_files(tmp_path, {".git/HEAD": "", ".gitignore": "scratch/\n", "scratch/a/b.py": ""})
    assert list(source_files(tmp_path)) == []
    assert list(source_files(tmp_path / "scratch")) == [tmp_path / "scratch/a/b.py"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_links_pipes_and_unreadable_folders_are_survived(tmp_path):
    write_files(tmp_path, MANIFEST | {"app.py": ""})
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.py").symlink_to("self.py")
    (tmp_path / "gone.py").symlink_to("nowhere")
    (tmp_path / "locked").mkdir(mode=0)
    os.mkfifo(tmp_path / "pipe.py")
    assert list(index_of(tmp_path)) == ["app.py"]


def test_past_the_cap_the_shallowest_files_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "QUICK_SCAN", index.ScanLimit(files=3, folders=100))
    write_files(tmp_path, MANIFEST | dict.fromkeys(["a/b/c.py", "a/b.py", "y/z.py", "z.py"], ""))
    assert set(index_of(tmp_path)) == {"z.py", "a/b.py", "y/z.py"}


def test_a_loose_file_has_only_its_siblings_and_the_home_folder_is_never_read(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_files(tmp_path, dict.fromkeys(["a.py", "loose/b.py", "loose/deep/c.py"], ""))
    workspace = Workspace([tmp_path])
    assert indexed(project_at(tmp_path / "a.py", workspace)) == {}
    assert indexed(project_at(tmp_path / "loose/b.py", workspace)) == {"b.py": []}


@pytest.fixture
def reads(monkeypatch):
    """The names of the source files that this process has read."""
    names, read = [], records.read_source
    monkeypatch.setattr(records, "read_source", lambda path: names.append(path.name) or read(path))
    return names


def in_background(path):
    with closing(Workspace([], background=True)) as workspace:
        project = project_at(path, workspace)
        wait_until_indexed(workspace)
        return project


def test_a_second_run_reads_only_what_changed(tmp_path, reads):
    settle(write_files(tmp_path, MANIFEST | {"a.py": "import flask\n", "b.py": "import redis\n"}))
    first = project_at(tmp_path / "app.py").contents.files
    assert project_at(tmp_path / "app.py").contents.files == first
    write_files(tmp_path, {"b.py": "import torch\n", "c.py": ""})
    assert index_of(tmp_path) == {"a.py": ["flask"], "b.py": ["torch"], "c.py": []}
    assert reads == ["a.py", "b.py", "b.py", "c.py"]


@pytest.mark.skipif(os.name == "nt", reason="keeps no time of a file's status")
def test_a_change_that_keeps_the_size_and_the_time_is_seen(tmp_path):
    path = write_files(tmp_path, MANIFEST | {"a.py": "import flask\n"}) / "a.py"
    settle(tmp_path)
    assert index_of(tmp_path) == {"a.py": ["flask"]}
    changed_at = path.stat().st_ctime_ns
    while path.stat().st_ctime_ns == changed_at:
        settle(write_files(tmp_path, {"a.py": "import numpy\n"}))
    assert index_of(tmp_path) == {"a.py": ["numpy"]}


def test_the_server_reads_on_where_a_command_stops_and_reopens_from_its_cache(
    tmp_path, monkeypatch, reads
):
    monkeypatch.setattr(index, "QUICK_SCAN", index.ScanLimit(files=2, folders=100))
    names = ["a.py", "b.py", "deep/c.py", "deep/er/d.py"]
    settle(write_files(tmp_path, MANIFEST | dict.fromkeys(names, "import flask\n")))
    for _ in range(2):
        assert list(indexed(in_background(tmp_path / "a.py"))) == names
        assert list(index_of(tmp_path)) == names[:2]
    assert reads == ["a.py", "b.py", "c.py", "d.py"]


@every_language
def test_another_process_reads_many_files_to_the_same_effect(tmp_path, monkeypatch, reads, sample):
    monkeypatch.setattr(index, "MANY_FILES", 1)
    path = sample.write(tmp_path / "größe", sample.whole)
    # Nothing of the working folder's is imported.
    monkeypatch.chdir(write_files(tmp_path / "here", {"json.py": "raise SystemExit"}))
    monkeypatch.setenv("PYTHONPATH", ".")
    apart = in_background(path).contents.files
    assert not reads
    assert apart[str(path)].imports
    assert apart == project_at(path).contents.files


def test_a_file_that_is_named_as_a_module_is_judged_apart_from_its_siblings(tmp_path):
    files = dict.fromkeys(["app/a.py", "app/celery.py", "app/z.py"], "import celery\n")
    found = index_of(write_files(tmp_path, MANIFEST | files | {"app/__init__.py": ""}))
    assert found["app/celery.py"] == ["celery"]
    assert found["app/a.py"] == found["app/z.py"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_PROJECTS", 2), ("MAX_BYTES", 1_000)])
def test_the_cache_is_bounded(tmp_path, cache, monkeypatch, limit, value):
    monkeypatch.setattr(f"alongside.workspace.index_cache.{limit}", value)
    for number in range(12):
        settle(write_files(tmp_path / str(number), MANIFEST | {"a.py": "import flask\n"}))
        index_of(tmp_path / str(number))
    sizes = [stored.stat().st_size for stored in cache.iterdir()]
    assert 0 < (len(sizes) if limit == "MAX_PROJECTS" else sum(sizes)) <= value


def test_an_edited_gitignore_outranks_the_cache(tmp_path):
    settle(write_files(tmp_path, MANIFEST | {".gitignore": "", "deep/a.py": ""}))
    assert index_of(tmp_path) == {"deep/a.py": []}
    write_files(tmp_path, {".gitignore": "a.py\n"})
    assert index_of(tmp_path) == {}


def test_a_damaged_cache_is_done_without(tmp_path, cache):
    settle(write_files(tmp_path, MANIFEST | {"a.py": "import flask\n"}))
    before = index_of(tmp_path)
    [stored] = cache.iterdir()
    whole = stored.read_bytes()
    for place in range(0, len(whole), 11):
        flipped = whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :]
        for damaged in flipped, whole[:place]:
            stored.write_bytes(damaged)
            assert index_of(tmp_path) == before


def test_an_unwritable_cache_is_done_without(tmp_path, monkeypatch):
    write_files(tmp_path, MANIFEST | {"a.py": "import flask\n"})
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "a.py"))
    assert index_of(tmp_path) == {"a.py": ["flask"]}


def test_the_background_index_follows_buffers_and_announces_real_changes(tmp_path):
    path = write_files(tmp_path, MANIFEST | {"a.py": "import flask\n"}) / "a.py"
    announced = []

    def prepare(language, pause, contents):
        announced.append([*contents.importers])

    workspace = Workspace([], prepare=prepare, background=True)
    with closing(workspace):
        project_at(path, workspace)
        wait_until_indexed(workspace)
        for text in ("import redis\n", "import  redis\n", None):
            workspace.set_buffer(path, text)
            wait_until_indexed(workspace)
    assert announced == [["flask"], ["redis"], ["flask"]]


CHANGES = st.tuples(
    st.sampled_from(["a.py", "redis.py", "deep/b.py", "deep/requirements.txt", ".gitignore"]),
    st.sampled_from([None, "import redis\n", "import flask\n", "deep\n"]),
)


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(changes=st.lists(CHANGES, max_size=6))
def test_after_any_changes_the_server_knows_what_a_new_command_would(tmp_path_factory, changes):
    folder = write_files(tmp_path_factory.mktemp("project"), MANIFEST)
    with closing(Workspace([folder], background=True)) as workspace:
        project = project_at(folder / "a.py", workspace)
        for name, text in changes:
            wait_until_indexed(workspace)
            if text is None:
                (folder / name).unlink(missing_ok=True)
            else:
                write_files(folder, {name: text})
            workspace.changed(folder / name)
        wait_until_indexed(workspace)
        assert project.contents.files == project_at(folder / "a.py").contents.files
