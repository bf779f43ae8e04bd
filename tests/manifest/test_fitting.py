"""A new dependency has a version that fits, in a list that its package manager reads.

« and » mark what must be inserted. Where nothing is marked, the fix must be a command.
"""

import json
import re

import pytest
from support.declaring import declared, declared_in
from support.projects import project_at
from support.saved_forms import every_form

BOOT = "org.springframework.boot"
WEB = f"{BOOT}:spring-boot-starter-web"
GSON = "com.google.code.gson:gson"


@pytest.fixture
def check(shop):
    def run(files, importer, package, dev=False, saved=str):
        before = {name: saved(re.sub("«[^»]*»", "", text)) for name, text in files.items()}
        after = {name: saved(re.sub("[«»]", "", t)) for name, t in files.items() if "«" in t}
        _, found = declared(shop, before, importer, package, dev)
        assert found == after if after else isinstance(found, str)

    return run


def npm(entries, more=""):
    return {"package.json": f'{{"name": "shop", "dependencies": {{{entries}}}{more}}}'}


def test_the_locked_version_is_written(check):
    lock = json.dumps({"packages": {"node_modules/chalk": {"version": "4.1.2"}}})
    files = npm('"a": "^1"«, "chalk": "^4.1.2"»', ', "engines": {"node": "16"}')
    check(files | {"package-lock.json": lock}, "a.js", "chalk")
    lock = json.dumps({"packages": [{"name": "twig/twig", "version": "v2.16.1"}]})
    files = {"composer.json": '{"require": {"php": "^7.4"«, "twig/twig": "^2.16.1"»}}'}
    check(files | {"composer.lock": lock}, "a.php", "twig/twig")


def csproj(target):
    properties = f"<PropertyGroup><TargetFramework>{target}</TargetFramework></PropertyGroup>"
    return {"Shop.csproj": f'<Project Sdk="Microsoft.NET.Sdk">\n  {properties}\n</Project>\n'}


def gradle(release):
    return {"build.gradle": f"plugins {{ id 'java' }}\nsourceCompatibility = {release}\n"}


@pytest.mark.parametrize(
    ("old", "current", "importer", "package"),
    [
        (npm("") | {".nvmrc": "16"}, npm("") | {".nvmrc": "24"}, "a.js", "chalk"),
        (npm('"vue": "^2.7.0"'), npm('"vue": "^3.5.0"'), "a.js", "vue-router"),
        (csproj("net6.0"), csproj("net10.0"), "A.cs", "Npgsql"),
        (gradle("1.8"), gradle("21"), "src/main/java/A.java", GSON),
    ],
)
def test_the_newest_is_written_only_for_a_current_project(shop, old, current, importer, package):
    assert isinstance(declared(shop, old, importer, package)[1], str)
    assert isinstance(declared(shop, current, importer, package)[1], dict)


def test_an_old_framework_holds_back_only_what_builds_on_it(shop):
    assert '"lodash": "^' in declared(shop, npm('"vue": "^2"'), "a.js", "lodash")[1]["package.json"]


@pytest.mark.parametrize(
    ("catalogs", "entry"),
    [
        ("catalog:\n  zod: ^3.23.0\n", '«, "zod": "catalog:"»'),
        ("catalogs:\n  old:\n    zod: ^3.23.0\n", '«, "zod": "catalog:old"»'),
        ("catalogs:\n  old:\n    zod: ^3\n  new:\n    zod: ^4\n", ""),
    ],
)
def test_a_catalog_gives_the_version(check, catalogs, entry):
    files = {
        "package.json": '{"name": "root"}',
        "pnpm-workspace.yaml": f"packages:\n  - web\n{catalogs}",
        "web/package.json": npm(f'"a": "^1"{entry}')["package.json"],
    }
    check(files, "web/a.js", "zod")


@pytest.mark.parametrize("key", ["lodash", "lodash@4"])
def test_an_override_gives_the_version(check, key):
    files = npm('"a": "^1"«, "lodash": "4.17.20"»', f', "overrides": {{"{key}": "4.17.20"}}')
    check(files, "a.js", "lodash")


CATALOGUE = f"""[plugins]
boot = {{ id = "{BOOT}", version = "3.3.4" }}
managed = "io.spring.dependency-management:1.1.6"
"""


