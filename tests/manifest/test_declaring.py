"""The fix for an undeclared import, in real folders. The first file named is the importer."""

import json
import re
from pathlib import Path

import pytest
from support.saved_forms import every_form

from alongside.advice.context import in_file
from alongside.advice.dependencies import declare, undeclared
from alongside.ecosystems import language_of, parse_manifest
from alongside.text import apply

PROJECT = '[project]\nname = "shop"\ndependencies = ["click"]\n'
HASHED = "click==8.1 --hash=sha256:00\n"
PIP = "python -m pip install pyyaml"


@pytest.fixture
def fixes(shop):
    """Each fix as its command, or as the manifest's name and new text."""

    def find(files, buffers=None):
        root, workspace = shop(files)
        for name, text in (buffers or {}).items():
            workspace.set_buffer(root / name, text)
        name, text = next(iter(files.items()))
        language = language_of(root / name)
        source = language.parse(text, (root / name).suffix)
        project = workspace.project_of(root / name, language)
        context = in_file(language, project, root / name, source)
        needs = undeclared(context, source.imports(), text)
        found = (declare(context, need.package, need.dev, text) for need in needs)
        return [fix.command or edited(root, *fix.edits[0]) for fix in found]

    return find


def edited(root, manifest, insertions):
    return manifest.path.relative_to(root).as_posix(), apply(manifest.text, insertions)


def installed(package, version, module):
    packages = ".venv/lib/python3.12/site-packages"
    folder = f"{packages}/{package.replace('-', '_')}-{version}.dist-info"
    return {
        ".venv/pyvenv.cfg": "",
        f"{packages}/{module}/__init__.py": "",
        f"{folder}/METADATA": f"Name: {package}\nVersion: {version}\n",
        f"{folder}/RECORD": f"{module}/__init__.py,,\n",
    }


@every_form
def test_any_provider_satisfies_an_import_and_nothing_is_guessed(fixes, saved):
    files = {
        "app.py": saved("import cv2, yaml\nfrom PIL import Image\nimport zq_internal\n"),
        "requirements.txt": saved("opencv-python-headless\nPyYAML\n"),
    }
    assert fixes(files) == [("requirements.txt", saved("opencv-python-headless\npillow\nPyYAML\n"))]


@pytest.mark.parametrize(
    "code",
    [
        "import os, schedule\nfrom . import redis\n",
        "try:\n    import orjson\nexcept ImportError:\n    pass\ndef f():\n    import orjson\n",
        "import typing\nif typing.TYPE_CHECKING:\n    import polars\n",
        "import torch\n",
    ],
)
def test_imports_that_need_no_declaring(fixes, code):
    fork = "git+https://example.org/our-torch.git\n"
    assert fixes({"app.py": code, "schedule.py": "", "requirements.txt": fork}) == []


def test_the_installed_provider_and_release_are_taken(fixes):
    files = {"app.py": "import cv2", "requirements.txt": "a==1.0\n"}
    files |= installed("opencv-python-headless", "4.9.0", "cv2")
    assert fixes(files) == [("requirements.txt", "a==1.0\nopencv-python-headless==4.9.0\n")]


def test_an_installed_private_package_is_not_asked_of_the_registry(fixes):
    files = {"app.py": "import yaml", "requirements.txt": ""}
    assert fixes(files | installed("zq-our-yaml", "1.0", "yaml")) == []


def test_the_open_buffer_is_edited(fixes):
    files = {"app.py": "import yaml", "requirements.txt": "a\n"}
    assert fixes(files, {"requirements.txt": "b\n"}) == [("requirements.txt", "b\npyyaml\n")]
    assert fixes(files, {"requirements.txt": "pyyaml"}) == []


@pytest.mark.parametrize(
    ("importer", "others", "chosen"),
    [
        ("api/app.py", {"api/requirements.txt": "a\n", "pyproject.toml": PROJECT}, 0),
        ("app.py", {"requirements.txt": "a\n", "pyproject.toml": PROJECT}, 1),
        ("app.py", {"requirements.txt": "a\n", "pyproject.toml": '[project]\nname = "s"\n'}, 0),
        ("app.py", {"requirements.txt": "", "requirements-gpu.txt": "a\n"}, 0),
        ("app.py", {"requirements.txt": "a==1\n  # via b\n", "requirements.in": "b\n"}, 1),
        (
            "app.py",
            {"requirements.txt": "-r requirements/base.txt", "requirements/base.txt": "a"},
            1,
        ),
        ("tests/test_a.py", {"requirements.txt": "a\n", "requirements-dev.txt": "b\n"}, 1),
        ("tests/test_a.py", {"requirements.txt": "a\n", "requirements-docs.txt": "b\n"}, 0),
        ("tests/test_a.py", {"requirements.txt": "a\n", "tests/requirements.txt": "b\n"}, 1),
    ],
)
def test_the_manifest_in_use_is_chosen(fixes, importer, others, chosen):
    [(name, _)] = fixes({importer: "import yaml\n", **others})
    assert name == list(others)[chosen]


def test_only_what_tests_alone_import_is_for_development(fixes):
    files = {"tests/test_a.py": "import yaml\n", "pyproject.toml": PROJECT}
    assert "[dependency-groups]" in fixes(files)[0][1]
    assert '["click", "pyyaml"]' in fixes(files | {"app.py": "from yaml import load\n"})[0][1]


