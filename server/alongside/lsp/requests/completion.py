"""textDocument/completion and completionItem/resolve."""

from lsprotocol import types

from alongside.advice.import_completion import complete_import
from alongside.advice.manifest_completion import complete_dependency
from alongside.advice.reasons import reason_for
from alongside.advice.wording import labelled_gist
from alongside.lsp.buffer import Buffer
from alongside.lsp.session import Session


def completion(session: Session, params: types.CompletionParams) -> types.CompletionList | None:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not session.settings.completion:
        return None
    offset = buffer.offset(params.position)
    return _dependencies(session, buffer, offset, params) or _imports(session, buffer, offset)


def resolve(session: Session, item: types.CompletionItem) -> types.CompletionItem:
    """Return the item with its description and reason, which editors ask for one at a time."""
    uri, label = str(item.data), item.label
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
    item.documentation = "\n\n".join(filter(None, paragraphs)) or None
    return item


def _imports(session: Session, buffer: Buffer, offset: int) -> types.CompletionList | None:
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
            item.filter_text = filter_text
        if session.client.label_details:
            rest = text.removeprefix(library) if text.startswith(library) else ""
            item.label_details = types.CompletionItemLabelDetails(rest or None, note)
        items.append(item)
    start, end = (document.place_of(side)[1] for side in cursor.span)
    return _list(session, items, buffer.range(start, end), buffer.uri)


def _dependencies(
    session: Session, buffer: Buffer, offset: int, params: types.CompletionParams
) -> types.CompletionList | None:
    manifest = session.manifest_in(buffer)
    if manifest is None or (slot := manifest.cursor(offset)) is None:
        return None
    # Before a name or its quote is begun, Enter means a new line, so rows must be asked for.
    invoked = types.CompletionTriggerKind.Invoked
    is_asked_for = params.context is None or params.context.trigger_kind == invoked
    is_begun = slot.prefix or buffer.text.endswith(('"', "'"), 0, offset)
    if not (is_begun or is_asked_for):
        return None
    found = complete_dependency(session.in_manifest(buffer, manifest), manifest, offset)
    if found is None:
        return None
    items = [_item(item.package, item.text, item.reason) for item in found.items]
    edits = [types.TextEdit(buffer.range(at, at), text) for at, text in found.insertions]
    for item in items:
        # With the same filter text, an editor neither hides a row nor ranks them its own way.
        if typed := buffer.text[found.start : offset]:
            item.filter_text = typed
        if edits:
            item.additional_text_edits = edits
    return _list(session, items, buffer.range(found.start, found.end), buffer.uri)


def _item(label: str, text: str, detail: str) -> types.CompletionItem:
    return types.CompletionItem(
        label,
        kind=types.CompletionItemKind.Module,
        detail=detail,
        text_edit_text=None if text == label else text,
        insert_text_mode=types.InsertTextMode.AsIs if "\n" in text else None,  # It is indented.
    )


def _list(
    session: Session, items: list[types.CompletionItem], replaced: types.Range, uri: str
) -> types.CompletionList:
    """Return an incomplete list, so that the editor asks again at each letter."""
    for rank, item in enumerate(items):
        item.sort_text = f"{rank:03}"
    if session.client.item_defaults:
        defaults = types.CompletionItemDefaults(edit_range=replaced, data=uri)
        return types.CompletionList(True, items, defaults)
    for item in items:
        item.text_edit = types.TextEdit(replaced, item.text_edit_text or item.label)
        item.text_edit_text, item.data = None, uri
    return types.CompletionList(True, items)
