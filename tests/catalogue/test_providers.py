"""Which package an import means."""

from support.catalogue import catalogue_of, library_of

from alongside.model.catalogue import Status


def test_an_import_and_its_package_are_one_entry(python):
    python.package("quill-tools", "inkwell")
    python.file("a", "inkwell.pens")
    python.manifest("a", "Quill_Tools")
    python.manifest("b", "quill-tools")
    catalogue = catalogue_of(python)
    assert catalogue.names == ["inkwell"]
    assert catalogue.for_package("Quill.Tools") == [catalogue.find("inkwell.pens")] == [0]
    assert catalogue.library(0).package == "quill-tools"
    assert catalogue.library(0).repositories == 2


def test_the_package_declared_beside_an_import_beats_its_namesake(python):
    python.package("python-inkwell", "inkwell")
    python.package("inkwell", "inkwell")
    for repo in "abc":
        python.file(repo, "inkwell")
        python.manifest(repo, "python-inkwell")
    assert library_of(catalogue_of(python), "inkwell").package == "python-inkwell"


def test_rival_providers_leave_no_default_but_satisfy_the_import(python):
    for repo, package in zip("ab", ("python-inkwell", "pyinkwell"), strict=True):
        python.package(package, "inkwell")
        python.file(repo, "inkwell")
        python.manifest(repo, package)
    library = library_of(catalogue_of(python), "inkwell")
    assert library.package is None
    assert set(library.providers) == {"python-inkwell", "pyinkwell"}


def test_a_package_that_ships_a_stray_module_does_not_provide_it(python):
    python.package("quill", "quill", "inkwell", downloads=10**9)
    python.file("a", "inkwell")
    python.file("b", "inkwell")
    library = library_of(catalogue_of(python), "inkwell")
    assert (library.package, library.status) == (None, Status.UNCONFIRMED)


def test_a_plain_word_is_not_an_obscure_package(python):
    python.package("ledger", "ledger")
    python.file("a", "ledger", words=["ledger"])
    python.file("b", "ledger")
    assert library_of(catalogue_of(python), "ledger").package is None


def test_an_import_name_is_never_made_up(python):
    python.package("inkwell")
    python.manifest("a", "inkwell")
    catalogue = catalogue_of(python)
    [entry] = catalogue.for_package("inkwell")
    assert catalogue.advisable[entry] and not catalogue.importable[entry]
    assert catalogue.find("inkwell") is None
    assert catalogue.usual_imports(entry) == []


def test_reviewed_providers_outrank_the_tables(python):
    python.package("cv2", "cv2", downloads=10**9)
    python.file("a", "cv2")
    catalogue = catalogue_of(python)
    assert library_of(catalogue, "cv2").package == "opencv-python"
    assert catalogue.for_package("opencv-python-headless") == [catalogue.find("cv2")]


def test_a_package_lists_its_own_library_first(python):
    python.file("a", "opentelemetry", "opentelemetry.sdk.trace")
    python.file("b", "opentelemetry")
    catalogue = catalogue_of(python)
    names = [catalogue.names[found] for found in catalogue.for_package("opentelemetry-sdk")]
    assert names == ["opentelemetry.sdk", "opentelemetry"]


def test_members_of_a_namespace_are_libraries(python):
    python.package("google-cloud-storage")
    python.package("google", "google")
    python.file("a", ("google.cloud", "storage"), ("google.cloud.storage.blob", "Blob"))
    catalogue = catalogue_of(python)
    storage = library_of(catalogue, "google.cloud", "storage")
    assert (storage.name, storage.package) == ("google.cloud.storage", "google-cloud-storage")
    assert library_of(catalogue, "google.cloud.storage.blob") == storage
    assert library_of(catalogue, "google.cloud", "unheard_of").providers == ()
    assert library_of(catalogue, "google.unheard_of").providers == ()


def test_without_facts_a_manifest_confirms_a_private_library(python):
    python.file("a", "acme_billing", "acme_scratch")
    python.file("b", "acme_scratch")
    python.manifest("a", "acme-billing")
    catalogue = catalogue_of(python, with_facts=False)
    assert library_of(catalogue, "acme_billing").package == "acme-billing"
    assert library_of(catalogue, "acme_scratch").package is None


def test_javascript_imports_name_their_package(javascript):
    javascript.package("@ink/well")
    for repo in "ab":
        javascript.file(repo, "@ink/well/pens", "@repo/ui", "./local")
    catalogue = catalogue_of(javascript)
    assert library_of(catalogue, "@ink/well/nibs").package == "@ink/well"
    assert library_of(catalogue, "@repo/ui").package is None
    assert len(catalogue) == 2


def test_a_node_module_is_not_the_package_of_the_same_name(javascript):
    javascript.package("sqlite")
    javascript.file("a", "sqlite")
    assert catalogue_of(javascript).find("node:sqlite") is None
    javascript.file("b", "node:sqlite")
    catalogue = catalogue_of(javascript)
    assert library_of(catalogue, "node:sqlite").status is Status.STANDARD
    assert library_of(catalogue, "sqlite").repositories == 1
