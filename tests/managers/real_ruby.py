"""Bundler reads a Gemfile, and RubyGems the gemspec beside it."""

from managers.judging import CRLF, Case, judged_by, run

NEW = "oj"

# Each gem that is installed here, and whether production gets it.
LIST = """
require "bundler"
bundle = Bundler::Dsl.evaluate(Dir["{Gemfile,gems.rb}"].first, nil, {})
spec = Dir["*.gemspec"].map { |path| Bundler.load_gemspec(path) }.first
spec&.runtime_dependencies&.each { |gem| puts "runtime #{gem.name}" }
bundle.dependencies.select(&:should_include?).each do |gem|
  next if (gem.groups & bundle.send(:requested_groups)).empty?
  kind = spec || (gem.groups & [:default, :production]).empty? ? "development" : "runtime"
  puts "#{kind} #{gem.name}"
end
"""


def by_bundler(folder):
    gemfile = next(path for path in folder.iterdir() if path.name in ("Gemfile", "gems.rb"))
    return run(folder, "ruby", "-e", LIST, BUNDLE_GEMFILE=str(gemfile)).splitlines()


SOURCE = 'source "https://gems.example.com"\n'
GEMFILES = {
    "no gems": "",
    "a list": 'gem "rack"\ngem "rake", "~> 13" # Why.\n',
    "groups": "gem 'rack'\ngroup :development, :test do\n  gem 'rspec'\nend\n",
    "only a group": "group(:test) { gem 'rspec' }\n",
    "an optional group": "group :test, optional: true do\n  gem 'rspec'\nend\n",
    "a group for one platform": "group :test do\n  platforms :jruby do\n gem 'a'\n end\nend\n",
    "conditions": "gem 'rack' if false\nif false\n  gem 'a'\nend\ninstall_if(false) { gem 'b' }\n",
    "a call of several lines": "gem 'a',\n  '~> 1',\n  require: false",
    "two on a line": "gem 'a'; gem 'b'\n",
    "another source": "source 'https://other.example.com' do\n  gem 'a'\nend\n",
    "text after the code": "gem 'a'\n=begin\ngem 'b'\n=end\n__END__\ngem 'c'\n",
}
HEAD = 'Gem::Specification.new do |s|\n  s.name = "shop"\n  s.version = "1"\n  s.authors = ["A"]\n'
GEMSPECS = {
    "no gems": '  s.summary = "A."\n',
    "both lists": '  s.add_dependency "rack"\n  s.add_development_dependency("rspec", "~> 3")\n',
    "a heredoc": "  s.description = <<~A\n    Sells.\n  A\n",
    "a heredoc in a call": "  s.description = <<-A.strip\n    Sells.\n  A\n  # The end.\n",
    "a condition": '  if false\n    s.add_dependency "rack"\n  end\n',
    "a loop": "  %w[a b].each { |name| s.add_runtime_dependency name }\n",
}
PROJECTS = {name: {"Gemfile": SOURCE + text} for name, text in GEMFILES.items()} | {
    "gems.rb": {"gems.rb": f"{SOURCE}gem 'a'\n"},
    "an included file": {
        "Gemfile": f"{SOURCE}eval_gemfile 'Gemfile.common'\n",
        "Gemfile.common": "gem 'a'\n",
    },
    "a Gemfile that is not in use": {
        "Gemfile": f"{SOURCE}gem 'a'\n",
        "Gemfile.next": f"{SOURCE}gem 'a'\ngem 'b', group: :test\n",
    },
    **{
        f"a gemspec with {name}": {
            "Gemfile": f"{SOURCE}gemspec\n",
            "shop.gemspec": f"{HEAD}{text}end\n",
        }
        for name, text in GEMSPECS.items()
    },
}
test_bundler = judged_by(
    by_bundler,
    {
        f"{name}, {kind}": Case(files, "lib/shop.rb", NEW, dev, (f"{kind} {NEW}",))
        for name, files in PROJECTS.items()
        for dev, kind in ((False, "runtime"), (True, "development"))
    },
    CRLF,
)
