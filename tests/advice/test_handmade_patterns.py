import random
import tomllib
from pathlib import Path

import pytest

from alongside.ecosystems import LANGUAGES
from alongside.model.store import load_model
from alongside.source.handmade import findings_in
from alongside.source.handmade_patterns import patterns_of

SNIPPETS = {
    language: tomllib.loads((Path(__file__).parent / f"handmade/{language.name}.toml").read_text())
    for language in LANGUAGES
}
each_language = pytest.mark.parametrize("language", LANGUAGES, ids=lambda each: each.name)
each_pattern = pytest.mark.parametrize(
    ("language", "key"),
    [
        pytest.param(language, key, id=f"{language.name}-{key}")
        for language in LANGUAGES
        for key in patterns_of(language)
    ],
)


def found(language, text, *span):
    return findings_in(language.parse(text, language.suffixes[0]), *span)


@each_pattern
def test_a_pattern_tells_its_code_from_similar_code(language, key):
    assert [each.pattern for each in found(language, SNIPPETS[language][key]["found"])] == [key]
    assert not found(language, SNIPPETS[language][key]["passed_over"])


@each_pattern
def test_line_ends_and_a_byte_order_mark_change_nothing(language, key):
    text = SNIPPETS[language][key]["found"]
    assert [*found(language, "\ufeff" + text.replace("\n", "\r\n"))] == [*found(language, text)]


@each_language
def test_every_package_is_active_in_the_catalogue(language):
    catalogue, patterns = load_model(language.name).catalogue, patterns_of(language).values()
    packages = {choice.package for each in patterns for choice in each.choices} - {None}
    assert {p for p in packages if not catalogue.advisable[catalogue.for_package(p)].any()} == set()


@each_language
def test_each_import_comes_from_the_package_that_is_named(language):
    catalogue, patterns = load_model(language.name).catalogue, patterns_of(language).values()
    wrong = {
        (statement.module, package)
        for each in patterns
        for _, package, statement, *_ in each.choices
        if statement
        and not (
            catalogue.find(*statement[:2]) in catalogue.for_package(package)
            if package
            else language.is_standard(statement.module)
        )
    }
    assert wrong == set()


@each_language
def test_a_cursor_finds_what_the_whole_file_does_even_in_broken_code(language):
    chance = random.Random(1)
    snippets = [each["found"] for each in SNIPPETS[language].values()]
    for _ in range(20):
        text = "\n".join(chance.sample(snippets, 4)).replace("\n<?php", "")
        cut = chance.randrange(len(text))
        text = text[:cut] + text[cut + chance.randrange(20) :]
        everything = found(language, text)
        for cursor in chance.sample(range(len(text)), 5):
            here = {each for each, span in everything.items() if span.start <= cursor <= span.end}
            assert {*found(language, text, cursor, cursor)} == here
