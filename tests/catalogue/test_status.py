"""What may be advised, and what is known about package names."""

import pytest
from support.catalogue import catalogue_of, library_of

from alongside.model.catalogue import Status
from alongside.model.packages import Retirement
from alongside_trainer.profiles import profile_of


@pytest.mark.parametrize(
    ("module", "status", "package"),
    [
        ("json", Status.STANDARD, None),
        ("urllib2", Status.DORMANT, None),
        ("utils", Status.LOCAL, None),
        ("machine", Status.ACTIVE, None),
        ("nose", Status.RETIRED, "nose"),
        ("sklearn", Status.ACTIVE, "scikit-learn"),
    ],
)
def test_a_namesake_in_the_registry_does_not_decide(python, module, status, package):
    python.package(module, module, downloads=10**8)
    python.fact("retired", "sklearn", "scikit-learn")
    python.file("a", module)
    python.file("b", module)
    catalogue = catalogue_of(python)
    library = library_of(catalogue, module)
    assert (library.status, library.package) == (status, package)
    assert catalogue.advisable[catalogue.find(module)] == (status is Status.ACTIVE)
    assert catalogue.standard[catalogue.find(module)] == (status is Status.STANDARD)


def test_collapsed_use_is_dormant_unless_downloads_say_otherwise(javascript):
    javascript.package("faded", released="", downloads=100_000)
    javascript.package("steady", released="", downloads=50_000_000)
    javascript.package("fresh", released="")
    for number in range(30):
        javascript.manifest(f"old{number}", "faded", "steady", year=2015)
        javascript.manifest(f"new{number}", "fresh")
    catalogue = catalogue_of(javascript)
    statuses = [library_of(catalogue, name).status for name in ("faded", "steady", "fresh")]
    assert statuses == [Status.DORMANT, Status.ACTIVE, Status.ACTIVE]
    assert set(catalogue.packages.popular) == {"steady", "fresh"}


def test_a_reviewed_package_has_an_entry_in_a_full_catalogue(javascript, monkeypatch):
    full = profile_of("javascript")._replace(most_entries=0)
    monkeypatch.setattr("alongside_trainer.catalogue.profile_of", lambda _: full)
    javascript.package("primevue", downloads=1000)
    javascript.package("inkwell", downloads=10**8)
    catalogue = catalogue_of(javascript)
    assert library_of(catalogue, "primevue").status is Status.ACTIVE
    assert catalogue.find("inkwell") is None


def test_tools_are_advice_for_manifests_only(javascript):
    javascript.package("@types/inkwell")
    javascript.package("inkwell")
    javascript.manifest("a", "inkwell", dev=["@types/inkwell"])
    catalogue = catalogue_of(javascript)
    types, inkwell = library_of(catalogue, "@types/inkwell"), library_of(catalogue, "inkwell")
    assert (types.importable, types.development, types.status) == (False, True, Status.ACTIVE)
    assert (inkwell.importable, inkwell.development) == (True, False)
    assert catalogue.development.nonzero()[0].tolist() == [*catalogue.provided["@types/inkwell"]]


def test_one_large_repository_counts_once_and_frozen_lists_not_at_all(javascript):
    javascript.package("inkwell")
    for number in range(20):
        javascript.file("large", "inkwell", project=str(number))
        javascript.manifest(f"frozen{number}", "inkwell", kind="frozen")
    assert library_of(catalogue_of(javascript), "inkwell").repositories == 1


def test_package_facts(python):
    python.package("inkwell", "inkwell", version="2.5")
    python.package("rare", downloads=0)
    python.fact("retired", "Old_Quill", "inkwell")
    python.fact("retired", "older-quill", "")
    for name in ("inkwel", "xinference"):
        python.fact("malicious", name)
    for repo in "abcde":
        python.manifest(repo, "inkwell", "unlisted", "inkwel")
    packages = catalogue_of(python).packages
    assert all(map(packages.exists, ("InkWell", "rare", "unlisted")))
    assert not any(map(packages.exists, ("inkwel", "", "rare\t", "\ninkwell")))
    assert [packages.version(name) for name in ("inkwell", "rare")] == ["2.5", "1.0.0"]
    assert packages.is_malicious("Inkwel")
    assert not packages.is_malicious("xinference"), "one hijacked release of an honest package"
    assert packages.retired("old.quill") == Retirement("inkwell")
    assert packages.retired("older-quill") == Retirement(None)
    assert packages.retired("inkwell") is None


def test_npm_names_compare_exactly(javascript):
    javascript.fact("malicious", "ink.well")
    packages = catalogue_of(javascript).packages
    assert packages.is_malicious("ink.well")
    assert not packages.is_malicious("ink-well")


def test_a_name_with_an_honest_use_is_not_called_malware(javascript):
    for name in ("widget", "shop-fonts"):
        javascript.fact("malicious", name)
    javascript.file("shop", "inkwell", words=["widget"])
    javascript.manifest("shop", "shop-fonts")
    assert not any(map(catalogue_of(javascript).packages.is_malicious, ("widget", "shop-fonts")))


def test_nearest_names(javascript):
    for name in ("inkwell", "quill"):
        javascript.package(name)
    catalogue = catalogue_of(javascript)
    assert catalogue.nearest("Inkwlel") == ["inkwell"]
    assert catalogue.nearest("zzzzzz") == []
