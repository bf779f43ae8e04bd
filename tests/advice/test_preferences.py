"""A team's lists, and stored feedback."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import answer, run
from support.files import write_files
from support.projects import project_at
from support.saved_forms import every_form

from alongside.advice.context import in_project
from alongside.advice.feedback import FeedbackError, Rating, read_feedback, record
from alongside.advice.preferences import preferences_for
from alongside.model.store import load_model


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home" / "feedback.json"


def check(folder, files, ignored="", favoured="", problem=None, at="a.py"):
    project = project_at(write_files(folder, {".git/HEAD": "", at: ""} | files) / at)
    model = load_model(project.language.name)
    catalogue, found = model.catalogue, preferences_for(model, project)
    assert {catalogue.names[library] for library in found.ignored} == {*ignored.split()}
    assert {catalogue.names[library] for library in found.favoured} == {*favoured.split()}
    assert [problem in each for each in project.team_config.problems] == [True] * bool(problem)


@every_form
@pytest.mark.parametrize(
    ("name", "heading"),
    [
        ("pyproject.toml", "[tool.alongside]"),
        ("alongside.toml", ""),
        ("alongside.toml", "[python]"),
    ],
)
def test_toml(tmp_path, saved, name, heading):
    text = f'{heading}\nignore = ["Pillow", " requests", "not-a-library"]\nprefer = ["httpx"]\n'
    check(tmp_path, {name: saved(text)}, "PIL requests", "httpx")


@every_form
def test_package_json(tmp_path, saved):
    text = '{\n"alongside": {"ignore": ["moment"], "prefer": ["dayjs"]}\n}\n'
    check(tmp_path, {"package.json": saved(text)}, "moment", "dayjs", at="a.js")


def test_composer_json(tmp_path):
    text = '{"extra": {"alongside": {"prefer": ["Monolog"]}}}'
    check(tmp_path, {"composer.json": text}, favoured="Monolog", at="a.php")


def test_an_ignored_namespace_takes_its_parts_with_it(tmp_path):
    project = project_at(
        write_files(tmp_path, {"alongside.toml": 'ignore = ["Monolog"]'}) / "a.php"
    )
    model = load_model("php")
    ignored = {model.catalogue.names[each] for each in preferences_for(model, project).ignored}
    assert {"Monolog", "Monolog\\Handler"} <= ignored
    assert all(name.startswith("Monolog") for name in ignored)


def test_another_languages_lists_do_not_count(tmp_path):
    files = {
        "package.json": '{"alongside": {"ignore": ["redis"]}}',
        "alongside.toml": 'javascript.ignore = ["yaml"]',
    }
    check(tmp_path, files)


def test_patterns(tmp_path):
    files = {"alongside.toml": 'prefer = ["flask_c*rs", "flask_wtf"]\nignore = ["flask_wt*"]'}
    check(tmp_path, files, "flask_wtf", "flask_cors")


def test_patterns_for_packages(tmp_path):
    files = {"alongside.toml": 'prefer = ["opencv-python-h*"]\nignore = ["BeautifulSoup4*"]'}
    check(tmp_path, files, "bs4", "cv2")


def test_ignoring_a_retired_package_spares_its_successor(tmp_path):
    files = {"alongside.toml": 'ignore = ["pycrypto"]\nprefer = ["opencv-python-headless"]'}
    check(tmp_path, files, ignored="pycrypto", favoured="cv2")  # Not `Crypto`, which both give.


def test_lists_add_up_and_the_nearer_wins(tmp_path):
    files = {
        "alongside.toml": 'ignore = ["requests", "arrow"]',
        "api/pyproject.toml": '[project]\nname = "api"\n[tool.alongside]\nprefer = ["requests"]',
    }
    check(tmp_path, files, "arrow", "requests", at="api/a.py")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('ignore = "arrow"', "`ignore` must be a list of names"),
        ("ignore = [1]", "`ignore` must be a list of names"),
        ('ignored = ["arrow"]', "no setting 'ignored'"),
        ("python = 3", "must hold `ignore` and `prefer`"),
        (f"ignore = {['arrow'] * 2001}", "over the limit of 2,000"),
        (f"ignore = {['arro*'] * 101}", "over the limit of 100 patterns"),
    ],
    ids=range(6),
)
def test_a_mistake_spares_the_rest(tmp_path, text, problem):
    check(tmp_path, {"alongside.toml": f'prefer = ["httpx"]\n{text}'}, "", "httpx", problem)


@pytest.mark.parametrize("text", ["ignore = [", "a = " + "[" * 5000, b"\x80\xfe"], ids=range(3))
def test_broken_file(tmp_path, text):
    check(tmp_path, {"alongside.toml": text}, problem="is not TOML")


def test_a_preferred_library_takes_its_rivals_place(tmp_path):
    def scores(lists):
        write_files(tmp_path, {"requirements.txt": "beautifulsoup4\n", "alongside.toml": lists})
        project = project_at(tmp_path / "requirements.txt")
        context = in_project(project.language, project)
        libraries = map(context.model.catalogue.id_of, ("requests", "httpx", "bs4"))
        return context.rankings.discoveries[list(libraries)].tolist()

    usual, rare, _ = scores("")
    ignored, preferred, had = scores('ignore = ["requests"]\nprefer = ["httpx", "bs4"]')
    assert preferred > usual > rare
    assert ignored == had == float("-inf")


def test_lists_hold_in_a_search_from_the_projects_folder(tmp_path):
    lists = 'ignore = ["aiohttp"]\nprefer = ["httpx"]'
    project = write_files(tmp_path / "app", {"alongside.toml": lists})
    found = [row["library"] for row in answer("search", "http client", cwd=project)]
    assert found[0] == "httpx"
    assert "aiohttp" not in found


def test_command_line(tmp_path):
    project = write_files(tmp_path / "app", {"requirements.txt": "flask\n"})

    def suggested():
        return [row["library"] for row in answer("suggest", "-n", "6", cwd=project)]

    first, second, *_, last = suggested()
    write_files(project, {"alongside.toml": f'ignore = ["{first}"]'})
    assert run("feedback", "never", second, cwd=project).returncode == 0
    assert run("feedback", "useful", last, cwd=project).returncode == 0
    after = suggested()
    assert first not in after and second not in after
    assert after.index(last) < 3

    assert run("feedback", "undo", second, cwd=project).returncode == 0
    assert "there is no feedback" in run("feedback", "undo", second, cwd=project).stderr
    assert answer("feedback", "list", cwd=project) == [
        {"language": "python", "library": last, "verdict": "useful"}
    ]


def test_feedback_is_for_the_projects_language(tmp_path):
    project = write_files(tmp_path / "app", {"package.json": "{}"})
    assert run("feedback", "never", "redis", cwd=project).returncode == 0
    assert answer("feedback", "list", cwd=project) == [
        {"language": "javascript", "library": "redis", "verdict": "never"}
    ]


WRITER = """
import sys
from alongside.advice.feedback import Rating, record
for number in range(int(sys.argv[2])):
    record("python", f"{sys.argv[1]}{number}", Rating.NEVER)
    print(number, flush=True)
