"""Additions to generated manifests, judged by parsers that the product's edit did not use."""

import json
import tomllib
from contextlib import nullcontext
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.requirements import InvalidRequirement, Requirement
from support.saved_forms import FORMS

from alongside.ecosystems import parse_manifest, script_manifest
from alongside.text import apply

quick = settings(derandomize=True, max_examples=120, deadline=None, database=None)
names = st.lists(st.from_regex(r"[a-oq-z][a-z]{1,4}", fullmatch=True), max_size=5, unique=True)
forms = st.sampled_from(list(FORMS.values()))
gaps = st.sampled_from(["", " ", "\n", "\n\t", "\n\n  ", '  # é🚀 "x", ]\n  ', "\n  # y\n  "])


def added(name, text, read=parse_manifest):
    """The text with pillow added, as LF, once the checks common to all formats have passed."""
    insertions = read(Path(name), text).add("pillow", version="1.0")
    result = apply(text, insertions)
    assert result.count("\ufeff") == result.startswith("\ufeff") == text.startswith("\ufeff")
    if "\r\n" in text:
        assert result.count("\r\n") == result.count("\r") == result.count("\n")
    assert read(Path(name), result).add("pillow", version="1.0") is None
    return result.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def assert_one_more(before, after):
    assert [name for name in after if name != "pillow"] == before
    assert len(after) == len(before) + 1
    if len(before) > 1 and before == sorted(before):
        assert after == sorted(after)


@st.composite
def toml_lists(draw):
    listed = draw(names)
    items = ",".join(f'{draw(gaps)}"{name}"{draw(gaps)}' for name in listed)
    comma = draw(st.sampled_from(["", ","])) if listed else ""
    return listed, f"dependencies = [{items}{comma}{draw(gaps)}]"


@quick
@given(toml_lists(), forms)
def test_toml_lists(generated, saved):
    listed, line = generated
    data = tomllib.loads(added("pyproject.toml", saved(f"[project]\n{line}\nother = [1]\n")))
    assert_one_more(listed, data["project"].pop("dependencies"))
    assert data == {"project": {"other": [1]}}


@quick
@given(toml_lists(), forms)
def test_script_blocks(generated, saved):
    listed, line = generated
    block = "".join(f"# {part}".rstrip() + "\n" for part in line.split("\n"))
    text = saved(f"# /// script\n{block}# ///\nrun()\n")
    lines = added("tool.py", text, script_manifest).rstrip().split("\n")
    assert (lines[0], lines[-2:]) == ("# /// script", ["# ///", "run()"])
    assert all(line == "#" or line.startswith("# ") for line in lines[1:-2])
    data = tomllib.loads("\n".join(line[2:] for line in lines[1:-2]))
    assert_one_more(listed, data["dependencies"])


@quick
@given(names, st.sampled_from([None, 0, 2, 4, "\t"]), st.booleans(), forms)
def test_package_json(listed, indent, keep_empty, saved):
    data = {"name": "é🚀", "dependencies": dict.fromkeys(listed, "^1"), "files": ["lib"]}
    if not listed and not keep_empty:
        del data["dependencies"]
    text = saved(json.dumps(data, indent=indent, ensure_ascii=False) + "\n")
    result = added("package.json", text)
    after = json.loads(result)
    assert result.rstrip() == json.dumps(after, indent=indent, ensure_ascii=False)
    assert_one_more(listed, list(after.pop("dependencies")))
    assert after == {"name": "é🚀", "files": ["lib"]}


@quick
@given(names, st.data(), forms)
def test_requirements(listed, data, saved):
    tails = st.sampled_from(["\n", "  # note\n", "\n\n", "\n# note\n", " \n-c pins.txt\n"])
    text = saved("".join(name + data.draw(tails) for name in listed))
    lines = (line.partition("#")[0].strip() for line in added("requirements.txt", text).split("\n"))
    assert_one_more(listed, [line for line in lines if line and line != "-c pins.txt"])


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from([*"a-_.1[], ", ">=1", "~=1", ".2", "==", "<"]), max_size=6))
def test_a_requirement_is_valid_just_when_packaging_says_so(chunks):
    requirement = "a" + "".join(chunks)
    text = f'[project]\ndependencies = ["{requirement}"]'
    problem = parse_manifest(Path("pyproject.toml"), text).problem
    with pytest.raises(InvalidRequirement) if problem else nullcontext():
        assert Requirement(requirement).name


PIECES = [
    *"[]{}\"',=:.#\\ \n\r\ufeffé",
    *('"""', "[project]\n", "dependencies", '"dependencies"', "[packages]\n", "a", "-r ", "(", ")"),
    *("[tool.poetry.dependencies]\n", "[options]\n", "install_requires", "- pip:", "[[source]]"),
]
FILES = ["requirements.txt", "pyproject.toml", "Pipfile", "package.json"]
FILES += ["setup.cfg", "setup.py", "environment.yml", "tox.ini"]


@settings(quick, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_ordinary_input(text):
    for name in FILES:
        manifest = parse_manifest(Path(name), text)
        for offset in range(len(text) + 1):
            slot = manifest.cursor(offset)
            assert slot is None or slot.start <= offset <= slot.end <= len(text)
        if insertions := manifest.add("pillow", version="1.0"):
            assert manifest.problem is None
            assert parse_manifest(Path(name), apply(text, insertions)).problem is None
