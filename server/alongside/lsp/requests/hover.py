"""textDocument/hover, on an import's module, a name that stands for a library, or a dependency."""

from lsprotocol import types

from alongside.advice.context import mentioned
from alongside.advice.explain import Explanation, explain_dependency, explain_import
from alongside.lsp.buffer import Buffer
from alongside.lsp.hover_text import describe
from alongside.lsp.session import Session


def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not session.settings.hover:
        return None
    offset = buffer.offset(params.position)
    found = _dependency(session, buffer, offset) or _import(session, buffer, offset)
    if found is None:
        return None
    explanation, start, end = found
    markdown = session.client.markdown_hover
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    contents = types.MarkupContent(kind, describe(explanation, markdown))
    return types.Hover(contents, buffer.range(start, end))


def _dependency(
    session: Session, buffer: Buffer, offset: int
) -> tuple[Explanation, int, int] | None:
    manifest = session.manifest_in(buffer)
    if manifest is None or (dependency := manifest.dependency_at(offset)) is None:
        return None
    context = session.in_manifest(buffer, manifest)
    explanation = explain_dependency(context, dependency, session.settings.suggestions)
    return (explanation, dependency.start, dependency.end) if explanation else None


def _import(session: Session, buffer: Buffer, offset: int) -> tuple[Explanation, int, int] | None:
    document = session.documents.get(buffer.uri)
    if document is None:
        return None
    source = document.source()
    offset = document.offset_of(buffer, offset)
    spans = ((site, site.module_span) for site in source.imports())
    site = next((site for site, span in spans if span.start <= offset <= span.end), None)
    if site is None:
        project = session.workspace.project_of(document.path, document.language)
        site = next(iter(mentioned(project, document.path, source, offset, offset)), None)
    if site is None:
        return None
    context = session.in_document(document)
    explanation = explain_import(context, site, session.settings.suggestions)
    start, end = (document.place_of(side)[1] for side in site.module_span)
    return (explanation, start, end) if explanation else None
