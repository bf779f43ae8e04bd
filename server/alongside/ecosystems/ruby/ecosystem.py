"""Ruby's packaging: RubyGems and Bundler."""

from alongside.ecosystems.ruby import Ruby
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format, InlineFormat

RUBY = Ecosystem(
    language=Ruby(),
    project="RubyProject",
    formats=(
        Format("gemspec:Gemspec", r".*/.+\.gemspec"),
        Format(
            "gemfile:Gemfile",
            # `Gemfile.next` is one, but not a program's `gemfile.py` or a page's `gemfile.md`.
            r".*/(gems\.rb|.+\.gemfile"
            r"|gemfile([._-](?!lock|bak|orig|(py|rb|[jt]s|cs|php|java|go|rs|md|txt)$)\w+)?)",
            included=(".rb",),
        ),
    ),
    package_managers=PackageManagers(
        PackageManager(
            "bundler", "bundle add", dev="--group=development,test", lock_files=("Gemfile.lock",)
        )
    ),
    editor=EditorFiles("Ruby", ("**/{Gemfile*,*.gemfile,gems.rb,*.gemspec}",)),
    watched=("Gemfile", "Gemfile.*", "gems.locked", "*.gemspec"),
    inline_format=InlineFormat("gemfile:read_inline_gemfile", "bundler/inline"),
    install_markers=(("*", "gems", "specifications"),),
    tooling=r"(?:.*/)?rakefile|(?:docs?|examples?|benchmarks?|rakelib|tasks)/.*",
    type_stubs=r".*\.rbi",
    check=CheckRules(
        manifests_hold_settings=False,
        generated=r".*_pb|.*\.(?:so|bundle)",
        opaque=(".gem",),
        lock_requirements=r"\n {6}(\S+)",
        standard_until=(
            ((3, 1), "matrix net-ftp net-imap net-pop net-smtp prime"),
            ((3, 4), "abbrev base64 bigdecimal csv drb getoptlong mutex_m nkf observer syslog"),
            ((4, 0), "benchmark fiddle irb logger ostruct pstore rdoc readline reline"),
        ),
    ),
)
