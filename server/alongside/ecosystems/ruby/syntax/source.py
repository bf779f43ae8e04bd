"""A Ruby file: its constants, the cursor's place in it, and how it writes a `require`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from tree_sitter import Node

from alongside.deadline import check_time
from alongside.ecosystems.ruby.syntax.constants import is_loaded_by, path_of, root_of
from alongside.ecosystems.ruby.syntax.effects import effects_of
from alongside.ecosystems.ruby.syntax.grammar import GRAMMAR, is_builtin, role
from alongside.source.chunk import Chunk, is_comment
from alongside.source.import_block import Anchor, ImportBlock, Kind, TopLevelNode
from alongside.source.imports import Import
from alongside.source.language import prefixes
from alongside.source.placement import ImportConventions
from alongside.source.quotes import string_ending
from alongside.source.roles import Binding, NameUse
from alongside.source.set_up import Effect
from alongside.source.snapshot import CodeView, whole_file
from alongside.source.source import Cursor, ImportSite, Span, Style, Unbound, unless_too_slow
from alongside.source.tree_source import TreeSource
from alongside.text import line_start

_LONGEST_CHAIN = 200
_CHAIN = re.compile(r"[A-Z](?<![\w@$].)\w*+(?:::[A-Z]\w*+){0,8}(?=(?:\.(\w++))?)")
_BEFORE_CURSOR = re.compile(
    r"(?:^|[;\s])(?P<call>require)[ \t]*+\(?[ \t]*+['\"](?P<prefix>(?:\w[\w./+-]*+)?)$"
)
_AFTER_CURSOR = re.compile(r"(?P<rest>[\w./+-]*+)")
_TEXT = {"comment", "string_content", "heredoc_content", "uninterpreted"}
# No line can go into a heredoc, or after `__END__`.
_DEFINITIONS = {"class", "module", "method", "singleton_method", "heredoc_body", "uninterpreted"}
_MAGIC_COMMENT = re.compile(
    r"#(?:[!\\]|.*(?:coding[ \t]*[:=]|frozen[-_]string[-_]literal[ \t]*:)"
    r"|[ \t]*(?:typed|shareable[-_]constant[-_]value|warn[-_]indent|rbs_inline)[ \t]*:)",
    re.IGNORECASE,
)
_INLINE_GEMFILE = re.compile(r"gemfile\b(?![ \t]*=)")
_ASKED_ABOUT = re.compile(r"defined\?[ (]*+(?:::|[:'\"])?([A-Z]\w*+)")
# A project's own way to load a library, such as `safe_require "oj"`.
_WRAPPED_REQUIRE = re.compile(
    r"(?:_(?:require|load)|(?:require|load)_(?!relative|file))\w*+[ (]++['\"]([\w/-]++)['\"]"
)
_OPENING = re.compile(r"\b(?:class|module) [\w:]*\Z")
_ASSIGNMENT = re.compile(r"[ \t|]*+=(?![=~>])")
_QUOTE = re.compile(r"['\"]")
_LINES_OF_QUOTES = re.compile(r"(?<![^\r\n])[^#'\"\r\n]*+(['\"])")
_LINES_TO_JUDGE_BY = 50


class RubySource(TreeSource):
    conventions = ImportConventions(
        orders=(lambda imported: (imported.module.lower(),),),
        separates_groups=False,
        lines_before_definition=1,
    )

    def completion_text(self, cursor: Cursor, imported: Import) -> str:
        return imported.module + string_ending(self.text, cursor.span)

    @unless_too_slow(list)
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        return list(self._first_uses(start, end, self._is_missing))

    @unless_too_slow(set)
    def unimported_modules(self) -> set[str]:
        uses = self._first_uses(
            0, len(self.text), lambda u: path_of(u.name) and self._is_missing(u)
        )
        return {path for use in uses if (path := path_of(use.name))}

    @unless_too_slow(list)
    def library_uses(
        self, start: int, end: int, library_of: Callable[[Unbound], Import | None]
    ) -> list[ImportSite]:
        """Return the constants in a range that stand for a library, wherever it is loaded."""

        def meaning(use: Unbound) -> Import | None:
            path = path_of(use.name)
            return Import(path) if path and self._has_loaded(path) else library_of(use)

        return [
            ImportSite(imported, use.span, use.span, top_level=False)
            for use in self._first_uses(start, end, meaning)
            if (imported := meaning(use))
        ]

    @unless_too_slow(lambda: True)
    def binds(self, name: str) -> bool:
        if not name or not self.text:
            return False
        # Most occurrences go on to a member, and so define nothing.
        root, chunk = re.escape(root_of(name)), self._chunk
        return any(
            (chunk.root.has_error and _looks_defined(chunk.text, Span(*found.span())))
            or isinstance(role(chunk, Span(*found.span())), Binding)
            for found in re.finditer(rf"{root}(?<!\w{root})(?![\w.(]|::)", chunk.readable)
        )

    def _first_uses(
        self, start: int, end: int, is_wanted: Callable[[Unbound], object]
    ) -> Iterator[Unbound]:
        """Yield the constants in a range that the file does not define. The tree is asked last."""
        if not self.snapshot.is_whole or not self.text:
            return
        base, chunk = max(0, start - _LONGEST_CHAIN), self._chunk
        settled = set()
        for use in _constants_in(chunk.readable[base : end + _LONGEST_CHAIN]):
            span = use.span.moved(base)
            if span.end < start or span.start > end or use.name in settled:
                continue
            check_time()
            if not is_wanted(use):
                settled.add(use.name)
            elif isinstance(role(chunk, Span(span.start, span.start + 1)), NameUse):
                settled.add(use.name)
                if not self.binds(use.name):
                    yield use._replace(span=span)

    @property
    def _chunk(self) -> Chunk:
        return self.snapshot.first_chunk()

    def _has_loaded(self, path: str) -> bool:
        return is_loaded_by(path, _required(self.imports()))

    def _view(self, cells: Sequence[Span]) -> CodeView:
        text = self._readable

        def kind_of(node: Node, offset: int) -> Kind:
            if is_comment(node) and _MAGIC_COMMENT.match(text, offset):
                return "preamble"  # It has its effect only above all code.
            if node.type == "call" and _INLINE_GEMFILE.match(text, offset):
                return "prologue"
            return "definition" if node.type in _DEFINITIONS else "code"

        return CodeView(text, whole_file(text), GRAMMAR, kind_of)

    def _cursor(self, line: Span, offset: int) -> Cursor | None:
        before = _BEFORE_CURSOR.search(self.text[line.start : offset])
        after = _AFTER_CURSOR.match(self.text[offset : line.end])
        if not before or not after or offset > len(self._chunk.readable):
            return None
        call = line.start + before.start("call")
        if self._chunk.path_to(call, call + 1)[-1].type in _TEXT:
            return None
        span = Span(offset - len(before["prefix"]), offset + len(after["rest"]))
        return Cursor(before["prefix"], span, "string", bare=False)

    def _is_missing(self, use: Unbound) -> bool:
        if root_of(use.name) in _optional(self.text):
            return False
        if path := path_of(use.name):
            return not (self._has_loaded(path) or is_loaded_by(path, _wrapped(self.text)))
        given = (self.language.bound_name(site.imported) for site in self.imports())
        return use.name.lower() not in (root_of(name).lower() for name in given)

    def _above_first_use(self, block: ImportBlock, name: str) -> tuple[list[Anchor], list[Span]]:
        return super()._above_first_use(block, root_of(name))

    def _effects_of(self, statement: TopLevelNode, style: Style) -> Iterable[Effect]:
        return effects_of(statement)

    def _resolved(self, effect: Effect) -> Effect:
        """Return the effect with the path that its constant is named after, if that is required."""
        constant = effect.name.partition(".")[0]
        for module in _required(self.imports()) if constant[:1].isupper() else ():
            if re.sub("[-_]", "", module.partition("/")[0]) == constant.lower():
                is_only_use = constant not in self.text[effect.end :]
                return effect._replace(module=module.partition("/")[0], is_only_use=is_only_use)
        return effect

    def _can_add(self, imported: Import) -> bool:
        return all(site.imported != imported or not site.top_level for site in self.imports())

    def _statement(self, imported: Import, style: Style, following: int) -> str:
        quotes = [self.text[site.module_span.start - 1] for site in self.imports()]
        lines = islice(_LINES_OF_QUOTES.finditer(self.text), _LINES_TO_JUDGE_BY)
        quotes = quotes or [line[1] for line in lines]
        quote = Counter(quotes or '"').most_common(1)[0][0]
        return _QUOTE.sub(quote, self.language.render(imported))


def _looks_defined(text: str, name: Span) -> bool:
    """Return whether the text around a constant defines it, for when the tree is broken."""
    is_opened = _OPENING.search(text, line_start(text, name.start), name.start)
    return bool(is_opened or _ASSIGNMENT.match(text, name.end))


def _required(sites: Sequence[ImportSite]) -> frozenset[str]:
    return frozenset([site.imported.module for site in sites if not site.relative])


@lru_cache(maxsize=1)  # Saves a search of the whole file for each constant.
def _optional(text: str) -> frozenset[str]:
    """Return the constants that the file works without. A `require` would make it need them."""
    return frozenset(_ASKED_ABOUT.findall(text))


@lru_cache(maxsize=1)
def _wrapped(text: str) -> frozenset[str]:
    return frozenset(_WRAPPED_REQUIRE.findall(text))


def _constants_in(code: str) -> list[Unbound]:
    """Return the constants, each by its longest known prefix: `Net::HTTP` in `Net::HTTP::Get`."""
    found = []
    for chain in _CHAIN.finditer(code):
        parts, method = chain[0].split("::"), chain[1]
        names = prefixes(chain[0], "::")
        name = next(filter(path_of, (f"{chain[0]}.{method}", *names)), None)
        if name or not is_builtin(parts[0]):
            name = name or parts[0]
            span = Span(chain.start(), max(chain.end(), chain.start() + len(name)))
            rest = (*parts[name.count("::") + 1 :], *filter(None, [method]))
            found.append(Unbound(name, span, rest, type_position=True))
    return found
