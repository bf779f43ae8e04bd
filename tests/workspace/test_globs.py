import os
import random
import subprocess
import time

import pytest
from support.files import write_files
from support.projects import project_at

from alongside.project.file_system import CachedFileSystem
from alongside.workspace import source_files

FOLDERS = ["", "a/", "b/", "ab/", "a/b/", "a/a/", "b/a/b/", "a b/", "é/"]
NAMES = ["a.py", "b.py", "ab.py", "B.py", "1.py", "é.py", "[a].py", "!a.py", "#a.py", "-.py"]
PIECES = [
    *["a", "b", "*", "*", "?", ".py", "*.py", "é", " ", "\\ ", "\\!", "\\#", "#", "\\", "["],
    *["[ab]", "[!a]", "[^b]", "[a-b]", "[b-a]", "[]a]", "[a-]", "\\[a]", "[[:upper:]]", "[[:x:]]"],
]


def random_rule(rng):
    def part():
        chunks = "".join(rng.choices(PIECES, k=rng.randint(1, 3)))
        # Versions of git disagree about `a**/b`.
        return rng.choice(["**", "*", "a", "b", *[chunks.replace("**", "*?")] * 4])

    path = "/".join(part() for _ in range(rng.choice([1, 1, 2, 3])))
    return rng.choice(["", "", "!"]) + rng.choice(["", "", "/"]) + path + rng.choice(["", "", "/"])


@pytest.mark.skipif(os.name == "nt", reason="git ignores letter case there")
@pytest.mark.parametrize("seed", range(3))
def test_the_files_that_are_kept_are_those_that_git_lists(tmp_path, seed):
    write_files(tmp_path, {folder + name: "" for folder in FOLDERS for name in NAMES})
    git = ["git", "-C", tmp_path, "-c", "core.excludesFile=", "-c", "core.ignoreCase=false"]
    subprocess.run([*git, "init", "-q"], check=True)
    rng = random.Random(seed)
    for _ in range(100):
        rules = {
            name: "".join(random_rule(rng) + rng.choice(["\n", "\r\n"]) for _ in range(4))
            for name in (".gitignore", "a/.gitignore", ".git/info/exclude")
        }
        write_files(tmp_path, rules)
        listed = subprocess.check_output([*git, "ls-files", "-zo", "--exclude-standard"])
        expected = {tmp_path / n for n in os.fsdecode(listed).split("\0") if n.endswith(".py")}
        assert set(source_files(tmp_path)) == expected, rules


@pytest.mark.parametrize(
    "rules",
    [
        "*" * 20 + " Python " + "*" * 20,
        "*a" * 40 + "*[b]",
        "**/a*/" * 40 + "[b]",
        "[" * 900_000,
        " " * 900_000 + "x",
        "".join(f"*a*a*[b]{number}\n" for number in range(50_000)),
    ],
    ids=["a banner", "stars", "double stars", "brackets", "spaces", "many lines"],
)
def test_no_gitignore_takes_long(tmp_path, rules):
    name = "a/" * 45 + "a" * 100 + ".py"
    write_files(tmp_path, {".gitignore": rules, name: ""})
    started = time.process_time()
    assert list(source_files(tmp_path)) == [tmp_path / name]
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{apps,libs}/*", "apps/build apps/web libs/ui"),
        ("{apps/{w?b,x*},libs/[t-v]i}", "apps/web libs/ui"),
        ("*/../" * 40 + "libs/*", "libs/ui"),
        ("{a,b}" * 150 + "/*", ""),
        ("**/" * 60 + "u*", "libs/ui"),
    ],
    ids=["braces", "nested", "up and down", "many braces", "double stars"],
)
def test_globs_of_members(tmp_path, pattern, expected):
    write_files(tmp_path, dict.fromkeys(["apps/web/a", "apps/build/a", "libs/ui/a"], ""))
    assert list(CachedFileSystem().glob(tmp_path, pattern)) == [
        tmp_path / name for name in expected.split()
    ]


def test_what_msbuild_removes(tmp_path):
    removed = "".join(f'<Compile Remove="{p}" />' for p in ("Old\\**", "*.g.cs", "*a" * 40 + "*b"))
    items = f"<Project><ItemGroup>{removed}</ItemGroup></Project>"
    root = write_files(tmp_path / "[x]", {"App.csproj": items})
    names = ["Old/a/B.cs", "A.g.cs", "New/A.g.cs", "a" * 100 + ".cs"]
    project = project_at(root / "A.cs")
    assert [name for name in names if project.excludes(root / name)] == names[:2]
