"""The questions that a model answers. Every ranking gives -inf to what must not be offered."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from alongside.model.adoption import AdoptionModel
from alongside.model.applications import Entries
from alongside.model.import2vec import Import2vec
from alongside.model.metadata import LibraryMetadata, Role
from alongside.model.method import Method, among
from alongside.model.model_input import ModelInput
from alongside.model.name_features import candidates_for
from alongside.model.network import log_softmax
from alongside.model.pack import Pack, PackError
from alongside.model.project_imports import ProjectImports
from alongside.model.ranked_encoder import RankedEncoder
from alongside.model.sparse import Floats, Ids, ids
from alongside.source.imports import FileUsage, Import

_METHODS: dict[str, Callable[[Pack], Method]] = {"encoder": RankedEncoder, "import2vec": Import2vec}
_PRIVATE_COMPANIONS = 2
_LEAST_SIMILARITY = 0.4
"""Between two libraries' texts. Below it, a reader would take their co-occurrence for chance."""
_FEW_LIBRARIES, FEW_FILES = 8, 20
"""With either of these many, a project counts as half established."""
_MOST_LIFT = 2
_TAIL = -20
"""Added to the log-probability of what the adoption model does not rank, to put it last."""


class Evidence(NamedTuple):
    """`together` of the `total` recent projects that use `given` use the other library too."""

    given: int
    together: int
    total: int

    @property
    def is_beyond_chance(self) -> bool:
        return self.together >= max(100, self.total / 2)


class NameFix(NamedTuple):
    """`library` is None for one that only the project knows."""

    statement: Import
    library: int | None
    probability: float


def _fewness(count: int, few: int) -> float:
    """Return a weight that falls from 1 for none, through a half for `few`, towards 0."""
    return 1 / (1 + (count / few) ** 2)