@pytest.mark.parametrize(
    ("plugins", "platform", "version"),
    [
        ("alias(libs.plugins.boot)\nalias(libs.plugins.managed)", "", ""),
        ("alias(libs.plugins.boot)", "", ":3.3.4"),
        (f'id("{BOOT}") version "3.3.4"', "", ":3.3.4"),
        ("alias(libs.plugins.boot)", "platform(SpringBootPlugin.BOM_COORDINATES)", ""),
        ("", f'platform("{BOOT}:spring-boot-dependencies:3.3.4")', ""),
    ],
)
def test_spring_boot_gives_the_version(check, plugins, platform, version):
    first = platform or '"a:b:1"'
    lines = f'    implementation({first})«\n    implementation("{WEB}{version}")»'
    script = f"plugins {{\njava\n{plugins}\n}}\ndependencies {{\n{lines}\n}}\n".replace(
        "\njava", "\n    java"
    )
    files = {"build.gradle.kts": script, "gradle/libs.versions.toml": CATALOGUE}
    check(files, "src/main/java/A.java", WEB)


@pytest.mark.parametrize(
    "setting",
    [
        'versionCatalogs { create("deps") { from(files("gradle/libs.versions.toml")) } }',
        "versionCatalogs {\n deps {\n from files('gradle/libs.versions.toml')\n }\n }",
        'defaultLibrariesExtensionName = "deps"',
    ],
)
def test_a_catalogue_has_the_name_that_the_settings_give_it(check, setting):
    files = {
        "settings.gradle": f"dependencyResolutionManagement {{\n{setting}\n}}\n",
        "build.gradle": "dependencies {\n    api deps.a«\n    implementation deps.gson»\n}\n",
        "gradle/libs.versions.toml": f'[libraries]\na = "a:a:1"\ngson = "{GSON}:2.9"\n',
    }
    check(files, "src/main/java/A.java", GSON)


@pytest.mark.parametrize(
    ("folder", "used"),
    [*((name, name) for name in ("testFixtures", "androidTest", "slowTest")), ("fastTest", "test")],
)
def test_a_source_set_has_its_own_configuration(check, folder, used):
    lines = f"    slowTestImplementation libs.a«\n    {used}Implementation libs.gson»"
    files = {
        "build.gradle": f"dependencies {{\n{lines}\n}}\n",
        "gradle/libs.versions.toml": f'[libraries]\na = "a:a:1"\ngson = "{GSON}:2.9"\n',
    }
    check(files, f"src/{folder}/java/A.java", GSON, dev=True)


def central(*entries):
    setting = "<ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally>"
    groups = f"<PropertyGroup>{setting}</PropertyGroup><ItemGroup>{''.join(entries)}</ItemGroup>"
    return csproj("net10.0") | {"Directory.Packages.props": f"<Project>{groups}</Project>"}


def test_a_global_reference_counts_as_declared(shop):
    root, workspace = shop(central('<GlobalPackageReference Include="Dapper" Version="2.1.0" />'))
    assert project_at(root / "A.cs", workspace).declared == {"dapper"}
    assert isinstance(declared_in(workspace, root, "A.cs", "Dapper", False), str)


def test_a_central_version_under_a_condition_is_not_relied_on(check):
    entry = """<PackageVersion Include="Dapper" Version="2.1.0" Condition="'$(A)' == 'a'" />"""
    check(central(entry), "A.cs", "Dapper")


@pytest.mark.parametrize(
    ("field", "versions", "is_edited"),
    [("conflict", ">=2", False), ("conflict", "<2 || 2.1.0", True), ("replace", "*", False)],
)
def test_what_composer_would_refuse_is_not_written(shop, field, versions, is_edited):
    files = {"composer.json": json.dumps({field: {"twig/twig": versions}})}
    assert isinstance(declared(shop, files, "a.php", "twig/twig")[1], dict) == is_edited


def test_deno_has_its_own_command(shop):
    assert declared(shop, {"deno.json": "{}"}, "a.ts", "chalk")[1] == "deno add --npm chalk"


def test_a_gem_goes_in_the_gemfile_that_bundler_reads(check):
    line = '«\ngem "oj", groups: [:development, :test]»\n'
    files = {"Gemfile": f'gem "a"{line}', "Gemfile.next": 'gem "b", group: :test\n'}
    check(files, "shop.rb", "oj", dev=True)
    check({"Gemfile": f'gem "a"{line}group(:test) {{ gem "b" }}\n'}, "shop.rb", "oj", dev=True)


