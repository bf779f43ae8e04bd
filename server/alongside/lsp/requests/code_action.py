"""textDocument/codeAction and codeAction/resolve."""

from types import MethodType

from lsprotocol import types
from pygls.exceptions import JsonRpcContentModified

from alongside.advice.context import Context
from alongside.advice.fix import FIX_ALL, Fix, Wanted, fix_all, fixes_at, insertions_for
from alongside.lsp.buffer import Buffer
from alongside.lsp.diagnostics import diagnostic_for, warnings_in
from alongside.lsp.documents import Document
from alongside.lsp.edits import (
    TextChange,
    can_edit,
    document_changes,
    manifest_changes,
    workspace_edit,
)
from alongside.lsp.requests.execute_command import command_showing, instruction_for
from alongside.lsp.session import Session

_KIND = types.CodeActionKind.QuickFix


def code_action(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    buffer, only = session.buffers.get(params.text_document.uri), params.context.only
    if buffer is None or (only and _KIND not in only and "" not in only):
        return []
    span = buffer.span(params.range)
    actions = _typo_fixes(session, buffer, *span)
    if document := session.documents.get(buffer.uri):
        context = session.in_document(document)
        for fix in _fixes(session, context, buffer, span):
            action = types.CodeAction(fix.title, _KIND, is_preferred=fix.preferred)
            # This request comes at every cursor move, and its edits are seldom wanted. A command
            # cannot wait, since the client has only said that it resolves edits.
            shows_command = fix.note or (fix.declaration and not fix.declaration.edits)
            if session.client.resolves_edits and not shows_command:
                action.data = {"uri": buffer.uri, "version": buffer.version, "span": span}
            else:
                action.edit, action.command = _effects(session, document, context, fix)
            if action.data or action.edit or action.command:
                actions.append(action)
    return actions


def resolve(session: Session, action: types.CodeAction) -> types.CodeAction:
    if (place := action.data) is None:
        return action
    document, buffer = session.documents.get(place["uri"]), session.buffers.get(place["uri"])
    if document and buffer and buffer.version == place["version"]:
        context = session.in_document(document)
        for fix in _fixes(session, context, buffer, place["span"]):
            if fix.title == action.title:
                action.edit, action.command = _effects(session, document, context, fix)
                return action
    raise JsonRpcContentModified("The code has changed since this fix was offered.")


def _fixes(session: Session, context: Context, buffer: Buffer, span: tuple[int, int]) -> list[Fix]:
    document, settings = session.documents[buffer.uri], session.settings
    start, end = (document.offset_of(buffer, offset) for offset in span)
    wanted = Wanted(
        settings.missing_imports,
        settings.missing_dependencies,
        settings.suggestions if settings.related_imports else 0,
        MethodType(can_edit, session),  # Unlike a partial, it equals the last request's.
    )
    return fixes_at(context, document.source(), start, end, wanted)


def _effects(
    session: Session, document: Document, context: Context, fix: Fix
) -> tuple[types.WorkspaceEdit | None, types.Command | None]:
    """Return the action's edit and, where a manifest cannot be edited, the command to show."""
    declaration, source = fix.declaration, document.source()
    changes, shown = list[TextChange](), None
    if declaration and declaration.edits:
        for edit in declaration.edits:
            changes += manifest_changes(session, document, *edit)
    elif declaration:
        shown = command_showing(instruction_for(session, declaration))
    if fix.note and not shown:
        shown = command_showing({"message": fix.note})
    if fix.title == FIX_ALL:
        fix = fix_all(context, source)
    if fix.imports:
        insertions = insertions_for(context, source, fix)
        if not insertions:
            return None, None
        changes += document_changes(document, insertions)
    return workspace_edit(session, changes) if changes else None, shown


def _typo_fixes(session: Session, buffer: Buffer, start: int, end: int) -> list[types.CodeAction]:
    """The fix for each mistyped dependency in the selection."""
    manifest = session.manifest_in(buffer)
    if manifest is None:
        return []
    return [
        types.CodeAction(
            f"Change to {warning.replacement}",
            _KIND,
            diagnostics=[diagnostic_for(buffer, warning)],
            is_preferred=True,
            edit=workspace_edit(
                session, [TextChange(buffer, warning.start, warning.end, warning.replacement)]
            ),
        )
        for warning in warnings_in(session, buffer, manifest)
        if warning.replacement and warning.start <= end and start <= warning.end
    ]
