"""Each ecosystem describes itself truly, and shared code knows none of them by name."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from alongside.ecosystems import ECOSYSTEMS, LANGUAGES
from alongside.project.state import ProjectState, state_class
from alongside.project.transitive import TransitiveTable

CHECKOUT = Path(__file__).parents[2]
NAMES = {language.name for language in LANGUAGES}
WORDS = NAMES | {name for each in ECOSYSTEMS for name in each.package_managers.by_name}
UNRELATED = {("redaction.py", "npm")}  # The prefix of an access token.


def words_of_code(path):
    """Those of names and strings. Comments and sentences may give examples."""
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    values = (
        value for node in nodes if node not in docstrings for _, value in ast.iter_fields(node)
    )
    code = " ".join(value for value in values if isinstance(value, str) and " " not in value)
    parts = re.findall(r"[A-Za-z]+", code) + re.findall(r"[A-Z][a-z]+", code)
    return {part.lower() for part in parts}


def test_shared_code_names_no_language_or_package_manager():
    paths = (path for top in ("server", "trainer") for path in (CHECKOUT / top).rglob("*.py"))
    shared = [path for path in paths if "ecosystems" not in path.relative_to(CHECKOUT).parts]
    assert shared
    named = {(path.name, word) for path in shared for word in words_of_code(path) & WORDS}
    assert named <= UNRELATED


@pytest.mark.parametrize("ecosystem", ECOSYSTEMS, ids=lambda each: each.language.name)
def test_the_classes_that_an_ecosystem_names_are_its_own(ecosystem):
    assert issubclass(state_class(ecosystem), ProjectState)
    for each in ecosystem.formats:
        assert ecosystem.load(f"manifests.{each.reader}").language is ecosystem.language


def test_the_registry_loads_no_parser():
    code = "import sys, alongside.ecosystems; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = re.compile(r"tree_sitter|toml|numpy|packaging|alongside\.ecosystems\.\w+\.manifests")
    assert not list(filter(heavy.match, loaded))


@pytest.mark.parametrize(
    ("declared", "package", "expected"),
    [
        ("web[all]", "server", True),
        ("web", "server", False),
        ("weba", "server", False),
        ("acme.mail", "acme.core.text", True),
        ("other.mail", "acme.core.text", False),
    ],
)
def test_only_a_star_is_a_wildcard_among_transitive_packages(declared, package, expected):
    table = TransitiveTable({"web[all]": ["server"], "acme.*": ["acme.core.*"]})
    assert table.provides({declared}, package) == expected
