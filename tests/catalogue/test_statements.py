"""How a library's import is written, and which imports bind a name."""

from support.catalogue import catalogue_of

from alongside.model.catalogue import ImportCount
from alongside.source.imports import Import


def usual(planted, module):
    catalogue = catalogue_of(planted)
    return catalogue.usual_imports(catalogue.find(module))


def test_repositories_outvote_projects_which_break_ties(python):
    python.package("inkwell", "inkwell")
    for repo in "ab":
        python.file(repo, ("inkwell", "", "iw"))
    for number in range(9):
        python.file("large", ("inkwell.pens", "Pen"), project=str(number))
    python.file("small", "inkwell")
    expected = [Import("inkwell", "", "iw"), Import("inkwell.pens", "Pen"), Import("inkwell")]
    assert usual(python, "inkwell") == expected


def test_an_unseen_library_gets_a_plain_import_only_in_python(python, javascript):
    python.package("inkwell", "inkwell")
    javascript.package("inkwell")
    assert usual(python, "inkwell") == [Import("inkwell")]
    assert usual(javascript, "inkwell") == []


def test_an_import_for_its_effects_is_usual_only_where_nothing_is_bound(javascript):
    javascript.package("inkwell")
    javascript.package("polyfill")
    for repo in "ab":
        javascript.file(repo, "inkwell", "polyfill")
    javascript.file("c", ("inkwell", "default", "ink"))
    assert usual(javascript, "inkwell") == [Import("inkwell", "default", "ink")]
    assert usual(javascript, "polyfill") == [Import("polyfill")]


def test_a_reviewed_spelling_replaces_an_outdated_one(javascript):
    javascript.package("glob")
    for repo in "ab":
        javascript.file(repo, ("glob", "default", "glob"))
    assert usual(javascript, "glob") == [Import("glob", "glob")]
    offered = catalogue_of(javascript).statements("glob")
    assert [each.statement for each in offered] == [Import("glob", "glob")]


def test_statements_cover_the_standard_library_and_the_long_tail(python):
    python.package("inkwell", "inkwell")
    for repo, project in ("a1", "a2", "b1"):
        python.file(repo, ("pathlib", "Path"), ("utils", "Path"), project=project)
    python.file("c", ("inkwell", "Path"), ("unheard_of", "Path"))
    catalogue = catalogue_of(python)
    assert catalogue.statements("Path") == [
        ImportCount(Import("pathlib", "Path"), catalogue.find("pathlib"), 2, 3),
        ImportCount(Import("inkwell", "Path"), catalogue.find("inkwell"), 1, 1),
    ]
    assert catalogue.statements("Pat") == []


def test_forms_that_only_old_snippets_use_are_dropped(python):
    python.package("inkwell", "inkwell")
    for number in range(10):
        python.file(f"new{number}", ("inkwell.pens", "Pen"))
    for number in range(200):
        python.file(f"gist:{number}", ("inkwell.old", "Pen"), ("Queue", "Queue"), year=None)
    catalogue = catalogue_of(python)
    assert [found.statement for found in catalogue.statements("Pen")] == usual(python, "inkwell")
    assert usual(python, "inkwell") == [Import("inkwell.pens", "Pen")]
    assert catalogue.statements("Queue") == []


def test_text_that_could_break_out_of_a_statement_is_never_kept(javascript):
    javascript.package("inkwell")
    for repo in "ab":
        javascript.file(repo, ('inkwell/";run();"', "Pen"), ("inkwell", "a b"))
    assert usual(javascript, "inkwell") == []
    assert catalogue_of(javascript).statements("Pen") == []
