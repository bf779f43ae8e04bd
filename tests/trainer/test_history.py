"""`extract` reads from git what each project's manifests gained and lost."""

import json

import pytest
from support.extraction import commit, extract, git
from support.files import write_files

from alongside_trainer.corpus.tables import HISTORY, read_history

SOURCE = {"app.py": "import flask\n"}


def changes(repository, out, language="python"):
    extract(repository, out=out)
    rows = read_history(out / language / HISTORY)
    return [(r.project.partition("#")[2], r.month, r.added, r.added_dev, r.removed) for r in rows]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_month_with_a_change_has_a_row(tmp_path, line_end):
    shop = tmp_path / "shop"
    for month, packages in (
        ("2024-01", "Flask requests"),
        ("2024-02", "flask==3.0 requests"),
        ("2024-05", "flask requests leftover"),
        ("2024-05", "flask httpx"),
    ):
        commit(shop, SOURCE | {"requirements.txt": packages.replace(" ", line_end)}, month)
    commit(shop, {"requirements-dev.txt": "pytest\n"}, "2025-01")
    assert [row[1:] for row in changes(shop, tmp_path / "corpus")] == [
        ("2024-01", ["flask", "requests"], [], []),
        ("2024-05", ["httpx"], [], ["requests"]),
        ("2025-01", [], ["pytest"], []),
    ]


def test_a_move_to_another_kind_of_manifest_is_no_change(tmp_path):
    shop = commit(tmp_path / "shop", SOURCE | {"requirements.txt": "flask\n"}, "2024-01")
    git(shop, "rm", "requirements.txt")
    project = '[project]\nname = "shop"\ndependencies = ["flask"]\n'
    commit(shop, {"pyproject.toml": project}, "2024-03")
    assert [row[1] for row in changes(shop, tmp_path / "corpus")] == ["2024-01"]


def test_a_broken_manifest_removes_nothing_and_members_are_no_adoptions(tmp_path):
    def package(name, *dependencies):
        return json.dumps({"name": name, "dependencies": dict.fromkeys(dependencies, "1")})

    files = {"web/app.js": "import 'react'\n", "core/package.json": package("core", "zod")}
    shop = commit(tmp_path / "shop", files | {"web/package.json": package("web", "react")})
    commit(shop, {"web/package.json": '{"dependencies": {'}, "2020-01")
    commit(shop, {"web/package.json": package("web", "react", "core", "swr")}, "2020-02")
    rows = changes(shop, tmp_path / "corpus", "javascript")
    assert [row[1:] for row in rows] == [
        ("2019-06", ["zod"], [], []),
        ("2019-06", ["react"], [], []),
        ("2020-02", ["swr"], [], []),
    ]
    assert rows[0][0] != rows[1][0] == rows[2][0]


def test_a_later_commit_is_added_once(tmp_path):
    shop, corpus = tmp_path / "shop", tmp_path / "corpus"
    commit(shop, SOURCE | {"requirements.txt": "flask\n"})
    before = changes(shop, corpus)
    commit(shop, {"requirements.txt": "flask\nredis\n"}, "2020-01")
    assert changes(shop, corpus) == [*before, (before[0][0], "2020-01", ["redis"], [], [])]


def test_a_folder_without_git_has_no_history(tmp_path):
    shop = write_files(tmp_path / "shop", SOURCE | {"requirements.txt": "flask\n"})
    assert changes(shop, tmp_path / "corpus") == []
