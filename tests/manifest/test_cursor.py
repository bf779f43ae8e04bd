from pathlib import Path

import pytest
from support.saved_forms import FORMS

from alongside.ecosystems import parse_manifest, script_manifest


def slot_in(name, marked):
    read = script_manifest if name == "tool.py" else parse_manifest
    return read(Path(name), marked.replace("$0", "")).cursor(marked.index("$0"))


def check(name, frame, marked, prefix, expected):
    """Accept `numpy` at the cursor of `marked`, which stands for the % of `frame`."""
    for saved in FORMS.values():
        text = saved(frame.replace("%", marked))
        slot = slot_in(name, text)
        assert slot.prefix == prefix
        choice = slot.template.format(package="numpy", version="2.0")
        text = text.replace("$0", "")
        assert text[: slot.start] + choice + text[slot.end :] == saved(frame.replace("%", expected))


@pytest.mark.parametrize("frame", ["%", "%\nflask\n", "flask\n%\n"])
@pytest.mark.parametrize(
    ("marked", "prefix", "expected"),
    [("$0", "", "numpy"), ("nu$0", "nu", "numpy"), ("n$0u>=2  # c", "n", "numpy>=2  # c")],
)
def test_requirements(frame, marked, prefix, expected):
    check("requirements.txt", frame, marked, prefix, expected)


@pytest.mark.parametrize(
    ("marked", "prefix", "expected"),
    [
        ('["$0"]', "", '["numpy"]'),
        ("[$0]", "", '["numpy"]'),
        ('["a", "nu$0]', "nu", '["a", "numpy"]'),
        ('["nu$0>=2"]', "nu", '["numpy>=2"]'),
        ('[\n  "nu$0"\n  "b",\n]', "nu", '[\n  "numpy",\n  "b",\n]'),
        ("[\n  'a',\n  $0\n]", "", "[\n  'a',\n  'numpy',\n]"),
        ('[\n  nu$0\n  "b",\n]', "nu", '[\n  "numpy",\n  "b",\n]'),
    ],
)
def test_toml_list(marked, prefix, expected):
    frame = '[project]\ndependencies = %\nkeywords = ["k"]\n'
    check("pyproject.toml", frame, marked, prefix, expected)


@pytest.mark.parametrize(
    ("marked", "prefix", "expected"),
    [("$0", "", 'numpy = "*"'), ("nu$0", "nu", 'numpy = "*"'), ('n$0 = "1"', "n", 'numpy = "1"')],
)
def test_toml_table(marked, prefix, expected):
    check("Pipfile", '[packages]\na = "*"\n%\n\n[requires]\n', marked, prefix, expected)
    check("pyproject.toml", '[tool.poetry.dependencies]\n%\nb = "*"\n', marked, prefix, expected)


@pytest.mark.parametrize(
    ("marked", "prefix", "expected"),
    [
        ("$0", "", '"numpy": "^2.0"'),
        ('"$0"', "", '"numpy": "^2.0"'),
        ('"@ty$0', "@ty", '"numpy": "^2.0"'),
        ('"nu$0"\n"b": "^1"', "nu", '"numpy": "^2.0",\n"b": "^1"'),
        ('"nu$0": "1"', "nu", '"numpy": "1"'),
    ],
)
def test_package_json(marked, prefix, expected):
    check("package.json", '{\n"dependencies": {\n"a": "^1",\n%\n}\n}\n', marked, prefix, expected)


def test_other_formats():
    check("tool.py", '# /// script\n# dependencies = ["%"]\n# ///\n', "nu$0", "nu", "numpy")
    check("setup.py", 'setup(install_requires=["%"])\n', "$0", "", "numpy")
    check("setup.cfg", "[options]\ninstall_requires =\n  %\n", "nu$0", "nu", "numpy")
    check("environment.yml", "dependencies:\n- pip:\n  - %\n", "nu$0", "nu", "numpy")


def test_a_development_list_is_known_as_one():
    assert slot_in("package.json", '{"devDependencies": {$0}}').dev
    assert not slot_in("package.json", '{"dependencies": {$0}}').dev


def test_a_list_that_is_not_closed_yet_takes_in_no_other_strings():
    text = '[project]\ndependencies = ["a", "nu\n[tool.x]\nkeywords = ["k"]\n'
    found = parse_manifest(Path("pyproject.toml"), text).dependencies
    assert [dependency.package for dependency in found] == ["a", "nu"]


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("requirements.txt", "# nu$0"),
        ("requirements.txt", "numpy>=$0"),
        ("requirements.txt", "-r ba$0"),
        ("requirements.txt", "numpy \\\n  $0"),
        ("pyproject.toml", '[project]\nkeywords = ["$0"]'),
        ("pyproject.toml", '[project]\ndependencies = ["a>=$0"]'),
        ("pyproject.toml", '[project]\ndependencies = ["a" $0]'),
        ("pyproject.toml", '[project]\ndependencies = ["a",  # $0\n]'),
        ("pyproject.toml", "[project]\ndependencies = []$0"),
        ("Pipfile", '[packages]\na = "$0"'),
        ("Pipfile", "[packages]\n[requires]\n$0"),
        ("package.json", '{"scripts": {"$0"}}'),
        ("package.json", '{"dependencies": {"a": "$0"}}'),
        ("tool.py", "# /// script\n# dependencies = []\n# ///\n$0"),
    ],
)
def test_silence_elsewhere(name, marked):
    assert slot_in(name, marked) is None
