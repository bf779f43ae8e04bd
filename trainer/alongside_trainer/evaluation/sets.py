"""The encoder on bare sets of libraries, as the public benchmarks give them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from alongside.ecosystems import LANGUAGES
from alongside.model.catalogue import Catalogue, Status
from alongside.model.encoder import Encoder, Query
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import Floats, Rows
from alongside.model.vocabulary import RECENT_SET, Vocabulary
from alongside_trainer.catalogue.entries import Entry
from alongside_trainer.catalogue.sections import libraries_section
from alongside_trainer.methods.ease import fit_ease, incidence
from alongside_trainer.methods.encoder.encoder import fit_encoder
from alongside_trainer.methods.encoder.examples import Examples
from alongside_trainer.methods.encoder.lexicon import library_texts
from alongside_trainer.methods.encoder.settings import Settings


class Question(NamedTuple):
    query: list[str]
    truth: list[str]


class Sets:
    """The sets to train on. A library that they lack cannot be ranked."""

    def __init__(
        self, sets: Sequence[Sequence[str]], context_only: Callable[[str], bool] = lambda _: False
    ) -> None:
        sets = [found for found in sets if not all(map(context_only, found))]
        self.names = sorted({name for found in sets for name in found})
        self._ids = {name: number for number, name in enumerate(self.names)}
        self.rows = [*map(self.known, sets)]
        statuses = (Status.STANDARD if context_only(n) else Status.ACTIVE for n in self.names)
        entries = [
            Entry("_".join(name.split()), [], status, None, 0, True, True, False)
            for name, status in zip(self.names, statuses, strict=True)
        ]
        # A catalogue has a language, which matters only to imports, and sets hold none.
        self._catalogue = Catalogue(LANGUAGES[0].name, lambda _: libraries_section(entries))

    def known(self, names: Sequence[str]) -> list[int]:
        return sorted({self._ids[name] for name in names if name in self._ids})

    def train(self, settings: Settings) -> Callable[[list[list[int]]], Floats]:
        """Train the encoder as `fit` does, and give the server's scoring of it."""
        vocabulary, rows = Vocabulary(self._catalogue, (), ()), Rows.of(self.rows)
        kinds, weights = np.full(len(self.rows), RECENT_SET), np.ones(len(self.rows))
        examples = Examples(rows._replace(values=rows.columns), kinds, weights)
        torch.manual_seed(settings.seed)
        texts, no_words = library_texts(vocabulary, {}), torch.zeros(0, settings.dimensions)
        sections = fit_encoder(examples, vocabulary, texts, no_words, settings)
        encoder = Encoder(Pack(pack_bytes({}, sections), "the benchmark's encoder"))
        every = np.arange(len(self.names))
        return lambda queries: encoder.score_some([Query(RECENT_SET, q) for q in queries], every)

    def by_encoder(self, questions: Sequence[Question], settings: Settings) -> Floats:
        return self.train(settings)([self.known(question.query) for question in questions])

    def by_ease(self, questions: Sequence[Question]) -> Floats:
        width = len(self.names)
        items, links = fit_ease(incidence(self.rows, width), np.ones(len(self.rows)))
        queries = incidence([self.known(question.query) for question in questions], width)
        scores = np.full((len(questions), width), -np.inf, np.float32)
        scores[:, items] = queries[:, items] @ links
        return scores

    def hits(
        self, questions: Sequence[Question], scores: Floats, top: int = 10
    ) -> NDArray[np.bool_]:
        """For each question, which of its best libraries outside the query are true."""
        found = np.zeros((len(questions), top), bool)
        for hits, question, row in zip(found, questions, scores, strict=True):
            allowed = self._catalogue.advisable.copy()
            allowed[self.known(question.query)] = False
            order = np.argsort(-row, kind="stable")
            ranked = order[allowed[order]][:top]
            hits[: len(ranked)] = np.isin(ranked, self.known(question.truth))
        return found
