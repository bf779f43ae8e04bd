"""What a Gemfile and a gemspec share. Both are Ruby programs, which are read and never run."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import tree_sitter_ruby
from tree_sitter import Node

from alongside.deadline import check_time
from alongside.ecosystems.ruby.ecosystem import RUBY
from alongside.limits import LONGEST_PARSED_MANIFEST
from alongside.manifest.formatting import above_entry, begins_line, place_among
from alongside.manifest.manifest import Dependency, Manifest, ManifestError, Slot
from alongside.manifest.syntax import descendants, parse_tree, text_of, validate_tree
from alongside.text import Insertion, indentation, line_break, line_end, next_line

_UNCLOSED = re.compile(r"(?:\bgem|_dependency)[ \t(]*+(['\"][\w.-]*+)(?![^\r\n])")
_NAME = re.compile(r"(?:['\"]|%[qQ]?[<({\[])([\w.-]*+)(?:['\">)}\]](?:\.freeze)?)?")
_SYMBOL = re.compile(r"\w+")
_DEEPEST = 60


class Call(NamedTuple):
    """A call of a method, and the calls in whose blocks it stands, the outermost first."""

    method: str
    node: Node
    arguments: list[Node]
    options: dict[str, Node]
    within: tuple["Call", ...]

    @property
    def is_plain(self) -> bool:
        """Whether it is a statement of the file or of a block, under no condition."""
        parent = self.node.parent
        return parent is not None and parent.type in ("program", "body_statement", "block_body")


class Declared(NamedTuple):
    call: Call
    dependency: Dependency


class RubyManifest(Manifest):
    language = RUBY.language
    longest = LONGEST_PARSED_MANIFEST
    package_name = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)

    def _read_calls(self) -> list[Call]:
        """A name whose quote is still open would swallow the lines below, so it is hidden."""
        self._unclosed = [found.span(1) for found in _UNCLOSED.finditer(self._view)]
        mended = _UNCLOSED.sub(_without_name, self._view)
        self._tree = parse_tree(tree_sitter_ruby.language(), mended)
        self._declared: list[Declared] = []
        calls: list[Call] = []
        waiting: list[tuple[Node, tuple[Call, ...], int]] = [(self._tree, (), 0)]
        while waiting:
            check_time()
            node, within, depth = waiting.pop()
            if node.type == "call" or (node.type == "identifier" and text_of(node) == "gemspec"):
                calls.append(call := _call(node, within))
                within += (call,) * (node.child_by_field_name("block") is not None)
            if depth < _DEEPEST:
                waiting += ((child, within, depth + 1) for child in node.named_children[::-1])
            else:
                self.complete = False
        return calls

    def _declare_call(self, call: Call, dev: bool, from_registry: bool = True) -> str:
        """Declare the call's first argument, and return its name, or "" if it is computed."""
        first = call.arguments[0] if call.arguments else None
        name = _NAME.fullmatch(self._view, *first.byte_range) if first else None
        if name is None:
            self.complete = False
            return ""
        self._declare(*name.span(1), dev, from_registry)
        self._declared.append(Declared(call, self._entries[-1]))
        return name[1]

    def _validate(self) -> None:
        for start, _ in self._unclosed:
            if self._tree.descendant_for_byte_range(start, start + 1) in self._first_arguments():
                raise ManifestError("a quote is not closed", start)
        validate_tree(self._tree, "Ruby")

    def _first_arguments(self) -> list[Node]:
        return [call.arguments[0] for call, _ in self._declared]

    def cursor(self, offset: int) -> Slot | None:
        slot = super().cursor(offset)
        if slot and (slot.start - 1, slot.end) in self._unclosed:
            closing = self.text[slot.start - 1] + ")" * self.text.endswith("(", 0, slot.start - 1)
            return slot._replace(template=slot.template + closing)
        return slot

    def _quoted(self, package: str) -> str:
        marks = [self.text[d.start - 1] for d in self.dependencies] or re.findall(
            "['\"]", self.text
        )
        quote = "'" if marks.count("'") > marks.count('"') else '"'
        return f"{quote}{package}{quote}"

    def _among(self, neighbours: Sequence[Declared], package: str, line: str) -> Insertion | None:
        """Return the insertion of `line`: in order if the neighbours are sorted, or else last."""
        index = place_among([each.dependency.package for each in neighbours], package)
        if index == len(neighbours):
            return self._below(neighbours[-1].call.node, line)
        start = neighbours[index].call.node.start_byte
        if not begins_line(self._view, start):
            return None
        place = above_entry(self._view, start)
        return Insertion(
            place, indentation(self._view, start) + line + line_break(self.text, start)
        )

    def _below(self, statement: Node, line: str, gap: bool = False) -> Insertion | None:
        end = line_end(self._view, statement.end_byte)
        if self._view[statement.end_byte : end].strip(" \t;")[:1] not in ("", "#"):
            return None
        # A heredoc's text lies below the line that opens it.
        for body in (node for node in descendants(self._tree) if node.type == "heredoc_body"):
            if end <= body.start_byte <= next_line(self._view, end):
                end = line_end(self._view, body.end_byte - 1)
        breaks = line_break(self.text, end) * (1 + gap)
        return Insertion(end, breaks + indentation(self.text, statement.start_byte) + line)

    def _checked(self, insertion: Insertion | None, package: str) -> list[Insertion] | None:
        # The code that computes some names may well compute this one.
        may_have = not self.complete and package in re.findall(r"[\w.-]+", self.text)
        if insertion is None or may_have:
            return None
        return [insertion] if self._gains_only(package, [insertion]) else None


def words_of(nodes: Sequence[Node]) -> set[str]:
    """The names in symbols, strings and lists of them."""
    return {word for node in nodes for word in _SYMBOL.findall(text_of(node).removeprefix("%i"))}


def string_of(node: Node | None) -> str:
    """A plain string's text, and "" for anything else."""
    parts = node.named_children if node and node.type == "string" else []
    return text_of(parts[0]) if len(parts) == 1 and parts[0].type == "string_content" else ""


def _call(node: Node, within: tuple[Call, ...]) -> Call:
    listed = node.child_by_field_name("arguments")
    given = [n for n in listed.named_children if n.type != "comment"] if listed else []
    given += (pair for n in list(given) if n.type == "hash" for pair in n.named_children)
    options = {
        text_of(pair.named_children[0]).strip(":'\""): pair.named_children[-1]
        for pair in given
        if pair.type == "pair"
    }
    arguments = [n for n in given if n.type not in ("pair", "hash")]
    return Call(
        text_of(node.child_by_field_name("method") or node), node, arguments, options, within
    )


def _without_name(line: re.Match[str]) -> str:
    """Return the line with a valid argument of the same length: `gem @aa` for `gem("ra`."""
    lead = line[0][: line.start(1) - line.start()].replace("(", " ")
    return lead + ("@" * (len(line[1]) > 1)).ljust(len(line[1]), "a" if line[1][1:] else "0")
