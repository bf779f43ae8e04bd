"""textDocument/completion and completionItem/resolve."""

from lsprotocol.types import CompletionItemKind, CompletionTriggerKind

from alongside.advice.import_completion import complete_import
from alongside.advice.manifest_completion import complete_dependency
from alongside.advice.suggest import reason_for
from alongside.advice.wording import labelled_gist
from alongside.lsp.buffer import Buffer
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session

_KIND = CompletionItemKind.Module.value


def completion(session: Session, params: Json) -> Json | None:
    buffer = session.buffers.get(params["textDocument"]["uri"])
    if buffer is None or not session.settings.completion:
        return None
    offset = buffer.offset(params["position"])
    return _dependencies(session, buffer, offset, params) or _imports(session, buffer, offset)


def resolve(session: Session, item: Json) -> Json:
    """Adds what the library does and why it is offered, which editors show for one item alone."""
    uri, label = item.get("data", ""), item["label"]
    buffer, paragraphs = session.buffers.get(uri), list[str]()
    if document := session.documents.get(uri):
        context = session.in_document(document)
        if (library := context.model.catalogue.id_of(label)) is not None:
            about = context.model.metadata.about(library)
            paragraphs = [labelled_gist(about), reason_for(context, library)]
    elif buffer and (manifest := session.manifest_in(buffer)):  # Its detail is the reason.
        model = session.in_manifest(buffer, manifest).model
        libraries = model.catalogue.for_package(label)[:1]
        paragraphs = [labelled_gist(model.metadata.about(library)) for library in libraries]
    documentation = "\n\n".join(filter(None, paragraphs))
    return item | {"documentation": documentation} if documentation else item


def _imports(session: Session, buffer: Buffer, offset: int) -> Json | None:
    document = session.documents.get(buffer.uri)
    if document is None:
        return None
    source = document.source()
    in_source = document.offset_of(buffer, offset)
    cursor = source.cursor(in_source)
    if cursor is None:
        return None
    context, typed = session.in_document(document, typing_at=in_source), cursor.prefix
    items = []
    for library, text, matched, note in complete_import(context, source, cursor):
        item = _item(library, text, note)
        # Editors sort by how well this matches before they look at our order, and case counts.
        if (filter_text := typed + matched[len(typed) :]) != library:
            item["filterText"] = filter_text
        if session.client.label_details:
            item["labelDetails"] = {"description": note}
            if text != library and text.startswith(library):
                item["labelDetails"]["detail"] = text.removeprefix(library)
        items.append(item)
    start, end = (document.place_of(side)[1] for side in cursor.span)
    return _list(session, items, buffer.range(start, end), data=buffer.uri)


def _dependencies(session: Session, buffer: Buffer, offset: int, params: Json) -> Json | None:
    manifest = session.manifest_in(buffer)
    if manifest is None or (slot := manifest.cursor(offset)) is None:
        return None
    # Before a name or its quote is begun, Enter means a new line, so rows must be asked for.
    trigger = (params.get("context") or {}).get("triggerKind", CompletionTriggerKind.Invoked)
    is_begun = slot.prefix or buffer.text.endswith(('"', "'"), 0, offset)
    if not is_begun and trigger != CompletionTriggerKind.Invoked:
        return None
    found = complete_dependency(session.in_manifest(buffer, manifest), manifest, offset)
    if found is None:
        return None
    items = [_item(item.package, item.text, item.reason) for item in found.items]
    edits = [{"range": buffer.range(at, at), "newText": text} for at, text in found.insertions]
    for item in items:
        # With the same filter text, an editor neither hides a row nor ranks them its own way.
        if typed := buffer.text[found.start : offset]:
            item["filterText"] = typed
        if edits:
            item["additionalTextEdits"] = edits
    return _list(session, items, buffer.range(found.start, found.end), data=buffer.uri)


def _item(label: str, text: str, detail: str) -> Json:
    item = {"label": label, "kind": _KIND, "detail": detail}
    if text != label:
        item["textEditText"] = text
    if "\n" in text:
        item["insertTextMode"] = 1  # As it is: the lines are indented already.
    return item


def _list(session: Session, items: list[Json], replaced: Json, **shared: str) -> Json:
    """Incomplete, so that the editor asks again at each letter, and typing reaches all."""
    for rank, item in enumerate(items):
        item["sortText"] = f"{rank:03}"
    found = {"isIncomplete": True, "items": items}
    if session.client.item_defaults:  # Which halves the message.
        return found | {"itemDefaults": {"editRange": replaced, **shared}}
    for item in items:
        text = item.pop("textEditText", item["label"])
        item.update(shared, textEdit={"range": replaced, "newText": text})
    return found
