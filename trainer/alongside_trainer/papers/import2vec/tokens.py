"""Chooses what gets a vector, and which of those are relevant (the paper's III-B and III-C)."""

from typing import Any, NamedTuple

import numpy as np

from alongside.model.catalogue import Catalogue
from alongside.model.import2vec import token_of
from alongside.model.sparse import Ids, ids
from alongside_trainer.corpus.columns import FileTable, membership


class ImportTokens(NamedTuple):
    """The most reused come first. `files` is a boolean matrix of files by tokens.

    `projects` is that matrix with each project's files merged.
    """

    names: list[str]
    libraries: Ids
    files: Any
    projects: Any


def choose_tokens(
    table: FileTable, catalogue: Catalogue, granularity: str, least: int
) -> ImportTokens:
    """The tokens that at least `least` repositories import."""
    numbers: dict[str, int] = {}
    libraries: dict[str, int] = {}
    of_statement = np.full(len(table.statements), -1)
    for place, statement in enumerate(table.statements):
        if (library := catalogue.find(statement.module, statement.name)) is not None:
            token = token_of(statement, catalogue.names[library], granularity)
            of_statement[place] = numbers.setdefault(token, len(numbers))
            libraries.setdefault(token, library)
    files = table.imports @ membership(of_statement, len(numbers))
    projects = table.by_project(files)
    order = np.argsort(-projects.sum(0), kind="stable")
    kept = order[table.by_repository(projects).sum(0)[order] >= least]
    names = list(numbers)
    return ImportTokens(
        [names[number] for number in kept],
        ids(libraries.values())[kept],
        files[:, kept],
        projects[:, kept],
    )
