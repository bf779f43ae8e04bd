"""textDocument/publishDiagnostics: the warnings in an open manifest."""

from lsprotocol.types import (
    TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
    Diagnostic,
    DiagnosticSeverity,
    DiagnosticTag,
    PublishDiagnosticsParams,
)

from alongside.advice.warnings import Kind, ManifestWarning, warnings_for
from alongside.lsp.buffer import Buffer
from alongside.lsp.session import Session
from alongside.manifest import Manifest

_SEVERITIES = {
    Kind.BROKEN: DiagnosticSeverity.Warning,
    Kind.MALICIOUS: DiagnosticSeverity.Error,
    Kind.TYPO: DiagnosticSeverity.Warning,
    Kind.RETIRED: DiagnosticSeverity.Hint,
}


def publish_diagnostics(session: Session, buffer: Buffer) -> None:
    manifest = session.manifest_in(buffer)
    if manifest is None:
        clear_diagnostics(session, buffer)
        return
    session.with_diagnostics.add(buffer.uri)
    warnings = warnings_in(session, buffer, manifest)
    _publish(session, buffer, [diagnostic_for(buffer, warning) for warning in warnings])


def publish_included(session: Session) -> None:
    """Renew the warnings of the open files that are manifests only while another includes them."""
    for buffer in session.buffers.values():
        if not buffer.is_manifest and buffer.uri not in session.documents:
            publish_diagnostics(session, buffer)


def clear_diagnostics(session: Session, buffer: Buffer) -> None:
    if buffer.uri in session.with_diagnostics:
        session.with_diagnostics.remove(buffer.uri)
        _publish(session, buffer, [])


def warnings_in(session: Session, buffer: Buffer, manifest: Manifest) -> list[ManifestWarning]:
    if not session.settings.warnings:
        return []
    return warnings_for(manifest, session.in_manifest(buffer, manifest).project)


def diagnostic_for(buffer: Buffer, warning: ManifestWarning) -> Diagnostic:
    return Diagnostic(
        range=buffer.range(warning.start, warning.end),
        severity=_SEVERITIES[warning.kind],
        code=warning.kind.value,
        source="alongside",
        message=warning.message,
        tags=[DiagnosticTag.Deprecated] if warning.kind is Kind.RETIRED else [],
    )


def _publish(session: Session, buffer: Buffer, diagnostics: list[Diagnostic]) -> None:
    params = PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
    session.protocol.notify(TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
