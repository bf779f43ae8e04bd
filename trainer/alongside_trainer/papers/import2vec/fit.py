"""Trains import vectors on a corpus, and packs them."""

from pathlib import Path
from typing import Any

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.pack import pack_bytes
from alongside.model.vocabulary import Vocabulary
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.corpus.columns import FileTable
from alongside_trainer.corpus.cooccurrence import pairs_by_row
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.methods.encoder.examples import library_sets
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.encoder.tables import pair_tables
from alongside_trainer.methods.runs import stage
from alongside_trainer.papers.import2vec.recipe import Recipe
from alongside_trainer.papers.import2vec.skipgram import fit_vectors
from alongside_trainer.papers.import2vec.tokens import choose_tokens


def fit_import2vec(
    table: FileTable, corpus: Corpus, facts: Path | None, settings: Settings, recipe: Recipe
) -> bytes:
    """Return the pack's bytes. The vectors learn from `table`, and the catalogue from `corpus`."""
    counted = stage("catalogue", lambda: _counted_sections(corpus, facts))
    catalogue = Catalogue(corpus.language, lambda section: counted[f"catalogue/{section}"])
    tokens = choose_tokens(table, catalogue, recipe.granularity, recipe.least_reuse)
    reuse = tokens.projects.sum(0)
    relevant = recipe.is_relevant(reuse, len(table.projects))
    if not (relevant & catalogue.advisable[tokens.libraries]).any():
        raise CorpusError(
            "the corpus has no library to advise: import2vec suggests those that a manifest or "
            f"the facts vouch for and that at least {recipe.relevant_reuse}, but at most "
            f"{recipe.relevant_share:.0%}, of the {len(table.projects):,} projects import. "
            "Add repositories, lower --relevant-reuse or raise --relevant-share"
        )
    with start_workers(1) as workers:
        together = pairs_by_row(tokens.files.astype(np.int32), workers).together
    vectors = fit_vectors(together, recipe.dimensions, settings)
    header = {
        "language": corpus.language,
        "method": "import2vec",
        "files": len(table.homes),
        "dependency_sets": len(corpus.sets),
        "seed": settings.seed,
        **recipe._asdict(),
    }
    sections = {
        **counted,
        "vocabulary": {"details": "", "words": ""},
        "import2vec/tokens": tokens.names,
        "import2vec/vectors": vectors.astype(np.float16),
        "import2vec/libraries": tokens.libraries.astype(np.int32),
        "import2vec/reused": reuse >= recipe.relevant_reuse,
        "import2vec/relevant": relevant,
    }
    return pack_bytes(header, sections)


def _counted_sections(corpus: Corpus, facts: Path | None) -> dict[str, Any]:
    described = build_catalogue(corpus, facts)
    catalogue = Catalogue(corpus.language, described.__getitem__)
    return {
        **{f"catalogue/{name}": section for name, section in described.items()},
        **pair_tables(catalogue, library_sets(corpus, Vocabulary(catalogue, (), ()))),
    }
