"""The imports that could supply an unbound name, and the signals by which they are ranked.

As in `features`, the order of the signals is part of the pack format.
"""

from typing import NamedTuple

import numpy as np

from alongside.model.catalogue import Status
from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.encoder import Query
from alongside.model.features import Features
from alongside.model.network import stack_signals
from alongside.model.sparse import Floats, ids
from alongside.model.vocabulary import FILE, RECENT_SET
from alongside.source.imports import Import

_OLD = Status.RETIRED, Status.DORMANT


class NameCandidate(NamedTuple):
    """An import, with how many of the corpus's repositories and of the project's files have it."""

    statement: Import
    library: int | None
    repositories: int = 0
    projects: int = 0
    files: int = 0


def candidates_for(
    name: str, input_encoder: InputEncoder, encoded: EncodedInput
) -> list[NameCandidate]:
    catalogue = input_encoder.catalogue
    language = catalogue.language
    found = {seen.statement: NameCandidate(*seen) for seen in catalogue.statements(name)}
    namesake = catalogue.id_of(name)
    plain = [] if namesake is None or not catalogue.importable[namesake] else [Import(name)]
    habits = encoded.habits.bindings(name, encoded.inputs.file)
    for statement in (*language.standard_imports(name), *plain, *habits):
        if statement not in found and language.bound_name(statement) == name:
            found[statement] = NameCandidate(
                statement, input_encoder.vocabulary.library_of(statement)
            )

    def is_in_use(candidate: NameCandidate) -> bool:
        library = candidate.library
        if library is None:
            return candidate.files > 0 or language.is_standard(candidate.statement.module)
        if catalogue.advisable[library] or catalogue.standard[library]:
            return True
        chosen = encoded.uses[library] or library in (*encoded.declared, *encoded.query.libraries)
        return bool(chosen) and catalogue.library(library).status is not Status.MALICIOUS

    def is_last_resort(candidate: NameCandidate) -> bool:
        """The code names something that only an old package has, so the choice is made."""
        library = None if candidate.library is None else catalogue.library(candidate.library)
        return bool(library and library.package and library.status in _OLD)

    counted = [c._replace(files=habits.get(c.statement, 0)) for c in found.values()]
    return [*filter(is_in_use, counted)] or [*filter(is_last_resort, counted)]


def name_features(
    name: str, candidates: list[NameCandidate], features: Features, encoded: EncodedInput
) -> Floats:
    catalogue = features.catalogue
    known = np.array([candidate.library is not None for candidate in candidates])
    libraries = ids(candidate.library or 0 for candidate in candidates)
    scored = known & catalogue.advisable[libraries]
    queries = [
        encoded.query,
        Query(FILE),
        Query(RECENT_SET, sorted({*encoded.query.libraries, *encoded.in_project.tolist()})),
        Query(RECENT_SET),
    ]
    in_file, usually, in_project, in_any = features.encoder.score_some(queries, libraries) * scored
    counts = np.array([candidate[2:] for candidate in candidates], np.float32).T
    modules = {imported.module for imported in encoded.inputs.usage.imports}
    statements = [candidate.statement for candidate in candidates]
    folded = name.lower().replace("_", "")
    return stack_signals(
        [
            *np.log1p(counts),
            *counts / (counts.sum(1, keepdims=True) + 0.5),
            counts[2] > 0,
            known,
            scored,
            in_file,
            in_file - usually,
            in_project - in_any,
            np.log1p(catalogue.repositories[libraries]) * known,
            np.log1p(encoded.uses[libraries]) * known,
            (encoded.uses[libraries] > 0) * known,
            [candidate.library in encoded.declared for candidate in candidates],
            [candidate.library in encoded.query.libraries for candidate in candidates],
            [statement.module in modules for statement in statements],
            [catalogue.language.is_standard(statement.module) for statement in statements],
            [folded == "".join(filter(str.isalnum, s.module.lower())) for s in statements],
            [statement.alias != "" for statement in statements],
            np.log1p(encoded.habits.others(encoded.inputs.file)),
            len(encoded.declared) > 0,
            np.log(len(candidates)),
            np.log(len(name)),
            name[0].isupper(),
        ],
        len(candidates),
    )