def test_shipped_code_counts_whichever_part_of_a_namespace_it_uses(fixes):
    files = {
        "tests/LogTest.php": "<?php\nuse Monolog\\Logger;\n",
        "composer.json": '{"require": {"php": "*", "twig/twig": "*"}}',
    }

    def sections(files):
        [(_, text)] = fixes(files)
        return [name for name, listed in json.loads(text).items() if "monolog/monolog" in listed]

    assert sections(files) == ["require-dev"]
    shipped = {"src/Log.php": "<?php\nuse Monolog\\Handler\\StreamHandler;\n"}
    assert sections(files | shipped) == ["require"]


def test_what_a_framework_brings_needs_no_fix(fixes):
    assert fixes({"app.py": "import werkzeug\n", "requirements.txt": "flask\n"}) == []


def test_a_script_answers_to_its_own_block(fixes):
    script = "# /// script\n# dependencies = [%s]\n# ///\nimport click, rich\n"
    files = {"tool.py": script % '"rich"', "pyproject.toml": PROJECT}
    assert fixes(files) == [("tool.py", script % '"rich", "click"')]
    assert fixes({"it's.py": script % '"rich" 1'}) == ["uv add '--script=it'\"'\"'s.py' click"]


@pytest.mark.parametrize(
    ("others", "command"),
    [
        ({}, PIP),
        (
            {"requirements.txt": HASHED, "pyproject.toml": "[project]"},
            "python -m pip install pyyaml",
        ),
        ({"setup.py": "setup(install_requires=['a'])"}, PIP),
        ({"pyproject.toml": "[project", "uv.lock": ""}, "uv add pyyaml"),
        ({"pyproject.toml": "[tool.poetry]\n="}, "poetry add pyyaml"),
        ({"Pipfile": "[packages"}, "pipenv install pyyaml"),
    ],
)
def test_the_command_is_given_where_no_edit_is_safe(fixes, others, command):
    assert fixes({"app.py": "import yaml\n", **others}) == [command]


@pytest.mark.parametrize(
    ("lock", "command"),
    [
        ("package-lock.json", "npm install --save-dev"),
        ("pnpm-lock.yaml", "pnpm add --save-dev"),
        ("yarn.lock", "yarn add --dev"),
        ("bun.lock", "bun add --dev"),
    ],
)
def test_the_lock_file_names_the_manager(fixes, lock, command):
    files = {"web/a.test.js": 'import "zod"', "web/package.json": "{,}", lock: ""}
    assert fixes(files) == [f"{command} zod"]


@pytest.mark.parametrize(
    ("importer", "label"), [("src/a.ts", "dependencies"), ("vite.config.ts", "devDependencies")]
)
def test_package_json_gets_a_real_release(fixes, importer, label):
    [(_, text)] = fixes({importer: 'import fp from "lodash/fp"', "package.json": '{"name": "s"}'})
    assert re.fullmatch(rf'{{"name": "s", "{label}": {{"lodash": "\^4\.\d+\.\d+"}}}}', text)


def test_types_and_workspace_packages(fixes):
    code = 'import type {A} from "zod"; import {Request} from "express"; import "axios"\n'
    files = {
        "apps/web/a.ts": code,
        "apps/web/package.json": '{"devDependencies": {"@types/express": "^5"}}',
        "apps/http/package.json": '{"name": "axios"}',
        "package.json": '{"workspaces": ["apps/*"]}',
    }
    assert fixes(files) == []
    files["apps/web/a.ts"] = 'import express from "express"'
    assert [name for name, _ in fixes(files)] == ["apps/web/package.json"]


@pytest.mark.parametrize(
    ("package", "held"),
    [
        ("react-dom", '"dependencies": {"react": "^17.0.2"}'),
        ("@angular/forms", '"dependencies": {"@angular/core": "~15.2.0"}'),
        ("@mui/icons-material", '"devDependencies": {"@mui/material": "^5"}'),
        ("lodash", '"overrides": {"lodash@3": "3.10.1", "lodash@4": "4.17.20"}'),
    ],
)
def test_the_newest_release_is_not_written_where_it_would_clash(fixes, package, held):
    files = {"a.js": f'import "{package}"', "package.json": f'{{"name": "s", {held}}}'}
    assert fixes(files) == [f"npm install {package}"]


@pytest.mark.parametrize(
    ("react", "fitting"),
    [("^19.0.0", "19.2.0"), ("^19", "19.2.0"), ("19.2.0", "19.2.0"), ("19.0.0", None)],
)
def test_the_newest_release_fits_kin_that_can_reach_it(react, fitting):
    manifest = parse_manifest(Path("package.json"), f'{{"dependencies": {{"react": "{react}"}}}}')
    assert manifest.fitting_version("react-dom", "19.2.0", []) == fitting


def test_the_deployed_list_comes_before_a_tools(fixes):
    files = {
        "app.py": "import yaml\n",
        "requirements/mypy.txt": "mypy\n",
        "requirements/production.txt": "flask\n",
    }
    assert fixes(files) == [("requirements/production.txt", "flask\npyyaml\n")]
