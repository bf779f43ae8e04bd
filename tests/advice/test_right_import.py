"""Which of several imports is offered, by the platform, the use, and what the file has already."""

import json

import pytest
from support.csharp import package, project
from support.projects import project_at

from alongside.advice.context import in_file
from alongside.advice.fix import fix_all
from alongside.advice.missing_names import imports_of
from alongside.ecosystems import language_of


@pytest.fixture
def offered(shop):
    """The statements offered at the snippet's `$0`, each with whether it is preferred."""

    def offered(name, snippet, files):
        text, cursor = snippet.replace("$0", ""), snippet.index("$0")
        root, workspace = shop({name: text, **files})
        path, language = root / name, language_of(root / name)
        source = language.parse(text, path.suffix)
        context = in_file(language, project_at(path, workspace), path, source)
        found = [c for use in source.unbound_at(cursor, cursor) for c in imports_of(context, use)]
        everything = fix_all(context, source).imports
        assert all(c.sure or c.statement not in everything for c in found)
        return [(language.render(c.statement), c.sure) for c in found]

    return offered


def pyproject(python, *packages):
    lines = f'requires-python = "{python}"\ndependencies = {json.dumps(packages)}'
    return {"pyproject.toml": f'[project]\nname = "shop"\n{lines}\n'}


def npm(*packages, **fields):
    return {"package.json": json.dumps({"dependencies": dict.fromkeys(packages, "*"), **fields})}


def gradle(*artifacts, before=""):
    lines = "".join(f'    implementation "{artifact}"\n' for artifact in artifacts)
    return {"build.gradle": f"{before}\ndependencies {{\n{lines}}}\n"}


def boot(version):
    plugin = f'plugins {{ id "org.springframework.boot" version "{version}" }}'
    return gradle("org.springframework.boot:spring-boot-starter-data-jpa", before=plugin)


def targeting(framework):
    group = f"<PropertyGroup><TargetFramework>{framework}</TargetFramework></PropertyGroup>"
    return {"Shop.csproj": f'<Project Sdk="Microsoft.NET.Sdk">{group}</Project>'}


JAVA = "src/main/java/shop/Till.java"
OWN_JAVA = "src/main/java/shop/Priced.java"
JUNITS = gradle("junit:junit:4.13.2", "org.junit.jupiter:junit-jupiter:5.11.0")
LARAVEL = {
    "composer.json": '{"require": {"laravel/framework": "^12"}}',
    "app/Other.php": "<?php\nnamespace App;\nuse Illuminate\\Http\\Request;\n",
}
DOCUSAURUS = npm("@docusaurus/core", "react")
CSHARP = {"Shop.csproj": project(package("SharpCompress"))}


@pytest.mark.parametrize(
    ("name", "snippet", "lacking", "having", "statement"),
    [
        ("a.py", "$0imghdr.what(p)", pyproject(">=3.13"), pyproject("<3.13"), "import imghdr"),
        (
            "a.py",
            "$0cgi.parse_header(p)",
            pyproject(">=3.13"),
            pyproject(">=3.13", "legacy-cgi"),
            "import cgi",
        ),
        (
            "a.py",
            "$0LooseVersion(v)",
            pyproject(">=3.12", "flask"),
            pyproject(">=3.12", "setuptools"),
            "from distutils.version import LooseVersion",
        ),
        (
            "a.py",
            "class A($0StrEnum): ...",
            pyproject("==3.10.*"),
            pyproject(">=3.11"),
            "from enum import StrEnum",
        ),
        (
            JAVA,
            "class Till { $0HttpClient client; }",
            gradle(before="sourceCompatibility = 1.8"),
            gradle(before="sourceCompatibility = 17"),
            "import java.net.http.HttpClient;",
        ),
        (
            JAVA,
            "@$0Entity class Till {}",
            boot("2.7.18"),
            boot("3.3.0"),
            "import jakarta.persistence.Entity;",
        ),
        (
            JAVA,
            "@$0Entity class Till {}",
            boot("3.3.0"),
            boot("2.7.18"),
            "import javax.persistence.Entity;",
        ),
        (
            JAVA,
            "@$0WebMvcTest class Till {}",
            boot("3.5.0"),
            boot("4.0.0"),
            "import org.springframework.boot.webmvc.test.autoconfigure.WebMvcTest;",
        ),
        (
            "Till.cs",
            "class Till { $0FrozenSet<int> ids; }",
            targeting("net6.0"),
            targeting("net8.0"),
            "using System.Collections.Frozen;",
        ),
        (
            "src/A.php",
            "<?php\nnamespace Shop;\nnew $0Fiber($f);",
            {"composer.json": '{"require": {"php": "~7.4.0"}}'},
            {"composer.json": '{"require": {"php": "^8.2"}}'},
            "use Fiber;",
        ),
    ],
)
def test_only_what_the_platform_has(offered, name, snippet, lacking, having, statement):
    assert statement in dict(offered(name, snippet, having))
    assert statement not in dict(offered(name, snippet, lacking))


