"""An open file of any name that a manifest includes."""

import pytest
from support.editor import usual_forms

DYNAMIC = """\
[project]
name = "shop"
dynamic = ["dependencies"]

[tool.setuptools.dynamic]
dependencies = {file = ["deps.txt"]}
"""
INCLUDES = [
    ("pyproject.toml", DYNAMIC, "deps.txt"),
    ("requirements.txt", "-r deps/base.pip\n", "deps/base.pip"),
    ("setup.cfg", "[options]\ninstall_requires = file: NEEDS\n", "NEEDS"),
]


@usual_forms
@pytest.mark.parametrize(("manifest", "text", "included"), INCLUDES)
def test_it_has_warnings_fixes_and_completion(editor, write, saved, manifest, text, included):
    write(manifest, text)
    buffer = editor.open(write(included, "flask\n"), saved("pan$0ads\n"))
    [diagnostic] = editor.diagnostics(buffer)
    assert buffer.text[slice(*editor.span(buffer.text, diagnostic.range))] == "panads"
    editor.choose(buffer, "Change to pandas")
    assert buffer.text == saved("pandas\n")
    assert editor.diagnostics(buffer) == []
    editor.close(buffer)
    assert "numpy" in editor.labels(editor.open(write(included, "flask\n"), "nump$0\n"))


def test_an_edit_is_made_to_its_unsaved_text(editor, write):
    write("pyproject.toml", DYNAMIC)
    included = editor.open(write("deps.txt", "flask\n"), "# Unsaved.\nflask\nnumpy$0\n")
    code = editor.open(write("shop.py", ""), "import requ$0ests\n")
    editor.choose(code, next(title for title in editor.titles(code) if "deps.txt" in title))
    *kept, added = included.text.splitlines()
    assert kept == ["# Unsaved.", "flask", "numpy"]
    assert added.startswith("requests")


def test_it_is_a_manifest_only_while_it_is_included(editor, write):
    write("requirements.txt", "")
    notes = editor.open(write("notes.txt", ""), "panads$0\n")
    assert editor.labels(notes) == []
    editor.file_changed(write("requirements.txt", "-r notes.txt\n"))
    assert len(editor.diagnostics(notes)) == 1
    editor.file_changed(write("requirements.txt", ""))
    assert editor.diagnostics(notes) == []
