"""Which imports a file has, and its words."""

from pathlib import PurePath

import pytest
from support.sources import parse, saved

from alongside.ecosystems import language_for_id, language_named, language_of
from alongside.source.imports import Import
from alongside.source.words import subtokens

PYTHON, JAVASCRIPT = language_named("python"), language_named("javascript")
FLAGS = ("optional", "type_only", "relative")


def check(snippet, expected, suffix):
    """`expected` lists each import as `module:name:alias`, with the flags that it has."""
    for source, _ in saved(snippet, suffix):
        found = []
        for site in source.imports():
            assert source.text[slice(*site.module_span)] == site.imported.module
            flags = ["nested"] * (not site.top_level) + [f for f in FLAGS if getattr(site, f)]
            found.append(" ".join([":".join(site.imported).rstrip(":"), *flags]))
        assert ", ".join(found) == expected


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("import os, matplotlib.pyplot as plt\n", "os, matplotlib.pyplot::plt"),
        ("from a.b import (\n    c,  # why\n    d as e,\n)\n", "a.b:c, a.b:d:e"),
        ("from a \\\n    import b\nfrom c import *\n", "a:b, c:*"),
        ("from . import redis\nfrom ..a import b\n", ".:redis relative, ..a:b relative"),
        ("from __future__ import annotations\n", "__future__:annotations"),
        ('"""\nimport rules for the mirror\n"""\n# import a\nx = "; import b"\n', ""),
        (
            "import os; os.umask(0)\ndef f():\n    from yaml import (\n        a,\n    )\n",
            "os, yaml:a nested",
        ),
        (
            "if typing.TYPE_CHECKING:\n    import polars\nelse:\n    import a\n",
            "polars nested type_only, a nested",
        ),
        (
            "try:\n    import orjson as json\nexcept ImportError:\n    import json\n",
            "orjson::json nested optional, json nested optional",
        ),
        ("try: import a\nexcept KeyError: pass\n", "a nested"),
        ("if sys.version_info < (3, 9):\n    import a\n", "a nested optional"),
        ("with suppress(ImportError):\n    import a\n", "a nested optional"),
        ("importlib.import_module('a.b')\n__import__(\"c\")\n", "a.b nested, c nested"),
        ("import_module('a' + b)\nimport_module(f'{c}')\n# import_module('d')\n", ""),
        ("np = pytest.importorskip('numpy')\n", "numpy nested optional"),
        ('# größe\nt = "🚀🚀"; import numpy\n', "numpy"),
        ("# a\u2028b\n\x0c\nimport flask\n", "flask"),
        ("import größe\n", "größe"),
        ("import a\nimport \nb = 1\nimport c\n", "a, c"),
        ("import\nimport c\n", "c"),
        ("from \nimport c\n", "c"),
        ("from fla\nimport c\n", "c"),
        ("from flask import \nimport c\n", "flask nested, c"),
        ("import numpy as \nimport c\n", "numpy nested, c"),
        ("from flask import (a,\nimport c\n", "flask nested, c"),
        ("x = foo(1,\nimport c\n", "c"),
    ],
)
def test_python_imports(snippet, expected):
    check(snippet, expected, ".py")


@pytest.mark.parametrize("suffix", [".js", ".ts", ".tsx"])
@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ('import a, { b, c as d } from "m";\n', "m:default:a, m:b, m:c:d"),
        ("import * as d3 from 'd3'\nimport 'x/y.css'\n", "d3:*:d3, x/y.css"),
        ('import {\n  default as a, // b\n} from "m";\n', "m:default:a"),
        ('import{a}from"m";import {} from "n";\n', "m:a, n"),
        ('import a from "./a.json" with { type: "json" };\n', "./a.json:default:a relative"),
        ('export * from "a";\nexport { b as c } from "d";\n', "a:*, d:b"),
        ('const a = require("m"), { b, c: d } = require("n");\n', "m:default:a, n:b, n:c:d"),
        ('var a = require("m").b;\nrequire("dotenv").config();\n', "m:b:a, dotenv"),
        ('const app = require("express")();\n', "express"),
        ('const { a } = await import("m");\nimport(`n`);\n', "m:a nested, n nested"),
        ('import(/* chunk */ "m");\nimport(`n/${x}`);\nrequire(y);\n', "m nested"),
        ('try { require("a") } catch {}\n', "a nested optional"),
        ('module.exports = { plugins: [require("a")] };\n', "a nested"),
        ('// import a from "a"\nx = `\nimport b from "b"\n`;\nArray.from("c");\n', ""),
        ('x.require("a");\nconst s = "require(\'b\')";\n', ""),
        ('import \nimport a from "a";\n', "a:default:a"),
        ('import { b } from "\nimport a from "a";\n', "a:default:a"),
        ('import b from \nimport a from "a";\n', "a:default:a"),
        ('import b\n  from "b";\n', "b:default:b"),
    ],
)
def test_javascript_imports(snippet, expected, suffix):
    check(snippet, expected, suffix)


