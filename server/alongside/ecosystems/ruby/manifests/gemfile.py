"""Bundler's Gemfile, and the `gemfile` block of a script that uses Bundler inline."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from tree_sitter import Node

from alongside.ecosystems.ruby.ecosystem import RUBY
from alongside.ecosystems.ruby.manifests.base import (
    Call,
    Declared,
    RubyManifest,
    string_of,
    words_of,
)
from alongside.manifest.bindings import DIRECT, SourceBinding
from alongside.manifest.manifest import Manifest
from alongside.manifest.syntax import text_of
from alongside.text import Insertion, line_start, next_line, text_start

_DIRECT = {"bitbucket", "gist", "git", "github", "gitlab", "path"}
_FOR_DEVELOPMENT = re.compile(
    r"dev(?:elopment)?|test\w*|ci|debug\w*|lint\w*|docs?|documentation|bench\w*|tools|rubocop"
)
_HEADER = {"source", "git_source", "ruby", "gemspec"}


class Gemfile(RubyManifest):
    def _read(self) -> None:
        self.required: list[str] = []
        """What `Bundler.require` loads: gems by their names, and the paths that options give."""
        self.local: list[str] = []
        """The gems that lie in a folder of the user's."""
        self._calls = self._own(self._read_calls())
        # Beside a gemspec, which lists what the gem needs, a Gemfile is only for its developers.
        self._is_of_a_gem = any(
            call.method == "gemspec" and "path" not in call.options for call in self._calls
        )
        sources = [call for call in self._calls if call.method == "source" and call.arguments]
        for_all = [call for call in sources if not call.node.child_by_field_name("block")]
        self._default_sources = {_address(call.arguments[0]) for call in for_all or sources[:1]}
        for call in self._calls:
            if call.method == "gem":
                self._read_gem(call)
            elif call.method in ("eval_gemfile", "eval", "instance_eval", "load"):
                self._read_inclusion(call)

    @property
    def priority(self) -> int | None:
        """Bundler reads a file of another name only when it is told to."""
        return int(self.path.name.lower() not in ("gemfile", "gems.rb"))

    def installed_with(self, family: Sequence[Manifest]) -> list[Manifest]:
        """Return the manifests of this bundle. Another Gemfile counts if one includes the other."""
        return [
            other
            for other in super().installed_with(family)
            if other is self
            or not isinstance(other, Gemfile)
            or other.path in self.includes
            or self.path in other.includes
        ]

    def _own(self, calls: list[Call]) -> list[Call]:
        return [call for call in calls if not call.node.child_by_field_name("receiver")]

    def _read_gem(self, call: Call) -> None:
        origins = {outer.method for outer in call.within} | call.options.keys()
        lists = [call.options[key] for key in ("group", "groups") if key in call.options]
        lists += (n for outer in call.within if outer.method == "group" for n in outer.arguments)
        groups = words_of(lists)
        dev = self._is_of_a_gem or (bool(groups) and all(map(_FOR_DEVELOPMENT.fullmatch, groups)))
        binding = self._binding_by(call) if _DIRECT.isdisjoint(origins) else DIRECT
        name = self._declare_call(call, dev, not (binding and binding.exclusive))
        if name and binding:
            self.bindings[self.language.normalise_package(name)] = binding
        if name and "path" in origins:
            self.local.append(name)
        paths = call.options.get("require")
        if paths is None or paths.type == "true":
            self.required.append(name)
        else:
            self.required += filter(None, map(string_of, [paths, *paths.named_children]))

    def _binding_by(self, gem: Call) -> SourceBinding | None:
        """Its source is the Ruby expression, as it is written."""
        blocks = (c.arguments[0] for c in gem.within[::-1] if c.method == "source" and c.arguments)
        source = gem.options.get("source") or next(blocks, None)
        return source and SourceBinding(
            text_of(source), _address(source) not in self._default_sources
        )

    def _read_inclusion(self, call: Call) -> None:
        name = string_of(call.arguments[0]) if call.arguments else ""
        path = self.path.parent / name
        if call.method == "eval_gemfile" and name and RUBY.format_of(path):
            self.includes = [*self.includes, path]
        else:
            self.complete = False
            if path.suffix == ".rb":
                self._link(name)

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return self._add_line(package, dev, f"gem {self._quoted(package)}")

    def _add_bound(
        self, package: str, dev: bool, version: str | None, binding: SourceBinding
    ) -> list[Insertion] | None:
        line = f"gem {self._quoted(package)}"
        in_block = [
            declared
            for declared in self._declared
            if declared.call.is_plain and self._binding_by(declared.call) == binding
            if [outer.method for outer in declared.call.within if outer.is_plain] == ["source"]
            if len(declared.call.within) == 1
        ]
        if in_block:
            return self._checked(self._among(in_block, package, line + self._groups(dev)), package)
        return self._add_line(package, dev, f"{line}, source: {binding.source}")

    def _groups(self, dev: bool) -> str:
        return ", groups: [:development, :test]" if dev and not self._is_of_a_gem else ""

    def _add_line(self, package: str, dev: bool, line: str) -> list[Insertion] | None:
        in_group = self._in_test_group() if dev else []
        among = self._among(in_group, package, line) if in_group else None
        return self._checked(among or self._ungrouped(package, line + self._groups(dev)), package)

    def _in_test_group(self) -> list[Declared]:
        """The gems of the block for both development and tests or, failing that, for tests."""
        blocks: dict[frozenset[str], list[Declared]] = {}
        for declared in self._declared:
            call = declared.call
            if len(call.within) == 1 and call.is_plain:
                (block,) = call.within
                if block.method == "group" and block.is_plain and not block.options:
                    blocks.setdefault(frozenset(words_of(block.arguments)), []).append(declared)
        return blocks.get(frozenset({"development", "test"})) or blocks.get(frozenset({"test"}), [])

    def _ungrouped(self, package: str, line: str) -> Insertion | None:
        top = [call for call in self._calls if self._is_at_top(call)]
        gems = [declared for declared in self._declared if self._is_at_top(declared.call)]
        if not gems:
            header = [call.node for call in top if call.method in _HEADER][-1:]
            if not header and not self._view.strip():
                return Insertion(text_start(self.text), line + "\n")
            return self._below(header[0], line, gap=True) if header else None
        # The gems below the first group are mostly afterthoughts for one platform or purpose.
        blocks = (call.node.start_byte for call in top if call.method == "group")
        first_block = next((start for start in blocks if start > gems[0].dependency.start), None)
        main = [gem for gem in gems if first_block is None or gem.dependency.start < first_block]
        runs = [main[:1]]
        for above, gem in pairwise(main):
            start = line_start(self._view, gem.call.node.start_byte)
            if next_line(self._view, above.call.node.end_byte) < start:
                runs.append([])
            runs[-1].append(gem)
        longest = max(runs[::-1], key=len)
        return self._among(longest if 2 * len(longest) > len(main) else main, package, line)

    def _is_at_top(self, call: Call) -> bool:
        return call.is_plain and not call.within


class InlineGemfile(Gemfile):
    """Offsets are those of the script."""

    def _own(self, calls: list[Call]) -> list[Call]:
        inside = (call for call in calls if call.within and call.within[0].method == "gemfile")
        return super()._own([call._replace(within=call.within[1:]) for call in inside])

    def _validate(self) -> None:
        """A script that is half typed is no broken manifest."""

    def _groups(self, dev: bool) -> str:
        return ""

    def _in_test_group(self) -> list[Declared]:
        return []


def _address(source: Node) -> str:
    return text_of(source).strip("'\"/")


def read_inline_gemfile(path: Path, text: str) -> Gemfile | None:
    if path.suffix.lower() not in (".rb", ""):
        return None
    script = InlineGemfile(path, text)
    return script if script.dependencies else None
