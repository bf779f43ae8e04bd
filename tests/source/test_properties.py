"""What must hold for any file: an edit is safe, and an edited source equals a fresh one."""

import ast
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_forms import FORMS
from support.sources import OWN_MODULES, imports_in, parse
from tree_sitter import Parser

from alongside.ecosystems import language_named
from alongside.ecosystems.javascript.syntax.grammar import TSX
from alongside.manifest.syntax import descendants
from alongside.text import Insertion, apply, common_affixes, compose

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)

OPENINGS = {
    ".py": [
        "#!/usr/bin/python3\n",
        "# coding: utf-8\n",
        '"""About 🚀.\n\nimport rules\n"""\n',
        "from __future__ import annotations\n",
    ],
    ".tsx": ["#!/usr/bin/env node\n", "// @ts-nocheck\n", "'use client'\n", '"use strict";\n'],
}
STATEMENTS = {
    ".py": [
        *("\n", "\x0c\n", "# größe\u2028\n", "import os; os.umask(0)\n", "import shop  # noqa\n"),
        *("from m import k\n", "from m import (\n    a,  # one\n    z\n)\n", "from . import q\n"),
        *("from m import \\\n    b, \\\n    y\n", "x = [\nn,\n]\n", "s = '''\ndef t():\n'''\n"),
        "@d(\n    1)\ndef f(a):\n    import yaml\n    return np.e\n",
        "try:\n    import orjson\nexcept ImportError:\n    pass\n",
        "class Long:\n" + "    def f(self, a):\n        return a + 'text'\n" * 110,
    ],
    ".tsx": [
        *("\n", "// größe\n", "/* a\nimport 'b' */\n", "import 'x.css'\n", "import j from 'm';\n"),
        *('import {\n  a, // one\n  z\n} from "m"\n', "import type { T } from 'm'; f();\n"),
        *("const { k } = require('m')\n", ";[1].map(np.e)\n", "export * from './q'\n"),
        *("let s = `\nconst t = ${`\nlet u`}\n`;\n", "let p = <p>it's {n}</p>, r = /[`{]/;\n"),
        *("@D()\nexport class C {}\n", ";(function (w) {\nconst v = w;\n})();\n"),
        "class Long {\n" + "  f(a) {\n    return a + 'some more text';\n  }\n" * 100 + "}\n",
    ],
}
WANTED = {
    ".py": ["import numpy as np", "from m import n", "from m import A", "import sys"],
    ".tsx": ['import * as np from "np"', 'import { n } from "m"', 'import fs from "node:fs"'],
}
KEYS = [*"\"'`#(){}[]/*\\@ \n\n.;xy", '"""', "import ", "from ", "else:", "    ", "def "]


def files(suffix):
    openings = st.lists(st.booleans(), min_size=4, max_size=4).map(
        lambda kept: [line for line, keep in zip(OPENINGS[suffix], kept, strict=True) if keep]
    )
    body = st.lists(st.sampled_from(STATEMENTS[suffix]), min_size=1, max_size=8)
    return st.tuples(openings, body).map(lambda parts: "".join(parts[0] + parts[1]))


def assert_valid(before, after, suffix):
    if suffix == ".py":
        compile(after, "file", "exec")
        assert ast.get_docstring(ast.parse(after)) == ast.get_docstring(ast.parse(before))
    else:
        assert not Parser(TSX.load()).parse(after.encode()).root_node.has_error
    opening = "".join(line for line in OPENINGS[suffix] if line in before)
    assert after.startswith(opening)


def answers(source):
    return list(source.imports()), source.words(), source.unbound()


