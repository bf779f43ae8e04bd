"""Which packages a shell's command line would install."""

import random
from pathlib import Path

import pytest

from alongside.advice.installs import installs_in
from alongside.ecosystems import ECOSYSTEMS

HERE = Path("/shop").absolute()


def packages(line):
    return " ".join(package for each in installs_in(line, HERE) for package in each.packages)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("pip install -U 'a[x,y]>=2,<3' b==1 -r r.txt -e . ./c d.whl", "a b"),
        ("pip3.12 -q install --index-url https://example.com/simple a>=2", "a"),
        ("/usr/bin/python3 -I -m pip install a 'b @ https://example.com/b.zip'", "a"),
        ("uv add --group dev --python 3.12 a; uv pip install --no-deps b", "a b"),
        ("uv run --with a,b script.py --with c", "a b"),
        ("uv run pip install a", "a"),
        ("uvx --with b a@1 check && uvx --from c d e && pipx install f", "a b c f"),
        ("poetry add -G dev a@^2 && pdm add -dG test b && pipenv install --dev c", "a b c"),
        ("conda install -y -c conda-forge -n work python=3.12 numpy=2 pytorch", "numpy torch"),
        ("npm i -D a@^1 @s/b@next c@npm:d@2 e@file:../e user/repo f.tgz", "a @s/b d"),
        ("npm --registry https://example.com install a -w web", "a"),
        ("pnpm --filter web add -w a; yarn workspace web add b; bun add -d c", "a b c"),
        ("deno add npm:a@2 jsr:@std/path; deno add --npm b", "a b"),
        ("npx -y a b; npx c@latest; pnpm dlx d --package e; npx expo install f", "a c d f"),
        ("dotnet add src/A.csproj package A.B -v 1.0; dotnet package add C@2", "A.B C"),
        ("Install-Package A -Version 1; dotnet paket add B --version 2", "A B"),
        ("composer require --dev a/b:^2 c/d '^1.0' ext-gd php", "a/b c/d"),
        ("php composer.phar req a/b", "a/b"),
        ("bundle add a b --group test -v '~> 1'; gem install c:1.0 -- --with-x y", "a b c"),
        ("./mvnw dependency:get -Dartifact=g.h:a:1", "g.h:a"),
        ("mvn dependency:get -DgroupId=g -DartifactId=a -Dversion=1", "g:a"),
        ("CI=1 sudo -u app -H timeout 60 npm i a 2>&1 | tail -n 3 # npm i b", "a"),
        ("npm i a \\\r\n  b\r\nnpm i c > log &", "a b c"),
        ("bash -lc 'cd x && pip install a'", "a"),
        ("if true; then pip install $(cat list) a; fi", "a"),
        ("cat > notes <<'END'\ndon't\npip install a\nEND\npip install b", "b"),
    ],
)
def test_the_named_packages_are_found(line, expected):
    assert packages(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "",
        "npm install",
        "npm ci && npm run install a && npx tsc --noEmit",
        "npm uninstall a",
        "pip install -r requirements.txt -e '.[dev]' git+https://example.com/a.git",
        "python script.py -m pip install a",
        "uv run pytest -w a",
        "echo pip install a",
        "git commit -m 'npm i a; npm i b'",
        "bundle install && bundle add a --git https://example.com/a",
        "dotnet add reference ../A/A.csproj",
        "mvn install && gradle build && composer install",
    ],
)
def test_other_commands_install_nothing_by_name(line):
    assert packages(line) == ""


def test_each_install_is_meant_for_its_own_folder():
    line = "(cd api && pip install a); cd web; npm i b; npm --prefix ../docs i c; npm i -g d"
    found = [(each.place.name, each.is_dependency) for each in installs_in(line, HERE)]
    assert found == [("api", True), ("web", True), ("docs", True), ("web", False)]


@pytest.mark.parametrize("ecosystem", ECOSYSTEMS, ids=lambda each: each.language.name)
def test_every_command_that_is_advised_is_read_back(ecosystem):
    name = "acme/thing" if ecosystem.language.name == "php" else "thing"
    for manager in ecosystem.package_managers.by_name.values():
        for dev in (False, True) * manager.has_command:
            [found] = installs_in(manager.add_command(name, dev), HERE)
            assert (found.language, found.packages) == (ecosystem.language, [name])


def test_what_comes_before_an_install_does_not_hide_it():
    pieces = "npm pip i install add cd sh -c -m python uv run ( ) | && 'x;y' \"it's\" -g -- # >f $x"
    chance = random.Random(0)
    for _ in range(300):
        before = " ".join(chance.choices(pieces.split(), k=chance.randrange(8)))
        assert "wanted" in packages(f"{before.replace('-c', '-x')}\nnpm i wanted").split(), before
