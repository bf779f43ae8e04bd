"""PHP in an editor, beyond what all languages share."""

import json

import pytest
from support.editor import usual_forms
from support.projects import project_at

from alongside.advice.context import in_file
from alongside.advice.missing_names import imports_of

LARAVEL = json.dumps(
    {"require": {"laravel/framework": "^12.0"}, "autoload": {"psr-4": {"App\\": "app/"}}}
)


def in_namespace(code):
    return f"<?php\n\nnamespace App\\Http;\n\n{code}\n"


@usual_forms
def test_an_import_goes_below_declare_and_ignores_a_traits_use(editor, tmp_path, saved):
    opening = "<?php declare(strict_types=1);\n\n"
    code = "final class Cart { use Totals; function f() { Carbon::now(); } }\n"
    buffer = editor.open(tmp_path / "Cart.php", saved(opening + code.replace("Carbon", "Car$0bon")))
    editor.choose(buffer, "Import Carbon from Carbon")
    assert buffer.text == saved(f"{opening}use Carbon\\Carbon;\n\n{code}")


@usual_forms
def test_a_group_is_read_and_left_alone(editor, tmp_path, saved):
    group = "use function Laravel\\Prompts\\{confirm, text};\n"
    calls = "\nconfirm(text(), sel$0ect());"
    buffer = editor.open(tmp_path / "ask.php", saved(in_namespace(group + calls)))
    editor.choose(buffer, "Import select from Laravel\\Prompts")
    added = "use function Laravel\\Prompts\\select;\n"
    assert buffer.text == saved(in_namespace(group + added + calls.replace("$0", "")))


def test_a_class_of_the_same_namespace_is_never_offered(editor, write, tmp_path):
    write("composer.json", LARAVEL)
    write("app/Jobs/Send.php", "<?php\nnamespace App\\Jobs;\nuse Illuminate\\Http\\Request;\n")
    write("app/Http/Request.php", in_namespace("class Request {}"))
    code = "function show(Req$0uest $request) {}"
    assert editor.titles(editor.open(tmp_path / "app/Http/show.php", in_namespace(code))) == []
    elsewhere = editor.open(tmp_path / "app/Jobs/show.php", f"<?php\nnamespace App\\Jobs;\n{code}")
    assert editor.titles(elsewhere)[0] == "Import Request from Illuminate\\Http"


@pytest.mark.parametrize(("events", "is_sure"), [(0, True), (1, False)])
def test_a_name_with_two_meanings_in_the_project_has_no_sure_fix(write, tmp_path, events, is_sure):
    write("composer.json", LARAVEL)
    for number, module in enumerate(["Bus"] * 40 + ["Events"] * events):
        statement = f"use Illuminate\\Foundation\\{module}\\Dispatchable;"
        write(f"app/Jobs/Job{number}.php", in_namespace(statement))
    path = write("app/Http/Send.php", in_namespace("class Send { use Dispatchable; }"))
    project = project_at(path)
    source = project.language.parse(path.read_text(), ".php")
    context = in_file(project.language, project, path, source)
    first = imports_of(context, *source.unbound())[0]
    assert (first.statement.module, first.sure) == ("Illuminate\\Foundation\\Bus", is_sure)


@pytest.mark.parametrize(
    ("code", "titles"),
    [
        ("throw new Exce$0ption();", ["Import Exception"]),
        (
            "#[Ass$0ert\\Email] class A {}",
            ["Import Constraints as Assert from Symfony\\Component\\Validator"],
        ),
        ("Ass$0ert::string($a);", ["Import Assert from Webmozart\\Assert"]),
        ("Car$0bon\\Carbon::now();", []),
        ("json_en$0code($a);", []),
    ],
)
def test_the_first_fix_suits_the_use(editor, write, tmp_path, code, titles):
    write("composer.json", '{"require": {"symfony/validator": "^7", "webmozart/assert": "^1"}}')
    assert editor.titles(editor.open(tmp_path / "a.php", in_namespace(code)))[:1] == titles


@pytest.mark.parametrize(
    ("php", "fix"),
    [
        ("^8.3", "Add fakerphp/faker to composer.json for development"),
        # The newest release may not suit an old project, so Composer must choose.
        ("^7.4", "Show the command: composer require --dev fakerphp/faker"),
    ],
)
def test_the_framework_satisfies_its_parts_and_others_get_a_fix(editor, write, tmp_path, php, fix):
    manifest = json.loads(LARAVEL)
    manifest["require"]["php"] = php
    write("composer.json", json.dumps(manifest))
    buffer = editor.open(
        tmp_path / "tests/CartTest.php",
        "<?php\nuse Illuminate\\Sup$0port\\Str;\nuse Faker\\Factory;\n",
    )
    assert not any(title.startswith(("Add", "Show")) for title in editor.titles(buffer))
    buffer.cursor = buffer.text.index("Faker")
    assert editor.titles(buffer)[0] == fix


def test_an_installed_package_is_declared_at_its_version(editor, write, tmp_path):
    write("composer.json", '{"require": {"php": "^8.2"}}')
    write("vendor/composer/installed.json", '[{"name": "nesbot/carbon", "version": "3.8.4"}]')
    buffer = editor.open(tmp_path / "a.php", "<?php\nuse Car$0bon\\Carbon;\n")
    [manifest] = editor.choose(buffer, "Add nesbot/carbon to composer.json")
    assert manifest.text == '{"require": {"php": "^8.2", "nesbot/carbon": "^3.8.4"}}'


def test_completion_goes_on_into_the_name_of_the_class(editor, tmp_path):
    buffer = editor.open(tmp_path / "a.php", in_namespace("use GuzzleHttp\\Cl$0"))
    editor.accept(buffer, "GuzzleHttp")
    assert buffer.text == in_namespace("use GuzzleHttp\\Client;")
