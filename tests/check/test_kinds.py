import json

import pytest
from support.small_projects import STACKS, composer, csproj, gemfile, gradle, npm, pyproject

every_stack = pytest.mark.parametrize("stack", STACKS.values(), ids=STACKS)
PYTHON, JAVASCRIPT, RUBY = STACKS["python"], STACKS["javascript"], STACKS["ruby"]


def kinds(findings):
    return [finding.split()[0] for finding in findings]


@every_stack
def test_a_declared_and_imported_package_is_fine(found, stack):
    assert found(stack.project(stack.package, imports=stack.module)) == []


@every_stack
def test_an_invented_import_is_unresolved(found, stack):
    assert kinds(found(stack.project(imports=stack.invented_module))) == ["unresolved"]


@every_stack
def test_an_invented_package_is_unknown_and_explains_its_import(found, stack):
    files = stack.project(stack.invented_package, imports=stack.invented_module)
    assert found(files) == [f"unknown {stack.invented_package.lower()}"]


@every_stack
def test_a_module_that_the_configuration_names_is_not_unresolved(found, stack):
    generator = {"codegen.yaml": f"output: {stack.invented_module}\n"}
    assert found(stack.project(imports=stack.invented_module) | generator) == []


@every_stack
def test_a_package_that_nothing_mentions_is_unused(found, stack):
    files = stack.project(stack.package) | {"README.md": stack.package}
    assert found(files) == found(files, stack.manifest) == [f"unused {stack.package.lower()}"]


@every_stack
def test_nothing_is_unused_in_a_new_project(found, stack):
    assert found(stack.project(stack.package, files=1)) == []


@every_stack
@pytest.mark.parametrize("place", ["Dockerfile", ".github/workflows/ci.yml", "conf/app.ini"])
def test_a_mention_is_a_use(found, stack, place):
    assert found(stack.project(stack.package) | {place: f"run {stack.module}\n"}) == []


@pytest.mark.parametrize("name", sorted(STACKS.keys() - {"csharp"}))
def test_shipped_code_that_imports_a_development_dependency(found, name):
    stack = STACKS[name]
    files = stack.project(dev=[stack.package], imports=stack.module)
    assert found(files) == [f"misplaced {stack.package}"]
    source = stack.source.format(0)
    files[source.replace("main", "test") if name == "java" else f"tests/{source}"] = files.pop(
        source
    )
    assert found(files) == []


def test_a_bundler_makes_no_list_wrong(found):
    assert found(JAVASCRIPT.project(dev=["axios", "vite"], imports="axios")) == []


@pytest.mark.parametrize(
    "files",
    [
        PYTHON.project("psycopg2-binary", "gunicorn", "django-cors-headers", "ruff"),
        PYTHON.project("pandas", "openpyxl", imports="pandas"),
        JAVASCRIPT.project("pg", "typescript", "@types/node"),
        JAVASCRIPT.project() | {"package.json": npm("axios", scripts={"a": "node -r axios"})},
        RUBY.project("httparty") | {"lib/fetch.rb": "HTTParty.get(address)\n"},
        STACKS["java"].project("org.postgresql:postgresql", "ch.qos.logback:logback-classic"),
    ],
)
def test_what_is_used_without_an_import_is_not_unused(found, files):
    assert found(files) == []


def test_a_members_package_is_unused_although_another_member_has_its_own(found):
    files = {"package.json": npm(workspaces=["a", "b"])}
    for member, imports in ("a", None), ("b", "axios"):
        project = JAVASCRIPT.project("axios", imports=imports)
        files |= {f"{member}/{name}": text for name, text in project.items()}
    assert found(files) == ["unused axios"]


@pytest.mark.parametrize(
    ("name", "lock", "text"),
    [
        ("python", "poetry.lock", '[[package]]\nname = "pandas"\nversion = "2.0"\n'),
        (
            "javascript",
            "package-lock.json",
            json.dumps({"packages": {"node_modules/axios": {"version": "1.0.0"}}}),
        ),
        (
            "php",
            "composer.lock",
            json.dumps({"packages": [{"name": "ramsey/uuid", "version": "4.0.0"}]}),
        ),
    ],
)
def test_what_the_lock_file_supplies_is_transitive(found, name, lock, text):
    stack = STACKS[name]
    files = stack.project(imports=stack.module)
    assert found(files) == [f"undeclared {stack.package}"]
    assert found(files | {lock: text}) == [f"transitive {stack.package}"]


def test_what_a_member_brings_is_transitive(found):
    files = {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["libs/*"]\n',
        "libs/core/pyproject.toml": pyproject("pandas", name="core"),
        "libs/api/pyproject.toml": pyproject("core", name="api"),
        "libs/api/api.py": "import core, pandas\n",
    }
    assert found(files) == ["transitive pandas"]


def test_what_a_project_beside_or_around_it_declares_is_transitive(found):
    files = {
        "shop_core/pyproject.toml": pyproject("pandas", name="shop-core"),
        "api/pyproject.toml": pyproject("shop-core", "pyyaml", name="api"),
        "api/main.py": "import pandas\n",
        "api/bots/requirements.txt": "flask\n",
        "api/bots/bot.py": "import yaml\n",
    }
    assert found(files) == ["transitive pyyaml", "transitive pandas"]


def test_an_artifact_that_is_named_in_a_declared_one_is_transitive(found):
    files = STACKS["java"].project("net.java.dev.jna:jna-platform", imports="com.sun.jna")
    assert set(kinds(found(files))) <= {"transitive"}


@pytest.mark.parametrize(
    ("files", "package"),
    [
        ({"shop/__init__.py": "", "shop/redis/pool.py": "import redis\n"}, "redis"),
        ({"build/__init__.py": "import yaml\n"}, "pyyaml"),
    ],
)
def test_a_folders_name_hides_nothing(found, files, package):
    assert found(files | {"requirements.txt": ""}) == [f"undeclared {package}"]


