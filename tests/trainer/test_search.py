"""Which packages answer a search in a given project, by descriptions that are written here."""

import numpy as np
import pytest
from support.described import described_pack

from alongside.model.fit_rules import Stack
from alongside.model.model import Model
from alongside.model.pack import Pack
from alongside.model.relevance import match
from alongside.model.search import search_scores
from alongside.model.sparse import ids

ROWS = """\
rails|web|web framework|||||Builds web sites|admin panel
sinatra|web|web framework|||||Builds small web sites|routes
activeadmin|web|admin interface|rails@7||||Makes an admin panel|back office
kaminari|database|pagination|rails||||Paginates records|pagination
pagy|database|pagination|||||Paginates lists|pagination
rubocop|tooling|linter|:jruby||||Lints code|style validation
puma|web||:jruby||||Serves requests|threads
ffi|system||:windows||||Edits the registry|registry keys
devise|security|authentication|||||Signs in users|passwords
lograge|logging||||||Shortens each log|log lines
"""


@pytest.fixture(scope="module")
def search(tmp_path_factory):
    jobs = "job\tonce\nweb framework\tyes\npagination\tyes\n"
    content = described_pack(tmp_path_factory.mktemp("models"), ROWS, jobs)
    metadata = Model(Pack(content, "the pack")).metadata
    catalogue = metadata.catalogue

    def search(text, using="", major=None, runtimes=None):
        had = [catalogue.for_package(package)[0] for package in using.split()]
        stack = Stack(ids(had), dict.fromkeys(had, major) if major else {}, runtimes)
        scores = search_scores(metadata, match(metadata, text), stack)
        ranked = (n for n in np.argsort(-scores).tolist() if scores[n] > -np.inf)
        return [catalogue.library(library).package for library in ranked]

    return search


def test_a_plug_in_needs_its_host_in_the_project_or_in_the_search(search):
    assert search("paginate records", "rails")[:2] == ["kaminari", "pagy"]
    assert search("paginate records", "sinatra") == ["pagy"]
    assert "kaminari" in search("paginate rails records", "sinatra")
    assert search("kaminari", "sinatra")[0] == "kaminari"
    assert "kaminari" in search("paginate records")


def test_a_plug_in_needs_a_late_enough_host(search):
    assert "activeadmin" in search("back office", "rails", major=7)
    assert "activeadmin" not in search("back office", "rails", major=6)


def test_a_runtime_is_the_project_s_a_library_s_or_named(search):
    assert search("lint code", "rails", runtimes=[]) == []
    assert search("lint code", "rails", runtimes=["jruby"]) == ["rubocop"]
    assert search("lint code", "rails puma") == ["rubocop"]
    assert search("edit registry keys", "rails", runtimes=["jruby"]) == ["ffi"]


def test_another_framework_answers_only_a_search_for_frameworks(search):
    assert search("admin panel", "sinatra") == []
    assert {"rails", "sinatra"} <= {*search("web framework", "sinatra")}


def test_a_need_that_nothing_meets_gets_nothing(search):
    assert search("sandbox to run generated programs", "rails") == []


@pytest.mark.parametrize("text", ["log in users", "Sign-in users", "login users"])
def test_logging_in_is_not_about_logs(search, text):
    assert search(text, "sinatra")[0] == "devise"


@pytest.mark.parametrize("text", ["style valdiation", "style valiation", "style vali"])
def test_one_unknown_word_is_a_typo_or_half_typed(search, text):
    assert search(text)[0] == "rubocop"
