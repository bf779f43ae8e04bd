"""Gemfiles and gemspecs. `$0` is the cursor, and «» marks what adding `oj` must insert."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.saved_forms import FORMS, every_form

from alongside.ecosystems import is_manifest, parse_manifest, script_manifest
from alongside.text import apply

GEMFILE = """\
source :rubygems
gem "rails", "~> 8.0"  # gem "commented"
gem('RedCloth', :require => false)
gem "pry", group: :development
gem "ours", path: "../ours"
gem "forked",
    github: "shop/forked"
group :development, :test do
  gem "rspec"
  platforms(:mri) { gem "debug" }
end
group :production, :test do
  gem "pg" if ENV["PG"]
end
source "https://gems.example.org" do
  gem "private"
end
=begin
gem "old"
=end
"""
GEMSPEC = """\
Gem::Specification.new do |s|
  s.name = "shop"
  s.description = <<~TEXT
    s.add_dependency "prose"
  TEXT
  s.add_dependency "rack", ">= 2"
  s.add_runtime_dependency(%q<thor>.freeze, [">= 0"])
  s.add_development_dependency 'rspec'
end
"""


def declared(manifest):
    assert all(manifest.text[d.start : d.end] == d.package for d in manifest.dependencies)
    return [d.package + "+" * d.dev + "*" * (not d.from_registry) for d in manifest.dependencies]


@every_form
def test_a_gemfile_is_read(saved):
    manifest = parse_manifest(Path("Gemfile"), saved(GEMFILE))
    expected = "rails RedCloth pry+ ours* forked* rspec+ debug+ pg private*"
    assert " ".join(declared(manifest)) == expected
    assert manifest.complete
    assert manifest.problem is None


@every_form
def test_a_gemspec_is_read(saved):
    manifest = parse_manifest(Path("any.gemspec"), saved(GEMSPEC))
    assert (manifest.name, declared(manifest)) == ("shop", ["rack", "thor", "rspec+"])


def test_which_files_are_manifests():
    names = (
        "Gemfile gems.rb Gemfile.common rails_8.gemfile a.gemspec Gemfile.lock Gemfile.next.lock"
    )
    assert [is_manifest(Path("shop", name)) for name in names.split()] == [True] * 5 + [False] * 2


def test_what_cannot_be_known_without_running_it():
    def read(text):
        return parse_manifest(Path("shop/Gemfile"), text)

    assert not read('%w[a b].each { |name| gem name }\ngem "rack"\n').complete
    assert not read('gem "rspec-#{part}"\n').complete
    assert not read('eval File.read("other")\n').complete
    assert read('eval_gemfile "Gemfile.common"\n').includes == [Path("shop/Gemfile.common")]
    assert "not Ruby" in read('group :test do\n  gem "a"\n').problem


@pytest.mark.parametrize(
    ("name", "snippet", "prefix", "dev", "template"),
    [
        ("Gemfile", 'gem "rack"\ngem "$0"\n', "", False, "{package}"),
        ("Gemfile", "gem 'ra$0\ngem 'rack'\n", "ra", False, "{package}'"),
        ("Gemfile", 'group :test do\n  gem("$0\nend\ngem "rack"\n', "", True, '{package}")'),
        (
            "a.gemspec",
            'x do |s|\n  s.add_dependency "rack"\n  s.add_development_dependency "r$0\nend\n',
            "r",
            True,
            '{package}"',
        ),
    ],
)
@every_form
def test_cursor(saved, name, snippet, prefix, dev, template):
    before, _, after = saved(snippet).partition("$0")
    manifest = parse_manifest(Path(name), before + after)
    slot = manifest.cursor(len(before))
    assert (slot.prefix, slot.dev, slot.template) == (prefix, dev, template)
    assert "rack" in declared(manifest)
    assert (manifest.add("oj") is None) == (template != "{package}")


def test_no_cursor_in_a_version_or_a_comment():
    text = 'gem "rack", "~> 3"\n# gem "ra\n'
    manifest = parse_manifest(Path("Gemfile"), text)
    assert [manifest.cursor(text.index("~")), manifest.cursor(len(text) - 1)] == [None, None]
    assert manifest.problem is None


def check(name, marked, dev=False):
    read = script_manifest if name == "tool.rb" else parse_manifest
    before, after = re.sub("«[^»]*»", "", marked), re.sub("[«»]", "", marked)
    for saved in FORMS.values():
        result = apply(saved(before), read(Path(name), saved(before)).add("oj", dev))
        assert result == saved(after)
        assert read(Path(name), result).add("oj", dev) is None


@pytest.mark.parametrize(
    "marked",
    [
        'source :rubygems\ngem "rack"«\ngem "oj"»',
        "source :rubygems\n«\ngem 'oj'\n»\ngroup :test do\n  gem 'rspec'\nend\n",
        'gem "faraday"\n«gem "oj"\n»# The server\ngem "puma"\n',
        '# frozen_string_literal: true\n«gem "oj"\n»gem "pg"\ngem "puma"\n',
        'gem "rails"\n\ngem "bcrypt"\ngem "jwt"\n«gem "oj"\n»gem "pg"\n',
        'gem "rails"\ngem "pg",\n  "1" # pin\n«gem "oj"\n»group(:test) { gem "a" }\ngem "z"\n',
        'gem "rails"\n«gem "oj"\n»if windows?\n  gem "wdm"\nend\ngem "b" if x\n',
    ],
)
def test_adding_to_a_gemfile(marked):
    check("Gemfile", marked)


@pytest.mark.parametrize(
    "marked",
    [
        'group(:test) { gem "a" }\ngroup :development, :test do\n\tgem "b"\n«\tgem "oj"\n»end\n',
        'gem "rack"\ngroup :test do\n  gem "capybara"\n«  gem "oj"\n»  gem "vcr"\nend\n',
        'gem "rack"\n«gem "oj", groups: [:development, :test]\n»',
        'gemspec\n\ngem "rake"\n«gem "oj"\n»',
    ],
)
def test_adding_for_development(marked):
    check("Gemfile", marked, dev=True)


def test_adding_to_a_gemspec_and_to_a_script():
    top = "Gem::Specification.new do |spec|\n  spec.name = 'shop'\n"
    check("shop.gemspec", top + "«\n  spec.add_dependency 'oj'\n»end\n")
    listed = top + "  spec.add_runtime_dependency('rack')\n"
    check("shop.gemspec", listed + "«  spec.add_runtime_dependency('oj')\n»end\n")
    check("shop.gemspec", listed + "«\n  spec.add_development_dependency('oj')\n»end\n", dev=True)
    check("tool.rb", 'require "bundler/inline"\ngemfile do\n  gem "rack"\n«  gem "oj"\n»end\n')


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Gemfile", '%w[oj ox].each { |name| gem name }\ngem "rack"\n'),
        ("Gemfile", 'gem "rack"; puts <<~A\n  text\nA\n'),
        ("Gemfile", 'group :test do\n  gem "rack"\n'),
        ("a.gemspec", "Gem::Specification.new { |s| s.name = 'a' }\n"),
        (
            "a.gemspec",
            "# stub: a 1.0 ruby lib\nGem::Specification.new do |s|\n  s.name = 'a'\nend\n",
        ),
        ("oj.gemspec", "Gem::Specification.new do |s|\n  s.name = 'oj'\nend\n"),
    ],
)
def test_an_unsafe_edit_is_declined(name, text):
    assert parse_manifest(Path(name), text).add("oj") is None


PARTS = st.sampled_from(
    [
        *("# note", "", 'gem "a"', "gem 'z', '~> 1' # why", 'gem "m",\n  require: false'),
        *('group :test do\n  gem "t"\nend', 'if x\n  gem "c"\nend', "=begin\ngem 'old'\n=end"),
    ]
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(PARTS, max_size=7), st.booleans())
def test_an_addition_changes_nothing_else(parts, dev):
    manifest = parse_manifest(Path("Gemfile"), "\n".join(["source :rubygems", *parts]))
    after = parse_manifest(Path("Gemfile"), apply(manifest.text, manifest.add("oj", dev)))
    assert sorted(declared(after)) == sorted([*declared(manifest), "oj" + "+" * dev])
