"""textDocument/completion and completionItem/resolve.

No item is preselected and none has commit characters: an import is only ever taken on purpose.
"""

from lsprotocol.types import CompletionItemKind

from alongside.advice.complete import COUNT, Completer
from alongside.advice.manifest_completion import complete_dependency
from alongside.advice.suggest import reason_for
from alongside.lsp.buffer import Buffer
from alongside.lsp.documents import Document
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.lsp.typing_import import Typing

_KIND = CompletionItemKind.Module.value


def completion(session: Session, params: Json) -> Json | None:
    buffer = session.buffers.get(params["textDocument"]["uri"])
    if buffer is None or not session.settings.completion:
        return None
    offset = buffer.offset(params["position"])
    items = _dependencies(session, buffer, offset)
    if items is None and (document := session.documents.get(buffer.uri)):
        items = _imports(session, document, buffer, offset)
    if items is None:
        return None
    for rank, item in enumerate(items):
        item["sortText"] = f"{rank:03}"
    # Incomplete, so that the editor asks again at each letter, and typing reaches every library.
    return {"isIncomplete": True, "items": items}


def resolve(session: Session, item: Json) -> Json:
    """Adds the reason, which an editor shows for the selected item alone."""
    document = session.documents.get(item.get("data", ""))
    if document is None:
        return item
    situation = session.in_document(document)
    library = situation.model.catalogue.id_of(item["label"])
    return item if library is None else item | {"documentation": reason_for(situation, library)}


def _imports(
    session: Session, document: Document, buffer: Buffer, offset: int
) -> list[Json] | None:
    typing = session.typing.continued(buffer, offset) if session.typing else None
    session.typing = typing = typing or _begin_typing(session, document, buffer, offset)
    if typing is None:
        return None
    replaced = buffer.range(typing.start, typing.end)
    items = []
    for found in typing.completer.complete(buffer.text[typing.start : offset]):
        item = _item(found.library, found.text, replaced, found.package_note)
        item["filterText"] = found.matched
        item["data"] = buffer.uri
        if session.client.label_details:
            rest = found.text[len(found.library) :] if found.text.startswith(found.library) else ""
            item["labelDetails"] = {"detail": rest, "description": found.package_note}
        items.append(item)
    return items


def _begin_typing(
    session: Session, document: Document, buffer: Buffer, offset: int
) -> Typing | None:
    source = document.source()
    in_source = document.offset_of(buffer, offset)
    cursor = source.cursor(in_source)
    if cursor is None:
        return None
    completer = Completer(session.in_document(document, typing_at=in_source), source, cursor)
    start, end = (document.place_of(side)[1] for side in cursor.span)
    return Typing(completer, buffer, buffer.text, start, offset, end)


def _dependencies(session: Session, buffer: Buffer, offset: int) -> list[Json] | None:
    manifest = session.manifest_in(buffer)
    if manifest is None or manifest.cursor(offset) is None:
        return None
    found = complete_dependency(session.in_manifest(buffer, manifest), manifest, offset, COUNT)
    if found is None:
        return None
    replaced = buffer.range(found.start, found.end)
    return [_item(item.package, item.text, replaced, item.reason) for item in found.items]


def _item(label: str, text: str, replaced: Json, detail: str) -> Json:
    edit = {"range": replaced, "newText": text}
    return {"label": label, "kind": _KIND, "detail": detail, "textEdit": edit}
