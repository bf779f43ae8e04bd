"""The files that a catalogue is built from, and the tables that it is stored in."""

import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.catalogue import catalogue_of

from alongside.ecosystems import LANGUAGES, language_named
from alongside.model.packages import TextTable
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.catalogue.corrections import read_corrections
from alongside_trainer.corpus.tables import Corpus, CorpusError

KEYS = st.text("ab-é", min_size=1, max_size=5)
BUILD = """
import json, pathlib, sys
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.corpus.tables import read_corpus
corpus, facts = map(pathlib.Path, sys.argv[1:])
print(json.dumps(build_catalogue(read_corpus(corpus, "python"), facts)))
"""


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.dictionaries(KEYS, st.text("ab\t "), min_size=70, max_size=200), st.text("ab\t\n"))
def test_a_text_table_answers_like_a_dictionary(rows, other):
    table = TextTable(TextTable.encode(rows))
    assert {key: table.get(key) for key in rows} == rows
    assert table.get(other) == rows.get(other)


def test_the_build_does_not_depend_on_hash_order(python):
    for number in range(12):
        python.package(f"ink{number}", f"ink{number}", "inkwell")
        python.file(f"repo{number % 3}", (f"ink{number}", "Pen"), "inkwell", "google.auth")
        python.manifest(f"repo{number % 3}", f"ink{number}")
    command = [sys.executable, "-c", BUILD, python.write().corpus, python.facts]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second


def test_an_empty_corpus_gives_an_empty_catalogue(python):
    catalogue = catalogue_of(python, with_facts=False)
    assert (len(catalogue), catalogue.find("numpy"), catalogue.statements("np")) == (0, None, [])


def test_facts_as_windows_saves_them_read_the_same(python):
    python.package("inkwell", "inkwell")
    corpus = Corpus("python", [], [])
    clean = build_catalogue(corpus, python.write().facts)
    for path in (python.facts / "python").iterdir():
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert build_catalogue(corpus, python.facts) == clean


def test_unusable_facts_are_refused(python):
    corpus = Corpus("python", [], [])
    with pytest.raises(CorpusError, match="must be a folder"):
        build_catalogue(corpus, python.facts)
    (python.write().facts / "python" / "imports.tsv").write_text("module,package\n")
    with pytest.raises(CorpusError, match="import, package, source"):
        build_catalogue(corpus, python.facts)


@pytest.mark.parametrize("name", [language.name for language in LANGUAGES])
def test_the_corrections_do_not_contradict_themselves(name):
    corrections, normalise = read_corrections(name), language_named(name).normalise_package
    # A row without a package only makes its namespace a library, whatever the status.
    modules = [module for module, packages in corrections.providers.items() if packages]
    modules += (
        *corrections.local,
        *corrections.obsolete,
        *corrections.platform,
        *corrections.namespaces,
    )
    assert len(modules) == len(set(modules))
    assert corrections.living.isdisjoint(corrections.retired)
    successors = set(filter(None, corrections.retired.values()))
    assert successors.isdisjoint(corrections.retired)
    assert not [successor for successor in successors if corrections.dormant.fullmatch(successor)]
    packages = {*corrections.retired, *corrections.living, *successors}.union(
        *corrections.providers.values()
    )
    assert all(package == normalise(package) for package in packages)
