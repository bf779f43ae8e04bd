"""Which artifact a Java package is taken to come from."""

import pytest
from support.catalogue import catalogue_of, library_of
from support.corpus import PlantedCorpus

from alongside.model.catalogue import Status


@pytest.fixture
def java(tmp_path):
    return PlantedCorpus(tmp_path, "java")


def plant(java, module, *packages, repositories="ab"):
    for repo in repositories:
        java.file(repo, (module, "A", ""), project=module)
        java.manifest(repo, *packages, project=module)


@pytest.mark.parametrize(
    ("module", "declared", "library", "package"),
    [
        ("com.shop.till.api", ["com.shop:till", "com.shop:cart"], "com.shop.till", "com.shop:till"),
        ("com.shop.till", ["org.other:things"], "com.shop.till", None),
        ("com.shop.till", ["com.shop:till-old", "com.shop:till-new"], "com.shop.till", None),
        ("io.github.ann.till", ["io.github.ann:till"], "io.github.ann.till", "io.github.ann:till"),
        ("org.apache.commons.odd", ["org.other:things"], "org.apache.commons.odd", None),
        ("org.jsoup.nodes", ["org.other:things"], "org.jsoup.nodes", "org.jsoup:jsoup"),
        ("android.widget", ["com.google.android:android"], "android.widget", None),
    ],
)
def test_a_package_needs_a_review_or_a_like_name(java, module, declared, library, package):
    plant(java, module, *declared)
    found = library_of(catalogue_of(java), module)
    assert (found.name, found.package, found.status) == (library, package, Status.ACTIVE)


def test_an_artifact_that_bundles_a_strangers_code_does_not_provide_it(java):
    java.package("org.fat:everything", "com.shop.till")
    plant(java, "com.shop.till", "org.other:things")
    assert library_of(catalogue_of(java), "com.shop.till").providers == ()


def test_a_starter_satisfies_what_it_brings_and_is_an_entry_itself(java):
    starter = "org.springframework.boot:spring-boot-starter-web"
    plant(java, "com.fasterxml.jackson.databind", starter)
    catalogue = catalogue_of(java)
    jackson = library_of(catalogue, "com.fasterxml.jackson.databind")
    assert jackson.providers == ("com.fasterxml.jackson.core:jackson-databind", starter)
    main = catalogue.library(catalogue.for_package(starter)[0])
    assert (main.name, main.importable) == (starter, False)


def test_what_only_a_few_old_builds_declare_is_dormant(java):
    plant(java, "com.shop.till", "com.shop:till")
    for repo in "cd":
        java.manifest(repo, "com.shop:old", year=2018)
    catalogue = catalogue_of(java)
    assert [catalogue.names[i] for i in range(len(catalogue)) if catalogue.advisable[i]] == [
        "com.shop.till"
    ]
