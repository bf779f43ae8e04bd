"""Puts a context into a model's terms: the ids of its libraries, and its rows of the vocabulary."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.encoder import Query
from alongside.model.model_input import ModelInput
from alongside.model.pack import Pack
from alongside.model.project_imports import ProjectImports
from alongside.model.sparse import Ids, Rows, best, ids
from alongside.model.texts import Lexicon
from alongside.model.vocabulary import FILE, Vocabulary

_FROM_PROJECT = 150


class EncodedInput(NamedTuple):
    """A context in the model's terms. `uses` counts the project's other files, by library."""

    inputs: ModelInput
    project_imports: ProjectImports
    query: Query
    uses: Ids
    declared: frozenset[int]
    in_project: Ids
    """The project's most used third-party libraries, and those that it declares."""


class InputEncoder:
    """What a pack holds whatever its method: the catalogue, and counts over recent projects."""

    def __init__(self, pack: Pack) -> None:
        self.catalogue = Catalogue(pack.header["language"], lambda s: pack.json(f"catalogue/{s}"))
        self._pack = pack
        self.offered = self.catalogue.advisable & self.catalogue.importable
        self.pairs = Rows.read(pack, "pairs")
        self.projects = pack.array("projects").astype(np.float32)
        self.team_pairs = Rows.read(pack, "team_pairs") if self.catalogue.private.any() else None
        """The private libraries beside each library. A value is their projects, and all of its."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Read on first use, since `vet` and `check` do without it."""
        details, words = (self._lists[name].splitlines() for name in ("details", "words"))
        return Vocabulary(self.catalogue, details, words, Lexicon)

    @cached_property
    def terms(self) -> Lexicon:
        """The words that name or hint at libraries, where the method has such."""
        return Lexicon(self._lists.get("terms", "").splitlines())

    @cached_property
    def _lists(self) -> dict[str, str]:
        return dict(self._pack.json("vocabulary"))

    @cached_property
    def _no_project(self) -> ProjectImports:
        return ProjectImports(self.vocabulary, {})

    def third_party(self, encoded: EncodedInput) -> list[int]:
        """The libraries of the file and of its project, as one dependency set."""
        used = {*encoded.query.libraries, *encoded.in_project.tolist()}
        return sorted(i for i in used if not self.catalogue.standard[i])

    def chosen(self, encoded: EncodedInput) -> list[int]:
        """Return the third-party libraries, counting a declared package as its main library alone.

        Rails provides a dozen libraries, and they would drown the rest of a Gemfile.
        """
        main = {i for name in encoded.inputs.declared for i in self.catalogue.for_package(name)[:1]}
        bundled = encoded.declared.difference(main, encoded.query.libraries)
        return sorted(
            main.union(i for i in self.third_party(encoded) if i not in bundled or encoded.uses[i])
        )

    def private_beside(self, encoded: EncodedInput) -> Ids:
        """The private libraries that the file or its project has, or has a companion of."""
        if self.team_pairs is None:
            return ids(())
        used = np.append(encoded.in_project, ids(encoded.query.libraries))
        return np.append(used[self.catalogue.private[used]], self.team_pairs.gather(used)[1])

    def encoded(self, inputs: ModelInput) -> EncodedInput:
        imports, words = inputs.usage
        details = sorted(self.vocabulary.detail_rows(imports))
        suffix = self.vocabulary.details.get(inputs.suffix)
        query = Query(
            FILE,
            self.vocabulary.libraries(imports),
            details if suffix is None else [*details, suffix],
            self.vocabulary.word_rows(words),
        )
        project_imports = inputs.project_imports or self._no_project
        uses = project_imports.uses(inputs.file)
        provided = map(self.catalogue.for_package, inputs.declared)
        declared = {library for libraries in provided for library in libraries}
        used = best(uses * ~self.catalogue.standard, _FROM_PROJECT, 0)
        in_project = ids(sorted({*used.tolist(), *declared}))
        return EncodedInput(inputs, project_imports, query, uses, frozenset(declared), in_project)
