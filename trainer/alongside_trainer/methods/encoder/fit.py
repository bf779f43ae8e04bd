"""Trains the encoder and its rankers on a corpus, and packs them."""

import zlib
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch

from alongside.model.catalogue import Catalogue
from alongside.model.features import Features
from alongside.model.pack import Pack, Sections, pack_bytes
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.catalogue.facts import read_facts
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.corpus.templates import with_templates_as_one
from alongside_trainer.methods.encoder import tables
from alongside_trainer.methods.encoder.encoder import fit_encoder
from alongside_trainer.methods.encoder.examples import build_examples, library_sets
from alongside_trainer.methods.encoder.lexicon import choose_vocabulary, library_texts
from alongside_trainer.methods.encoder.ranker import Choice, fit_ranker
from alongside_trainer.methods.encoder.ranker_examples import Example, ranker_examples
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.runs import stage, stages
from alongside_trainer.methods.swivel.words import word_vectors
from alongside_trainer.profiles import profile_of

_FOLDS = 4
_LEAST_REPOSITORIES = 10
_TOO_SMALL = (
    f"the corpus is too small to train a model on: it needs source files from {_LEAST_REPOSITORIES}"
    " or more repositories that use the same third-party libraries. To add a team's libraries to"
    " the shipped model, use --from default"
)


def fit(corpus: Corpus, facts: Path | None, settings: Settings) -> bytes:
    """Train on all of `corpus`, and return the pack's bytes.

    An encoder is surer of the files that it was trained on than it will be of a user's, so the
    rankers learn how far to trust it from encoders that were each kept from some repositories.
    """
    torch.manual_seed(settings.seed)
    corpus = with_templates_as_one(corpus)
    header = {
        "language": corpus.language,
        "method": "encoder",
        "files": len(corpus.files),
        "dependency_sets": len(corpus.sets),
        "seed": settings.seed,
    }
    if len({file.repo for file in corpus.files}) < _LEAST_REPOSITORIES:
        raise CorpusError(_TOO_SMALL)

    def rank(name: str) -> Sections:
        choices = [choice for fold in folds for choice in _as_choices(name, fold)]
        if not choices and name == "ranker":
            raise CorpusError(_TOO_SMALL)
        # Where imports name whole namespaces or files, there are no missing names to learn from.
        return fit_ranker(name, choices, settings.device).sections(name) if choices else {}

    computations = {"catalogue and encoder": partial(_fit_whole, facts, settings)} | {
        f"fold {n + 1} of {_FOLDS}": partial(_fold_examples, header, facts, settings, n)
        for n in range(_FOLDS)
    }
    sections, *folds = stages(computations, corpus, settings.jobs)
    features = {}
    for name in "ranker", "name_ranker":
        features[name] = max((fold.get(f"{name}/names", []) for fold in folds), key=len)
        sections |= stage(name.replace("_", " "), partial(rank, name))
    return pack_bytes(header | {"features": features}, sections)


def _fit_whole(facts: Path | None, settings: Settings, corpus: Corpus) -> Sections:
    """Return every section but the rankers'."""
    return fit_features(corpus, facts, settings)


def _fold_examples(
    header: dict[str, Any], facts: Path | None, settings: Settings, fold: int, corpus: Corpus
) -> Sections:
    """The rankers' examples from one fold, by a model that was trained on the others."""
    seen, unseen = split_by_owner(corpus, fold)
    brief = replace(settings, steps=settings.steps or profile_of(corpus.language).fold_steps)
    pack = Pack(pack_bytes(header, fit_features(seen, facts, brief)), f"fold {fold}")
    count = min(profile_of(corpus.language).ranker_examples, 2 * len(unseen.files))
    found = ranker_examples(Features(pack), unseen, count, settings.seed) if count else {}
    return {key: s for name in found for key, s in _as_sections(name, found[name]).items()}


def _as_sections(name: str, examples: list[Example]) -> Sections:
    if not examples:
        return {}
    choices = [example.choice for example in examples]
    return {
        f"{name}/names": list(examples[0].names),
        f"{name}/ends": np.cumsum([len(choice.right) for choice in choices]),
        f"{name}/values": np.concatenate([choice.features for choice in choices]),
        f"{name}/right": np.concatenate([choice.right for choice in choices]),
    }


def _as_choices(name: str, fold: Sections) -> list[Choice]:
    spans = (slice(*ends) for ends in pairwise([0, *fold.get(f"{name}/ends", ())]))
    return [Choice(fold[f"{name}/values"][span], fold[f"{name}/right"][span]) for span in spans]


def split_by_owner(corpus: Corpus, fold: int) -> tuple[Corpus, Corpus]:
    """The corpus without one fold, and that fold. An owner's repositories stay together."""
    owners = {file.repo.partition("/")[0] for file in corpus.files}

    def part(held: bool) -> Corpus:
        def belongs(repo: str) -> bool:
            # A team's corpus has one owner, or a few, and can only be split by repository.
            unit = repo.partition("/")[0] if len(owners) >= _LEAST_REPOSITORIES else repo
            return (zlib.crc32(unit.encode()) % _FOLDS == fold) == held

        files = [file for file in corpus.files if belongs(file.repo)]
        return Corpus(corpus.language, files, [s for s in corpus.sets if belongs(s.repo)])

    return part(False), part(True)


def fit_features(corpus: Corpus, facts: Path | None, settings: Settings) -> dict[str, Any]:
    """Every section that `Features` reads."""
    described = build_catalogue(corpus, facts)
    catalogue = Catalogue(corpus.language, described.__getitem__)
    registry = read_facts(facts, catalogue.language).releases
    vocabulary = choose_vocabulary(catalogue, corpus.files)
    sets = library_sets(corpus, vocabulary)
    examples = build_examples(corpus.files, sets, vocabulary, corpus.applications)
    words = word_vectors(corpus.files, [*vocabulary.words], settings.dimensions, settings.device)
    terms, word_tables = tables.word_tables(vocabulary, corpus.files)
    pair_tables = tables.pair_tables(catalogue, sets)
    lists = {"details": vocabulary.details, "words": vocabulary.words, "terms": terms}
    return {
        **{f"catalogue/{name}": section for name, section in described.items()},
        "vocabulary": {name: "\n".join(entries) for name, entries in lists.items()},
        **fit_encoder(examples, vocabulary, library_texts(vocabulary, registry), words, settings),
        **word_tables,
        **pair_tables,
        **tables.hint_table(vocabulary, corpus.files),
        **tables.link_table(vocabulary, corpus),
        **tables.trait_tables(
            catalogue, corpus.files, pair_tables["projects"], vocabulary, registry
        ),
    }
