"""What the catalogue learns from lock files, and which versions it keeps."""

import pytest
from support.catalogue import catalogue_of, library_of
from support.corpus import PlantedCorpus

from alongside.model.packages import Retirement


@pytest.fixture
def php(tmp_path):
    return PlantedCorpus(tmp_path, "php")


def test_a_lock_file_proves_a_gem_and_gives_a_version_that_may_be_old(tmp_path):
    ruby = PlantedCorpus(tmp_path, "ruby")
    ruby.lock("inkwell", locked=1, version="2.1.0")
    packages = catalogue_of(ruby).packages
    assert (packages.version("inkwell"), packages.is_newest("inkwell")) == ("2.1.0", False)


@pytest.mark.parametrize(
    ("language", "package", "is_newest"),
    [("python", "ink", True), ("javascript", "ink", True), ("java", "org.ink:ink", False)],
)
def test_only_some_tables_have_the_newest_versions(tmp_path, language, package, is_newest):
    planted = PlantedCorpus(tmp_path, language)
    planted.package(package, version="3.0")
    assert catalogue_of(planted).packages.is_newest(package) == is_newest


def test_a_pre_release_is_never_the_version(python):
    stable = ["1.0.post1", "5.6.15.Final", "33.0-jre", "2!1.0"]
    early = ["1.0b2", "1.0.0-rc.1", "2.0.dev3", "4.0.0-M1", "1.0.0-preview2", "1.0.0-0"]
    for number, version in enumerate(stable + early):
        python.package(f"ink{number}", version=version)
    python.package("quill", version="2.0rc1")
    python.lock("quill", version="1.9")
    packages = catalogue_of(python).packages
    assert [packages.version(f"ink{n}") for n in range(10)] == stable + [None] * len(early)
    assert (packages.version("quill"), packages.is_newest("quill")) == ("1.9", False)


def test_an_npm_name_that_one_repository_alone_locks_may_be_private(javascript):
    javascript.package("inkwell")
    javascript.lock("inkwell", requires="@shop/fonts quill", peers="@shop/theme")
    for name, count in (("@shop/fonts", 1), ("@shop/theme", 1), ("quill", 2)):
        javascript.lock(name, locked=count)
    javascript.manifest("shop", "@shop/fonts", source="applications")
    catalogue = catalogue_of(javascript)
    packages = catalogue.packages
    assert packages.exists("quill")
    assert not (packages.exists("@shop/fonts") or catalogue.for_package("@shop/fonts"))
    assert (packages.requires("inkwell"), packages.peers("inkwell")) == (["quill"], [])


def test_what_a_package_brings_and_what_only_arrives_with_others(javascript):
    javascript.lock("inkwell", requires="nib", peers="paper")
    javascript.lock("nib", declared=0, requires="steel")
    javascript.lock("steel", declared=0, requires="nib")
    javascript.lock("paper")
    javascript.manifest("a", "inkwell", "nib")
    catalogue = catalogue_of(javascript)
    assert catalogue.packages.brought_by(["inkwell"]) == {"nib", "steel"}
    assert catalogue.packages.peers("inkwell") == ["paper"]
    assert [catalogue.names[n] for n in catalogue.transitive.nonzero()[0]] == ["nib"]


def test_a_deprecated_old_version_does_not_retire_its_package(javascript):
    for name, locked in (("mended", "1.0.0"), ("given-up", "2.0.0")):
        javascript.package(name, version="2.0.0")
        javascript.lock(name, version=locked, deprecated="yes", successor="inkwell")
    packages = catalogue_of(javascript).packages
    assert packages.retired("mended") is None
    assert packages.retired("given-up") == Retirement("inkwell")


def test_lock_files_give_php_its_namespaces(php):
    php.lock("scribe/pens", provides="Inkwell\\Nib\\Steel")
    php.manifest("a", "scribe/pens")
    assert library_of(catalogue_of(php), "Inkwell\\Nib\\Steel\\Fine").package == "scribe/pens"


def test_a_namespace_has_no_default_on_weak_evidence(php):
    php.lock("one/fork", locked=1, provides="Inkwell\\Nib")
    php.lock("left/pad", provides="Paper\\Pad")
    php.lock("right/pad", provides="Paper\\Pad")
    php.lock("desk/core", provides="Desk")
    php.lock("desk/lamp")
    php.lock("some/skeleton", provides="App")
    modules = "Inkwell\\Nib", "Paper\\Pad", "Desk\\Drawer", "App\\Models"
    for repo in "ab":
        php.file(repo, *modules)
    catalogue = catalogue_of(php)
    found = [n for n in map(catalogue.find, modules) if n is not None]
    assert [catalogue.library(n).package for n in found] == [None] * 3
