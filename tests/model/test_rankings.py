"""What the shipped models must do, whatever their exact scores."""

import random

import numpy as np
import pytest

from alongside.model.model_input import ModelInput
from alongside.model.store import load_model
from alongside.source.imports import FileUsage, Import

LANGUAGES = "python", "javascript"


def usage(modules="", words=""):
    return FileUsage(tuple(map(Import, modules.split())), frozenset(words.split()))


def leaders(model, scores, count):
    return [model.catalogue.names[library] for library in np.argsort(-scores)[:count]]


def random_usage(model, chance):
    modules = chance.sample(model.catalogue.names[:300], chance.randint(0, 6))
    words = ["data", "request", "plot", "model", "user", "test", "image", "query", "größe"]
    return usage(" ".join(modules), " ".join(chance.sample(words, chance.randint(0, 6))))


@pytest.mark.parametrize(
    ("language", "inputs", "expected"),
    [
        ("python", usage("pandas"), {"numpy", "matplotlib", "sklearn"}),
        ("python", usage("requests", "soup find html parser href"), {"bs4"}),
        ("python", usage("os", "yaml safe load config"), {"yaml"}),
        ("javascript", usage("express"), {"cors", "body-parser"}),
        ("javascript", usage("react", "dispatch selector state"), {"react-redux"}),
    ],
)
def test_the_obvious_is_near_the_top(language, inputs, expected):
    model = load_model(language)
    assert expected <= set(leaders(model, model.next_imports(ModelInput(inputs)), 8))


def test_the_projects_habit_leads():
    model, own = load_model("python"), usage("json", "fetch url response timeout")
    files = {f"{n}.py": usage("json httpx", "fetch url response timeout") for n in range(5)}
    assert leaders(model, model.next_imports(ModelInput(own)), 1) != ["httpx"]
    assert leaders(model, model.next_imports(ModelInput(own, model.project_imports(files))), 1) == [
        "httpx"
    ]


@pytest.mark.parametrize(
    ("language", "dead"),
    [("python", "urllib2 nose utils json __future__"), ("javascript", "request jshint fs")],
)
def test_what_is_dead_or_standard_is_context_and_never_advice(language, dead):
    model = load_model(language)
    libraries = [model.catalogue.id_of(name) for name in dead.split()]
    inputs = ModelInput(usage(words=dead), model.project_imports({"old": usage(dead)}))
    for rank in model.next_imports, model.discoveries, model.next_dependencies:
        assert np.all(rank(inputs)[libraries] == -np.inf)


@pytest.mark.parametrize("language", LANGUAGES)
def test_scores_are_numbers_for_exactly_what_may_be_offered(language):
    model, chance = load_model(language), random.Random(0)
    catalogue = model.catalogue
    for _ in range(25):
        own = random_usage(model, chance)
        files = {str(n): random_usage(model, chance) for n in range(chance.randint(0, 8))}
        inputs = ModelInput(own, model.project_imports(files))
        allowed = catalogue.advisable & catalogue.importable
        found = (catalogue.find(imported.module) for imported in own.imports)
        allowed[[library for library in found if library is not None]] = False
        assert np.array_equal(np.isfinite(model.next_imports(inputs)), allowed)
        discoveries = model.discoveries(inputs)
        assert (
            np.all(discoveries[catalogue.importable & ~allowed] == -np.inf)
            and not np.isnan(discoveries).any()
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_files_indexed_copy_and_the_order_of_its_imports_change_nothing(language):
    """Otherwise the benchmark, whose projects hold the whole file, would leak its answers."""
    model, chance = load_model(language), random.Random(1)
    for _ in range(15):
        own = random_usage(model, chance)
        files = {str(n): random_usage(model, chance) for n in range(chance.randint(0, 8))}
        saved = FileUsage(own.imports + random_usage(model, chance).imports, own.words)
        without = ModelInput(own, model.project_imports(files), "own")
        backwards = own._replace(imports=own.imports[::-1])
        within = ModelInput(backwards, model.project_imports(files | {"own": saved}), "own")
        np.testing.assert_allclose(
            model.next_imports(within), model.next_imports(without), atol=1e-3
        )
