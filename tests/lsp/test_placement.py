"""Where an import goes, in files of the kinds that other tools have damaged."""

import ast
import re

import pytest
from support.editor import usual_forms

# The rocket sets the three position encodings apart.
NUMPY = 'print("🚀é", n$0p.pi)\n'
AXIOS = "log('🚀é', ax$0ios.get)\n"


def check(editor, path, snippet, saved, title, added, above, below):
    """The fix puts the line `added` between the lines `above` and `below`, and does no harm."""
    buffer = editor.open(path, saved(snippet))
    before = buffer.text
    assert editor.choose(buffer, title) == [buffer]

    lines = re.split(r"\r\n|\r|\n", buffer.text.removeprefix("\ufeff"))
    place = lines.index(added)
    assert above is None or above in lines[:place]
    assert any(line.startswith(below) for line in lines[place + 1 :])
    chunks = iter(buffer.text)
    assert all(character in chunks for character in before), "more than an insertion"
    assert set(re.findall(r"\r\n|\r|\n", buffer.text)) == set(
        re.findall(r"\r\n|\r|\n", saved("\n\n"))
    )
    assert buffer.text.rfind("\ufeff") == before.rfind("\ufeff")
    assert editor.titles(buffer) == []
    return before, buffer.text


PYTHON = {
    "shebang, coding line and docstring": (
        '#!/usr/bin/python3\n# coding: utf-8\n"""Sync the mirror."""\n',
        '"""Sync the mirror."""',
        "print",
    ),
    "import in a docstring": ('"""\nimport rules for the mirror\n"""\n', '"""', "print"),
    "gap before the docstring": ('#!/usr/bin/python3\n\n"""Sync."""\n', '"""Sync."""', "print"),
    "docstring of a class": ('class Job:\n    """One run."""\n', None, "class Job"),
    "future import": ("from __future__ import (\n    annotations,\n)\nLIMIT = 3\n", ")", "LIMIT"),
    "shared line and nested import": (
        "import os; os.umask(0)\n\n"
        "def load():\n    from yaml import (\n        safe_load,\n    )\n",
        None,
        "def load",
    ),
    "type checking block": (
        "import typing\n\nif typing.TYPE_CHECKING:\n    import polars\n\nrows = []\n",
        "import typing",
        "rows",
    ),
    "optional import": (
        "try:\n    import orjson as json\nexcept ImportError:\n    import json\n",
        None,
        "print",
    ),
    "no imports": ("", None, "print"),
    "first line is an import": ("import click\n", "import click", "print"),
    "form feed and line separator": ("# a\u2028b\n\x0c\nimport flask\n", "import flask", "print"),
}


@usual_forms
@pytest.mark.parametrize(("head", "above", "below"), PYTHON.values(), ids=PYTHON)
def test_python(editor, tmp_path, saved, head, above, below):
    texts = check(
        editor,
        tmp_path / "app.py",
        head + NUMPY,
        saved,
        "Import numpy",
        "import numpy as np",
        above,
        below,
    )
    before, after = (ast.parse(text.encode()) for text in texts)
    compile(after, "app.py", "exec")
    assert ast.get_docstring(after) == ast.get_docstring(before)
    others = [ast.unparse(statement) for statement in after.body]
    others.remove("import numpy as np")
    assert others == [ast.unparse(statement) for statement in before.body]


JAVASCRIPT = {
    "shebang": ("a.mjs", "#!/usr/bin/env node\n", "import", "#!/usr/bin/env node", "log"),
    "directives": (
        "a.jsx",
        "// panel\n'use client'\n'use strict'\nexport const Panel = () => null\n",
        "import",
        "'use strict'",
        "export",
    ),
    "comment first": ("a.js", "// entry\nimport a from 'a'\n", "import", "// entry", "log"),
    "commonjs by syntax": ("job.js", "exports.run = () => {}\n", "require", None, "exports"),
    "commonjs by suffix": ("a.cjs", "", "require", None, "log"),
    "module by suffix": ("b.mjs", "", "import", None, "log"),
}
STATEMENTS = {"import": "import axios from 'axios'", "require": "const axios = require('axios')"}


@usual_forms
@pytest.mark.parametrize(
    ("name", "head", "system", "above", "below"), JAVASCRIPT.values(), ids=JAVASCRIPT
)
def test_javascript(editor, tmp_path, saved, name, head, system, above, below):
    check(
        editor,
        tmp_path / name,
        head + AXIOS,
        saved,
        "Import axios",
        STATEMENTS[system],
        above,
        below,
    )


@usual_forms
def test_module_by_manifest(editor, write, tmp_path, saved):
    write("package.json", saved('{"type":"module"}\n'))
    check(
        editor, tmp_path / "c.js", AXIOS, saved, "Import axios", STATEMENTS["import"], None, "log"
    )


COMPONENTS = {
    "second block of two": (
        "a.svelte",
        "<script context='module'>\n  export const id = 1\n</script>\n"
        f"<script>\n  import dayjs from 'dayjs'\n  {AXIOS}</script>\n",
        "  ",
        "<script>",
        "  log",
    ),
    "block on one line": (
        "a.vue",
        f"<template><p/></template>\n<script setup lang='ts'>{AXIOS.strip()}</script>\n",
        "",
        "<script setup lang='ts'>",
        "log",
    ),
    "front matter": ("a.astro", f"---\n{AXIOS}---\n<p>🚀</p>\n", "", "---", "log"),
}


@usual_forms
@pytest.mark.parametrize(
    ("name", "snippet", "indent", "above", "below"), COMPONENTS.values(), ids=COMPONENTS
)
def test_components(editor, tmp_path, saved, name, snippet, indent, above, below):
    check(
        editor,
        tmp_path / name,
        snippet,
        saved,
        "Import axios",
        indent + STATEMENTS["import"],
        above,
        below,
    )


@usual_forms
def test_untitled_buffer(editor, saved):
    buffer = editor.open("untitled:Untitled-7", saved("import flask\n" + NUMPY), "python")
    assert not any("add numpy" in title for title in editor.titles(buffer))
    assert editor.choose(buffer, "Import numpy") == [buffer]
    assert buffer.text == saved("import flask\nimport numpy as np\n" + NUMPY.replace("$0", ""))


@usual_forms
def test_windows_uri_keeps_its_spelling(editor, saved):
    folder = {"uri": "file:///D:/My%20Shop", "name": "shop"}
    editor.send(
        "workspace/didChangeWorkspaceFolders", {"event": {"added": [folder], "removed": []}}
    )
    check(
        editor,
        "file:///d%3A/My%20Shop/c%23/app.py",
        NUMPY,
        saved,
        "Import numpy",
        "import numpy as np",
        None,
        "print",
    )
    editor.send(
        "workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": [folder]}}
    )


def test_uri_is_decoded_once(editor, write, tmp_path):
    manifest = write("My Shop/c#%20/requirements.txt", "flask\n")
    buffer = editor.open(manifest.with_name("app.py"), "import n$0umpy\n")
    [changed] = editor.choose(buffer, "Add numpy")
    assert (changed.uri, changed.text) == (manifest.as_uri(), "flask\nnumpy\n")
