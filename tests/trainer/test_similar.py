import json

import pytest
from support.corpus import PlantedCorpus
from support.extraction import train
from support.files import write_files

SCRAPER = """\
import os
import yaml
from bs4 import BeautifulSoup
import helpers

def crawl_recipes(page):
    return page.ingredients
"""


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("similar")
    planted = PlantedCorpus(folder)
    for project in "one", "two", "three":
        planted.file("a/cook", "bs4", "yaml", words=["recipe", "crawling"], project=project)
    planted.file("b/news", "bs4", "yaml", words=["headline"])
    planted.file("c/menu", "flask", "jinja2", words=["ingredient", "price"])
    planted.file("d/other", "os", "helpers", words=["tensor"])
    planted.manifest("e/declared", "PyYAML", "click")
    planted.manifest("f/frozen", "PyYAML", "beautifulsoup4", kind="frozen")
    planted.write()
    scripts = PlantedCorpus(folder, "javascript")
    scripts.file("g/server", "express", words=["route"])
    return scripts.write().corpus


def run(path, corpus, *options):
    return train("similar", path, "--corpus", corpus, *options)


def test_libraries_and_identifiers_both_count_and_are_named(corpus, tmp_path):
    write_files(tmp_path, {"scrape.py": SCRAPER, "helpers.py": ""})
    found = json.loads(run(tmp_path, corpus, "-n", "4", "--json").stdout)
    matches = {match["repo"]: match for match in found}
    assert list(matches)[:2] == ["a/cook", "b/news"]
    assert matches.keys() == {"a/cook", "b/news", "c/menu", "e/declared"}
    assert set(matches["a/cook"]["identifiers"]) == {"recipes", "crawl"}
    assert matches["c/menu"]["libraries"] == []
    assert matches["e/declared"]["libraries"] == ["yaml"]

    # The standard library, the project's own modules and frozen lists make nothing alike.
    rows = run(tmp_path / "scrape.py", corpus).stdout.splitlines()[1:]
    assert sorted(row[0] for row in rows) == list("aaabce")


def test_the_language_is_the_projects(corpus, tmp_path):
    write_files(tmp_path, {"package.json": '{"dependencies": {"express": "^5"}}'})
    assert "g/server" in run(tmp_path, corpus).stdout


def test_a_folder_without_code_is_refused(corpus, tmp_path):
    result = run(tmp_path, corpus)
    assert result.returncode == 2
    assert "has no source file that imports a library" in result.stderr
