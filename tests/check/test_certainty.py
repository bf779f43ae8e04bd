"""A finding fails only when it is sure, and what is sure is still found."""

import json

import pytest
from support.small_projects import STACKS, composer, csproj, gemfile, gradle, npm, pyproject

from alongside.advice.check import check
from alongside.advice.check.manifests import unused_packages
from alongside.ecosystems import language_named

PYTHON, JAVASCRIPT, JAVA, CSHARP, PHP, RUBY = STACKS.values()
RARE = [f"zq-rare{letter}" for letter in "abcdefgh"]
YAML = {"requirements.txt": "flask\n", "app.py": "import flask, yaml\n"}


def about_imports(findings):
    return [each for each in findings if each.split()[0] not in ("unknown", "retired")]


@pytest.mark.parametrize("stack", STACKS.values(), ids=STACKS)
def test_one_unknown_package_excuses_no_other_import(found, stack):
    files = stack.project(stack.invented_package, imports=stack.module)
    assert about_imports(found(files)) == [f"undeclared {stack.package}"]


@pytest.mark.parametrize(
    ("stack", "names"),
    [(JAVA, ["com.zqa:zqa", "com.zqb:zqb"]), (CSHARP, ["Zqa.Client", "Zqb.Client"])],
    ids=["java", "csharp"],
)
def test_little_known_packages_may_bring_what_has_been_compiled(found, stack, names):
    files = stack.project(*names, imports=stack.module)
    assert about_imports(found(files)) == [f"undeclared {stack.package}"]
    files[stack.source.format(1)] = files[stack.source.format(0)]
    assert about_imports(found(files)) == [f"transitive {stack.package}"]


def test_little_known_test_libraries_bring_nothing_to_shipped_code(found):
    files = JAVA.project(dev=["com.zqa:zqa", "com.zqb:zqb"], imports=JAVA.module)
    files[JAVA.source.format(1)] = files[JAVA.source.format(0)]
    assert about_imports(found(files)) == [f"undeclared {JAVA.package}"]


def test_a_referenced_projects_packages_may_bring_it(found):
    reference = '<ItemGroup><ProjectReference Include="../Core/Core.csproj" /></ItemGroup>'
    files = {
        "Core/Core.csproj": csproj("Zqa.Client", "Zqb.Client"),
        "App/App.csproj": csproj().replace("</Project>", f"{reference}</Project>"),
        "App/A.cs": "using Newtonsoft.Json;\n",
    }
    assert about_imports(found(files)) == ["transitive Newtonsoft.Json"]


def test_only_what_many_packages_require_may_come_with_little_known_ones(found):
    files = {"pyproject.toml": pyproject(*RARE), "app.py": "import numpy, pygame\n"}
    assert about_imports(found(files)) == ["transitive numpy", "undeclared pygame"]
    lock = {"uv.lock": '[[package]]\nname = "zq-rarea"\nversion = "1"\n'}
    assert about_imports(found(files | lock)) == ["undeclared numpy", "undeclared pygame"]


@pytest.mark.parametrize(
    ("declared", "module", "package"),
    [
        ("zq-pytest-factoryboy", "factory", "factory-boy"),
        ("zq-socks", "python_socks", "python-socks"),
        ("django-stubs", "django_stubs_ext", "django-stubs-ext"),
    ],
)
def test_a_package_may_bring_one_of_a_related_name(found, declared, module, package):
    files = {"requirements.txt": declared, "app.py": f"import {module}\n"}
    assert about_imports(found(files)) == [f"transitive {package}"]


@pytest.mark.parametrize(
    ("place", "text", "kind"),
    [
        ("Dockerfile", "RUN pip install --no-cache-dir \\\r\n  PyYAML~=6.0\r\n", "transitive"),
        ("deploy/set-up.sh", "echo 'a\npython -m pip install pyyaml\n", "transitive"),
        ("deploy/requirements.txt", "pyyaml\n", "transitive"),
        ("Dockerfile", "# pip install pyyaml\nRUN apt-get install pyyaml\n", "undeclared"),
        ("docs/requirements.txt", "pyyaml\n", "undeclared"),
        (".github/workflows/ci.yml", "  - run: pip install pyyaml\n", "undeclared"),
    ],
)
def test_what_something_else_installs(found, place, text, kind):
    assert found(YAML | {place: text}) == [f"{kind} pyyaml"]