@pytest.mark.parametrize("suffix", STATEMENTS)
@quick
@given(st.data())
def test_adding_imports(suffix, data):
    text = data.draw(files(suffix))
    chosen = data.draw(st.lists(st.sampled_from(WANTED[suffix]), min_size=1, unique=True))
    wanted = imports_in("\n".join(chosen), suffix)
    made = parse(text, suffix).add_imports(wanted, 0, OWN_MODULES)
    result = apply(text, made)

    restored = result
    for offset, inserted in made:
        assert restored.startswith(inserted, offset)
        restored = restored[:offset] + restored[offset + len(inserted) :]
    assert restored == text

    assert_valid(text, result, suffix)
    fixed = parse(result, suffix)
    assert set(wanted) <= {site.imported for site in fixed.imports() if site.top_level}
    assert fixed.add_imports(wanted, 0, OWN_MODULES) == []

    for save in FORMS.values():
        saved = save(text)
        if saved.strip("\ufeff"):
            again = apply(saved, parse(saved, suffix).add_imports(wanted, 0, OWN_MODULES))
            assert again.rstrip() == save(result).rstrip()


@pytest.mark.parametrize("suffix", STATEMENTS)
@quick
@given(st.data())
def test_typing_leaves_no_trace(suffix, data):
    """Any keys may be typed, and once the text is sound again so are the answers."""
    text = data.draw(files(suffix))
    source = parse(text, suffix)
    typed = text
    for _ in range(3):
        offset, key = data.draw(st.integers(0, len(typed))), data.draw(st.sampled_from(KEYS))
        typed = typed[:offset] + key + typed[offset + data.draw(st.integers(0, 2)) :]
        source.update(typed)
        source.cursor(offset)
        source.unbound_at(offset, offset)
        source.add_imports(imports_in(WANTED[suffix][0], suffix), offset, OWN_MODULES)
        assert all(typed[slice(*site.module_span)] for site in source.imports())
    sound = data.draw(st.sampled_from([text, text + STATEMENTS[suffix][4]]) | files(suffix))
    source.update(sound)
    assert answers(source) == answers(parse(sound, suffix))


@pytest.mark.parametrize("suffix", STATEMENTS)
@quick
@given(st.data())
def test_no_statement_is_cut_in_two(suffix, data):
    text = data.draw(files(suffix))
    snapshot = parse(text, suffix).snapshot
    statements = snapshot.statements(snapshot.view.regions[0])
    assert all(statement.kind != "broken" for statement in statements)


@quick
@given(st.text("ab", max_size=6), st.data())
def test_composing_insertions(text, data):
    def insertions(into, letters):
        one = st.builds(Insertion, st.integers(0, len(into)), st.text(letters, min_size=1))
        return data.draw(st.lists(one, max_size=3))

    first = insertions(text, "cd")
    second = insertions(apply(text, first), "ef")
    assert apply(text, compose(first, second)) == apply(apply(text, first), second)


@quick
@given(st.text("ab", max_size=8), st.text("ab", max_size=8))
def test_shared_ends(old, new):
    start, end = common_affixes(old, new)
    assert old[:start] + new[start : len(new) - end] + old[len(old) - end :] == new
    rests = old[start : len(old) - end], new[start : len(new) - end]
    assert not all(rests) or (rests[0][0] != rests[1][0] and rests[0][-1] != rests[1][-1])


@pytest.mark.parametrize("seed", range(5))
def test_edits_far_apart_give_the_tree_of_a_fresh_parse(seed):
    chance, java = random.Random(seed), language_named("java")
    lines = [f"    int field{number % 90} = {number % 7};\n" for number in range(900)]
    source = java.parse("", ".java")
    for _ in range(6):
        for place in chance.sample(range(len(lines)), 3):
            lines[place : place + chance.randrange(3)] = ["    void a() {}\n"] * chance.randrange(3)
        source.update(text := f"import a.B{chance.randrange(99)};\nclass C {{\n{''.join(lines)}}}")
        roots = (each.snapshot.first_chunk().root for each in (source, java.parse(text, ".java")))
        reused, fresh = ([(n.type, n.range) for n in descendants(root)] for root in roots)
        assert reused == fresh


@pytest.mark.parametrize("comment", ["/** A till. */", "// A till."])
def test_a_half_typed_use_above_a_comment_breaks_no_php_class(comment):
    source = language_named("php").parse(f"<?php\nuse Sym\n\n{comment}\nclass Till {{}}\n", ".php")
    assert not source.snapshot.first_chunk().root.has_error
    assert source.binds("Till")
    assert not source.imports()