@pytest.mark.parametrize(
    ("name", "snippet", "files"),
    [
        ("a.py", "$0imghdr.what(p)", pyproject(">=3.9")),
        ("a.py", "$0imghdr.what(p)", {}),
        ("a.py", "class A($0StrEnum): ...", pyproject(">=3.9")),
        ("src/a.ts", "$0fs.readFileSync(p)", npm("vue", "vite")),
        ("a.tsx", "$0useRouter()", npm("react")),
        ("a.py", "Session($0engine)", pyproject(">=3.12", "sqlalchemy")),
        ("a.js", "await $0read({})", npm("read", "fs-extra")),
        ("vite.config.ts", "$0defineConfig({})", npm("vite", "vitest")),
        (JAVA, "import org.zq.chat.*;\nclass Till { $0Color color; }", gradle()),
    ],
)
def test_what_may_be_wrong_is_offered_but_not_preferred(offered, name, snippet, files):
    found = offered(name, snippet, files)
    assert found
    assert not any(is_preferred for _, is_preferred in found)


@pytest.mark.parametrize(
    ("name", "snippet", "files", "statement"),
    [
        (
            "app/A.php",
            "<?php\nnamespace App;\n$0Log::info($a);",
            LARAVEL,
            "use Illuminate\\Support\\Facades\\Log;",
        ),
        (
            "a.py",
            "def f() -> $0Self: ...",
            pyproject(">=3.9", "typing-extensions"),
            "from typing_extensions import Self",
        ),
        ("a.py", "def f() -> $0Self: ...", pyproject(">=3.11", "flask"), "from typing import Self"),
        ("a.py", "$0tomllib.load(f)", pyproject(">=3.9", "tomli"), "import tomli as tomllib"),
        (
            "a.py",
            "$0tomllib.load(f)",
            pyproject(">=3.9") | {"b.py": "import tomllib"},
            "import tomllib",
        ),
        (
            "a.py",
            "$0timezone.now()",
            pyproject(">=3.12", "django") | {"b.py": "from datetime import timezone"},
            "from django.utils import timezone",
        ),
        (
            "a.py",
            "$0timezone.utc",
            pyproject(">=3.12", "django") | {"b.py": "from django.utils import timezone"},
            "from datetime import timezone",
        ),
        (
            "a.py",
            "print($0_('Hello'))",
            pyproject(">=3.12", "django")
            | {"b.py": "from django.utils.translation import gettext as _"},
            "from django.utils.translation import gettext as _",
        ),
        ("a.py", "$0np.pi", pyproject(">=3.12", "flask"), "import numpy as np"),
        (
            "app/A.php",
            "<?php\nnamespace App;\n$0Request::ip();",
            LARAVEL,
            "use Illuminate\\Support\\Facades\\Request;",
        ),
        (
            "app/A.php",
            "<?php\nnamespace App;\nfunction f($0Request $request) {}",
            LARAVEL | {"app/B.php": "<?php\nuse Illuminate\\Support\\Facades\\Request;\n"},
            "use Illuminate\\Http\\Request;",
        ),
        (
            JAVA,
            "import org.junit.Test;\nclass Till { void f() { $0assertEquals(1, 1); } }",
            JUNITS | {OWN_JAVA: "import static org.junit.jupiter.api.Assertions.assertEquals;"},
            "import static org.junit.Assert.assertEquals;",
        ),
        (
            JAVA,
            "import org.junit.jupiter.api.Test;\nclass Till { void f() { $0assertTrue(a); } }",
            JUNITS,
            "import static org.junit.jupiter.api.Assertions.assertTrue;",
        ),
        (
            JAVA,
            "import org.zq.chat.*;\nclass Till { $0List<String> names; }",
            gradle(),
            "import java.util.List;",
        ),
        ("a.tsx", '<$0Link to="/" />', DOCUSAURUS, 'import Link from "@docusaurus/Link";'),
        (
            "a.tsx",
            '<$0Link to="/" />',
            npm("react-router-dom", "react") | {"b.tsx": 'import { Link } from "lucide-react";'},
            'import { Link } from "react-router-dom";',
        ),
        (
            "wxt.config.ts",
            "$0defineConfig({})",
            npm("wxt", "vitest")
            | {"vitest.config.ts": 'import {defineConfig} from "vitest/config"'},
            'import { defineConfig } from "wxt";',
        ),
        (
            "src/a.ts",
            '$0getCollection("blog")',
            npm("astro"),
            'import { getCollection } from "astro:content";',
        ),
        (
            "Till.cs",
            'using UnityEngine;\nclass Till { $0Stopwatch watch; void F() { Debug.Log("a"); } }',
            CSHARP,
            "using Stopwatch = System.Diagnostics.Stopwatch;",
        ),
        (
            "Till.cs",
            'using Newtonsoft.Json;\nclass Till { [JsonIgnore, $0JsonPropertyName("a")] int a; }',
            CSHARP,
            "using JsonPropertyName = System.Text.Json.Serialization.JsonPropertyNameAttribute;",
        ),
        (
            "Till.cs",
            "using UnityEngine;\nclass Till { $0Stopwatch watch; }",
            CSHARP,
            "using System.Diagnostics;",
        ),
        (
            "Till.cs",
            "using SharpCompress.Archives.Zip;\nclass Till { ZipArchive a; $0GZipStream b; }",
            CSHARP,
            "using GZipStream = System.IO.Compression.GZipStream;",
        ),
        (
            "Till.cs",
            "using Shop.Models;\nclass Till { Activity last; $0Stopwatch watch; }",
            CSHARP | {"Models/All.cs": "namespace Shop.Models;\nclass Activity {}"},
            "using Stopwatch = System.Diagnostics.Stopwatch;",
        ),
    ],
)
def test_the_preferred_import(offered, name, snippet, files, statement):
    assert offered(name, snippet, files)[0] == (statement, True)


