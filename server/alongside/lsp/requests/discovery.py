"""alongside/search, alongside/alternatives, alongside/analogy, alongside/explain, alongside/map."""

from collections.abc import Iterator
from contextlib import contextmanager

from pygls.exceptions import JsonRpcInvalidParams

from alongside.advice.alternatives import alternatives as alternatives_to
from alongside.advice.analogy import analogy as analogy_of
from alongside.advice.context import Context, UnknownLibraryError
from alongside.advice.explain import explain as explanation_of
from alongside.advice.search import UnknownCategoryError
from alongside.advice.search import search as search_for
from alongside.limits import LONGEST_SEARCH
from alongside.lsp.hover_text import describe
from alongside.lsp.places import RefusalError, context_at, rows
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session

_USUAL_COUNT = 10
_MOST = 200


def search(session: Session, params: Json) -> list[Json]:
    category = _text(params, "category", "") or None
    text, count = _text(params, "text", "" if category else None), _count(params)
    with _asking(session, params) as context:
        return rows(context, search_for(context, text, count, category))


def alternatives(session: Session, params: Json) -> list[Json]:
    library, count = _text(params, "library"), _count(params)
    with _asking(session, params) as context:
        return rows(context, alternatives_to(context, library, count))


def analogy(session: Session, params: Json) -> list[Json]:
    a, a2, b = (_text(params, name) for name in ("a", "a2", "b"))
    count = _count(params)
    with _asking(session, params) as context:
        return rows(context, analogy_of(context, a, a2, b, count))


def explain(session: Session, params: Json) -> Json:
    library, count = _text(params, "library"), _count(params)
    with _asking(session, params) as context:
        explanation = explanation_of(context, library, count)
    return explanation._asdict() | {
        "companions": [each._asdict() for each in explanation.companions],
        "markdown": describe(explanation, markdown=True),
    }


def draw_map(session: Session, params: Json) -> Json:
    from alongside.map import draw_map  # A search should not wait for what only a map needs.

    with _asking(session, params) as context:
        return {"html": draw_map(context, _count(params))}


@contextmanager
def _asking(session: Session, params: Json) -> Iterator[Context]:
    place = {name: _text(params, name, "") for name in ("uri", "language")}
    try:
        yield context_at(session, place)
    except UnknownLibraryError as error:
        # Its own message may speak of the command line's options.
        raise RefusalError(str(UnknownLibraryError(error.name, error.nearest))) from error
    except UnknownCategoryError as error:
        raise RefusalError(str(error)) from error


def _text(params: Json, name: str, default: str | None = None) -> str:
    if not isinstance(params, dict):
        raise JsonRpcInvalidParams("The parameters must be an object.")
    value = default if params.get(name) is None else params[name]
    if not isinstance(value, str) or len(value) > LONGEST_SEARCH:
        wanted = f"a string of at most {LONGEST_SEARCH:,} characters"
        raise JsonRpcInvalidParams(f"`{name}` must be {wanted}.")
    return value


def _count(params: Json) -> int:
    count = _USUAL_COUNT if params.get("count") is None else params["count"]
    if type(count) is not int or not 1 <= count <= _MOST:
        raise JsonRpcInvalidParams(f"`count` must be a whole number from 1 to {_MOST}.")
    return count
