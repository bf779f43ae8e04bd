import json

import pytest
from support.saved_forms import every_form

from alongside.advice.check import check
from alongside.advice.warnings import warnings_for
from alongside.ecosystems import parse_manifest


@pytest.fixture
def findings(shop):
    def find(files, path="."):
        root, workspace = shop(files)
        return [
            f"{f.path.relative_to(root).as_posix()}:{f.line}:{f.column} {f.kind}{'!' * f.fails}"
            for f in check(workspace, root / path)
        ]

    return find


@every_form
def test_each_kind_of_finding_has_its_place(findings, saved):
    files = {
        "requirements.txt": saved("reqeusts\n  matplotlbi>=3\nsklearn\nzq-internal\n"),
        "app.py": saved("import yaml\né = '🚀'; import bs4, yaml\n"),
    }
    assert findings(files) == [
        "app.py:1:8 undeclared!",
        "app.py:2:17 undeclared!",
        "requirements.txt:1:1 malicious!",
        "requirements.txt:2:3 typo!",
        "requirements.txt:3:1 retired",
        "requirements.txt:4:1 unknown",
    ]
    assert findings(files, "app.py") == findings(files)[:2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("reqeusts", "requests"),
        ("numpyy", "numpy"),
        ("Matplotlb", "matplotlib"),
        ("sqlalchrmy", "sqlalchemy"),
        ("beautifulsoap4", "beautifulsoup4"),
    ],
)
def test_a_typo_comes_with_its_fix(tmp_path, typed, meant):
    text = f'[project]\ndependencies = ["{typed}[a]>=1"]\n'
    [concern] = warnings_for(parse_manifest(tmp_path / "pyproject.toml", text), None)
    assert (text[concern.start : concern.end], concern.replacement) == (typed, meant)


def test_a_retired_package_names_its_successor(tmp_path):
    [concern] = warnings_for(parse_manifest(tmp_path / "requirements.txt", "sklearn"), None)
    assert "scikit-learn" in concern.message
    assert concern.replacement is None


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "matplotlbi @ git+https://example.org/a\n"},
        {"requirements.txt": "matplotlbi  # alongside: ignore\n"},
        {"requirements.txt": "matplotlbi\n", "matplotlbi/__init__.py": ""},
        {"requirements.txt": "sklearn==0.0\n    # via other\n"},
        {"package.json": '{"dependencies": {"epxress": "workspace:*", "axois": "file:../a"}}'},
        {
            "package.json": '{"dependencies": {"@types/raect": "1"}}',
            ".npmrc": "@types:registry=https://example.org\n",
        },
        {"app.py": "import yaml\n"},
        {"app.py": "import yaml\n", "pyproject.toml": "[tool.ruff]\n"},
        {"app.py": "import yaml  # alongside: ignore\n", "requirements.txt": ""},
        {"app.py": "import starlette\n", "requirements.txt": "fastapi\n"},
        {"app.py": "import redis, uvicorn\n", "requirements.txt": "celery[redis]\nfastapi[all]\n"},
        {
            "app.py": "import cv2, flask\n",
            "pyproject.toml": '[project]\n[tool.pixi.dependencies]\nopencv = "*"\n'
            '[tool.pixi.feature.web.pypi-dependencies]\nflask = "*"\n',
        },
        {"app.py": "import pydantic\n", "requirements.txt": "fastapi\n"},
        {
            "app.py": "if sys.version_info >= (3, 11):\n  import tomllib\nelse:\n  import tomli\n",
            "requirements.txt": "",
        },
        {
            "Post.php": "<?php\nnamespace App;\nuse Cache, Hashids;\n",
            "composer.json": '{"require": {"laravel/framework": "*"}}',
        },
        {"app.pyi": "import yaml\n", "requirements.txt": ""},
        {"setup.py": "import setuptools\nsetuptools.setup(install_requires=[])\n"},
        {"test_a.py": "import pytest\n", "requirements.txt": "", "tox.ini": "[a]\ndeps = pytest"},
        {"tests/fixtures/package.json": "{,}"},
        {"tests/fixture/input.js": "import 'react';", "package.json": '{"dependencies": {}}'},
    ],
)
def test_silence(findings, files):
    assert findings(files) == []


