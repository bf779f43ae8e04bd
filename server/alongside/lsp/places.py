"""Finds the context that a request's `uri` and `language` name, and turns answers into JSON."""

from collections.abc import Iterable

from lsprotocol.types import LSPErrorCodes
from pygls.exceptions import JsonRpcException

from alongside.advice.context import Context, in_project, with_libraries
from alongside.advice.suggest import Suggestion
from alongside.ecosystems import LANGUAGES, language_named
from alongside.lsp.buffer import path_of
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.reading import is_folder
from alongside.source.language import Language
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


def rows(suggestions: Iterable[Suggestion]) -> list[Json]:
    return [suggestion._asdict() for suggestion in suggestions]


def _named(name: str) -> Language:
    if language := language_named(name):
        return language
    known = ", ".join(language.name for language in LANGUAGES)
    raise RefusalError(f"The language must be one of {known}, not {name!r}.")
