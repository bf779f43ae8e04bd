"""What the user has said of libraries, in one small file that several processes may write."""

import json
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path

from alongside.atomic import remove_drafts, write_atomically
from alongside.home import data_folder
from alongside.permissions import PRIVATE_FILE, make_private_folder

_FORMAT_VERSION = 1
_LONGEST_WAIT_SECONDS = 10


class Rating(StrEnum):
    USEFUL = "useful"
    NEVER = "never"


Feedback = Mapping[str, Mapping[str, Rating]]
"""By language, and then by library, the oldest first."""


class FeedbackError(Exception):
    """The feedback cannot be read or stored. The message names the cause."""


def feedback_file() -> Path:
    return data_folder() / "feedback.json"


def read_feedback() -> dict[str, dict[str, Rating]]:
    """Return the stored feedback. Reading needs no lock. Raises `FeedbackError`."""
    path = feedback_file()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT_VERSION:
            raise FeedbackError(f"{path} was written by a later version: upgrade Alongside")
        return {
            language: {library: Rating(verdict) for library, verdict in verdicts.items()}
            for language, verdicts in stored["verdicts"].items()
        }
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise FeedbackError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise FeedbackError(f"{path} is damaged: mend it, or delete it to start again") from error


def record(language: str, library: str, verdict: Rating | None) -> None:
    """Store a verdict, or with None take one back. Raises `FeedbackError`.

    A file that cannot be read is never written over.
    """
    from filelock import FileLock, Timeout  # Slow to import, and readers do without it.

    path = feedback_file()
    try:
        make_private_folder(path.parent)
        with FileLock(path.with_suffix(".lock"), _LONGEST_WAIT_SECONDS, PRIVATE_FILE):
            feedback = read_feedback()
            verdicts = feedback.setdefault(language, {})
            verdicts.pop(library, None)
            if verdict:
                verdicts[library] = verdict
            remove_drafts(path)
            text = json.dumps({"format": _FORMAT_VERSION, "verdicts": feedback}, indent=2)
            write_atomically(path, f"{text}\n".encode(), private=True)
    except Timeout as error:
        raise FeedbackError(f"another program is still writing {path}: try again") from error
    except OSError as error:
        raise FeedbackError(f"cannot write {path}: {error.strerror}") from error


def as_rows(feedback: Feedback) -> list[dict[str, str]]:
    return [
        {"language": language, "library": library, "verdict": verdict}
        for language, verdicts in feedback.items()
        for library, verdict in verdicts.items()
    ]
