"""What libraries are for: the part of a pack that search, alternatives and the map read."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from alongside.model.metadata import PAGE, REPOSITORY
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import Floats
from alongside.model.vectors import Vectors, unit
from alongside_trainer.metadata.index import index_sections, keywords_of, shown_keywords
from alongside_trainer.metadata.library_texts import LibraryText, read_profiles
from alongside_trainer.metadata.map_positions import lay_out
from alongside_trainer.metadata.roles import role_sections
from alongside_trainer.metadata.sentences import Embed, by_words

_WRITTEN_SHARE = 0.65
_OLD_USE = 0.01
_DOWNLOADS_SHARE = 0.45
_UNCOUNTED = 0.1
"""A package that no table of downloads lists is taken to have this share of the usual."""
_DOWNLOADS_A_PROJECT = 400_000
_LICENCE = re.compile(r"(?!(?i:unknown|copyright|licen[cs]e|see|other|none)\b)[\w .+-]{2,32}")


def with_metadata(
    content: bytes, facts: Path | None, embed: Embed = by_words, date: str | None = None
) -> bytes:
    """The pack with a new guide, in place of any that it had. `date` is the facts' month."""
    pack = Pack(content, "the pack")
    model = Model(pack)
    sections = {n: s for n, s in pack.sections().items() if not n.startswith("guide/")}
    profiles = read_profiles(model.catalogue, facts)
    vectors = text_vectors(profiles, embed)
    lists, roles = role_sections(model, profiles, vectors)
    keywords = keywords_of(profiles)
    metadata = {
        "lists": lists | {"date": date or max(profile.release.month for profile in profiles)},
        **roles,
        **about_sections([*map(about_row, profiles, keywords)]),
        **index_sections(profiles, keywords),
        "standing": _standing(model, sections["projects"], profiles).astype(np.float16),
        "places": lay_out(
            vectors, model.library_vectors(), roles["categories"], roles["hosts"]
        ).astype(np.float16),
    }
    sections |= {f"guide/{name}": section for name, section in metadata.items()}
    return pack_bytes(pack.header, sections | Vectors.of(vectors).sections("guide"))


def text_vectors(profiles: Sequence[LibraryText], embed: Embed) -> Floats:
    vectors = embed([profile.public_text for profile in profiles])
    if described := [n for n, profile in enumerate(profiles) if profile.description]:
        written = embed([profiles[library].written_text for library in described])
        vectors[described] += _WRITTEN_SHARE * (written - vectors[described])
    return unit(vectors)


def about_row(profile: LibraryText, keywords: list[str]) -> str:
    release = profile.release
    cells = (
        profile.description.line if profile.description else "",
        " ".join(shown_keywords(profile, keywords)),
        # The tables' licence column also holds the first words of whole licence texts.
        release.licence.removesuffix(" License") if _LICENCE.fullmatch(release.licence) else "",
        release.month,
        release.repository if REPOSITORY.fullmatch(release.repository) else "",
    )
    return "\t".join(cells)


def about_sections(rows: list[str]) -> dict[str, str]:
    starts = range(0, len(rows), PAGE)
    return {f"about/{start // PAGE}": "\n".join(rows[start : start + PAGE]) for start in starts}


def _standing(model: Model, projects: Any, profiles: Sequence[LibraryText]) -> Floats:
    """Downloads see what the corpus has missed, but they also count what nobody chose."""
    use = projects + _OLD_USE * model.catalogue.repositories
    downloads = np.array([profile.release.downloads for profile in profiles]) / _DOWNLOADS_A_PROJECT
    downloads = np.where(downloads, downloads, _UNCOUNTED * use)
    standing = (1 - _DOWNLOADS_SHARE) * np.log1p(use) + _DOWNLOADS_SHARE * np.log1p(downloads)
    return np.asarray(standing - standing.max(), np.float32)
