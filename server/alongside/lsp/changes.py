"""Reloads the packs and the feedback that other processes have changed."""

from alongside.advice.preferences import user
from alongside.lsp.diagnostics import publish_diagnostics
from alongside.lsp.session import Session
from alongside.model.store import forget_changed_models


def reload_changes(session: Session) -> None:
    """Reload what has changed. It costs one `stat` for the feedback and for each model in use."""
    has_feedback, has_models = user.forget_changed_feedback(), forget_changed_models()
    if has_feedback or has_models:
        session.announce_change()
    if has_models:
        for buffer in session.buffers.values():
            publish_diagnostics(session, buffer)
