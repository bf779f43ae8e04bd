"""Which packages get an entry, and that a package is one thing whatever its modules."""

import json

import pytest
from support.catalogue import catalogue_of, library_of

from alongside.model.catalogue import Status
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.corpus.tables import ManifestChange, read_corpus
from alongside_trainer.profiles import profile_of


@pytest.fixture
def describe(tmp_path, monkeypatch):
    """Replaces the descriptions with those that a test adds."""
    monkeypatch.setattr("alongside_trainer.catalogue.descriptions.MODELS", tmp_path / "models")
    rows = ["package\tcategory\tjob\thost\tuse\tinstead\tmodule\tline\tneeds\n"]

    def add(planted, package, use="", module="", host=""):
        rows.append(f"{package}\ttext\t\t{host}\t{use}\t\t{module}\tWrites\twrite\n")
        folder = tmp_path / "models" / planted.language
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "descriptions.tsv").write_text("".join(rows))

    return add


def limit_entries(monkeypatch, count):
    profile = profile_of("javascript")._replace(most_entries=count)
    monkeypatch.setattr("alongside_trainer.catalogue.profile_of", lambda _: profile)


def test_applications_and_descriptions_come_first_and_old_lists_last(
    javascript, describe, monkeypatch
):
    limit_entries(monkeypatch, 4)
    for name in ("declared", "described", "its-host"):
        javascript.package(name, downloads=0)
    javascript.package("downloaded", downloads=900_000)
    javascript.package("once-common", downloads=100_000)
    describe(javascript, "described", host="its-host")
    describe(javascript, "never-seen")
    javascript.manifest("shop", "declared", "unreal", source="applications")
    for number in range(90):
        javascript.manifest(f"old{number}", "once-common", year=2015)
    catalogue = catalogue_of(javascript)
    assert {*catalogue.names} == {"declared", "described", "its-host", "downloaded"}
    assert catalogue.packages.exists("once-common")


def test_a_package_has_one_main_library_one_count_and_one_status(python):
    python.package("pytest", "pytest", "_pytest")
    python.file("a", "pytest")
    for repo in "bc":
        python.file(repo, ("_pytest.config", "Config"))
    python.manifest("d", "pytest")
    python.manifest("old", "pytest", year=2015)
    python.file("undated", "pytest", year=None)
    catalogue = catalogue_of(python)
    main, inner = catalogue.find("pytest"), catalogue.find("_pytest")
    assert catalogue.for_package("pytest") == [main, inner]
    assert (catalogue.main_of(inner), catalogue.is_main[inner]) == (main, False)
    for library in map(catalogue.library, (main, inner)):
        assert (library.repositories, library.status) == (4, Status.ACTIVE)
    assert not (catalogue.importable[inner] or catalogue.statements("Config"))


@pytest.mark.parametrize(("use", "status"), [("", Status.ACTIVE), ("dated", Status.DORMANT)])
def test_a_described_package_needs_no_recent_user(javascript, describe, use, status):
    javascript.package("inkwell", released="", downloads=1000)
    describe(javascript, "inkwell", use)
    javascript.manifest("old", "inkwell", year=2015)
    javascript.manifest("new", "quill")
    assert library_of(catalogue_of(javascript), "inkwell").status is status


@pytest.mark.parametrize(
    ("package", "module", "is_taken"),
    [
        ("inkwell-toolkit", "inkwell", True),
        ("quill-toolkit", "inkwell", False),
        ("paper-toolkit", "paper", False),
        ("json-toolkit", "json", False),
        ("blotter-toolkit", "blotter", False),
    ],
    ids=["like name", "unlike name", "plain word", "standard", "another's"],
)
def test_a_description_gives_only_a_safe_module(python, describe, package, module, is_taken):
    python.package(package)
    python.package("blotter", "blotter")
    python.file("a", "json", words=["paper"])
    describe(python, package, module=module)
    catalogue = catalogue_of(python)
    assert catalogue.for_package(package)
    assert (catalogue.find(module) in catalogue.for_package(package)) == is_taken


def test_a_history_counts_but_nothing_of_another_split(javascript, monkeypatch):
    limit_entries(monkeypatch, 0)
    history = []
    for split in ("train", "valid"):
        for name in (f"{split}-kept", f"{split}-dropped"):
            javascript.package(name)
            javascript.lock(name)
        javascript.manifest(split, f"{split}-kept", source="applications", split=split)
        history.append(ManifestChange(split, split, split, "2020-01", [f"{split}-dropped"], [], []))
    corpus = read_corpus(javascript.write().corpus, "javascript")._replace(history=history)
    sections = build_catalogue(corpus.only(["train"]), javascript.facts)
    assert sections["libraries"]["names"] == "train-kept train-dropped"
    assert "valid" not in json.dumps(sections["libraries"])
