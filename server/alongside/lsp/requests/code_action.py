"""textDocument/codeAction and codeAction/resolve."""

from types import MethodType

from lsprotocol.types import CodeActionKind
from pygls.exceptions import JsonRpcContentModified

from alongside.advice.context import Context
from alongside.advice.fix import FIX_ALL, Fix, Wanted, fix_all, fixes_at, insertions_for
from alongside.lsp.buffer import Buffer
from alongside.lsp.diagnostics import concerns_in, diagnostic_for
from alongside.lsp.documents import Document
from alongside.lsp.edits import Change, can_edit, document_changes, manifest_changes, workspace_edit
from alongside.lsp.protocol import Json
from alongside.lsp.requests.execute_command import command_for
from alongside.lsp.session import Session

_KIND = CodeActionKind.QuickFix.value


def code_action(session: Session, params: Json) -> list[Json]:
    buffer = session.buffers.get(params["textDocument"]["uri"])
    only = params["context"].get("only")
    if buffer is None or (only and _KIND not in only and "" not in only):
        return []
    actions = _respellings(session, buffer, params["range"])
    if document := session.documents.get(buffer.uri):
        context = session.in_document(document)
        place = {"uri": buffer.uri, "version": buffer.version, "range": params["range"]}
        for fix in _fixes(session, document, context, place):
            action = {"title": fix.title, "kind": _KIND, "isPreferred": fix.preferred}
            # This request comes at every cursor move, and its edits are seldom wanted. A command
            # cannot wait, since the client has only said that it resolves edits.
            shows_command = fix.declaration and not fix.declaration.edits
            if session.client.resolves_edits and not shows_command:
                actions.append(action | {"data": place})
            elif effects := _effects(session, document, context, fix):
                actions.append(action | effects)
    return actions


def resolve(session: Session, action: Json) -> Json:
    place = action.get("data")
    if place is None:
        return action
    document = session.documents.get(place["uri"])
    if document and session.buffers[place["uri"]].version == place["version"]:
        context = session.in_document(document)
        for fix in _fixes(session, document, context, place):
            if fix.title == action["title"]:
                return action | _effects(session, document, context, fix)
    raise JsonRpcContentModified("The code has changed since this fix was offered.")


def _fixes(session: Session, document: Document, context: Context, place: Json) -> list[Fix]:
    buffer, settings = session.buffers[place["uri"]], session.settings
    start, end = (document.offset_of(buffer, offset) for offset in buffer.span(place["range"]))
    wanted = Wanted(
        settings.missing_imports,
        settings.missing_dependencies,
        settings.suggestions if settings.related_imports else 0,
        MethodType(can_edit, session),  # Unlike a partial, it equals the last request's.
    )
    return fixes_at(context, document.source(), start, end, wanted)


def _effects(session: Session, document: Document, context: Context, fix: Fix) -> Json:
    """The action's edit and, where a manifest cannot be edited, the command to show."""
    declaration, source = fix.declaration, document.source()
    changes, shown = list[Change](), {}
    if declaration and declaration.edits:
        for edit in declaration.edits:
            changes += manifest_changes(session, document, *edit)
    elif declaration:
        shown = {"command": command_for(declaration)}
    if fix.title == FIX_ALL:
        fix = fix_all(context, source)
    if fix.imports:
        insertions = insertions_for(context, source, fix)
        if not insertions:
            return {}
        changes += document_changes(document, insertions)
    return {"edit": workspace_edit(session, changes)} | shown if changes else shown


def _respellings(session: Session, buffer: Buffer, selection: Json) -> list[Json]:
    """The fix for each mistyped dependency in the selection."""
    manifest = session.manifest_in(buffer)
    if manifest is None:
        return []
    start, end = buffer.span(selection)
    return [
        {
            "title": f"Change to {concern.replacement}",
            "kind": _KIND,
            "isPreferred": True,
            "diagnostics": [diagnostic_for(buffer, concern)],
            "edit": workspace_edit(
                session, [Change(buffer, concern.start, concern.end, concern.replacement)]
            ),
        }
        for concern in concerns_in(session, buffer, manifest)
        if concern.replacement and concern.start <= end and start <= concern.end
    ]
