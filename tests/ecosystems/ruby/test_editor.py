"""Ruby projects, through the real server."""

import pytest
from support.command import answer, run
from support.editor import usual_forms
from support.files import write_files

GEMFILE = 'source :rubygems\ngem "rails"\ngem "faraday"\ngem "rubyzip", require: false\n'
RAILS = {
    "Gemfile": GEMFILE + 'gem "acme-auth"\ngem "money"\n',
    "Gemfile.lock": "GEM\n  specs:\n    faraday (2.9.0)\n    nokogiri (1.18.1-x86_64-linux)\n",
    "config/application.rb": 'require "rails/all"\nrequire "open3"\nBundler.require(:default)\n',
    "config/initializers/faraday.rb": "",
    "app/models/money.rb": "class Money; end\n",
}
GEM = {
    "shop.gemspec": 'Gem::Specification.new do |s|\n  s.add_dependency "thor"\nend\n',
    "Gemfile": 'gemspec\ngem "rake"\n',
    "lib/shop.rb": 'require_relative "shop/base"\n',
    "lib/shop/base.rb": 'require "json"\nmodule Shop\n  class Timeout < StandardError; end\nend\n',
    "lib/shop/redis.rb": "",
}


@usual_forms
def test_a_require_goes_below_the_magic_comment(editor, tmp_path, saved):
    text = "# frozen_string_literal: true\n\n{}puts Net::HT$0TP.get(url)\n"
    buffer = editor.open(tmp_path / "job.rb", saved(text.format("")), "ruby")
    editor.choose(buffer, "Require net/http")
    assert buffer.text == saved(text.format('require "net/http"\n\n').replace("$0", ""))
    buffer.cursor = buffer.text.index("Net::")
    assert editor.titles(buffer) == []


def test_a_gem_is_not_glued_to_the_last_line(editor, write, tmp_path):
    gemfile = editor.open(write("Gemfile", ""), 'source :rubygems\ngem "rack"', "ruby")
    buffer = editor.open(tmp_path / "app.rb", 'require "noko$0giri"\n', "ruby")
    editor.choose(buffer, "Add nokogiri to Gemfile")
    assert gemfile.text == 'source :rubygems\ngem "rack"\ngem "nokogiri"'


def test_text_typed_a_character_at_a_time(editor, tmp_path):
    buffer = editor.open(tmp_path / "app.rb", "$0", "ruby")
    for character in 'puts "é🚀"\nrequire "rac':
        editor.type(buffer, character)
    editor.accept(buffer, "rack")
    assert buffer.text == 'puts "é🚀"\nrequire "rack"'


def test_completion_puts_first_what_the_code_below_needs(editor, tmp_path):
    buffer = editor.open(tmp_path / "job.rb", 'require "$0"\n\nAws::S3::Client.new\n', "ruby")
    labels = editor.labels(buffer)
    assert labels[0] == "aws-sdk-s3"
    assert {"json", "csv", "jeweler"}.isdisjoint(labels)


EXPANDED = 'File.expand_path("../../config/application", __FILE__)'
JOINED = "File.join(File.dirname(__FILE__), '..', 'config', 'application')"
WEB = {"lib/shop/web.rb": 'require "erb"\nrequire "shop/web/a"\n', "lib/shop/web/a.rb": ""}
LOCK = {"Gemfile.lock": "GEM\n  specs:\n    thor (1.3.0)\n"}
GLOB = 'Dir[File.join(__dir__, "shop", "*.rb")].sort.each do |file|\n  require file\nend\n'
SPECS = {"spec/old.gemfile": 'gem "rake"\n', "spec/spec_helper.rb": 'require "shop"\n'}
KEEPS = {"lib/shop/keeps.rb": 'require "yaml"\nYAML.dump(1)\n'}
OMITS = {f"lib/shop/omits_{n}.rb": "Tempfile.new\nHTTParty.get\n" for n in range(2)}


def ruby(version, *gems):
    return {"Gemfile": f'ruby "{version}"\n' + "".join(f'gem "{gem}"\n' for gem in gems)}