@pytest.mark.parametrize(
    ("name", "snippet", "files"),
    [
        ("Till.cs", "using SharpCompress.Archives.Zip;\nclass Till { $0ZipArchive a; }", CSHARP),
        ("Till.cs", "using Zq.Archives.Zip;\nclass Till { $0ZipArchive a; }", CSHARP),
        (JAVA, "import org.zq.ui.*;\nclass Till { $0RecyclerView list; }", gradle("org.zq:ui:1")),
        (JAVA, "import java.sql.*;\nclass Till { $0Date day; }", gradle()),
        (JAVA, "record Till($0Currency currency) { enum Currency { EUR } }", gradle()),
        (
            JAVA,
            "package shop;\nclass Till implements Priced { $0Currency currency; }",
            gradle() | {OWN_JAVA: "package shop;\ninterface Priced { enum Currency { EUR } }"},
        ),
        (JAVA, "import java.util.*;\nclass Till extends AbstractMap { $0Entry e; }", gradle()),
        (
            JAVA,
            "package shop;\nclass Till extends Priced { $0Entry entry; }",
            gradle()
            | {OWN_JAVA: "import java.util.HashMap;\nclass Priced<A> extends HashMap<A> {}"},
        ),
        (
            JAVA,
            "package shop;\nclass Till implements Priced { $0Currency currency; }",
            gradle()
            | {
                OWN_JAVA: "package shop;\ninterface Priced extends Sold {}",
                OWN_JAVA.replace(
                    "Priced", "Sold"
                ): "interface Sold extends Priced { enum Currency {} }",
            },
        ),
        (JAVA, "@FieldNameConstants class Till { String key = $0Fields.key; }", gradle()),
        (JAVA, "@Builder class Uri { $0UriBuilder next; }", gradle()),
        (
            JAVA,
            "import static org.mockito.Mockito.*;\nclass Till { void f() { g($0anyString()); } }",
            gradle("org.mockito:mockito-core:5.0.0"),
        ),
        ("a.py", "print($0_('Hello'))", pyproject(">=3.12", "flask")),
        ("a.test.ts", "$0jest.fn()", npm("jest") | {"b.test.ts": "jest.fn()"}),
        ("a.tsx", "let a: $0React.ReactNode;", npm("react", "@types/react")),
    ],
)
def test_nothing_takes_over_a_name_that_is_in_scope(offered, name, snippet, files):
    assert offered(name, snippet, files) == []


