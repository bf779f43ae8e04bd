import subprocess
import sys
from pathlib import Path

import pytest
from support.saved_forms import FORMS, every_form

from alongside.ecosystems import (
    JAVASCRIPT,
    PYTHON,
    is_manifest,
    parse_manifest,
    read_manifest,
    script_manifest,
)
from alongside.limits import LONGEST_MANIFEST


def check(name, text, expected):
    """`expected` marks a development dependency with * and one from elsewhere with @."""
    for saved in FORMS.values():
        read = script_manifest if name == "tool.py" else parse_manifest
        manifest = read(Path("/shop", name), saved(text))
        assert manifest.problem is None
        found = [
            d.package + "*" * d.dev + "@" * (not d.from_registry) for d in manifest.dependencies
        ]
        assert found == expected.split()
        for package, start, end, _, from_registry in manifest.dependencies:
            written = manifest.language.normalise_package(manifest.text[start:end])
            assert written == package or not from_registry
    return manifest


def test_requirements():
    text = """\
# größe 🚀, and a comment that ends in a backslash \\
Flask_Login[extra] >= 0.6 ; python_version < "3.13"  # not-a-package
  ruamel.yaml
numpy==2.0 \\
    --hash=sha256:00 \\
    --hash=sha256:11
pandas \\
  >=2
-r ../common/base.txt
-c constraints.txt
--pre
-e .
./vendored
-e git+https://example.org/a/b.git@v1#egg=Shop_Core-1.0
git+https://example.org/a/till.git@main
https://example.org/stock_level-1.0-py3-none-any.whl
cart @ https://example.org/cart.zip
"""
    expected = "flask-login ruamel-yaml numpy pandas vendored@ shop-core@ till@ stock-level@ cart@"
    manifest = check("requirements.txt", text, expected)
    assert manifest.includes == [Path("/common/base.txt")]
    assert manifest.links == [Path("/shop/constraints.txt")]


@pytest.mark.parametrize(
    "name", ["requirements-dev.txt", "test_requirements.in", "requirements/docs.txt"]
)
def test_development_requirements(name):
    check(name, "pytest\n", "pytest*")


def test_a_conda_export_is_not_broken():
    text = "# This file may be used to create an environment using:\nnumpy=1.26=py_0\n"
    assert check("requirements.txt", text, "numpy@").generated


def test_pyproject():
    text = '''\
[build-system]
requires = ["hatchling"]
[project]
name = "My.Shop"
description = """dependencies = ["decoy"]"""
dependencies = [
  "httpx[http2]>=0.27",  # "decoy"
  'Pillow; os_name == "nt"', "till @ git+https://example.org/till",
  "shop_core",
  "tomli; python_version < \\"3.11\\"",
]
optional-dependencies.plots = ["seaborn", "my-shop[test]"]
optional-dependencies.test = ["pytest"]
[dependency-groups]
dev = [{include-group = "lint"}, "mypy"]
[tool.uv.sources]
shop-core = {
  workspace = true,
}
[tool.uv.workspace]
members = ["packages/*"]
'''
    expected = "hatchling* httpx pillow till@ shop-core@ tomli seaborn my-shop@ pytest* mypy*"
    manifest = check("pyproject.toml", text, expected)
    assert (manifest.name, manifest.members, manifest.manager) == ("my-shop", ["packages/*"], "uv")


def test_poetry():
    text = """\
[tool.poetry.dependencies]
python = "^3.11"
Django = "^5"
"zope.interface" = { version = "*", optional = true }
till = { path = "../till" }
stock = [{ version = "1", source = "ours" }]
[tool.poetry.dependencies.celery]
version = "5"
[tool.poetry.dev-dependencies]
black = "*"
[tool.poetry.group.test.dependencies]
pytest = "*"
"""
    check("pyproject.toml", text, "django zope-interface till@ stock@ celery black* pytest*")


