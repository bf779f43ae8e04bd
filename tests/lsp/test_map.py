"""alongside/map"""

import pytest
from pygls.exceptions import JsonRpcException
from support.map_page import MapPage

pytestmark = pytest.mark.parametrize("editor", ["utf-16"], indirect=True)


def drawn(editor, **params):
    return MapPage(editor.request("alongside/map", params)["html"])


def test_the_map_marks_the_open_buffer_and_its_project(editor, write, tmp_path):
    write("requirements.txt", "flask\n")
    buffer = editor.open(tmp_path / "a.py", "import pandas\n")
    page = drawn(editor, uri=buffer.uri, count=3)
    assert (page.data["subject"], page.data["used"]) == ("a.py", ["pandas"])
    assert page.data["elsewhere"] == ["flask"]
    assert len(page.suggested) == 3


def test_a_language_alone_gives_a_bare_map(editor):
    page = drawn(editor, language="ruby")
    assert "sinatra" in page.libraries
    assert page.data["used"] == page.suggested == []
    with pytest.raises(JsonRpcException, match="which language"):
        drawn(editor)
