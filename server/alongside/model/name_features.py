"""The imports that could supply an unbound name, and the features by which they are ranked."""

from typing import NamedTuple

import numpy as np

from alongside.model.catalogue import Status
from alongside.model.encoded_input import EncodedInput, InputEncoder
from alongside.model.encoder import Query
from alongside.model.features import Features
from alongside.model.ranker import FeatureValues
from alongside.model.sparse import ids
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
    """Return the imports that could bind `name`. Old packages come only if nothing else does."""
    catalogue = input_encoder.catalogue
    language = catalogue.language
    found = {seen.statement: NameCandidate(*seen) for seen in catalogue.statements(name)}
    namesake = catalogue.id_of(name)
    plain = [] if namesake is None or not catalogue.importable[namesake] else [Import(name)]
    bindings = encoded.project_imports.bindings(name, encoded.inputs.file)
    for statement in (*language.standard_imports(name), *plain, *bindings):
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
        """Return whether the candidate is from a retired or dormant package."""
        library = None if candidate.library is None else catalogue.library(candidate.library)
        return bool(library and library.package and library.status in _OLD)

    counted = [c._replace(files=bindings.get(c.statement, 0)) for c in found.values()]
    return [*filter(is_in_use, counted)] or [*filter(is_last_resort, counted)]


def name_features(
    name: str, candidates: list[NameCandidate], features: Features, encoded: EncodedInput
) -> FeatureValues:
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
    kinds = NameCandidate._fields[2:]
    shares = counts / (counts.sum(1, keepdims=True) + 0.5)
    return {
        **dict(zip(kinds, np.log1p(counts), strict=True)),
        **{f"{kind}_share": share for kind, share in zip(kinds, shares, strict=True)},
        "is_in_project": counts[2] > 0,
        "is_known": known,
        "is_advisable": scored,
        "encoder_file": in_file,
        "encoder_file_lift": in_file - usually,
        "encoder_project_lift": in_project - in_any,
        "library_repositories": np.log1p(catalogue.repositories[libraries]) * known,
        "using_files": np.log1p(encoded.uses[libraries]) * known,
        "is_used": (encoded.uses[libraries] > 0) * known,
        "is_declared": [candidate.library in encoded.declared for candidate in candidates],
        "library_in_file": [each.library in encoded.query.libraries for each in candidates],
        "module_in_file": [statement.module in modules for statement in statements],
        "is_standard": [catalogue.language.is_standard(each.module) for each in statements],
        "is_namesake": [
            folded == "".join(filter(str.isalnum, s.module.lower())) for s in statements
        ],
        "has_alias": [statement.alias != "" for statement in statements],
        "project_files": np.log1p(encoded.project_imports.others(encoded.inputs.file)),
        "has_manifest": len(encoded.declared) > 0,
        "candidates": np.log(len(candidates)),
        "name_length": np.log(len(name)),
        "is_capitalised": name[0].isupper(),
    }
