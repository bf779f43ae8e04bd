"""Ruby files. `$0` is the cursor, and «» marks what adding a require must insert."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import check_added, parse, saved

from alongside.source.imports import Import
from alongside.source.source import Style
from alongside.text import apply


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("require 'a'\nrequire(\"b/c\")\nKernel.require 'd'; require'e'\n", "a b/c d e"),
        ('require_relative "a"\nrequire_relative "../b"\nrequire "./c"\n', "./a ../b ./c"),
        ('# größe 🚀\nmodule A\n  require "nokogiri"\nend\n', "nokogiri"),
        ('# require "a"\n=begin\nrequire "b"\n=end\nputs "require \'c\'"\n', ""),
        ('x = <<~RUBY\n  require "a"\nRUBY\nrequire "b"\n__END__\nrequire "c"\n', "b"),
        ('params.require("user")\nrequire "a/#{b}"\nrequire "a/" + b\nsafe_require "c"\n', ""),
        ('require "a"\nrequire "hal\nrequire "b"\nclass Cart\n  def total(\n', "a b"),
    ],
)
def test_requires_are_read(text, expected):
    for source, _ in saved(text, ".rb"):
        assert [site.imported.module for site in source.imports()] == expected.split()


@pytest.mark.parametrize(
    ("text", "optional"),
    [
        ('require "oj"\n', False),
        ('module A\n  require "oj"\nend\n', False),
        ('begin\n  require "oj"\nrescue IOError\nend\n', False),
        ('begin\n  require "oj"\nrescue LoadError\nend\n', True),
        ('require "oj" if ENV["FAST"]\n', True),
        ('def adapter\n  require "oj"\nend\n', True),
    ],
)
def test_a_require_that_may_not_run_is_optional(text, optional):
    assert [site.optional for site in parse(text, ".rb").imports()] == [optional]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Net::HTTP::Get.new(URI(x))\n::JSON.parse(y)\n", "Net::HTTP URI JSON"),
        ("Net::HTTP.get(a)\nNet::SSH.start(b)\nCart::Item.new\n", "Net::HTTP Net::SSH Cart"),
        ("Time.now\nTime.parse(x)\nFile.read(y)\nSet.new\n", "Time.parse"),
        ('class App < Sinatra::Base\n  "#{YAML.dump(1)}"\nend\n', "Sinatra YAML"),
        ("class CSV; end\nmodule A::Redis; end\nOj, Ox = 1, 2\nCSV.new(Redis, Oj, Ox)\n", "A"),
        ('autoload :YAML, "yaml"\nYAML.load(x)\n', ""),
        ('# JSON\nputs "JSON", :JSON, JSON: 1\nx = <<~A\n  JSON\nA\nthing::JSON\nx.JSON\n', ""),
        ('require "net/http"\nrequire "rack/test"\nURI(Net::HTTP)\nRack::Utils\n', ""),
        ('require "rack"\nRack::Test::Methods\n', "Rack::Test"),
        ('require "acme_auth"\nrequire "digest/sha2"\nAcmeAuth.go(Digest::SHA256)\n', ""),
    ],
)
def test_constants_that_nothing_in_the_file_gives(text, expected):
    for source, _ in saved(text, ".rb"):
        assert [use.name for use in source.unbound()] == expected.split()


@pytest.mark.parametrize(
    ("snippet", "prefix", "completed"),
    [
        ('require "$0"\n', "", "rack/test"),
        ("require('ra$0ck')\n", "ra", "rack/test"),
        ("require 'rack/$0\nputs 'a'\n", "rack/", "rack/test'"),
        ('def a\n  require "r$0\nend\n', "r", 'rack/test"'),
        ('require_relative "$0"\n', None, None),
        ('require "./$0"\n', None, None),
        ('# require "$0"\n', None, None),
        ('x = <<~A\n  require "$0"\nA\n', None, None),
        ('params.require("$0")\n', None, None),
        ('require "json"$0\n', None, None),
    ],
)
def test_cursor(snippet, prefix, completed):
    for source, offset in saved(snippet, ".rb"):
        cursor = source.cursor(offset)
        assert (cursor and cursor.prefix) == prefix
        assert (cursor and source.completion_text(cursor, Import("rack/test"))) == completed


@pytest.mark.parametrize(
    "marked",
    [
        '# frozen_string_literal: true\n\n«require "oj"\n\n»puts 1\n',
        '# frozen_string_literal: true\n«\nrequire "oj"\n\n»# A cart.\nclass Cart\nend\n',
        '#!/usr/bin/env ruby\n# -*- coding: utf-8 -*-\n# typed: strict\n«\nrequire "oj"\n\n»Oj\n',
        '# Notes\n# Frozen-String-Literal: true\n«\nrequire "oj"\n\n»Oj\n',
        '# frozen_string_literal: true\n\n# Copyright Shop\n\n«require "oj"\n\n»Oj\n',
        '=begin\nNotes\n=end\n\n«require "oj"\n\n»Oj\n',
        "«require 'oj'\n\n»puts 'a'\n",
        'require "faraday"\n«require "oj"\n»require "redis"\n',
        'require "json"\n«require "oj"\n»require_relative "cart"\n',
        'require "redis"\nrequire "bundler/setup"\n«require "oj"\n»require "zip"\n',
        "require 'spec_helper'\n«require 'oj'\n»\ndescribe(Oj) {}\n",
        'require "redis"\n$LOAD_PATH << "vendor"\n«\nrequire "oj"\n»\nOj\n',
        'require "simplecov"\nSimpleCov.start do\n  go\nend\n«\nrequire "oj"\n»\nOj\n',
        'require "bundler/inline"\ngemfile do\n  gem "a"\nend\n\n«require "oj"\n\n»Oj\n',
        '«require "oj"\n\n»Oj.load(x)\nrequire "faraday"\n',
        '«require "oj"\n\n»require "a"; x = <<~A\n  text\nA\n',
        '«require "oj"\n\n»begin\n  require "a"\nrescue LoadError\nend\n',
        '«require "oj"\n\n»__END__\nrequire "a"\n',
        'require "oj"\n',
    ],
)
def test_where_a_require_goes(marked):
    check_added(marked, 'require "oj"', ".rb")


LINES = st.sampled_from(
    [
        *("# frozen_string_literal: true", "# note", "", "require 'json'", 'require "redis"'),
        *('require_relative "a"', "class A\nend", "x = <<~A\nrequire 'b'\nA", "Oj.load(x)"),
        *("=begin\nrequire 'c'\n=end", "$:.unshift('lib')", "puts [\n1]", "puts '🚀'; require 'd'"),
    ]
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(LINES, max_size=8), st.sampled_from(["\n", "\r\n"]))
def test_an_added_require_is_top_level_and_above_its_use(lines, newline):
    source = parse("\n".join(lines).replace("\n", newline), ".rb")
    before = [site.imported for site in source.imports()]
    text = apply(source.text, source.add_imports([Import("oj")], 0, Style()))
    source.update(text)
    (added,) = [site for site in source.imports() if site.imported not in before]
    assert added.imported == Import("oj")
    assert added.top_level
    assert "Oj" not in text[: added.statement_span.start]
    assert source.imports() == parse(text, ".rb").imports()
    if lines[:1] == ["# frozen_string_literal: true"]:
        assert text.startswith(lines[0])


def test_scopes_hold_their_identifiers():
    scopes = list(parse("class Cart\n  def total = @items.sum\nend\n", ".rb").scopes())
    assert ["total", "@items", "sum"] in scopes
