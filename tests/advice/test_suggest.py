import re

import pytest
from support.files import write_files

from alongside import api
from alongside.advice.context import UnknownLibraryError, with_libraries
from alongside.advice.explain import explain
from alongside.advice.suggest import suggest
from alongside.ecosystems import LANGUAGES, language_named

PYTHON = language_named("python")


def test_each_suggestion_has_its_reason():
    suggestions = suggest(with_libraries(PYTHON, ["pandas"]), 20)
    row = next(each for each in suggestions if each.library == "matplotlib")
    assert (row.package, row.statement) == ("matplotlib", "import matplotlib.pyplot as plt")
    assert re.fullmatch(r"used by \d+ of the \d+ .* like yours|in \d+% .* use pandas", row.reason)


def test_a_long_list_is_in_order_and_without_repeats():
    suggestions = suggest(with_libraries(PYTHON, ["flask"]), 300)
    assert len({each.library for each in suggestions} - {"flask"}) == 300
    scores = [each.score for each in suggestions]
    assert scores == sorted(scores, reverse=True)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_empty_context_is_labelled_popular(language):
    reasons = [each.reason for each in suggest(with_libraries(language, []), 5)]
    assert [reason.partition(":")[0] for reason in reasons] == ["popular"] * 5


def test_a_package_names_its_library():
    explanation = explain(with_libraries(PYTHON, []), "Scikit_Learn", 3)
    assert (explanation.library, explanation.package) == ("sklearn", "scikit-learn")
    assert [0 < each.together <= each.total for each in explanation.companions] == [True] * 3


def test_unknown_name_gets_the_nearest():
    with pytest.raises(UnknownLibraryError, match="Did you mean pandas"):
        with_libraries(PYTHON, ["flask", "pandsa"])


def test_what_the_framework_brings_is_no_discovery(tmp_path):
    write_files(tmp_path, {"requirements.txt": "flask\n"})
    found = {each.library for each in api.suggest(tmp_path, count=100)}
    assert len(found) == 100
    assert found.isdisjoint({"jinja2", "click"})


def test_a_dated_library_is_explained_with_what_replaces_it():
    assert api.explain("pytz").instead == "zoneinfo"
    assert api.explain("requests").instead is None


def test_a_dated_library_is_nobodys_reason():
    reasons = [each.reason for each in api.suggest(using=["pytz", "requests"], count=20)]
    assert not [reason for reason in reasons if "use pytz" in reason]
