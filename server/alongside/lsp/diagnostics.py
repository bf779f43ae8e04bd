"""textDocument/publishDiagnostics: the warnings in an open manifest."""

from pathlib import Path

from lsprotocol.types import (
    TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS,
    Diagnostic,
    DiagnosticSeverity,
    DiagnosticTag,
    PublishDiagnosticsParams,
)

from alongside.advice.check.manifests import manifest_warnings, unused_hints, unused_packages
from alongside.advice.warnings import ManifestWarning
from alongside.kinds import Kind
from alongside.lsp.buffer import Buffer
from alongside.lsp.session import Session
from alongside.manifest import Manifest

_SEVERITIES = {
    Kind.BROKEN: DiagnosticSeverity.Warning,
    Kind.MALICIOUS: DiagnosticSeverity.Error,
    Kind.TYPO: DiagnosticSeverity.Warning,
}
_TAGS = {Kind.RETIRED: [DiagnosticTag.Deprecated], Kind.UNUSED: [DiagnosticTag.Unnecessary]}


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


def renew_unused(session: Session, saved: Path) -> None:
    """Search again for a manifest that was saved, and for those whose hints a file may answer."""
    for uri, packages in [*session.unused.items()]:
        buffer = session.buffers[uri]
        if buffer.is_manifest and (packages or buffer.path == saved):
            del session.unused[uri]
            publish_diagnostics(session, buffer)


def clear_diagnostics(session: Session, buffer: Buffer) -> None:
    session.unused.pop(buffer.uri, None)
    if buffer.uri in session.with_diagnostics:
        session.with_diagnostics.remove(buffer.uri)
        _publish(session, buffer, [])


def warnings_in(session: Session, buffer: Buffer, manifest: Manifest) -> list[ManifestWarning]:
    if not session.settings.warnings:
        return []
    project = session.project_of(manifest.path, manifest.language)
    if buffer.uri not in session.unused:
        session.unused[buffer.uri] = (
            unused_packages(manifest, project) if buffer.is_manifest else set()
        )
    return manifest_warnings(manifest, project) + unused_hints(manifest, session.unused[buffer.uri])


def diagnostic_for(buffer: Buffer, warning: ManifestWarning) -> Diagnostic:
    return Diagnostic(
        range=buffer.range(warning.start, warning.end),
        severity=_SEVERITIES.get(warning.kind, DiagnosticSeverity.Hint),
        code=warning.kind.value,
        source="alongside",
        message=warning.message,
        tags=_TAGS.get(warning.kind, []),
    )


def _publish(session: Session, buffer: Buffer, diagnostics: list[Diagnostic]) -> None:
    params = PublishDiagnosticsParams(buffer.uri, diagnostics, buffer.version)
    session.protocol.notify(TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)
