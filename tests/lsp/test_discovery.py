"""Search, alternatives, analogies and explanations, as requests."""

import pytest
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.parametrize("editor", ["utf-16"], indirect=True)


def found(editor, method, **params):
    return [row["library"] for row in editor.request(f"alongside/{method}", params)]


def test_a_search_answers_for_the_document_or_the_folder(editor, write, tmp_path):
    write("package.json", '{"dependencies": {"express": "5"}}')
    buffer = editor.open(tmp_path / "a.js", 'require("express")')
    for uri in (buffer.uri, tmp_path.as_uri()):
        assert "morgan" in found(editor, "search", uri=uri, text="logging", count=5)
    assert "loguru" in found(editor, "search", language="python", text="logging")
    assert found(editor, "search", language="python", text="xqzv wrrkt") == []
    assert found(editor, "search", language="python", text="") == []


def test_a_category_needs_no_text(editor):
    rows = editor.request("alongside/search", {"language": "python", "category": "testing"})
    assert {row["category"] for row in rows} == {"testing"}


def test_alternatives_and_analogies(editor):
    assert "httpx" in found(editor, "alternatives", language="python", library="requests")
    terms = {"a": "express", "a2": "body-parser", "b": "koa"}
    assert "koa-bodyparser" in found(editor, "analogy", language="javascript", **terms)


def test_an_explanation_comes_as_facts_and_as_markdown(editor):
    params = {"language": "python", "library": "scikit-learn", "count": 2}
    answer = editor.request("alongside/explain", params)
    assert (answer["library"], len(answer["companions"])) == ("sklearn", 2)
    assert answer["companions"][0]["library"] in answer["markdown"].replace("\\", "")


@pytest.mark.parametrize(
    ("method", "params", "code", "message"),
    [
        ("search", {}, -32602, "`text` must be a string"),
        ("search", {"text": "a " * 2000}, -32602, "at most 2,000"),
        ("search", {"text": "csv", "count": True}, -32602, "`count` must be"),
        ("search", {"text": "csv", "uri": 3}, -32602, "`uri` must be a string"),
        ("search", {"text": "csv", "category": "zq"}, -32803, "There are: .*testing"),
        ("search", {"text": "csv", "language": "cobol"}, -32803, "must be one of python"),
        ("analogy", {"a": "flask", "b": "django"}, -32602, "`a2` must be a string"),
        ("alternatives", {"library": "reqeusts"}, -32803, "Did you mean requests"),
        ("explain", {"library": ""}, -32803, "No library is known"),
    ],
)
def test_a_bad_request_is_told_why(editor, method, params, code, message):
    with pytest.raises(JsonRpcException, match=message) as refusal:
        editor.request(f"alongside/{method}", {"language": "python", **params})
    assert refusal.value.code == code