def test_a_job_installs_for_the_tests(found):
    files = {"requirements.txt": "", "tests/test_a.py": "import yaml\n"}
    job = {".github/workflows/ci.yml": "  - run: pip install pyyaml\n"}
    assert found(files | job) == ["transitive pyyaml"]


def test_another_projects_dockerfile_installs_nothing_here(found):
    files = {f"api/{name}": text for name, text in YAML.items()}
    assert found(files | {"worker/Dockerfile": "RUN pip install pyyaml\n"}) == ["undeclared pyyaml"]


def test_a_package_in_a_comment_is_optional_only_if_it_is_loaded_on_demand(found):
    listed = {"requirements.txt": "# pyyaml  # For exports.\n"}
    assert found(listed | {"a.py": "def export():\n    import yaml\n"}) == []
    assert found(listed | {"a.py": "import yaml\n"}) == ["undeclared pyyaml"]


COPIES = {f"libs/{name}/__init__.py": "" for name in ("click", "jinja2", "tqdm")}
UUID = "<?php\nuse Ramsey\\Uuid\\Uuid;\n"


@pytest.mark.parametrize(
    "files",
    [
        COPIES | {"requirements.txt": "", "libs/tqdm/extra.py": "import yaml\n"},
        {"requirements.txt": "", "ext/zq/LICENSE.txt": "", "ext/zq/a.py": "import yaml\n"},
        {"composer.json": composer(), "overrides/monolog/monolog/src/A.php": UUID},
        {"package.json": npm(), "js/a.js": "if (define.amd) define(); else require('jquery');"},
        {"composer.json": json.dumps({"suggest": {"ramsey/uuid": "Ids"}}), "src/A.php": UUID},
        {
            "composer.json": composer("zq/ids"),
            "composer.lock": json.dumps(
                {"packages": [{"name": "zq/ids", "autoload": {"psr-4": {"Ramsey\\Uuid\\": "src"}}}]}
            ),
            "src/A.php": UUID,
        },
        {"Gemfile": gemfile(), ".ruby-version": "3.3.1\n", "a.rb": 'require "csv"\n'},
        {
            "Gemfile": gemfile("tailwindcss-rails"),
            "package.json": npm(),
            "config/tailwind.config.js": "require('@tailwindcss/forms');\n",
        },
        {"A.csproj": csproj(), "A.cs": "using static Zq.Shared;\nnamespace Zq;\nclass Shared {}\n"},
        {"requirements.txt": "zq-rare==1 \\\n  --hash=sha256:ab\n"},
        {
            "composer.json": json.dumps({"suggest": {"guzzlehttp/guzzle": "Requests"}}),
            "src/A.php": "<?php\nuse GuzzleHttp\\Psr7\\Uri;\n",
        },
        {"requirements.txt": "", "a.py": "try:\n  a.b\nexcept AttributeError:\n  import yaml\n"},
        PYTHON.project("pandas") | {".gitmodules": '[submodule "ee"]\r\n\tpath = shop/ee\r\n'},
        PYTHON.project(dev=["pandas"])
        | {f"shop/a{number}.py": "import shop\n" for number in range(12)}
        | {"populate.py": "import pandas\n"},
        {
            "build.gradle": "dependencies {\n  testImplementation 'org.assertj:assertj-core:1', {\n"
            "    exclude module: 'a'\n  }\n  implementation 'org.jsoup:jsoup:1'\n}\n",
            "src/main/java/A.java": "import org.jsoup.Jsoup;\n",
        },
        {"requirements.in": "zq-rare\n", "requirements.txt": "zq-rare==1\n  # via -r a.in\n"},
        RUBY.project("kaminari", "mini_racer", "fog-aws"),
        RUBY.project("sys-filesystem") | {"lib/disk.rb": "Sys::Filesystem.stat('/')\n"},
        RUBY.project(dev=["httparty"]) | {"perf.rake": 'require "httparty"\n'},
        {"e2e-ui/package.json": npm(dev=["axios"]), "e2e-ui/src/a.js": "import 'axios';\n"},
        {"package.json": npm(dev=["axios"]), "make-docs.js": "import 'axios';\n"},
        {f"static/{name}": text for name, text in JAVASCRIPT.project("axios").items()}
        | {"templates/base.html": '<script src="/static/node_modules/axios/a.js"></script>'},
    ],
)
def test_nothing_is_wrong(found, files):
    assert found(files) == []


