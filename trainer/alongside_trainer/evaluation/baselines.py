"""Simple methods to hold a model against, trained on a corpus's files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from scipy import sparse

from alongside.model.sparse import Floats
from alongside.source.language import Language
from alongside_trainer.corpus.tables import Corpus, SourceFile
from alongside_trainer.corpus.weights import file_weights
from alongside_trainer.methods.ease import fit_ease, incidence


class Baselines:
    """Scores follow the order of `libraries`. Large repositories are down-weighted here too."""

    def __init__(
        self, corpus: Corpus, library_of: Callable[[str], str], language: Language
    ) -> None:
        uses = {(file.repo, imported) for file in corpus.files for imported in file.usage.imports}
        modules = {module: library_of(module) for module in {i.module for _, i in uses}}
        self.libraries = sorted(set(modules.values()))
        self._places = {library: place for place, library in enumerate(self.libraries)}
        files = [
            sorted({self._places[modules[imported.module]] for imported in file.usage.imports})
            for file in corpus.files
        ]
        rows, weights = (
            incidence(files, len(self.libraries)),
            file_weights(corpus.files, corpus.applications),
        )
        standard = np.array([language.is_standard(library) for library in self.libraries])
        self.popularity: Floats = np.where(standard, -np.inf, weights @ rows).astype(np.float32)
        self._ease = fit_ease(rows, weights)
        self._words: dict[str, int] = {}
        bags = [
            [self._words.setdefault(w, len(self._words)) for w in f.usage.words]
            for f in corpus.files
        ]
        weighted = incidence(bags, len(self._words)).T * weights
        self._given_word = sparse.csr_array((weighted @ rows) / (weighted.sum(1)[:, None] + 1))
        self._providers: dict[str, Counter[str]] = defaultdict(Counter)
        providers = {(repo, language.bound_name(i), modules[i.module]) for repo, i in uses}
        for _, name, library in sorted(providers):
            self._providers[name][library] += 1

    def ease(self, present: set[str]) -> Floats:
        """Return each library's EASE score. Popularity breaks ties."""
        places = [self._places[library] for library in present & self._places.keys()]
        return self._ease.scores(places, self.popularity * np.float32(1e-8))

    def by_words(self, words: Iterable[str]) -> Floats:
        """Return the largest P(library | word) over the words."""
        known = [self._words[word] for word in words if word in self._words]
        shares: Floats = self._given_word[known].toarray().max(0, initial=0).astype(np.float32)
        return shares

    def provider(self, name: str) -> str | None:
        """The library from which most repositories take `name`."""
        return next((library for library, _ in self._providers[name].most_common(1)), None)


class ProjectCounts:
    """Ranks by how many of the project's other files import a library, then by a given score."""

    def __init__(self, corpus: Corpus, language: Language, baselines: Baselines) -> None:
        library_of, is_standard = cache(language.coarse_library), cache(language.is_standard)
        self._counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for file in corpus.files:
            modules = (imported.module for imported in file.usage.imports)
            libraries = {library_of(module) for module in modules if not is_standard(module)}
            self._counts[file.repo, file.project].update(libraries)
        self._libraries = baselines.libraries

    def reciprocal_rank(
        self, file: SourceFile, hidden: str, present: set[str], scores: Floats
    ) -> float:
        counts = self._counts[file.repo, file.project]
        score = defaultdict(lambda: -np.inf, zip(self._libraries, scores.tolist(), strict=True))
        own = counts[hidden] - 1, score[hidden]
        rivals = (counts.keys() | score.keys()) - present - {hidden}
        ahead = sum((counts[rival], score[rival]) >= own for rival in rivals)
        return 1 / (1 + ahead) if own > (0, -np.inf) else 0