@pytest.mark.parametrize(
    ("name", "snippet", "files", "is_offered"),
    [
        ("public/app.js", "$0axios.get(a)", npm("express", "axios"), False),
        ("js/app.js", "document.title = $0axios.get(a)", npm("express", "axios"), False),
        ("js/app.js", "document.title = $0axios.get(a)", npm("vite", "axios"), True),
        ("public/app.js", "export default $0axios.get(a)", npm("express", "axios"), True),
        ("server.js", "$0axios.get(a)", npm("express", "axios"), True),
        *(
            ("js/app.js", "$0axios.get(a)", npm("axios") | {"index.html": tag}, is_offered)
            for tag, is_offered in [
                ('<SCRIPT defer src="./js/app.js?v=2"></SCRIPT>', False),
                ('<script type="module" src="js/app.js"></script>', True),
                ('<script src="dist/app.js"></script>', True),
            ]
        ),
    ],
)
def test_a_browsers_plain_script_takes_no_import(offered, name, snippet, files, is_offered):
    assert bool(offered(name, snippet, files)) == is_offered


@pytest.mark.parametrize(
    ("name", "others", "is_offered"),
    [
        ("src/a.test.ts", {}, True),
        ("src/a.test.ts", {"src/b.test.ts": "it('b', f)"}, False),
        ("src/a.test.ts", {"src/b.test.ts": 'import { it } from "vitest";'}, True),
        (
            "src/a.test.ts",
            {"src/b.test.ts": "it('b', f)", "e2e/c.spec.ts": 'import { test } from "vitest";'},
            False,
        ),
        ("e2e/a.cy.ts", {"src/b.test.ts": 'import { describe } from "vitest";'}, False),
    ],
)
def test_a_test_imports_its_runners_names_if_its_neighbours_do(offered, name, others, is_offered):
    assert bool(offered(name, "$0describe('a', f)", npm("vitest") | others)) == is_offered


