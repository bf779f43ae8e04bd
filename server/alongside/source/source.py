"""One file's text, and the interface that every language implements for it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from typing import Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, cast

from alongside.deadline import Result, with_deadline
from alongside.redaction import without_credentials
from alongside.source.imports import FileUsage, Import
from alongside.text import Insertion


class Span(NamedTuple):
    start: int
    end: int

    def moved(self, distance: int) -> "Span":
        return Span(self.start + distance, self.end + distance)


class ImportSite(NamedTuple):
    """An import where it is written. A statement has one site for each thing that it imports."""

    imported: Import
    module_span: Span
    """The module's name, without quotes."""
    statement_span: Span
    top_level: bool = True
    optional: bool = False
    """The code copes without it, as under `try` with `except ImportError`."""
    type_only: bool = False
    relative: bool = False

    def moved(self, distance: int) -> "ImportSite":
        spans = self.module_span.moved(distance), self.statement_span.moved(distance)
        return ImportSite(self.imported, *spans, *self[3:])


class Cursor(NamedTuple):
    """A place in an import statement where a module's name is being typed."""

    prefix: str
    """What is typed of the name, up to the cursor."""
    span: Span
    """What a completion replaces: the whole name, on one line, around the cursor."""
    form: Literal["import", "from", "string"]
    """`import x`, `from x`, or a module's name between quotes."""
    names: tuple[str, ...] = ()
    """The names that the statement already binds."""
    bare: bool = True
    """Nothing follows the name, so a completion may finish the statement."""


class Unbound(NamedTuple):
    """A use of a name that nothing in scope defines."""

    name: str
    span: Span
    attributes: tuple[str, ...] = ()
    """("path", "join") for the `os` of `os.path.join`."""
    called: bool = False
    """The name itself is called, instantiated, or used as a decorator or a template's tag."""
    type_position: bool = False
    jsx: bool = False
    awaited: bool = False
    generic: bool = False
    namespace: str = ""
    """That of the code around it, where other files may have put the name."""
    wildcards: tuple[str, ...] = ()
    """Modules of which the file imports every name, without telling which those are."""
    supertypes: tuple[str, ...] = ()
    """The classes whose nested types the code may inherit, by the full names that they may have."""
    member: str = ""
    """What follows a dot or `::`, as `ip` does in `Request::ip()`."""
    keywords: tuple[str, ...] = ()
    """The names of a call's keyword arguments, or of a JSX tag's props."""

    @property
    def dotted_prefixes(self) -> list[str]:
        """Return `a.b.c` and `a.b` for the use `a.b.c`. No module is more than four deep."""
        parts = (self.name, *self.attributes[:3])
        return [".".join(parts[:count]) for count in range(len(parts), 1, -1)]


class Style(NamedTuple):
    """What the project says about writing an import. The file's own style comes first."""

    is_first_party: Callable[[str], bool] = lambda module: False
    module_system: str | None = None
    """Where a language has several ways to import, the name of the one that the project uses."""
    holds_only_types: bool = False


_Source = TypeVar("_Source", bound="Source")
_Arguments = ParamSpec("_Arguments")


def unless_too_slow(
    fallback: Callable[[], object],
) -> Callable[
    [Callable[Concatenate[_Source, _Arguments], Result]],
    Callable[Concatenate[_Source, _Arguments], Result],
]:
    """Return a decorator that gives a method the deadline, and the result of `fallback` past it.

    After one timeout, all such methods give their fallbacks until the text changes.
    """

    def decorate(
        method: Callable[Concatenate[_Source, _Arguments], Result],
    ) -> Callable[Concatenate[_Source, _Arguments], Result]:
        @wraps(method)
        def ask(source: _Source, /, *given: _Arguments.args, **named: _Arguments.kwargs) -> Result:
            def give_up() -> Result:
                source.timed_out_text = source.text
                return cast(Result, fallback())

            if source.timed_out_text is source.text:
                return give_up()
            return with_deadline(lambda: method(source, *given, **named), give_up)

        return ask

    return decorate


class Source(ABC):
    """Not safe to share between threads. Offsets count code points of `text`."""

    text: str
    timed_out_text: str | None = None

    @abstractmethod
    def update(self, text: str, cells: Sequence[Span] = ()) -> None:
        """Set the file's new text. Parsing is lazy, and covers only what changed.

        For a notebook, `cells` says where each cell lies in the text.
        """

    @abstractmethod
    def imports(self) -> Sequence[ImportSite]:
        """Return every import, in the order written."""

    @abstractmethod
    def words(self) -> frozenset[str]:
        """Return the most frequent subtokens of the code after the import block."""

    def usage(self) -> FileUsage:
        """Return the imports and words. Own imports stay, with "." for a relative module."""
        imports = dict.fromkeys(
            site.imported._replace(
                module="." if site.relative else without_credentials(site.imported.module)
            )
            for site in self.imports()
        )
        return FileUsage(tuple(imports), self.words())

    @abstractmethod
    def scopes(self) -> Iterator[list[str]]:
        """Return the identifiers in each syntax scope, the file itself last."""

    @abstractmethod
    def cursor(self, offset: int) -> Cursor | None:
        """Return the module's name being typed at `offset`, if one is."""

    @abstractmethod
    def completion_text(self, cursor: Cursor, imported: Import) -> str | None:
        """Return the text for `cursor.span` that imports `imported`, or its module.

        None if that would leave a statement that does not work.
        """

    @abstractmethod
    def unbound_at(self, start: int, end: int) -> list[Unbound]:
        """Return the first use of each unbound name that touches the range."""

    def unbound(self) -> list[Unbound]:
        """Return the first use of each unbound name, in the order written."""
        return self.unbound_at(0, len(self.text))

    def unimported_modules(self) -> set[str]:
        """Return the modules that the code uses and leaves to other files to load."""
        return set()

    @abstractmethod
    def binds(self, name: str) -> bool:
        """Return whether the file's top level defines or imports `name`."""

    def uses_type(self, name: str) -> bool:
        """Return whether the file relies on an open namespace for a type of that name."""
        return False

    def is_plain_script(self) -> bool:
        """Return whether the file shows no sign of being a module, in a language that has both."""
        return False

    @abstractmethod
    def takes_imports(self, offset: int, style: Style) -> bool:
        """Return whether the code at `offset` has a safe place for an import."""

    def needs_guard(self, imported: Import) -> bool:
        """Return whether the module is one system's, and the file is written for several."""
        return False

    @abstractmethod
    def add_imports(self, imports: Sequence[Import], offset: int, style: Style) -> list[Insertion]:
        """Return the insertions that make `imports` available to the code at `offset`.

        An import that the file has, that would take over one of its names or that has no safe
        place is left out, so the list may be empty.
        """