def test_the_projects_own_library_folder_is_checked(found):
    files = {"requirements.txt": "", "libs/orders/__init__.py": "import yaml\n"}
    assert found(files) == ["undeclared pyyaml"]


def test_a_gem_that_has_left_the_standard_library_must_be_declared(found):
    files = {"Gemfile": gemfile(), ".ruby-version": "3.4.1\n", "a.rb": 'require "csv"\n'}
    assert found(files) == ["undeclared csv"]


def test_what_a_java_build_usually_has_is_not_reported(found):
    manifest = gradle("org.springframework.boot:spring-boot-starter-web")
    source = "import org.springframework.web.bind.annotation.GetMapping;\n"
    assert found({"build.gradle": manifest, "src/main/java/A.java": source}) == []


def test_a_file_does_not_supply_its_own_import(found):
    files = {"requirements.txt": "", "redis.py": "import redis\n"}
    assert found(files) == ["undeclared redis"]


def test_a_library_is_for_development_only_if_no_shipped_file_imports_it(shop):
    tests = {"pyproject.toml": pyproject(), "tests/test_a.py": "import yaml, bs4\n"}
    root, workspace = shop(tests | {"shop/a.py": "import yaml\n"})
    for path in root, root / "tests":
        dev = {each.package: each.dev for each in check(workspace, path)}
        assert dev == {"pyyaml": False, "beautifulsoup4": True}


def test_a_mention_in_utf_16_is_a_use(shop):
    root, workspace = shop(PYTHON.project("pandas"))
    (root / "run.ps1").write_text("python -m pandas\n", encoding="utf-16")
    assert check(workspace, root) == []


def test_the_unused_packages_of_a_project(shop):
    files = PYTHON.project("pandas", "pyyaml", "arrow", "gunicorn", imports="yaml")
    root, workspace = shop(files | {"Makefile": "python -m arrow\n"})
    project = workspace.project_of(root, language_named("python"))
    [manifest] = project.manifests
    assert unused_packages(manifest, project) == unused_packages(manifest, project) == {"pandas"}


@pytest.mark.parametrize(
    ("declared", "module", "expected"),
    [
        ("HtmlSanitizer", "AngleSharp.Dom", []),
        ("NPOI", "CsvHelper", ["transitive CsvHelper"]),
        ("Zq.CommandLine", "CommandLine", []),
        ("Dapper", "CsvHelper", ["undeclared CsvHelper"]),
    ],
)
def test_what_a_nuget_package_may_bring(found, declared, module, expected):
    findings = about_imports(found(CSHARP.project(declared, imports=module)))
    assert [each for each in findings if not each.startswith("unused")] == expected


def test_a_fork_may_punctuate_the_name(found):
    files = {"requirements.txt": "py-game-zq\n", "app.py": "import pygame\n"}
    assert about_imports(found(files)) == []


def test_a_gradle_plugin_adds_artifacts(found):
    files = {"src/main/java/A.java": "import androidx.annotation.Keep;\n"}
    build = 'plugins {{\n  id "{}"\n}}\ndependencies {{\n}}\n'
    assert found(files | {"build.gradle": build.format("dev.flutter.flutter-gradle-plugin")}) == []
    assert len(found(files | {"build.gradle": build.format("java")})) == 1


@pytest.mark.parametrize("place", ["webpack.config.js", "config/webpack/base.js"])
@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("jquery: '$'", []),
        ('vue: "Vue",\r\n "jquery" : "window jQuery"', []),
        ("jquery: 'commonjs jquery'", ["undeclared jquery"]),
        ("'zq-jquery': '$'", ["undeclared jquery"]),
    ],
)
def test_the_page_supplies_a_bundles_externals(found, place, entry, expected):
    files = {"package.json": npm(), "src/a.js": "import $ from 'jquery';\n"}
    assert found(files | {place: f"module.exports = {{ externals: {{ {entry} }} }}"}) == expected