INSTALLING_CELL = {"cell_type": "code", "source": ["%pip install -q pandas\n", "import pandas"]}
HIBERNATE = {"src/main/java/A.java": "import org.hibernate.annotations.Cache;\n"}
JSOUP = "import org.jsoup.Jsoup;\n"
LODASH = {"package.json": npm(), "app/javascript/a.js": "import _ from 'lodash';\n"}
YAML = {"pyproject.toml": pyproject(), "tests/test_a.py": "import yaml\n"}
SUITE = """testing { suites {
  val test by getting(JvmTestSuite::class) { useJUnitJupiter() }
  register<JvmTestSuite>("slow") { dependencies { implementation("org.jsoup:jsoup:1.0") } }
} }
"""


@pytest.mark.parametrize(
    "files",
    [
        HIBERNATE
        | {"build.gradle": gradle("org.springframework.boot:spring-boot-starter-data-jpa")},
        HIBERNATE | {"build.gradle": gradle("io.quarkus:quarkus-hibernate-orm-panache")},
        {
            "build.gradle": gradle("io.github.openfeign.querydsl:querydsl-jpa"),
            "src/main/java/A.java": "import com.querydsl.core.types.Predicate;\n",
        },
        {"requirements.txt": "pyppeteer-ng\n", "a.py": "import pyppeteer\n"},
        {"requirements.txt": "pyppeteer-zq\n", "a.py": "import pyppeteer\n"},
        {
            "composer.json": composer("ext-mongodb"),
            "a.php": "<?php\nuse MongoDB\\Driver\\Manager;\nuse MongoDB\\BSON\\ObjectId;\n",
        },
        LODASH | {"deno.json": '{"imports": {"lodash": "npm:lodash@4"}}'},
        LODASH | {"config/importmap.rb": 'pin "lodash", to: "lodash.js"\n'},
        LODASH | {"package.json": npm("lodash"), "app/package.json": npm("react")},
        YAML | {"pixi.toml": '[dependencies]\npython = "*"\npyyaml = "*"\n'},
        YAML | {"pixi.toml": '[feature.a.target.linux-64.pypi-dependencies]\npyyaml = "*"\n'},
        YAML | {"pyproject.toml": '[tool.pixi.target.osx.dependencies]\npyyaml = "*"\n'},
        YAML | {"hatch.toml": '[envs.test]\ndependencies = ["pyyaml"]\n'},
        {"Shop.csproj": csproj(), "tool.cs": "#:package Dapper@2.1.0\nusing Dapper;\n"},
        {
            "settings.gradle.kts": 'include("core-api", "app")\n',
            "core-api/build.gradle.kts": 'dependencies {\n  api("org.jsoup:jsoup:1.0")\n}\n',
            "app/build.gradle.kts": "dependencies {\n  implementation(projects.coreApi)\n}\n",
            "app/src/main/java/A.java": JSOUP,
        },
        {
            "build.gradle.kts": gradle() + SUITE,
            "src/slow/java/A.java": JSOUP,
            "src/test/java/B.java": "import org.junit.jupiter.api.Test;\n",
        },
        {"requirements.txt": "", "a.py": 'if find_spec("uvloop"):\n    import uvloop\n'},
        {
            "package.json": npm(),
            "a.ts": 'export type * from "zod";\nexport type * as z from "yup";',
        },
        {"requirements.txt": "", "a.py": "import orders_pb2, _speedups, local_settings\n"},
        {"requirements.txt": "zq-internal\n", "a.py": "import zqother\n"},
        {"requirements.txt": "-e ../sdk\n", "a.py": "import zqother\n"},
        {"requirements.txt": "", "a.py": "import zqmade\n", ".gitignore": "zqmade.py\n"},
        {"package.json": npm(), "a.js": "import 'virtual:pwa'; import '$app/a'; import 'uno.css';"},
        {"package.json": npm("@docusaurus/core"), "a.js": "import L from '@theme/Layout';"},
        {"package.json": npm(), "a.ts": "import 'zqmade';", "b.d.ts": "declare module 'zqmade';"},
        {"build.gradle": gradle(), "libs/a.jar": "", "src/main/java/A.java": "import com.zq.a.B;"},
        {"composer.json": composer(), "a.php": "<?php\nnamespace App;\nuse Zqglobal;\n"},
        {"Gemfile": gemfile(), "a.rb": 'require "orders_pb"\n'},
        {"requirements.txt": "", "a.ipynb": json.dumps({"cells": [INSTALLING_CELL]}, indent=1)},
    ],
)
def test_nothing_is_wrong_with_the_imports(found, files):
    assert set(kinds(found(files))) <= {"unknown"}


@pytest.mark.parametrize(
    ("setting", "left"),
    [
        ("", ["unused", "unresolved"]),
        ('ignore-kinds = ["unused"]', ["unresolved"]),
        ('ignore-packages = ["Pandas", "zq*"]', []),
        ('ignore-unresolved = ["zqmissing"]', ["unused"]),
    ],
)
def test_a_team_ignores_findings(found, setting, left):
    files = PYTHON.project("pandas", imports="zqmissing")
    assert kinds(found(files | {"alongside.toml": f"[check]\n{setting}\n"})) == left
    files["pyproject.toml"] += f"[tool.alongside.check]\n{setting}\n"
    assert kinds(found(files)) == left


def test_no_pattern_hides_malware(found):
    files = {"requirements.txt": "reqeusts\n", "alongside.toml": '[check]\nignore-packages = ["*"]'}
    assert found(files) == ["malicious reqeusts"]
