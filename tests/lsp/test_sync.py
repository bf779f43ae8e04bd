"""The server's copy of a buffer never drifts from the editor's."""

import re
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lsprotocol.types import Position, Range, TextDocumentContentChangePartial
from support.editor import position_in
from support.saved_forms import every_form

from alongside.lsp.buffer import ENCODINGS, Buffer

TEXT = st.text("a\r\n\x0cé\u2028数🚀", max_size=8)
EDITS = st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99), TEXT), max_size=6)


def places(text):
    """No editor has a position between a CR and its LF."""
    inside = {found.end() - 1 for found in re.finditer("\r\n", text)}
    return [offset for offset in range(len(text) + 1) if offset not in inside]


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.sampled_from(list(ENCODINGS)), TEXT, EDITS, st.integers(1, 6), st.integers(1, 9))
def test_random_edits(encoding, text, edits, together, block):
    with patch("alongside.lsp.buffer._BLOCK", block):
        check_edits(encoding, text, edits, together)


def check_edits(encoding, text, edits, together):
    """Edits are sent `together` at a time."""
    buffer, changes = Buffer("untitled:a", text, encoding), []
    for first, second, new in edits:
        allowed = places(text)
        start, end = sorted(allowed[pick % len(allowed)] for pick in (first, second))
        span = Range(*(Position(**position_in(text, at, encoding)) for at in (start, end)))
        changes.append(TextDocumentContentChangePartial(span, new))
        text = text[:start] + new + text[end:]
        if len(changes) == together:
            buffer.change(changes, 1)
            changes = []
    buffer.change(changes, 1)
    assert buffer.text == text
    for offset in places(text):
        assert buffer.position(offset) == Position(**position_in(text, offset, encoding))


@pytest.mark.parametrize(
    ("line", "character", "offset"), [(0, 99, 2), (1, 1, 4), (1, 99, 6), (9, 0, 6)]
)
def test_impossible_position_means_the_nearest_one(line, character, offset):
    buffer = Buffer("untitled:a", "ab\r\n🚀c", "utf-16")
    assert buffer.offset(Position(line, character)) == offset


@pytest.mark.parametrize(("encoding", "units"), [("utf-8", 3), ("utf-16", 1), ("utf-32", 1)])
def test_half_of_a_surrogate_pair_is_a_character(encoding, units):
    buffer = Buffer("untitled:a", "\ud83da", encoding)
    assert buffer.offset(Position(0, units)) == 1


@every_form
def test_typing_letter_by_letter(editor, tmp_path, saved):
    buffer = editor.open(tmp_path / "app.py", "$0")
    editor.type(buffer, saved('print("é🚀")\nt = "🚀"; import flas'))
    editor.accept(buffer, "flask")
    assert buffer.text == saved('print("é🚀")\nt = "🚀"; import flask')
    assert editor.span(buffer.text, editor.hover(buffer).range)[1] == len(buffer.text)


def test_change_of_the_whole_text(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.py", "import $0os\n")
    document = {"uri": buffer.uri, "version": 2}
    changes = [{"text": "import flask\n"}]
    editor.send("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
    assert "flask" in editor.hover(buffer).contents.value
