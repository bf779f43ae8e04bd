import cProfile
import os
import pstats

import pytest
from support.monorepos import MANAGERS, monorepo

from alongside.advice.check import check


def settled(shop, files):
    """A file that has just been written is never cached."""
    root, workspace = shop(files)
    for path in (root, *root.rglob("*")):
        os.utime(path, (1e9, 1e9))
    return root, workspace


@pytest.mark.parametrize("manager", MANAGERS)
def test_work_is_linear_in_a_monorepos_packages(shop, manager):
    calls = []
    for size in 2, 15, 60:
        root, workspace = settled(shop, monorepo(manager, size))
        with cProfile.Profile() as profile:
            assert check(workspace, root) == []
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[2] < 5 * calls[1]


def test_a_second_check_sees_what_has_changed(shop):
    files = {f"part{number}.py": "import yaml\n" for number in range(60)}
    root, workspace = settled(shop, files | {"requirements.txt": ""})
    first = check(workspace, root)
    assert check(workspace, root) == first
    (root / "part0.py").write_text("import bs4\n")
    assert [each.package for each in check(workspace, root)] == ["beautifulsoup4", "pyyaml"]


def test_a_second_check_sees_a_new_mention(shop):
    files = {f"part{number}.py": "a = 1\n" for number in range(60)}
    root, workspace = settled(shop, files | {"requirements.txt": "pandas\n"})
    assert [each.package for each in check(workspace, root)] == ["pandas"]
    (root / "part0.py").write_text("engine = 'pandas'\n")
    assert check(workspace, root) == []
