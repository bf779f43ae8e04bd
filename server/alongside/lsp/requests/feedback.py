"""alongside/feedback and alongside/feedbackList."""

from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.feedback import FeedbackError, Rating, as_rows, read_feedback, record
from alongside.advice.preferences import user
from alongside.ecosystems import language_named
from alongside.lsp.places import RefusalError
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session


def feedback(session: Session, params: Json) -> None:
    """A null `verdict` takes back what was said."""
    language = language_named(str(params.get("language")))
    library, verdict = params.get("library"), params.get("verdict")
    if not (language and isinstance(library, str) and library and verdict in (None, *Rating)):
        wanted = 'a language, a library and a verdict of "useful", "never" or null'
        raise JsonRpcInvalidParams(f"Feedback needs {wanted}.")
    try:
        record(language.name, library, verdict and Rating(verdict))
    except FeedbackError as error:
        raise RefusalError(str(error)) from error
    user.forget_feedback()
    session.announce_change()


def feedback_list(session: Session, params: Json) -> list[dict[str, str]]:
    try:
        return as_rows(read_feedback())
    except FeedbackError as error:
        raise RefusalError(str(error)) from error
