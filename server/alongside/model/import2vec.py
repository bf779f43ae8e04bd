"""Contextual search over import vectors (Theeten, Vandeputte and Van Cutsem, MSR 2019, IV-C).

A token is what has a vector: a library, or at a finer granularity one of its modules or names.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.method import among
from alongside.model.name_features import NameCandidate
from alongside.model.pack import Pack
from alongside.model.sparse import Floats, Ids, ids
from alongside.source.imports import Import

GRANULARITIES = "library", "package", "class"

_SHARPNESS = 10
"""Turns cosines into logits. It changes no order, only how sure a score looks."""
_NAME_SHARPNESS = 3
"""Weight of the cosine in the logit of an import for a missing name."""
_FILE_LIKE_REPOSITORIES = 1000
"""One of the project's files counts as this many repositories in the vote for an import."""


def token_of(imported: Import, library: str, granularity: str) -> str:
    if granularity == "library":
        return library
    # `from google.cloud import storage` names less than its library, `google.cloud.storage`.
    is_part = imported.module.startswith((f"{library}.", f"{library}/"))
    package = imported.module if is_part else library
    is_named = imported.name not in ("", "*", "default")
    if granularity == "class" and is_named and f"{imported.module}.{imported.name}" != library:
        return f"{package}.{imported.name}"
    return package


class Import2vec:
    """Tokens come most reused first, so the first of a library's stands for it as a whole."""

    def __init__(self, pack: Pack) -> None:
        self.input_encoder = InputEncoder(pack)
        self._catalogue = self.input_encoder.catalogue
        self._granularity: str = pack.header["granularity"]
        self._rows = {token: row for row, token in enumerate(pack.json("import2vec/tokens"))}
        self._vectors: Floats = pack.array("import2vec/vectors").astype(np.float32)
        self._lengths = np.maximum(np.linalg.norm(self._vectors, axis=1), 1e-9)
        self._libraries = pack.array("import2vec/libraries").astype(np.intp)
        self._reused: NDArray[np.bool_] = pack.array("import2vec/reused")
        self._relevant: NDArray[np.bool_] = pack.array("import2vec/relevant")
        libraries, rows = np.unique(self._libraries, return_index=True)
        self._main_rows = dict(zip(libraries.tolist(), rows.tolist(), strict=True))
        popularity = np.log1p(self._catalogue.repositories, dtype=np.float32)
        self._popularity: Floats = popularity - popularity.max(initial=0)

    def next_imports(self, encoded: EncodedInput) -> Floats:
        logits = self._search(self._around(encoded), self._reused)
        return among(logits, self.input_encoder.offered, encoded.query.libraries)

    def in_project(self, project: list[int]) -> Floats:
        return self._search(self._of_libraries(project), self._reused)

    def discoveries(self, encoded: EncodedInput, project: list[int], had: list[int]) -> Floats:
        elsewhere = self._of_libraries(set(project).difference(encoded.query.libraries))
        logits = self._search(self._of_file(encoded) + elsewhere, self._relevant)
        relevant = np.zeros(len(logits), bool)
        relevant[self._libraries[self._relevant]] = True
        return among(logits, self.input_encoder.offered & relevant, had)

    def name_logits(
        self, name: str, candidates: list[NameCandidate], encoded: EncodedInput
    ) -> Floats:
        """Return `log(votes) + weight * cosine` for each candidate. The paper has no such task."""
        cosines = self._cosines(self._around(encoded))
        rows = (self._row_of(candidate.statement) for candidate in candidates)
        closeness = np.array([0 if row is None else cosines[row] for row in rows], np.float32)
        votes = [1 + c.repositories + _FILE_LIKE_REPOSITORIES * c.files for c in candidates]
        logits: Floats = np.log(votes, dtype=np.float32) + _NAME_SHARPNESS * closeness
        return logits

    def library_vectors(self, libraries: Ids) -> Floats:
        rows = ids(self._main_rows.get(library, -1) for library in libraries.tolist())
        vectors: Floats = self._vectors[rows] * (rows >= 0)[:, None]
        return vectors

    def _search(self, inputs: Sequence[int], retained: NDArray[np.bool_]) -> Floats:
        """Return each library's logit, by its nearest retained token or else by its popularity."""
        if not inputs:
            return self._popularity.copy()
        logits = self._popularity - _SHARPNESS
        scores = _SHARPNESS * self._cosines(inputs)
        np.maximum.at(logits, self._libraries[retained], scores[retained])
        return logits

    def _cosines(self, inputs: Sequence[int]) -> Floats:
        total = self._vectors[ids(inputs)].sum(0)
        cosines: Floats = self._vectors @ (total / (np.linalg.norm(total) + 1e-9)) / self._lengths
        return cosines

    def _around(self, encoded: EncodedInput) -> list[int]:
        """Return the rows of the file's imports or, if it has none, of its project's libraries."""
        return self._of_file(encoded) or self._of_libraries(encoded.in_project.tolist())

    def _of_file(self, encoded: EncodedInput) -> list[int]:
        rows = map(self._row_of, encoded.inputs.usage.imports)
        return sorted({row for row in rows if row is not None})

    def _of_libraries(self, libraries: Iterable[int]) -> list[int]:
        return sorted(self._main_rows[i] for i in libraries if i in self._main_rows)

    def _row_of(self, imported: Import) -> int | None:
        library = self.input_encoder.vocabulary.library_of(imported)
        if library is None:
            return None
        token = token_of(imported, self._catalogue.names[library], self._granularity)
        return self._rows.get(token, self._main_rows.get(library))
