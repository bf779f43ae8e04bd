"""What libraries are for: the part of a pack that search, alternatives and the map read."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.metadata import REPOSITORY, about_sections
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import Floats
from alongside.model.vectors import Vectors, unit
from alongside_trainer.metadata.index import index_sections
from alongside_trainer.metadata.library_texts import LibraryText, read_texts
from alongside_trainer.metadata.licences import licence_name
from alongside_trainer.metadata.map_positions import lay_out
from alongside_trainer.metadata.roles import role_sections
from alongside_trainer.metadata.sentences import Embed, by_words

_WRITTEN_SHARE = 0.65
_DOWNLOADS_SHARE = 0.45
_UNCOUNTED = 0.1
"""A package that no table of downloads lists is taken to have this share of the usual."""
_DOWNLOADS_A_PROJECT = 400_000
_NUDGE = 0.01


def with_metadata(
    content: bytes,
    facts: Path | None,
    embed: Embed = by_words,
    date: str | None = None,
    keep_map: bool = False,
) -> bytes:
    """Return the pack with new metadata, in place of any that it had. `date` is the facts' month.

    Laying out the map takes most of the time, and `keep_map` leaves the pack's as it is.
    """
    pack = Pack(content, "the pack")
    model = Model(pack)
    catalogue = model.catalogue
    sections = {n: s for n, s in pack.sections().items() if not n.startswith("guide/")}
    texts = read_texts(catalogue, facts)
    vectors = text_vectors(texts, embed)
    lists, arrays = role_sections(catalogue, texts, vectors)
    if keep_map:
        places = _with_new_places(model.metadata.places, vectors)
    else:
        places = lay_out(vectors, model.library_vectors(), arrays["categories"], arrays["hosts"])
    metadata = {
        "lists": lists | {"date": date or max(text.release.month for text in texts)},
        **arrays,
        **about_sections([*map(about_row, texts)]),
        **index_sections(texts, catalogue.mains.tolist()),
        "standing": _popularity(catalogue, texts).astype(np.float16),
        "places": places.astype(np.float16),
    }
    sections |= {f"guide/{name}": section for name, section in metadata.items()}
    return pack_bytes(pack.header, sections | Vectors.of(vectors).sections("guide"))


def _with_new_places(places: Floats, vectors: Floats) -> Floats:
    """Return a place for each vector. One that has none goes beside the most like it."""
    nearest = (vectors[len(places) :] @ vectors[: len(places)].T).argmax(1)
    offsets = np.random.default_rng(0).normal(0, _NUDGE, (len(nearest), 2))
    return np.concatenate([places, places[nearest] + offsets], dtype=np.float32)


def text_vectors(texts: Sequence[LibraryText], embed: Embed) -> Floats:
    vectors = embed([text.public_text for text in texts])
    if described := [n for n, text in enumerate(texts) if text.description]:
        written = embed([texts[library].written_text for library in described])
        vectors[described] += _WRITTEN_SHARE * (written - vectors[described])
    return unit(vectors)


def about_row(text: LibraryText) -> str:
    """Return the line that `LibraryMetadata.about` reads."""
    release, written = text.release, text.description
    cells = (
        written.line if written else "",
        "",
        licence_name(release.licence),
        release.month,
        release.repository if REPOSITORY.fullmatch(release.repository) else "",
        written.instead if written else "",
    )
    return "\t".join(cells)


def _popularity(catalogue: Catalogue, texts: Sequence[LibraryText]) -> Floats:
    """Downloads see what the corpus has missed, but they also count what nobody chose."""
    use = catalogue.repositories[catalogue.mains]
    downloads = np.array([text.release.downloads for text in texts]) / _DOWNLOADS_A_PROJECT
    downloads = np.where(downloads, downloads, _UNCOUNTED * use)
    popularity = (1 - _DOWNLOADS_SHARE) * np.log1p(use) + _DOWNLOADS_SHARE * np.log1p(downloads)
    return np.asarray(popularity - popularity.max(), np.float32)