"""


def writer(name, count):
    command = [sys.executable, "-c", WRITER, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_processes_writing_at_once_lose_nothing():
    for process in [writer(name, 15) for name in "abc"]:
        process.communicate()
    assert {*read_feedback()["python"]} == {f"{name}{n}" for name in "abc" for n in range(15)}


def test_a_killed_writer_loses_nothing_that_it_had_confirmed(stored):
    with writer("a", 10**6) as process:
        confirmed = [f"a{int(process.stdout.readline())}" for _ in range(5)]
        process.kill()
    record("python", "later", Rating.USEFUL)
    assert {*confirmed, "later"} <= {*read_feedback()["python"]}
    assert not list(stored.parent.glob("*.part"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 1, "verd', "is damaged"), ("[]", "is damaged"), ('{"format": 2}', "upgrade")],
)
def test_unreadable_feedback_is_never_written_over(stored, text, cause):
    write_files(stored.parent, {stored.name: text})
    with pytest.raises(FeedbackError, match=cause):
        record("python", "arrow", Rating.NEVER)
    assert stored.read_text() == text


def test_suggestions_go_on_without_unreadable_feedback(stored, tmp_path):
    write_files(tmp_path, {"home/feedback.json": "{", "app/a.py": "import flask\n"})
    result = run("suggest", "app/a.py", "--json", cwd=tmp_path)
    assert json.loads(result.stdout)
    assert f"{stored} is damaged" in result.stderr


_SAID = st.tuples(st.sampled_from(["a", "é", '"\n']), st.sampled_from([None, *Rating]))


@settings(derandomize=True, deadline=None, max_examples=15)
@given(said=st.lists(_SAID, max_size=6))
def test_the_last_word_on_each_library_stands(tmp_path_factory, said):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(tmp_path_factory.mktemp("home")))
        for library, verdict in said:
            record("python", library, verdict)
        expected = {library: verdict for library, verdict in dict(said).items() if verdict}
        assert read_feedback().get("python", {}) == expected
