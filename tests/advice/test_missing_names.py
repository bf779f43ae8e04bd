import pytest

from alongside.advice.context import in_file
from alongside.advice.fix import Wanted, fixes_at
from alongside.ecosystems import language_of
from alongside.workspace import Workspace


@pytest.fixture
def offered(tmp_path, monkeypatch):
    """The statements offered at the snippet's `$0`, in a project of the other files given."""
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))

    def offered(name, snippet, others=None):
        root = tmp_path / "project"
        for other, text in {name: snippet.replace("$0", ""), **(others or {})}.items():
            (root / other).parent.mkdir(parents=True, exist_ok=True)
            (root / other).write_text(text)
        path = root / name
        language = language_of(path)
        source = language.parse(path.read_text(), path.suffix)
        context = in_file(language, Workspace([root]).project_of(path, language), path, source)
        cursor = snippet.index("$0")
        fixes = fixes_at(context, source, cursor, cursor, Wanted(missing_dependencies=False))
        return [language.render(imported) for fix in fixes for imported in fix.imports]

    return offered


@pytest.mark.parametrize(
    ("name", "snippet", "first"),
    [
        ("a.py", "$0plt.show()", "import matplotlib.pyplot as plt"),
        ("a.py", "$0BeautifulSoup(page)", "from bs4 import BeautifulSoup"),
        ("a.py", "$0Path('a')", "from pathlib import Path"),
        ("a.py", "import sqlalchemy\n$0Session()", "from sqlalchemy.orm import Session"),
        ("a.ts", "$0z.object({})", 'import { z } from "zod";'),
        ("a.tsx", "$0useState(0)", 'import { useState } from "react";'),
    ],
)
def test_as_people_write_it(offered, name, snippet, first):
    assert offered(name, snippet)[0] == first


@pytest.mark.parametrize(
    ("snippet", "first"),
    [
        ("$0tqdm(rows)", "from tqdm import tqdm"),
        ("$0tqdm.tqdm(rows)", "import tqdm"),
        ("$0time()", "from time import time"),
        ("$0time.sleep(1)", "import time"),
        ("$0random()", "from random import random"),
        ("$0datetime.now()", "from datetime import datetime"),
        ("$0datetime.timedelta(1)", "import datetime"),
        ("$0urllib.request.urlopen(address)", "import urllib.request"),
        ("$0logging.config.dictConfig({})", "import logging.config"),
        ("$0os.path.join('a')", "import os"),
        ("$0scipy.stats.norm()", "import scipy.stats"),
    ],
)
def test_the_use_decides(offered, snippet, first):
    assert offered("a.py", snippet)[0] == first


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("a.py", "$0len([])"),
        ("a.py", "def f(np):\n    return $0np.pi"),
        ("a.py", "$0np()"),
        ("a.py", "response = get()\n$0reponse.json()"),
        ("a.py", "results = []\nprint($0result)"),
        ("a.py", "$0data.append(1)"),
        ("a.py", "$0df.head()"),
        ("a.js", "const users = [];\n$0user.name"),
        ("a.js", "$0console.log(1)"),
        ("a.py", "$0queue.append(1)"),
        ("a.py", "$0string.lower()"),
        ("a.py", "$0helper(1)"),
        ("a.js", "$0path.split('/')"),
        ("a.js", "$0callback(1)"),
    ],
)
def test_nothing_for_what_is_no_import(offered, name, snippet):
    assert offered(name, snippet) == []


def test_a_rare_name_is_believed_of_a_library_that_bears_it(offered):
    assert "terser" in offered("rollup.config.js", "$0terser()")[0].split('"')[1]


def test_the_projects_habit_wins(offered):
    others = {"b.py": "from requests import Session\n", "c.py": "import zq_house as zq\n"}
    assert offered("a.py", "$0Session()", others)[0] == "from requests import Session"
    assert offered("a.py", "$0zq.run()", others) == ["import zq_house as zq"]


@pytest.mark.parametrize(
    ("name", "snippet", "others"),
    [
        ("a.py", "$0User()", {"models.py": "class User: ...", "b.py": "from models import User"}),
        ("a.py", "$0settings.DEBUG", {"shop/settings.py": "DEBUG = True"}),
        ("a.py", "$0redis.Redis()", {"redis.py": ""}),
        ("a.tsx", "<$0Link />", {"parts/Link.tsx": "export default () => null"}),
    ],
)
def test_no_stranger_for_the_projects_own_name(offered, name, snippet, others):
    assert offered(name, snippet)
    assert offered(name, snippet, others) == []


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("a.py", '"""Sync\n$0np.pi\n'),
        ("a.d.ts", "interface Window { api: $0AxiosInstance }"),
    ],
)
def test_nothing_where_an_import_has_no_safe_place(offered, name, snippet):
    assert offered(name, snippet) == []


def test_an_awaited_call_gets_no_function_that_takes_a_callback(offered):
    assert "promises" in offered("a.js", "await $0fs.readFile(a)")[0]
    assert "promises" not in offered("a.js", "$0fs.readFile(a, done)")[0]


@pytest.mark.parametrize(
    ("declared", "modules"),
    [("jest", {"@jest/globals"}), ("vitest", {"vitest"}), ("cypress", set())],
)
def test_only_the_projects_own_test_runner(offered, declared, modules):
    manifest = {"package.json": f'{{"devDependencies": {{"{declared}": "1"}}}}'}
    statements = offered("a.test.ts", "$0describe('a', () => { beforeEach(f); });", manifest)
    assert {statement.split('"')[1] for statement in statements} == modules


def test_only_the_projects_own_framework(offered):
    manifest = {"package.json": '{"dependencies": {"vue": "3"}}'}
    assert offered("a.ts", "$0computed(f)", manifest) == ['import { computed } from "vue";']
    assert offered("a.ts", "$0useEffect(f)", manifest) == []


@pytest.mark.parametrize("build", ["nuxt", "unplugin-auto-import"])
def test_what_the_build_imports_by_itself_is_not_missing(offered, build):
    declared = f'"{build}": "1", "vue": "3"'
    files = {"package.json": f'{{"dependencies": {{{declared}}}}}'}
    for name in ("computed", "useRoute", "useColorMode"):
        assert offered("a.ts", f"$0{name}()", files) == []
    assert offered("a.ts", "$0z.object({})", files)[0] == 'import { z } from "zod";'
    by_hand = 'import { computed } from "vue";'
    assert offered("a.ts", "$0computed(f)", files | {"b.ts": by_hand}) == [by_hand]


def test_fix_all_leaves_out_a_variable_that_is_named_like_a_module(offered):
    statements = offered("a.py", "$0np.pi\nos.sep, print(numbers)")
    assert set(statements) == {"import numpy as np", "import os"}


def test_fix_all_takes_a_librarys_versions_for_one(offered):
    manifest = {"package.json": '{"dependencies": {"zod": "4"}}'}
    assert 'import { z } from "zod";' in offered("a.ts", "$0useState(z.string())", manifest)


def test_only_a_test_is_offered_a_testing_library_beside_an_import(offered):
    files = {"package.json": '{"devDependencies": {"mocha": "1"}}'}
    snippet = 'import { expect } from "$0chai";\n'
    assert '"sinon"' in "".join(offered("a.test.js", snippet, files))
    assert '"sinon"' not in "".join(offered("a.js", snippet, files))