class Model:
    def __init__(self, pack: Pack) -> None:
        method = pack.header["method"]
        if method not in _METHODS:
            raise PackError(f"the pack's method, {method!r}, is unknown: upgrade Alongside")
        self._pack = pack
        self._method = _METHODS[method](pack)
        self._input_encoder = self._method.input_encoder
        self.catalogue = self._input_encoder.catalogue
        self.metadata = LibraryMetadata(pack, self.catalogue)

    def project_imports(
        self, files: Mapping[str, FileUsage], pause: Callable[[], object] = lambda: None
    ) -> ProjectImports:
        """Prepare a project's files for a `ModelInput`. Keep the result until they change."""
        return ProjectImports(self._input_encoder.vocabulary, files, pause)

    def next_imports(self, inputs: ModelInput) -> Floats:
        """For each library, the log-probability that the file is about to import it."""
        return self._method.next_imports(self._input_encoder.encoded(inputs))

    def next_dependencies(self, inputs: ModelInput) -> Floats:
        """For each library, the log-probability that the project is about to declare it."""
        encoded = self._input_encoder.encoded(inputs)
        scores = self._method.in_project(self._input_encoder.chosen(encoded))
        # What the project imports and does not declare is missing for certain.
        imported = encoded.uses > 0
        imported[ids(encoded.query.libraries)] = True
        scores[imported] = scores.max() + 1 + np.log1p(encoded.uses[imported])
        return among(scores, self.catalogue.advisable, encoded.declared)

    @cached_property
    def adoption(self) -> AdoptionModel | None:
        """None for a pack whose corpus had no histories."""
        if not self._pack.has("applications"):
            return None
        return AdoptionModel(self._pack, self.metadata, Entries.read(self._pack))

    def discoveries(self, inputs: ModelInput) -> Floats:
        """Return, for each library, the log-probability that the project adopts it."""
        encoded = self._input_encoder.encoded(inputs)
        project = self._chosen(self._input_encoder.chosen(encoded))
        had = [*self._input_encoder.third_party(encoded), *np.flatnonzero(encoded.uses)]
        scores = self._method.discoveries(encoded, project, had)
        if self.adoption is None:
            return scores
        if not project and encoded.query.words:  # Only the code's words say anything.
            return scores
        stack = np.unique(self.catalogue.mains[ids(project)])
        files = encoded.project_imports.others(inputs.file)
        newness = _fewness(len(stack), _FEW_LIBRARIES) * _fewness(files, FEW_FILES)
        learnt = self.adoption.log_probabilities(stack, newness)
        in_file = np.intersect1d(stack, self.catalogue.mains[ids(encoded.query.libraries)])
        if 0 < len(in_file) < len(stack):  # It must suit both the project and this file.
            learnt = (learnt + self.adoption.log_probabilities(in_file, newness)) / 2
        learnt = -np.logaddexp(0, -(learnt + self.lift(in_file if len(in_file) else stack)))
        for library in stack.tolist():
            for private, (_, together, total) in self._private_beside(library):
                learnt[private] = max(learnt[private], np.log(together / (total + 2)))
        return np.where(np.isfinite(scores), np.maximum(learnt, scores + _TAIL), scores)

    def lift(self, stack: Ids) -> Floats:
        """Return what the encoder adds to each library's logit.

        A short list has few like applications, so there the far larger corpus of projects counts.
        """
        current = stack[self.metadata.roles[stack] != Role.DATED].tolist()
        lift = self._log_probabilities(current) - self._log_probabilities([])
        weight = _fewness(len(stack), _FEW_LIBRARIES)
        return np.asarray(weight * np.minimum(lift, _MOST_LIFT), np.float32)

    def _log_probabilities(self, project: list[int]) -> Floats:
        logits = np.nan_to_num(self._method.in_project(project), neginf=-1e4)
        return np.asarray(logits - np.logaddexp.reduce(logits[self.catalogue.advisable]))

    def _chosen(self, libraries: list[int]) -> list[int]:
        """Return them without the transitive ones, which say nothing of a project's purpose."""
        is_transitive = self.metadata.is_transitive
        return [library for library in libraries if not is_transitive[library]] or libraries

    def library_vectors(self, libraries: Ids | None = None) -> Floats:
        """One row a library, near those of related ones. A library without a vector has zeros."""
        everything = np.arange(len(self.catalogue))
        return self._method.library_vectors(everything if libraries is None else libraries)

    def reliance(self, libraries: Ids, needed: int) -> Floats:
        """The share of each library's projects that use `needed` too."""
        places, others, together = self._input_encoder.pairs.gather(libraries)
        counts = np.bincount(places, together * (others == needed), len(libraries))
        return np.divide(counts, self._input_encoder.projects[libraries] + 2, dtype=np.float32)

    def evidence(self, library: int, given: Iterable[int]) -> Evidence | None:
        """Return the best count that links `library` to a related one of those given."""
        sources = ids(self._chosen(sorted(set(given))))
        sources = sources[~np.isin(self.metadata.roles[sources], (Role.TOOL, Role.DATED))]
        places, others, together = self._input_encoder.pairs.gather(sources)
        found = [
            self._evidence(int(sources[place]), count)
            for place, count in zip(
                places[others == library], together[others == library], strict=True
            )
        ]
        if self.catalogue.private[library]:
            beside = (pair for source in sources.tolist() for pair in self._private_beside(source))
            found += (evidence for other, evidence in beside if other == library)
        else:
            found = [
                each
                for each in found
                if each.is_beyond_chance or self._are_related(library, each.given)
            ]
        return max(found, key=lambda each: each.together / (each.total + 20), default=None)

    def companions(self, library: int) -> list[tuple[int, Evidence]]:
        """What goes with a library, the most telling first, after a few of the team's own."""
        pairs = self._input_encoder.pairs
        span = pairs.span(library)
        return self._private_beside(library)[:_PRIVATE_COMPANIONS] + [
            (int(other), self._evidence(library, together))
            for other, together in zip(pairs.columns[span], pairs.values[span], strict=True)
            if self._input_encoder.offered[other]
        ]

    def imports_for(self, name: str, inputs: ModelInput) -> list[NameFix]:
        """The imports that could supply `name`. The chance that none is right is left over."""
        encoded = self._input_encoder.encoded(inputs)
        candidates = candidates_for(name, self._input_encoder, encoded)
        if not candidates:
            return []
        logits = self._method.name_logits(name, candidates, encoded)
        chances = np.exp(log_softmax(np.append(logits, np.float32(0))))[:-1].tolist()
        fixes = (NameFix(*c[:2], chance) for c, chance in zip(candidates, chances, strict=True))
        return sorted(fixes, key=lambda fix: -fix.probability)

    def _private_beside(self, library: int) -> list[tuple[int, Evidence]]:
        """For a public library. A private one's own row of `pairs` has them."""
        if (pairs := self._input_encoder.team_pairs) is None or self.catalogue.private[library]:
            return []
        span = pairs.span(library)
        entries = zip(pairs.columns[span].tolist(), pairs.values[span].tolist(), strict=True)
        return [(other, Evidence(library, *counts)) for other, counts in entries]

    def _are_related(self, library: int, other: int) -> bool:
        """Return whether a reader would see the link: a plug-in's host, or a like subject."""
        metadata = self.metadata
        if not metadata.is_described[[library, other]].any():
            return True  # Counts are all that is known.
        is_host = any(host.library == other for host in metadata.hosts_of(library))
        similarity = metadata.vectors.rows(other) @ metadata.vectors.rows(library)
        return is_host or bool(similarity >= _LEAST_SIMILARITY)

    def _evidence(self, given: int, together: int) -> Evidence:
        return Evidence(given, int(together), int(self._input_encoder.projects[given]))
