"""Completion, hover and warnings inside an open manifest."""

import pytest
from lsprotocol.types import DiagnosticSeverity, DiagnosticTag
from support.editor import usual_forms

from alongside.limits import LARGEST_AWAITED_LOCK_BYTES


@usual_forms
@pytest.mark.parametrize(
    ("name", "snippet", "package", "expected"),
    [
        ("requirements.txt", "pandas\nscikit-l$0\n", "scikit-learn", "scikit-learn"),
        ("pyproject.toml", '[project]\ndependencies = ["nu$0"]  # 🚀\n', "numpy", '["numpy"]'),
        (
            "package.json",
            '{"a": "🚀", "dependencies": {"expr$0": "4"}}\n',
            "express",
            '{"express": "4"}',
        ),
        ("a.py", '# /// script\n# dependencies = ["nu$0"]\n# ///\n', "numpy", '["numpy"]'),
    ],
)
def test_completion_then_hover(editor, write, saved, name, snippet, package, expected):
    buffer = editor.open(write(name, ""), saved(snippet))
    editor.accept(buffer, package)
    assert expected in buffer.text
    hover = editor.hover(buffer)
    assert buffer.text[slice(*editor.span(buffer.text, hover.range))] == package
    assert "It goes with" in hover.contents.value


@usual_forms
def test_slip_is_marked_and_mended(editor, write, saved):
    buffer = editor.open(write("requirements.txt", ""), saved("pan$0ads>=2  # 🚀\nflask\n"))
    [diagnostic] = editor.diagnostics(buffer)
    assert buffer.text[slice(*editor.span(buffer.text, diagnostic.range))] == "panads"
    editor.choose(buffer, "Change to pandas")
    assert buffer.text == saved("pandas>=2  # 🚀\nflask\n")
    assert editor.diagnostics(buffer) == []


def test_retired_package_is_a_hint_until_the_file_closes(editor, write):
    buffer = editor.open(write("package.json", ""), '{"dependencies": {"node-sass": "4"}}')
    [hint] = editor.diagnostics(buffer)
    assert (hint.severity, list(hint.tags)) == (DiagnosticSeverity.Hint, [DiagnosticTag.Deprecated])
    editor.close(buffer)
    assert editor.diagnostics(buffer) == []


def test_a_package_in_a_large_lock_file_is_never_unknown(editor, write):
    lock = '[[package]]\nname = "zq-rare"\nversion = "1"\n' + "#" * LARGEST_AWAITED_LOCK_BYTES
    write("uv.lock", lock)
    text = '[project]\nname = "shop"\ndependencies = ["zq-rare", "sklearn"]\n'
    buffer = editor.open(write("pyproject.toml", text), text)
    assert [each.code for each in editor.diagnostics(buffer)] == ["retired"]


def test_unknown_and_unused_packages_are_hints(editor, write):
    parts = [write(f"part{number}.py", "x = 1\n") for number in range(5)]
    text = "pandas\nzq-private\n"
    buffer = editor.open(write("requirements.txt", text), text)
    hints = {(each.code, each.severity) for each in editor.diagnostics(buffer)}
    assert hints == {("unknown", DiagnosticSeverity.Hint), ("unused", DiagnosticSeverity.Hint)}
    parts[0].write_text("import pandas\n")
    editor.send("textDocument/didSave", {"textDocument": {"uri": parts[0].as_uri()}})
    assert [each.code for each in editor.diagnostics(buffer)] == ["unknown"]
    editor.file_changed(write("alongside.toml", '[check]\nignore-packages = ["zq-*"]\n'))
    assert editor.diagnostics(buffer) == []


def test_open_broken_manifest_says_so_once_in_place(editor, write, tmp_path):
    manifest = editor.open(write("pyproject.toml", ""), "[project\n")
    assert editor.labels(editor.open(tmp_path / "app.py", "import $0"))
    [diagnostic] = editor.diagnostics(manifest)
    assert diagnostic.message.startswith("pyproject.toml cannot be read")


@pytest.mark.parametrize(("name", "wanted"), [("zq-private", "1"), ("express", "github:us/fork")])
def test_only_its_metadata_speaks_for_a_private_dependency(editor, write, name, wanted):
    snippet = f'{{"dependencies": {{"$0{name}": "{wanted}"}}}}'
    buffer = editor.open(write("package.json", ""), snippet)
    assert editor.hover(buffer) is None
    metadata = '{"version": "1.2.3", "description": "Our own"}'
    editor.file_changed(write(f"node_modules/{name}/package.json", metadata))
    assert editor.hover(buffer).contents.value.endswith("1.2.3 · declared\n\nOur own")


@pytest.mark.parametrize("option", ["-r", "-c"])
def test_an_included_file_of_any_name_is_warned_of(editor, write, option):
    write("requirements.txt", f"{option} deps/base.pip\n")
    buffer = editor.open(write("deps/base.pip", ""), "requests[security]\nreq$0eusts\n")
    assert [each.code for each in editor.diagnostics(buffer)] == ["malicious"]
    editor.choose(buffer, "Change to requests")
    assert buffer.text == "requests[security]\nrequests\n"


def test_a_catalog_is_warned_of(editor, write):
    buffer = editor.open(write("pnpm-workspace.yaml", ""), "catalog:\n  flatmap-stream: ^0.1\n")
    [diagnostic] = editor.diagnostics(buffer)
    assert buffer.text[slice(*editor.span(buffer.text, diagnostic.range))] == "flatmap-stream"
