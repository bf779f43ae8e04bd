"""A corpus in, a pack out."""

import zlib
from pathlib import Path
from typing import Any

import torch
from tqdm import tqdm

from alongside.model.catalogue import Catalogue
from alongside.model.pack import Pack, pack_bytes
from alongside.model.signals import Signals
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.methods.encoder import tables
from alongside_trainer.methods.encoder.encoder import fit_encoder
from alongside_trainer.methods.encoder.examples import build_examples, library_sets
from alongside_trainer.methods.encoder.lexicon import choose_vocabulary, library_texts
from alongside_trainer.methods.encoder.ranker import Choice, fit_ranker
from alongside_trainer.methods.encoder.rehearsal import rehearse
from alongside_trainer.methods.encoder.settings import Settings

_FOLDS = 4
_REHEARSALS = 16_000


def fit(corpus: Corpus, facts: Path | None, settings: Settings) -> bytes:
    """Train on all of `corpus`.

    An encoder is surer of the files that it was trained on than it will be of a user's, so the
    rankers learn how far to trust it from encoders that were each kept from some repositories.
    """
    torch.manual_seed(settings.seed)
    header = {
        "language": corpus.language,
        "method": "encoder",
        "files": len(corpus.files),
        "dependency_sets": len(corpus.sets),
        "seed": settings.seed,
    }
    sections = fit_signals(corpus, facts, settings)
    imports: list[Choice] = []
    names: list[Choice] = []
    for fold in tqdm(range(_FOLDS), desc="folds", leave=False, disable=None):
        seen, unseen = split_by_owner(corpus, fold)
        if unseen.files:
            pack = Pack(pack_bytes(header, fit_signals(seen, facts, settings)), f"fold {fold}")
            count = min(_REHEARSALS, 2 * len(unseen.files))
            found = rehearse(Signals(pack), unseen, count, settings.seed)
            imports += found[0]
            names += found[1]
    for name, choices in ("ranker", imports), ("name_ranker", names):
        if not choices:
            raise CorpusError(
                "the corpus is too small to learn a ranking from: it needs source files from "
                "ten or more owners' repositories that use the same third-party libraries"
            )
        sections |= fit_ranker(name, choices, settings.device).sections(name)
    return pack_bytes(header, sections)


def split_by_owner(corpus: Corpus, fold: int) -> tuple[Corpus, Corpus]:
    """The corpus without one fold, and that fold. An owner's repositories stay together."""

    def part(held: bool) -> Corpus:
        def belongs(repo: str) -> bool:
            return (zlib.crc32(repo.partition("/")[0].encode()) % _FOLDS == fold) == held

        files = [file for file in corpus.files if belongs(file.repo)]
        return Corpus(corpus.language, files, [s for s in corpus.sets if belongs(s.repo)])

    return part(False), part(True)


def fit_signals(corpus: Corpus, facts: Path | None, settings: Settings) -> dict[str, Any]:
    """Every section that `Signals` reads."""
    described = build_catalogue(corpus, facts)
    catalogue = Catalogue(corpus.language, described.__getitem__)
    registry = read_facts(facts, catalogue.language).registry
    vocabulary = choose_vocabulary(catalogue, corpus.files)
    sets = library_sets(corpus, vocabulary)
    examples = build_examples(corpus.files, sets, vocabulary)
    terms, word_tables = tables.word_tables(vocabulary, corpus.files)
    pair_tables = tables.pair_tables(catalogue, sets)
    lists = {"details": vocabulary.details, "words": vocabulary.words, "terms": terms}
    return {
        **{f"catalogue/{name}": section for name, section in described.items()},
        "vocabulary": {name: "\n".join(entries) for name, entries in lists.items()},
        **fit_encoder(examples, vocabulary, library_texts(vocabulary, registry), settings),
        **word_tables,
        **pair_tables,
        **tables.link_table(vocabulary, corpus.files),
        **tables.trait_tables(
            catalogue, corpus.files, pair_tables["projects"], vocabulary, registry
        ),
    }
