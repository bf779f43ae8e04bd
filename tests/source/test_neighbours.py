"""A new import parts no comment from its code, and follows the code that prepares for it."""

import pytest
from support.sources import check_added

IMPORTS = {
    ".cs": "using Dapper;",
    ".java": "import a.B;",
    ".php": "<?php use A\\B;",
    ".rb": 'require "oj"',
    ".ts": 'import a from "a";',
}


@pytest.mark.parametrize(
    ("suffix", "snippet"),
    [
        (".cs", "«using Dapper;\n\n»// ReSharper disable once CheckNamespace\nnamespace A;\n"),
        (".java", "package a;\n\n«import a.B;\n\n»/** Copyright Shop */\nclass A {}\n"),
        (".java", "///usr/bin/env jbang\n//DEPS a:b:1\n«import a.B;\n\n»class A {}\n"),
        (".php", "<?php\nnamespace S;\n\n«use A\\B;\n\n»/** @license MIT @Entity */\nclass C {}\n"),
        (".php", "<?php\nnamespace S;\n\n«use A\\B;\n\n»/** @Entity */\n\nclass C {}\n"),
        (".php", "<?php\n\n«use A\\B;\n\n»/** @author Ann */\nclass C {}\n"),
        (".php", "<?php\n/** Tills. */\n\n«use A\\B;\n\n»/** @author Ann */\nclass C {}\n"),
        (".php", "<?php\n/** Plugin Name: Till */\n«use A\\B;\n\n»run();\n"),
        (".rb", '«require "oj"\n\n»# A till.\n# Author:: Ann\nclass Till; end\n'),
        (".ts", '«import a from "a";\n\n»/** @author Ann */\nexport function run() {}\n'),
        (".ts", '/** @author Ann */\n«import a from "a";\n\n»run();\n'),
        (".ts", '/** @jsxImportSource b */\n«import a from "a";\n\n»export function run() {}\n'),
        (".ts", '/* oxlint-disable */\n«import a from "a";\n\n»run();\n'),
    ],
)
def test_a_comment_stays_with_what_it_is_about(suffix, snippet):
    check_added(snippet, IMPORTS[suffix], suffix)


@pytest.mark.parametrize(
    ("snippet", "statement"),
    [
        ('import gi\ngi.require_version("Gtk", "3.0")\n«\n{}\n»', "from gi.repository import Gtk"),
        ('import matplotlib\nmatplotlib.use("Agg")\n«\n{}\n»', "import matplotlib.pyplot as plt"),
        ('import matplotlib\n«{}\n»matplotlib.use("Agg")\n', "import numpy"),
        ('import pytest\npd = pytest.importorskip("pandas")\n«\n{}\n»', "import pandas.testing"),
    ],
)
def test_a_python_library_is_set_up_before_its_import(snippet, statement):
    check_added(snippet.format(statement), statement, ".py")


@pytest.mark.parametrize(
    "snippet",
    [
        'ENV["RACK_ENV"] ||= "test"\n«\nrequire "sinatra"\n»',
        'require "rack"\n«require "sinatra"\n»ENV["TZ"] = "UTC"\n',
    ],
)
def test_rubys_environment_is_set_before_the_first_gem(snippet):
    check_added(snippet, 'require "sinatra"', ".rb")
