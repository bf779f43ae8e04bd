"""Finds the context that a request's `uri` and `language` name, and turns answers into JSON."""

from collections.abc import Iterable

from lsprotocol.types import LSPErrorCodes
from pygls.exceptions import JsonRpcException

from alongside.advice.context import Context, in_project, with_libraries
from alongside.advice.fix import Fix, insertions_for
from alongside.advice.suggest import Kind, Suggestion, usual_import
from alongside.ecosystems import LANGUAGES, language_named
from alongside.lsp.buffer import path_of
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.reading import is_folder
from alongside.source.language import Language
from alongside.source.source import Source
from alongside.text import Insertion
from alongside.workspace.languages import language_of_file, language_of_folder


class RefusalError(JsonRpcException):
    """A request that cannot be met, with a message for the user."""

    CODE = LSPErrorCodes.RequestFailed.value


def context_at(session: Session, params: Json) -> Context:
    """Return the context of an open document, of a path's project, or of a language alone."""
    uri = params.get("uri") or ""
    language = _named(params["language"]) if params.get("language") else None
    document = session.documents.get(uri)
    if document and language in (None, document.language):
        return session.in_document(document)
    path = path_of(uri)
    if language is None and path is not None:
        language = language_of_folder(path) if is_folder(path) else language_of_file(path)
    if language is None:
        raise RefusalError("Open a source file or a manifest first, to show which language.")
    if path is None:
        return with_libraries(language, ())
    return in_project(language, session.project_of(path, language))


def rows(context: Context, suggestions: Iterable[Suggestion]) -> list[Json]:
    return [each._asdict() | {"statement": _as_inserted(context, each)} for each in suggestions]


def import_insertions(context: Context, source: Source, library: int) -> list[Insertion]:
    """Return what adds the library's usual import to the file's others."""
    # In a notebook or a component, this picks the cell or the script that has the imports.
    offset = next((site.statement_span.start for site in source.imports()), 0)
    return insertions_for(context, source, Fix("", (usual_import(context, library),), offset))


def _as_inserted(context: Context, row: Suggestion) -> str | None:
    """Return the row's statement in the file's own style, such as its way of importing."""
    library, source = context.model.catalogue.id_of(row.library), context.source
    if not row.statement or row.kind == Kind.HANDMADE or library is None or source is None:
        return row.statement
    module = usual_import(context, library).module
    texts = (text for _, text in import_insertions(context, source, library))
    lines = (line.strip() for text in texts for line in text.splitlines())
    return next((line for line in lines if module in line), row.statement)


def _named(name: str) -> Language:
    if language := language_named(name):
        return language
    known = ", ".join(language.name for language in LANGUAGES)
    raise RefusalError(f"The language must be one of {known}, not {name!r}.")
