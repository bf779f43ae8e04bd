"""What search, alternatives, analogies and suggestions must do, whatever their exact scores."""

import random
import string

import pytest

from alongside import api
from alongside.ecosystems import LANGUAGES
from alongside.model.store import load_model

NAMES = [language.name for language in LANGUAGES]


@pytest.fixture(autouse=True)
def _in_no_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names(suggestions):
    return [each.library for each in suggestions]


def found(text, using="", language="python", count=5):
    return names(api.search(text, using=using, language=language, count=count))


def test_a_search_suits_the_stack():
    assert {"loguru", "structlog"} <= {*found("logging")}
    assert "morgan" in found("logging", "express", "javascript")[:3]
    assert "morgan" not in found("logging", "fastify", "javascript")
    assert found("cors", "django")[0] == "corsheaders"
    assert found("cors", "flask")[0] == "flask_cors"


@pytest.mark.parametrize(
    "text", ["READ Excel Files", "  read\texcel\r\nfiles ", "reading excel file", "read excel fil"]
)
def test_a_search_is_read_as_people_type_it(text):
    assert "openpyxl" in found(text, count=3)


@pytest.mark.parametrize(
    ("text", "library"),
    [
        ("progerss bar", "tqdm"),
        ("scikit-learn", "sklearn"),
        ("pytorch", "torch"),
        ("sqlalch", "sqlalchemy"),
    ],
)
def test_a_typo_a_package_its_old_name_and_half_a_name_are_understood(text, library):
    assert found(text, count=1) == [library]


@pytest.mark.parametrize("language", NAMES)
def test_any_text_gets_living_libraries_in_order_or_none(language):
    chance = random.Random(0)
    words = ["json", "test", "http", "größe", "数据", "c++", "<b>", "", "x" * 50, "*", "\\"]
    for _ in range(25):
        noise = "".join(chance.choices(string.printable, k=chance.randint(0, 8)))
        text = " ".join(chance.sample([*words, noise], chance.randint(1, 4)))
        answers = api.search(text, using=[], language=language)
        assert all(each.status == "active" for each in answers)
        assert sorted(answers, key=lambda each: -each.score) == answers


def test_alternatives_are_rivals_and_not_companions_or_plugins():
    rivals = names(api.alternatives("requests", count=8))
    assert {"httpx", "aiohttp"} <= {*rivals[:3]}
    assert not {"requests_mock", "requests_oauthlib", "certifi", "idna", "bs4"} & {*rivals}


def test_a_standard_module_has_rivals_only_if_it_is_described():
    assert {"click", "typer"} <= {*names(api.alternatives("argparse", count=3))}
    assert api.alternatives("os") == []


@pytest.mark.parametrize("language", NAMES)
def test_alternatives_put_the_living_first_and_name_each_package_once(language):
    catalogue = load_model(language).catalogue
    packaged = [name for n, name in enumerate(catalogue.names[:600]) if catalogue.packaged[n]]
    for name in random.Random(0).sample(packaged, 25):
        rivals = api.alternatives(name, language=language, count=20)
        is_dead = [each.status != "active" for each in rivals]
        assert is_dead == sorted(is_dead)
        own = catalogue.library(catalogue.id_of(name)).package
        packages = [package for package in (own, *(each.package for each in rivals)) if package]
        assert len({*packages}) == len(packages)


def test_an_analogy_takes_a_plugin_that_only_its_name_describes():
    answers = api.analogy("flask_cors", "flask", "django-made-up-plugin", language="python")
    assert answers[0].library == "django"


@pytest.mark.parametrize(
    ("language", "using", "silly"),
    [
        ("python", "flask", "django fastapi rest_framework werkzeug itsdangerous six"),
        ("python", "requests", "urllib3 certifi idna httpx"),
        ("javascript", "express", "koa fastify jade request koa-router"),
        ("javascript", "react", "vue @angular/core vue-router"),
        ("java", "com.mysql.cj org.springframework.boot", "org.postgresql"),
    ],
)
def test_suggestions_hold_no_rivals_plumbing_or_old_fashions(language, using, silly):
    suggestions = api.suggest(using=using, language=language, count=15)
    assert not {*silly.split()} & {*names(suggestions)}
    assert len({each.category for each in suggestions}) >= 4


def test_a_package_with_no_module_is_context_too():
    starter = "org.springframework.boot:spring-boot-starter-data-jpa"
    suggestions = api.suggest(using=starter, language="java", count=5)
    assert sum("extends org.springframework.boot" in each.reason for each in suggestions) >= 3


def test_a_second_database_driver_is_not_among_the_first_ten():
    assert not {"mysql2", "sqlite3"} & {*names(api.suggest(using="rails pg", language="ruby"))}


def test_a_name_below_a_mere_namespace_is_unknown():
    with pytest.raises(api.UnknownLibraryError):
        api.explain("org.nosuch.thing", language="python")


@pytest.mark.parametrize("name", ["utils", "google"])
def test_a_name_that_is_no_library_has_no_rivals_or_companions(name):
    assert api.alternatives(name, language="python") == []
    assert api.explain(name, language="python").companions == []