def test_dynamic_dependencies():
    text = '[project]\ndynamic = ["dependencies"]\n'
    assert not check("pyproject.toml", text, "").complete
    text += '[tool.setuptools.dynamic]\ndependencies = {file = ["pins.txt"]}\n'
    manifest = check("pyproject.toml", text, "")
    assert manifest.complete
    assert manifest.includes == [Path("/shop/pins.txt")]


def test_a_pyproject_of_tool_settings_lists_nothing():
    text = '[build-system]\nrequires = ["wheel"]\n[tool.black]\nline-length = 1.5\n'
    assert not check("pyproject.toml", text, "wheel*").lists_dependencies


def test_pipfile():
    text = """\
[[source]]
name = "pypi"
[packages]
Flask = "*"
till = {git = "https://example.org/till"}
[dev-packages]
pytest = "*"
[requires]
python_version = "3.12"
"""
    check("Pipfile", text, "flask till@ pytest*")


def test_script_block():
    text = '# /// script\n# dependencies = [\n#   "rich<14",\n#\n#   "httpx",\n# ]\n# ///\nrun()\n'
    check("tool.py", text, "rich httpx")
    check("tool.py", "#!/usr/bin/env python\n" + text, "rich httpx")


@pytest.mark.parametrize("text", ["# /// script\nrun()\n# ///\n", 'x = "# /// script"\n', ""])
def test_no_script_block(text):
    assert script_manifest(Path("tool.py"), text) is None


def test_package_json():
    text = """\
{"name": "shop", "scripts": {"decoy": "a # b"}, "workspaces": {"packages": ["apps/*"]},
 "packageManager": "pnpm@9.1.0", "weight": -1.5e3,
 "dependencies"
   : {"@scope/ui": "workspace:*", "JSONStream": "^1", "a": "me/a", "b": "npm:c@1", "d": "catalog:"},
 "devDependencies": {"vitest": "1 || 2"}, "peerDependencies": {"react": "*"}}
"""
    manifest = check("package.json", text, "@scope/ui@ JSONStream a@ b@ d vitest* react")
    assert (manifest.name, manifest.members, manifest.manager) == ("shop", ["apps/*"], "pnpm")


def test_setup_cfg():
    text = """\
[metadata]
name = Shop
[options]
install_requires =
    click>=8  # why

# decoy
    tomli; python_version < "3.11"
tests_require = mock; nose
packages = find:
[options.extras_require]
docs = sphinx
"""
    assert check("setup.cfg", text, "click tomli mock* nose* sphinx*").name == "shop"


def test_tox_ini():
    text = "[env]\ndeps =\n {[base]deps}\n -r{toxinidir}/a.txt\n py3{11,12}: pytest>=8\n mock\n"
    assert check("tox.ini", text, "pytest* mock*").includes == [Path("/shop/a.txt")]


@pytest.mark.parametrize("name", ["requirements.txt", "pyproject.toml", "package.json"])
def test_a_template_is_neither_broken_nor_edited(name):
    manifest = parse_manifest(Path(name), "{% if web %}\n{{ framework }}\n{% endif %}\n")
    assert manifest.problem is None
    assert manifest.add("pillow", version="1.0") is None


def test_setup_py_is_read_and_not_run():
    text = """\
raise SystemExit("größe")
BASE = ["click>=8", 'attrs']
if old:
    BASE.append("tomli")
extras = {"test": ["pytest"]}
extras["plots"] = ["seaborn"]
setup(name="shop", keywords=["decoy"], install_requires=BASE + ["rich"], extras_require=extras)
"""
    manifest = check("setup.py", text, "click attrs tomli pytest* seaborn rich")
    assert (manifest.name, manifest.complete) == ("shop", True)
    assert not check("setup.py", "setup(install_requires=compute())\n", "").complete


