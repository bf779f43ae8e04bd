"""Feedback, the setting and a team's lists, on each surface of the real server."""

import pytest
from pygls.exceptions import JsonRpcException
from support.editor import Editor

# Each of these offers flask_cors to a Flask project, given room for twenty suggestions.
SURFACES = {
    "completion": ("a.py", "import flask\nimport $0", Editor.labels),
    "typed completion": ("b.py", "import flask_c$0", Editor.labels),
    "completion for a name": ("c.py", "from $0\nCORS(app)", Editor.labels),
    "manifest": ("requirements.txt", "flask\n$0", Editor.labels),
    "hover": ("d.py", "import fl$0ask", lambda editor, at: editor.hover(at).contents.value),
    "related imports": ("e.py", "import fl$0ask", Editor.titles),
    "missing name": ("f.py", "import flask\nCO$0RS(app)", Editor.titles),
}


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    """Two servers of one user."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(tmp_path_factory.mktemp("home")))
        editors = [Editor(options={"suggestions": 20}) for _ in range(2)]
    editors[0].request("alongside/feedbackList", {})
    yield editors
    for editor in editors:
        editor.quit()


@pytest.fixture
def editor(windows, write):
    write("requirements.txt", "flask\n")
    editor = windows[0]
    yield editor
    for buffer in list(editor.buffers.values()):
        editor.close(buffer)
    for row in editor.request("alongside/feedbackList", {}):
        say(editor, row["library"], None)
    editor.configure({})
    assert editor.messages() == []


def say(editor, library, verdict):
    params = {"language": "python", "library": library, "verdict": verdict}
    assert editor.request("alongside/feedback", params) is None


def offers(editor, buffer, ask):
    return "flask_cors" in str(ask(editor, buffer)).replace("\\", "").replace("-", "_")


@pytest.mark.parametrize(("name", "snippet", "ask"), SURFACES.values(), ids=SURFACES)
def test_each_way_to_ignore_holds_and_can_be_undone(editor, write, tmp_path, name, snippet, ask):
    def commit(names):
        editor.file_changed(write("alongside.toml", f"ignore = {names}"))

    buffer = editor.open(tmp_path / name, snippet)
    assert offers(editor, buffer, ask)
    for ignore in (
        lambda names: say(editor, "flask_cors", "never" if names else None),
        lambda names: editor.configure({"ignoredLibraries": names}),
        commit,
    ):
        for names in ["Flask-Cors"], []:
            before = editor.changes
            ignore(names)
            assert offers(editor, buffer, ask) != bool(names)
            assert editor.changes > before


@pytest.mark.parametrize("surface", ["completion", "related imports"])
def test_useful_ranks_higher(editor, tmp_path, surface):
    name, snippet, ask = SURFACES[surface]
    candidates = editor.labels(editor.open(tmp_path / "z.py", "import flask\nimport $0"))
    buffer = editor.open(tmp_path / name, snippet)

    def rank_of(library):
        places = (n for n, text in enumerate(ask(editor, buffer)) if library in text.split())
        return next(places, -1)

    library = max(candidates, key=rank_of)
    before = rank_of(library)
    say(editor, library, "useful")
    assert 0 <= rank_of(library) < before


def test_a_library_in_use_keeps_its_missing_import(editor, write, tmp_path):
    write("requirements.txt", "flask\nflask-cors\n")
    say(editor, "flask_cors", "never")
    name, snippet, ask = SURFACES["missing name"]
    assert offers(editor, editor.open(tmp_path / name, snippet), ask)


def test_another_window_is_heard(editor, windows, tmp_path):
    name, snippet, ask = SURFACES["typed completion"]
    buffer = editor.open(tmp_path / name, snippet)
    assert offers(editor, buffer, ask)
    before = editor.changes
    say(windows[1], "flask_cors", "never")
    assert not offers(editor, buffer, ask)
    assert editor.changes == before + 1
    listed = editor.request("alongside/feedbackList", {})
    assert listed == [{"language": "python", "library": "flask_cors", "verdict": "never"}]


def test_a_plain_editor_is_sent_nothing_unknown_to_it():
    editor = Editor(options={"ignoredLibraries": ["flask_cors"]})
    name, snippet, ask = SURFACES["typed completion"]
    buffer = editor.open(f"untitled:{name}", snippet)
    assert not offers(editor, buffer, ask)
    editor.configure({"ignoredLibraries": []})
    assert offers(editor, buffer, ask)
    assert editor.changes == 0
    editor.quit()


@pytest.mark.parametrize("wrong", [{"language": "cobol"}, {"library": 7}, {"verdict": ["never"]}])
def test_wrong_feedback_is_refused(editor, wrong):
    params = {"language": "python", "library": "arrow", "verdict": "never"} | wrong
    with pytest.raises(JsonRpcException, match="Feedback needs"):
        editor.request("alongside/feedback", params)


def test_mistakes_are_reported_once(editor, write, tmp_path):
    path = write("alongside.toml", 'ignore = "arrow"')
    assert editor.labels(editor.open(tmp_path / "a.py", "import $0"))
    editor.configure({"ignoredLibraries": "arrow"})
    assert editor.messages() == [
        f"{path}: `ignore` must be a list of names.",
        'alongside.ignoredLibraries must be a list of names, not "arrow".',
    ]


def test_a_message_makes_no_link_of_a_projects_text(editor, write, tmp_path):
    write("alongside.toml", '"[Mend it](command:workbench.action.quit)" = 1')
    assert editor.labels(editor.open(tmp_path / "a.py", "import $0"))
    [message] = editor.messages()
    assert "[Mend it] (command:" in message