def test_a_browserify_bundle_holds_what_it_requires(found):
    bundle = "load({1:[function(require,module,exports){\nrequire('moment');\n},{}]})\n"
    assert found({"package.json": npm(), "js/chart.js": bundle}) == []


def test_a_packaging_script_is_not_shipped(found):
    files = {"pyproject.toml": pyproject(dev=["pyyaml"]), "package/sign.py": "import yaml\n"}
    assert found(files) == []


@pytest.mark.parametrize(
    ("key", "expected"), [("require", []), ("suggest", []), ("require-dev", ["unused league/csv"])]
)
def test_what_a_locked_composer_package_asks_for_is_in_use(found, key, expected):
    locked = [{"name": "zq/rare", "version": "1", key: {"league/csv": "*"}}]
    files = PHP.project("league/csv", "zq/rare")
    assert found(files | {"composer.lock": json.dumps({"packages": locked})}) == expected


def test_what_a_locked_gem_needs_is_in_use(found):
    files = RUBY.project("httparty", "zq-rare")
    lock = "GEM\n  specs:\n    httparty (1.0)\n    zq-rare (1.0)\n"
    assert found(files | {"Gemfile.lock": lock}) == ["unused httparty"]
    assert found(files | {"Gemfile.lock": f"{lock}      httparty (>= 1)\n"}) == []


def test_a_building_block_may_be_declared_for_its_version(found):
    assert found(CSHARP.project("SixLabors.ImageSharp")) == ["unused sixlabors.imagesharp"]
    assert about_imports(found(CSHARP.project("SixLabors.ImageSharp", "Zq.Pdf"))) == []
    assert found(CSHARP.project("AngleSharp", "HtmlSanitizer", imports="Ganss.Xss")) == []


@pytest.mark.parametrize(
    ("place", "expected"), [("shop/a.py", ["unresolved zqinvented"]), ("tests/test_a.py", [])]
)
def test_a_development_package_supplies_nothing_to_shipped_code(found, place, expected):
    files = {"pyproject.toml": pyproject(dev=["zq-rare"]), place: "import zqinvented\n"}
    assert about_imports(found(files)) == expected


@pytest.mark.parametrize(
    ("own", "group", "is_unknown"),
    [
        ("org.zqshop", "org.zqshop", False),
        ("org.zqshop", "org.zqshop.tools", False),
        ("org.zqshop", "org.zqshopping", True),
        ("org.zqshop", "org.springframework.boot", True),
        ("com.example", "com.example", True),
    ],
)
def test_only_the_projects_own_group_excuses_an_unknown_artifact(found, own, group, is_unknown):
    pom = (
        f"<project><groupId>{own}</groupId><artifactId>shop</artifactId><dependencies><dependency>"
        f"<groupId>{group}</groupId><artifactId>zq-retry</artifactId><version>2.1</version>"
        "</dependency></dependencies></project>"
    )
    assert found({"pom.xml": pom}) == [f"unknown {group}:zq-retry"] * is_unknown


def test_an_unknown_package_is_reported_once(found):
    files = {"A/A.csproj": csproj("Zqa.Client"), "B/B.csproj": csproj("Zqa.Client", "Zqb.Client")}
    assert found(files) == ["unknown zqa.client", "unknown zqb.client"]


def test_a_locked_packages_optional_peer_is_in_use(found):
    rare = {"version": "1.0.0"}
    lock = {"packages": {"node_modules/zq-rare": rare, "node_modules/axios": {"version": "1.0.0"}}}
    files = JAVASCRIPT.project("axios", "zq-rare")
    assert found(files | {"package-lock.json": json.dumps(lock)}) == ["unused axios"]
    rare["peerDependencies"] = {"axios": "*"}
    rare["peerDependenciesMeta"] = {"axios": {"optional": True}}
    assert found(files | {"package-lock.json": json.dumps(lock)}) == []