def test_conda_environment():
    text = """\
name: lab
channels: [conda-forge]
dependencies:
  - python=3.12
  - conda-forge::numpy>=2  # größe
  - "pytorch"
  - pip:
      - -r extra.txt
      - wandb==0.17
"""
    manifest = check("environment.yml", text, "numpy@ torch@ wandb")
    assert manifest.includes == [Path("/shop/extra.txt")]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_names_the_encoding(tmp_path, encoding):
    path = tmp_path / "requirements.txt"
    path.write_bytes("\ufeffflask==3.0.0\r\n".encode(encoding))
    manifest = read_manifest(path)
    assert [d.package for d in manifest.dependencies] == ["flask"]
    assert manifest.encoding == encoding
    assert manifest.add("pillow") == [(13, "\r\npillow")]


@pytest.mark.parametrize("content", ["\ufeffflask\n".encode("utf-32-le"), b"flask  # caf\xe9\n"])
def test_an_encoding_that_editors_misread_is_read_but_not_edited(tmp_path, content):
    (tmp_path / "requirements.txt").write_bytes(content)
    manifest = read_manifest(tmp_path / "requirements.txt")
    assert [d.package for d in manifest.dependencies] == ["flask"]
    assert manifest.add("pillow") is None


@every_form
@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("requirements.txt", "flask\n$0numpy=1.2\n", "did you mean ==?"),
        ("requirements.txt", "flask\n$0<<<<<<< HEAD\n", "not a valid requirement"),
        ("pyproject.toml", '[project]\ndependencies = [\n"flask"\n$0"b"]\n', "not TOML"),
        ("pyproject.toml", '[project]\ndependencies = ["flask", $0"a b"]\n', "'a b'"),
        ("Pipfile", '[packages]\nflask = "*"\nb $0c\n', "not TOML"),
        ("package.json", '{"dependencies": {\n"flask": "1"\n$0"b": "1"}}\n', "not JSON"),
        ("setup.cfg", "[options]\ninstall_requires = flask\n$0oops\n", "not a new section"),
        ("setup.py", "setup(install_requires=['flask'])\n$0)\n", "not Python"),
    ],
)
def test_a_broken_manifest_has_one_problem_and_keeps_the_rest(saved, name, text, reason):
    text = saved(text)
    manifest = parse_manifest(Path(name), text.replace("$0", ""))
    assert manifest.problem.startswith(f"{name} cannot be read: ")
    assert reason in manifest.problem
    assert manifest.problem_offset == text.index("$0")
    assert manifest.dependencies[0].package == "flask"
    assert manifest.add("pillow", version="1.0") is None


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("requirements.txt", "a" * (LONGEST_MANIFEST + 1), "longer than"),
        ("package.json", "[" * 5000, "nested"),
        ("pyproject.toml", "a." * 5000, "nested"),
        ("package.json", "[]", "must hold an object"),
    ],
    ids=["long", "deep", "dotted", "no object"],
)
def test_limits(name, text, reason):
    assert reason in parse_manifest(Path(name), text).problem


def test_a_missing_file_has_a_problem(tmp_path):
    assert "no such file" in read_manifest(tmp_path / "base.txt").problem


def test_finding_manifests(tmp_path):
    names = ["pyproject.toml", "Requirements.txt", "requirements-dev.txt", "requirements/lint.in"]
    (tmp_path / "requirements").mkdir()
    for name in [*names, "package.json", "notes.txt", "requirements/README.md"]:
        (tmp_path / name).touch()
    assert set(PYTHON.manifests_in(tmp_path)) == {tmp_path / name for name in names}
    assert JAVASCRIPT.manifests_in(tmp_path) == [tmp_path / "package.json"]
    assert not is_manifest(Path("constraints.txt"))


def test_reading_imports_no_strict_parser():
    code = (
        "import sys, pathlib, alongside.ecosystems as m\n"
        "m.parse_manifest(pathlib.Path('pyproject.toml'), '[project]\\ndependencies = [\"a\"]')\n"
        "m.parse_manifest(pathlib.Path('requirements.txt'), 'a')\n"
        "print({'tomli', 'packaging', 'tree_sitter_yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