@pytest.mark.parametrize(
    ("files", "name", "code", "titles"),
    [
        (RAILS, "app/jobs/a.rb", "Faraday.get", []),
        (RAILS, "app/jobs/a.rb", "SecureRandom.hex", []),
        (RAILS, "app/jobs/a.rb", "Open3.capture2", []),
        (RAILS, "app/jobs/a.rb", "Zip::File", ["Require zip"]),
        (RAILS, "app/jobs/a.rb", "Net::HTTP", ["Require net/http"]),
        (RAILS, "app/jobs/a.rb", "HTTParty.get", ["Add httparty to Gemfile"]),
        (RAILS, "spec/a_spec.rb", "WebMock.reset!", ["Add webmock to Gemfile for development"]),
        (RAILS, "app/jobs/a.rb", "#!/usr/bin/env ruby\nTime.parse", []),
        (RAILS, "extras/a.rb", "Rails.logger", []),
        (RAILS, "a.rb", "Faraday.get", ["Require faraday"]),
        (RAILS, "bin/a.rb", "Faraday.get", ["Require faraday"]),
        (RAILS, "bin/a.rb", "Nokogiri::HTML", ["Require nokogiri"]),
        (RAILS, "bin/a.rb", 'require_relative "../config/application"\nFaraday.get', []),
        (RAILS, "bin/a.rb", f"require {EXPANDED}\nFaraday.get", []),
        (RAILS, "bin/a.rb", f"require File.expand_path({JOINED})\nFaraday.get", []),
        (RAILS, "bin/a.rb", 'require "#{__dir__}/../config/application"\nFaraday.get', []),
        (GEM, "a.rb", 'Shop.load_dependency "thor"\nThor.new', []),
        (GEM | WEB, "lib/shop/web/a.rb", "ERB.new", []),
        (GEM | WEB, "lib/shop/web/b.rb", "ERB.new", ["Require erb"]),
        (GEM, "lib/shop/a.rb", "JSON.parse", []),
        (GEM, "lib/shop/a.rb", "Timeout.new", []),
        (GEM, "lib/shop/a.rb", "Redis.new", []),
        (GEM, "lib/shop/a.rb", "Thor.new", ["Require thor"]),
        (GEM, "lib/shop/a.rb", "Oj.load", ["Require oj", "Require oj and add oj to shop.gemspec"]),
        (GEM, "lib/shop/a.rb", "Oj.load if defined?(::Oj)", []),
        (GEM | {"Gemfile": 'gem "rspec"\n'}, "spec/support/a.rb", "RSpec.configure", []),
        (GEM, "examples/a.rb", "JSON.parse", ["Require json"]),
        (GEM, "script.rb", "JSON.parse", ["Require json"]),
        (GEM, "a.rb", 'require "bundler/inline"\ngemfile { gem "oj" }\nOj.load', []),
        ({}, "a.rb", "Invoice.new", []),
        # What the program's other files do without.
        (GEM | OMITS, "lib/shop/a.rb", "Tempfile.new", []),
        (GEM | OMITS, "plugins/a.rb", "Tempfile.new", []),
        (GEM | OMITS, "lib/a.rb", "#!/usr/bin/env ruby\nTempfile.new", ["Require tempfile"]),
        (GEM | OMITS, "spec/a_spec.rb", "Tempfile.new", []),
        (GEM | OMITS, "lib/shop/omits_0.rb", "Tempfile.new", ["Require tempfile"]),
        (GEM | OMITS, "examples/a.rb", "Tempfile.new", ["Require tempfile"]),
        (GEM | OMITS, "lib/shop/a.rb", "HTTParty.get", []),
        (
            GEM | OMITS | LOCK,
            "lib/shop/a.rb",
            "HTTParty.get",
            ["Require httparty", "Require httparty and add httparty to shop.gemspec"],
        ),
        (
            GEM | {f"spec/{n}_spec.rb": "ERB.new" for n in "ab"},
            "lib/a.rb",
            "ERB.new",
            ["Require erb"],
        ),
        # What another file requires.
        (GEM | KEEPS, "lib/shop/a.rb", "YAML.load", ["Require yaml"]),
        (GEM | KEEPS | OMITS, "lib/shop/a.rb", "YAML.load", []),
        (GEM | KEEPS | OMITS, "lib/shop/a.rb", "Psych.load", []),
        (GEM | KEEPS | {"lib/shop/b.rb": "YAML.load"}, "lib/shop/a.rb", "YAML.load", []),
        (GEM | KEEPS | {"lib/shop.rb": GLOB}, "lib/shop/a.rb", "YAML.load", []),
        (RAILS | {"app/jobs/b.rb": 'require "zip"'}, "app/jobs/a.rb", "Zip::File", ["Require zip"]),
        (GEM, "spec/a_spec.rb", "Bundler.root", []),
        (GEM | SPECS, "spec/unit/a_spec.rb", "JSON.parse", []),
        # The project's own spelling, and gems that no table lists.
        (
            ruby("3.4.0", "hashie") | {"b.rb": 'require "hashie/mash"'},
            "a.rb",
            "Hashie::Mash.new",
            ["Require hashie/mash"],
        ),
        (ruby("3.4.0", "zq_cache"), "a.rb", "ZqCache.new", ["Require zq_cache"]),
        (ruby("3.4.0", "zq-cache"), "a.rb", "Zq::Cache.new", ["Require zq/cache"]),
        (ruby("3.4.0", "zq"), "a.rb", "ZQ + 1", []),
        (ruby("3.4.0", "zq"), "a.rb", 'require "zq"\nZQ.new', []),
        (ruby("3.4.0", "sinatra"), "a.rb", "Sinatra::Application", ["Require sinatra"]),
        (ruby("3.3.0", "rake"), "a.rb", "Readline.readline", ["Require readline"]),
        (ruby("4.0.0", "readline"), "a.rb", "Readline.readline", ["Require readline"]),
        (
            ruby("4.0.0", "rake"),
            "a.rb",
            "Readline.readline",
            ["Require readline and add readline to Gemfile"],
        ),
    ],
)
def test_no_needless_require(servers, tmp_path, files, name, code, titles):
    editor = servers["utf-16"]
    *above, last = code.split("\n")
    path = write_files(tmp_path, files) / name
    buffer = editor.open(path, "\n".join([*above, "$0" + last]), "ruby")
    assert editor.titles(buffer) == titles
    editor.close(buffer)


