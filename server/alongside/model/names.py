"""The imports that could supply an unbound name, and the signals by which they are ranked.

As in `signals`, the order of the signals is part of the pack format.
"""

from typing import NamedTuple

import numpy as np

from alongside.languages.usage import Import
from alongside.model.catalogue import Status
from alongside.model.encoder import Query
from alongside.model.network import stack_signals
from alongside.model.scene import Scene, Scenes
from alongside.model.signals import Signals
from alongside.model.sparse import Floats, ids
from alongside.model.vocabulary import FILE, RECENT_SET

_OLD = Status.RETIRED, Status.DORMANT


class Candidate(NamedTuple):
    """An import, with how many of the corpus's repositories and of the project's files have it."""

    statement: Import
    library: int | None
    repositories: int = 0
    projects: int = 0
    files: int = 0


def candidates_for(name: str, scenes: Scenes, scene: Scene) -> list[Candidate]:
    catalogue = scenes.catalogue
    language = catalogue.language
    found = {seen.statement: Candidate(*seen) for seen in catalogue.statements(name)}
    namesake = catalogue.id_of(name)
    plain = [] if namesake is None or not catalogue.importable[namesake] else [Import(name)]
    habits = scene.habits.bindings(name, scene.context.file)
    for statement in (*language.standard_imports(name), *plain, *habits):
        if statement not in found and language.bound_name(statement) == name:
            found[statement] = Candidate(statement, scenes.vocabulary.library_of(statement))

    def is_in_use(candidate: Candidate) -> bool:
        library = candidate.library
        if library is None:
            return candidate.files > 0 or language.is_standard(candidate.statement.module)
        if catalogue.advisable[library] or catalogue.standard[library]:
            return True
        chosen = scene.uses[library] or library in (*scene.declared, *scene.query.libraries)
        return bool(chosen) and catalogue.library(library).status is not Status.MALICIOUS

    def is_last_resort(candidate: Candidate) -> bool:
        """The code names something that only an old package has, so the choice is made."""
        library = None if candidate.library is None else catalogue.library(candidate.library)
        return bool(library and library.package and library.status in _OLD)

    counted = [c._replace(files=habits.get(c.statement, 0)) for c in found.values()]
    return [*filter(is_in_use, counted)] or [*filter(is_last_resort, counted)]


def name_signals(name: str, candidates: list[Candidate], signals: Signals, scene: Scene) -> Floats:
    catalogue = signals.catalogue
    known = np.array([candidate.library is not None for candidate in candidates])
    libraries = ids(candidate.library or 0 for candidate in candidates)
    scored = known & catalogue.advisable[libraries]
    queries = [
        scene.query,
        Query(FILE),
        Query(RECENT_SET, sorted({*scene.query.libraries, *scene.in_project.tolist()})),
        Query(RECENT_SET),
    ]
    in_file, usually, in_project, in_any = signals.encoder.score_some(queries, libraries) * scored
    counts = np.array([candidate[2:] for candidate in candidates], np.float32).T
    modules = {imported.module for imported in scene.context.usage.imports}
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
            np.log1p(scene.uses[libraries]) * known,
            (scene.uses[libraries] > 0) * known,
            [candidate.library in scene.declared for candidate in candidates],
            [candidate.library in scene.query.libraries for candidate in candidates],
            [statement.module in modules for statement in statements],
            [catalogue.language.is_standard(statement.module) for statement in statements],
            [folded == "".join(filter(str.isalnum, s.module.lower())) for s in statements],
            [statement.alias != "" for statement in statements],
            np.log1p(scene.habits.others(scene.context.file)),
            len(scene.declared) > 0,
            np.log(len(candidates)),
            np.log(len(name)),
            name[0].isupper(),
        ],
        len(candidates),
    )