@pytest.mark.parametrize(
    ("snippet", "expected", "suffix"),
    [
        ('import type { A } from "m";\n', "m:A type_only", ".ts"),
        ('import { type A, b, type } from "m";\n', "m:A type_only, m:b, m:type", ".ts"),
        ('import a = require("m");\n', "m:default:a", ".ts"),
        ('let a: import("m").A;\n', "m nested type_only", ".ts"),
        ('const a = <p>import b from "b"</p>;\n', "", ".jsx"),
        (
            '<p>import a from "a"</p>\n<script>\nimport b from "b"\n</script>\n',
            "b:default:b",
            ".vue",
        ),
        ('<script generic="T extends A<B>" lang="ts">import "a"</script>\n', "a", ".vue"),
        ('<!-- <script>import "a"</script> -->\n<script>import "b"</script>\n', "b", ".svelte"),
        ('<svelte:head><script>import "a"</script></svelte:head>\n', "", ".svelte"),
        (
            '---\nimport "a"\n---\n<p>import "b"</p>\n<script>import "c"</script>\n',
            "a, c",
            ".astro",
        ),
    ],
)
def test_dialects(snippet, expected, suffix):
    check(snippet, expected, suffix)


def test_subtokens():
    assert subtokens("parseHTMLPage_to_utf8Buffer") == ["parse", "html", "page", "utf", "buffer"]
    assert subtokens("self.get(" + "x" * 18) == []


def test_words_come_from_around_the_imports_and_not_from_them():
    text = '"""Licence."""\nimport pandas\nread_table()  # quickly\nimport numpy\n"someText"\n'
    for source, _ in saved(text, ".py"):
        assert source.words() == {"read", "table", "quickly", "some", "text"}


def test_words_are_the_most_frequent_near_the_top():
    rare = " ".join(f"w{a}{b}" for a in "abcdefg" for b in "abcdefg")
    words = parse(f"# {rare} often often {' ' * 8000} late late late", ".py").words()
    assert len(words) == 32
    assert "often" in words
    assert "late" not in words


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("lodash/fp", ["lodash"]),
        ("@scope/name/part", ["@scope/name"]),
        ("node:fs/promises", ["fs"]),
        *[(local, []) for local in ("./a", "/a", "#a", "@/a", "~/a", "$lib/a", "virtual:a", "")],
        ("https://example.com/a.js", []),
    ],
)
def test_javascript_library_names(module, expected):
    assert JAVASCRIPT.library_names(module) == expected


def test_python_library_names():
    assert PYTHON.library_names("google.cloud") == ["google.cloud", "google"]
    assert PYTHON.library_names(".models") == []
    assert PYTHON.normalise_package("Zope._Interface") == "zope-interface"


def test_standard_library():
    assert all(map(PYTHON.is_standard, ["os.path", "__future__", "distutils", "annotationlib"]))
    assert all(map(JAVASCRIPT.is_standard, ["fs/promises", "node:test"]))
    assert not PYTHON.is_standard("numpy")
    assert not JAVASCRIPT.is_standard("test")
    assert PYTHON.standard_imports("Path") == [Import("pathlib", "Path")]
    assert JAVASCRIPT.standard_imports("fs") == [Import("node:fs", "default", "fs")]


def test_finding_the_language():
    assert language_of(PurePath("APP.PY")) is PYTHON
    assert language_for_id("typescriptreact") is JAVASCRIPT
    assert language_of(PurePath("notes.txt")) is None


def test_test_paths():
    assert PYTHON.is_test_path(PurePath("tests/helpers.py"))
    assert JAVASCRIPT.is_test_path(PurePath("src/cart.spec.ts"))
    assert not PYTHON.is_test_path(PurePath("shop/latest.py"))
    assert not JAVASCRIPT.is_test_path(PurePath("src/contest.ts"))


@pytest.mark.parametrize("repeats", [50_000, 2_000_000])
def test_a_minified_file_is_read_from_its_head(repeats):
    source = parse('import a from "a";' + "f();" * repeats + "function f() {}", ".js")
    assert [site.imported.module for site in source.imports()] == ["a"]
    assert source.unbound() == []


def test_a_heap_of_open_brackets_hides_nothing_above_it():
    source = parse('import a from "a";\nconst b = c();\n' + "f(\n" * 20_000, ".js")
    assert [site.imported.module for site in source.imports()] == ["a"]
    assert source.unbound_at(30_000, 30_000) == []