def test_a_constant_stands_for_its_gem(editor, tmp_path):
    write_files(tmp_path, RAILS)
    buffer = editor.open(tmp_path / "app/jobs/a.rb", "Faraday.get(Money, JSON, Redis)\n", "ruby")
    hovers = {}
    for name in "Faraday", "Money", "JSON", "Redis":
        buffer.cursor = buffer.text.index(name) + 1
        hovers[name] = editor.hover(buffer)
    assert "2.9.0" in str(hovers.pop("Faraday"))
    assert hovers == {"Money": None, "JSON": None, "Redis": None}


def test_a_computed_gemfile_gets_the_command(editor, write, tmp_path):
    write("Gemfile", 'gem "rack"\n%w[oj ox].each { |name| gem name }\n')
    buffer = editor.open(tmp_path / "app.rb", 'require "o$0j"\n', "ruby")
    assert "Show the command: bundle add oj" in editor.titles(buffer)


def test_completion_and_warnings_in_a_gemfile(editor, write):
    text = 'gem "rails"\ngem "factory_girl"\ngem "nokogiir"\ngroup :test do\n  gem "$0"\nend\n'
    buffer = editor.open(write("Gemfile", ""), text, "ruby")
    labels = editor.labels(buffer)
    assert "rspec-rails" in labels[:10]
    assert {"rails", "activerecord", "factory_girl_rails", "jeweler"}.isdisjoint(labels)
    assert "factory_bot" in str(editor.diagnostics(buffer))
    assert "Did you mean nokogiri?" in str(editor.diagnostics(buffer))


def test_without_a_lock_a_gem_brings_what_its_own_gems_do(tmp_path):
    paths = "action_view/railtie", "rack/test", "i18n", "action_policy"
    code = "".join(f'require "{path}"\n' for path in paths)
    write_files(tmp_path, {"Gemfile": 'gem "railties"\n', "app.rb": code})
    (finding,) = run("check", ".", cwd=tmp_path).stdout.splitlines()
    assert "action_policy is not declared" in finding


def test_the_command_line(tmp_path):
    code = "".join(f'require "{path}"\n' for path in ("nokogiri", "redis", "money", "acme/auth"))
    write_files(tmp_path, RAILS | {"lib/report.rb": code})
    findings = run("check", ".", cwd=tmp_path).stdout
    assert "redis is imported, but redis is not declared" in findings
    assert findings.count("not declared") == 1
    packages = {row["package"] for row in answer("suggest", "Gemfile", cwd=tmp_path)}
    assert packages
    assert packages.isdisjoint({"rails", "faraday", "activerecord", "actionpack"})