@pytest.mark.parametrize("name", ["zrequests", "requests7", "numpyq", "zq-internal", "matplotlbi"])
def test_a_name_that_is_no_typo_is_only_unknown(findings, name):
    files = {"requirements.txt": f"matplotlib\n{name}\n"}
    assert findings(files) == ["requirements.txt:2:1 unknown"]


@pytest.mark.parametrize(
    ("plugin", "count"),
    [
        ("id 'java'", 1),
        ("id 'io.freefair.lombok' version '9'", 0),
        ("alias(libs.plugins.lombok)", 0),
    ],
)
def test_a_gradle_plugin_may_add_the_artifact(findings, plugin, count):
    build = (
        f"plugins {{\n  {plugin}\n}}\ndependencies {{\n  implementation 'org.jsoup:jsoup:1'\n}}\n"
    )
    code = "import lombok.Data;\n@Data class A {}\n"
    assert len(findings({"build.gradle": build, "src/main/java/A.java": code})) == count


def test_a_package_is_reported_once_for_each_project_that_lacks_it(shop):
    names = "api/a.py", "api/b.py", "api/c.py", "worker/a.py"
    manifests = {"api/requirements.txt": "", "worker/requirements.txt": ""}
    root, workspace = shop(dict.fromkeys(names, "import yaml\n") | manifests)
    lack = "yaml is imported, but pyyaml is not declared."
    assert [(f.path, f.message) for f in check(workspace, root, root / "api/b.py")] == [
        (root / "api/a.py", f"{lack} 3 files import it."),
        (root / "worker/a.py", lack),
    ]


def test_a_typosquat_is_reported_whatever_the_index(findings):
    files = {"requirements.txt": "--extra-index-url https://example.org\nreqeusts\n"}
    assert findings(files) == ["requirements.txt:2:1 malicious!"]


def test_a_typo_in_package_json_and_in_a_script(findings):
    files = {
        "package.json": '{"dependencies": {"@types/raect": "1"}}',
        "tool.py": '# /// script\n# dependencies = ["matplotlbi"]\n# ///\n',
    }
    assert findings(files) == ["package.json:1:20 typo!", "tool.py:2:20 typo!"]


def test_a_manifest_that_cannot_be_trusted_is_reported_once(findings):
    code = {"app.py": "import yaml\n"}
    assert findings(code | {"requirements.txt": "a=1\nb=1\n"}) == ["requirements.txt:1:1 broken!"]
    assert findings(code | {"setup.py": "setup(install_requires=f())"}) == ["setup.py:1:1 skipped"]


def test_a_notebook_finding_points_into_its_file(findings):
    cells = [{"cell_type": "code", "source": ["%time\n", "import yaml"]}]
    text = json.dumps({"cells": cells}, indent=1)
    line = text.split("\n").index('    "import yaml"') + 1
    assert findings({"a.ipynb": text, "requirements.txt": ""}) == [f"a.ipynb:{line}:13 undeclared!"]


@pytest.mark.parametrize(
    ("package", "count"), [("Amazon.Lambda.SNSEvents", 0), ("Amazon.Lambda.SQSEvnets", 1)]
)
def test_another_acronym_is_no_typo(findings, package, count):
    reference = f'<PackageReference Include="{package}" Version="2.0.0" />'
    found = findings({"Shop.csproj": f"<Project><ItemGroup>{reference}</ItemGroup></Project>"})
    assert sum(each.endswith("typo!") for each in found) == count


@pytest.mark.parametrize(("start", "count"), [("$(Sources)", 0), ("$(Unknown)", 1)])
def test_a_project_reference_may_start_with_a_property(findings, start, count):
    def project(item):
        return f'<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{item}</ItemGroup></Project>'

    files = {
        "Directory.Build.props": "<Project><PropertyGroup>"
        "<Sources>$(MSBuildThisFileDirectory)src\\</Sources></PropertyGroup></Project>",
        "src/Data/Data.csproj": project('<PackageReference Include="Dapper" Version="2.0.0"/>'),
        "app/App.csproj": project(f'<ProjectReference Include="{start}Data\\Data.csproj"/>'),
        "app/A.cs": "using Dapper;\n",
    }
    assert len(findings(files)) == count
