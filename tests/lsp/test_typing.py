"""The same keys give the same text: an editor focuses the first row, and Enter takes it."""

import pytest

pytestmark = pytest.mark.parametrize("editor", ["utf-16"], indirect=True)

PHP = "<?php\nnamespace Shop;\n\n"


def first_row(editor, buffer):
    found = editor.completion(buffer)
    return found.items[0].text_edit.new_text if found and found.items else None


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        *(("a.py", f"import {module}$0\n") for module in ("os", "re", "json", "logging", "Queue")),
        *(("a.py", f"import {module}$0\n") for module in ("os.path", "torch", "torch.nn", "utils")),
        ("a.py", "import sys, re$0\n"),
        ("a.py", "import requests\nimport requests$0\n"),
        ("a.py", "import pyt\ndef run():\n    import pyt$0\n"),
        ("a.py", "from sklearn.linear_model$0\n"),
        ("a.ts", 'import React from "react";\nimport x from "react$0"\n'),
        ("a.ts", 'import x from "path$0"\n'),
        ("a.ts", 'import { serve } from "bun$0"\n'),
        ("a.ts", 'import {\n  createRoot,\n} from "react-dom/client$0"\n'),
        ("a.js", "const e = require('express$0')\n"),
        ("a.vue", "<script setup>\nimport { ref } from 'vue$0'\n</script>\n"),
        ("a.svelte", "<script>\nimport { onMount } from 'svelte$0'\n</script>\n"),
        ("a.astro", "---\nimport x from 'react$0'\n---\n"),
        ("A.java", "import org.slf4j.Logger$0\n"),
        ("A.java", "import java.util.List$0\n"),
        ("A.cs", "using System$0\n"),
        ("A.cs", "using Newtonsoft.Json$0\n"),
        ("a.php", PHP + "use GuzzleHttp\\Client$0\n"),
        ("a.php", PHP + "use Exception$0\n"),
        ("a.rb", 'require "json$0"\n'),
        ("a.rb", 'require "rack/test$0"\n'),
    ],
)
def test_a_whole_name_gets_an_empty_list_that_is_asked_for_again(editor, tmp_path, name, snippet):
    found = editor.completion(editor.open(tmp_path / name, snippet))
    assert not found.items
    assert found.is_incomplete


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("a.py", "from os import ($0\n"),
        ("a.ts", "import {$0}\n"),
        ("a.ts", "import type$0\n"),
        ("A.java", "import static$0\n"),
        ("A.cs", "using static X$0\n"),
        ("a.php", PHP + "use function$0\n"),
        ("a.php", PHP + "class A {\n    use Mo$0\n}\n"),
        ("a.rb", 'require_relative "ra$0"\n'),
        ("a.py", "import billing$0\n"),
        ("a.php", PHP + "use Illuminate\\Database\\Connection$0\n"),
        ("a.py", "import shop$0\n"),
        ("A.cs", "namespace Shop;\nusing Data$0\n"),
        ("a.ts", 'import x from "core$0"\n'),
        ("a.ts", 'import x from "button$0"\n'),
    ],
)
def test_keywords_and_private_names_get_no_row(editor, tmp_path, name, snippet):
    assert first_row(editor, editor.open(tmp_path / name, snippet)) is None


@pytest.mark.parametrize(
    ("name", "snippet", "module"),
    [
        *(("a.py", "import $0\n", m) for m in ("os", "re", "json", "datetime", "torc_", "pand")),
        *(("a.js", 'import x from "$0"\n', module) for module in ("fs", "path", "url")),
        *(("a.rb", 'require "$0"\n', module) for module in ("json", "csv", "time", "net/http")),
    ],
)
def test_no_row_is_shown_one_key_before_a_standard_or_own_name(
    editor, write, tmp_path, name, snippet, module
):
    write("requirements.txt", "")
    write("torc_.py", "import os\n")
    write("pand/__init__.py", "import os\n")
    buffer = editor.open(write(name, ""), snippet)
    editor.settle()
    editor.type(buffer, module[:-1])
    assert first_row(editor, buffer) is None


@pytest.mark.parametrize("library", ["torch", "flask", "redis", "django", "boto3", "requests"])
def test_the_row_one_key_before_a_library_is_that_library(editor, tmp_path, library):
    buffer = editor.open(tmp_path / "a.py", f"import {library[:-1]}$0\n")
    assert first_row(editor, buffer) == library


def test_a_class_that_only_the_project_knows_is_whole(editor, write):
    write("pom.xml", "<project></project>")
    statement = "import static org.mockito.BDDMockito.given"
    write("B.java", statement + ";\nclass B {}\n")
    buffer = editor.open(write("A.java", ""), statement + "$0\nclass A { int a = given(1); }\n")
    editor.settle()
    assert editor.labels(buffer) == []


def test_a_declared_private_package_is_whole(editor, write, tmp_path):
    write("requirements.txt", "pyte\n")
    assert editor.labels(editor.open(tmp_path / "a.py", "import pyte$0\n")) == []


@pytest.mark.parametrize(
    ("name", "snippet", "letter", "label"),
    [
        ("a.py", "import re$0\n", "q", "requests"),
        ("a.py", "import p$0\n", "y", "pytest"),
        ("a.py", "import pill$0\n", "o", "PIL"),
        ("a.ts", 'import x from "react$0"\n', "-d", "react-dom"),
        ("a.ts", 'import x from "@$0"\n', "tan", "@tanstack/react-query"),
    ],
)
def test_more_letters_bring_the_list_back(editor, tmp_path, name, snippet, letter, label):
    buffer = editor.open(tmp_path / name, snippet)
    editor.type(buffer, letter)
    assert label in editor.labels(buffer)[:5]
