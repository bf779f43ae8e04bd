"""Typing in a dependency list, where Enter takes the first row if there is one."""

import json
import tomllib
from xml.etree import ElementTree

import pytest
from lsprotocol import types
from support.editor import position_in, usual_forms

from alongside.text import line_break

POM = "<project>\n<dependencies>\n%\n</dependencies>\n</project>\n"
FRAMES = {
    "requirements.txt": "%\n",
    "pyproject.toml": '[project]\ndependencies = ["%"]\n',
    "Pipfile": "[packages]\n%\n",
    "package.json": '{"dependencies": {"%"}}',
    "composer.json": '{"require": {"%"}}',
    "Gemfile": 'gem "%"\n',
    "a.csproj": '<Project><ItemGroup><PackageReference Include="%" /></ItemGroup></Project>',
    "build.gradle": "dependencies {\n  api '%'\n}\n",
    "pom.xml": POM,
}


def typed(editor, write, name, text):
    return editor.open(write(name, ""), FRAMES[name].replace("%", f"{text}$0"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("requirements.txt", "flask"),
        ("requirements.txt", "Flask"),
        ("requirements.txt", "opencv_python"),
        ("requirements.txt", "fla\nfla"),
        ("pyproject.toml", "numpy"),
        ("Pipfile", "redis"),
        ("package.json", "react"),
        ("package.json", "@types/node"),
        ("composer.json", "guzzlehttp/guzzle"),
        ("Gemfile", "rails"),
        ("a.csproj", "Serilog"),
        ("build.gradle", "com.google.guava:guava"),
        ("pom.xml", "<dependency><artifactId>a</artifactId><groupId>com.google.guava"),
    ],
)
def test_a_whole_name_gets_no_rows_but_is_asked_about_again(editor, write, name, text):
    found = editor.completion(typed(editor, write, name, text))
    assert (list(found.items), found.is_incomplete) == ([], True)


@pytest.mark.parametrize(
    ("name", "text", "first"),
    [
        ("requirements.txt", "flask-c", "flask-cors"),
        ("requirements.txt", "sklearn", "scikit-learn"),
        ("requirements.txt", "yaml", "pyyaml"),
        ("requirements.txt", "jwt", "pyjwt"),
        ("package.json", "react-do", "react-dom"),
        ("pom.xml", "gson", "com.google.code.gson:gson"),
        ("build.gradle", "guava", "com.google.guava:guava"),
    ],
)
def test_the_first_row_is_what_people_mean(editor, write, name, text, first):
    found = editor.completion(typed(editor, write, name, text)).items[0]
    assert (found.label, found.filter_text) == (first, text)


def test_an_obscure_name_goes_on_and_a_private_one_stays(editor, write):
    assert editor.labels(typed(editor, write, "requirements.txt", "py"))
    assert editor.labels(typed(editor, write, "Pipfile", "noseofy")) == []


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("pyproject.toml", '[project]\ndependencies = [\n  "pandas>=2", $0\n]\n'),
        ("pyproject.toml", '[project]\ndependencies = [\n  "pandas>=2",\n  $0\n]\n'),
        ("package.json", '{"dependencies": { $0}}'),
        ("requirements.txt", "pandas\n $0\n"),
        ("pom.xml", POM.replace("%", "  $0")),
        ("build.gradle", "dependencies {\n  $0\n}\n"),
    ],
)
def test_a_space_opens_no_list(editor, write, name, snippet):
    buffer = editor.open(write(name, ""), snippet)
    params = {
        "textDocument": {"uri": buffer.uri},
        "position": position_in(buffer.text, buffer.cursor, editor.encoding),
        "context": {"triggerKind": 2, "triggerCharacter": " "},
    }
    assert editor.send(types.TEXT_DOCUMENT_COMPLETION, params) is None


@usual_forms
@pytest.mark.parametrize("comma", [",", ""])
@pytest.mark.parametrize("quote", ['"', ""])
def test_two_rows_in_a_row_keep_the_comma_style(editor, write, saved, comma, quote):
    frame = '[project]\ndependencies = [\n  "pandas"%\n]\n'
    buffer = editor.open(write("pyproject.toml", ""), saved(frame.replace("%", f"{comma}$0")))
    for start, package in ("num", "numpy"), ("sci", "scipy"):
        editor.type(buffer, f"{line_break(buffer.text)}  {quote}{start}")
        editor.accept(buffer, package)
    assert buffer.text == saved(frame.replace("%", f',\n  "numpy",\n  "scipy"{comma}'))


@pytest.mark.parametrize(
    ("name", "key", "packages"),
    [
        ("package.json", "dependencies", ["express", "lodash"]),
        ("composer.json", "require", ["monolog/monolog", "twig/twig"]),
    ],
)
def test_two_rows_in_a_row_leave_json(editor, write, name, key, packages):
    buffer = editor.open(write(name, ""), f'{{"{key}": {{\n  "a/b": "1"$0\n}}}}')
    for package in packages:
        editor.type(buffer, f'\n  "{package[:4]}')
        editor.accept(buffer, package)
    assert [*json.loads(buffer.text)[key]] == ["a/b", *packages]


def test_a_key_with_a_dot_is_quoted(editor, write):
    buffer = editor.open(write("tests/Pipfile", ""), "[packages]\nzop$0\n")
    [label, *_] = [label for label in editor.labels(buffer) if label.startswith("zope")]
    editor.accept(buffer, label)
    assert tomllib.loads(buffer.text) == {"packages": {label: "*"}}


def test_an_unknown_version_is_left_out(editor, write):
    buffer = typed(editor, write, "pom.xml", "gson")
    editor.accept(buffer, "io.github.openfeign:feign-gson")
    fields = ElementTree.fromstring(buffer.text).find("dependencies/dependency")
    assert [field.tag for field in fields] == ["groupId", "artifactId"]