@every_form
def test_a_gemspec_that_ends_in_a_heredoc(check, saved):
    spec = "Gem::Specification.new do |s|\n  s.description = <<~A\n    Sells.\n  A"
    files = {"shop.gemspec": spec + '«\n\n  s.add_dependency "oj"»\nend\n', "Gemfile": "gemspec\n"}
    check(files, "lib/shop.rb", "oj", saved=saved)


def test_a_gemfile_that_ends_in_a_heredoc(check):
    check({"Gemfile": 'gem "a", note: <<~A\n  text\nA«\ngem "oj"»\n'}, "shop.rb", "oj")


PROJECT = '[project]\nname = "shop"\n'
OWN = '[tool.poetry.dependencies]\nclick = "*"\n'
OWN_DEV = '[tool.poetry.group.dev.dependencies]\nblack = "*"\n'
NEW_LIST = '«dependencies = [\n    "requests",\n]\n»'
LINE, ENTRY = '«requests = "*"\n»', '«, "requests"»'


@pytest.mark.parametrize(
    ("text", "dev", "lock"),
    [
        (f"dependencies = []\n{OWN}{LINE}", False, "poetry"),
        (f'dependencies = ["click"{ENTRY}]\n{OWN}', False, "poetry"),
        (f'[dependency-groups]\ndev = ["black"{ENTRY}]\n{OWN_DEV}', True, "poetry"),
        (f"[dependency-groups]\ndev = []\n{OWN_DEV}{LINE}", True, "poetry"),
        (f'[dependency-groups]\nDev = ["black"{ENTRY}]\n', True, "uv"),
        (f'{OWN_DEV}«\n[dependency-groups]\ndev = [\n    "requests",\n]\n»', True, "uv"),
        (NEW_LIST + OWN, False, "uv"),
        (f'[build-system]\nbuild-backend = "poetry.core.masonry.api"\n{OWN}{LINE}', False, "uv"),
        (f'{NEW_LIST}[project.optional-dependencies]\na = ["b"]\n{OWN}', False, "poetry"),
    ],
)
def test_the_list_that_the_manager_reads(check, text, dev, lock):
    check({"pyproject.toml": PROJECT + text, f"{lock}.lock": ""}, "a.py", "requests", dev)


DEV = '[dependency-groups]\ndev = ["black"]\n'
PIXI = '[tool.pixi.pypi-dependencies]\nclick = "*"\n'
IN_USE = '[tool.pixi.environments]\nall = { features = ["dev"] }\n'
EXTRA_LIST = NEW_LIST.replace("dependencies", "extra-dependencies")


@every_form
@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": f'{DEV}[tool.hatch.envs.default]\ndependencies = ["a"{ENTRY}]\n'},
        {"pyproject.toml": f"[tool.hatch.envs.hatch-test]\n{EXTRA_LIST}{PROJECT}"},
        {
            "pyproject.toml": DEV.replace('"]', f'"{ENTRY}]')
            + 'test = []\n[tool.hatch.envs.test]\ndependency-groups = ["dev"]\n'
        },
        {"pyproject.toml": PROJECT, "hatch.toml": f'[envs.test]\ndependencies = ["a"{ENTRY}]\n'},
        {
            "pyproject.toml": DEV.replace('"]', f'"{ENTRY}]'),
            "hatch.toml": '[envs.test]\ndependencies = ["a"]\n',
            "uv.lock": "",
        },
        {"pyproject.toml": PIXI + LINE + DEV},
        {"pyproject.toml": DEV.replace('"]', f'"{ENTRY}]') + IN_USE},
        {"pixi.toml": f'[feature.dev.pypi-dependencies]\n{LINE}[environments]\na = ["dev"]\n'},
        {
            "pyproject.toml": '[tool.uv]\ndev-dependencies = ["a"]«\n\n[dependency-groups]\n'
            'dev = [\n    "requests",\n]»\n',
            "pdm.lock": "",
        },
    ],
)
def test_what_tests_need_goes_where_the_manager_installs_it(check, files, saved):
    check(files, "a.py", "requests", dev=True, saved=saved)