@pytest.mark.parametrize(
    ("name", "snippet", "files", "statement"),
    [
        ("a.tsx", '<$0Link to="/" />', npm("gatsby", "react"), 'import { Link } from "gatsby";'),
        (
            JAVA,
            'class Till { $0Logger log = Logger.getLogger("a"); }',
            gradle("org.slf4j:slf4j-api:2.0.0"),
            "import java.util.logging.Logger;",
        ),
        (
            JAVA,
            "@$0Transactional(readOnly = true) class Till {}",
            boot("3.3.0") | {OWN_JAVA: "import jakarta.transaction.Transactional;"},
            "import org.springframework.transaction.annotation.Transactional;",
        ),
        (
            JAVA,
            "import org.springframework.validation.Errors;\nclass Till implements $0Validator {}",
            gradle("org.springframework:spring-context:6.1.0")
            | {OWN_JAVA: "import jakarta.validation.Validator;"},
            "import org.springframework.validation.Validator;",
        ),
        (
            "a.py",
            "from fastapi import APIRouter\ndef f(q=$0Query(None)): ...",
            pyproject(">=3.12", "fastapi", "sqlalchemy")
            | {"b.py": "from sqlalchemy.orm import Query"},
            "from fastapi import Query",
        ),
        *(
            (
                JAVA,
                "class Till { $0HttpServletRequest request; }",
                files | {OWN_JAVA: "import javax.servlet.http.HttpServletRequest;"},
                f"import {top}.servlet.http.HttpServletRequest;",
            )
            for files, top in [
                (gradle(), "javax"),
                (gradle("jakarta.servlet:jakarta.servlet-api:4.0.4"), "javax"),
                (boot("3.3.0"), "jakarta"),
            ]
        ),
        (
            "a.tsx",
            "let a: $0React.ReactNode = React.useId();",
            npm("react", "@types/react") | {"b.tsx": 'import React from "react";'},
            'import React from "react";',
        ),
        (
            "a.py",
            "$0zq.fields.Text()",
            pyproject(">=3.12", "zq") | {"b.py": "import zq.fields"},
            "import zq.fields",
        ),
        ("a.py", "$0Path(gt=1)", pyproject(">=3.12", "fastapi"), "from fastapi import Path"),
        ("a.py", "$0Path('a')", pyproject(">=3.12", "fastapi"), "from pathlib import Path"),
        ("pages/a.tsx", "$0useRouter()", npm("next"), 'import { useRouter } from "next/router";'),
        ("app/a.tsx", "$0useRouter()", npm("next"), 'import { useRouter } from "next/navigation";'),
        *(
            (
                "src/A.php",
                "<?php\nnamespace App;\n#[$0Route('/')] function f() {}",
                {"composer.json": json.dumps({"require": {"symfony/framework-bundle": version}})},
                f"use Symfony\\Component\\Routing\\{folder}\\Route;",
            )
            for version, folder in [("5.4.*", "Annotation"), ("7.1.*", "Attribute")]
        ),
    ],
)
def test_the_first_import(offered, name, snippet, files, statement):
    assert offered(name, snippet, files)[0][0] == statement


@pytest.mark.parametrize(
    ("name", "text", "is_global"),
    [
        (".eslintrc.json", '{"globals": {"axios": "readonly"}}', True),
        (".eslintrc.json", '{"globals": {"axios": "off"}}', False),
        (".eslintrc.yml", "globals:\r\n  sails: true\r\n  axios: readonly\r\nrules: {}", True),
        (".eslintrc.yml", "globals:\n  sails: true\nrules:\n  axios: 2", False),
        ("eslint.config.mjs", "export default [{globals: {...all.node, axios: true}}]", True),
        ("eslint.config.mjs", "export default [{globals: {\n // axios: true\n}}]", False),
        ("biome.json", '{"javascript": {"globals": ["axios"]}}', True),
        ("webpack.config.js", "new webpack.ProvidePlugin({axios: 'axios'})", True),
        ("src/env.d.ts", "\ufeffdeclare const axios: any", True),
        ("src/env.d.ts", "export {}\ndeclare const axios: any", False),
        ("env.d.ts", "export {}\ndeclare global {\n  var axios: any\n}", True),
        ("other/env.d.ts", "declare const axios: any", False),
    ],
)
def test_a_global_that_the_project_declares_needs_no_import(offered, name, text, is_global):
    assert bool(offered("src/a.ts", "$0axios.get(a)", npm("axios") | {name: text})) != is_global
