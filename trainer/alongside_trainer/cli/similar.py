"""`alongside-train similar`."""

import argparse
from pathlib import Path

import pyarrow as pa

from alongside.cli.output import print_json, print_table
from alongside.ecosystems import LANGUAGES, language_of
from alongside.model.store import load_model
from alongside.workspace import Workspace
from alongside_trainer.cli.arguments import add_language, add_listing
from alongside_trainer.cli.skipped import report_skipped
from alongside_trainer.corpus.rows import RepositoryRows, read_rows
from alongside_trainer.corpus.sources import own_files
from alongside_trainer.corpus.tables import FILES, MANIFESTS, read_batches
from alongside_trainer.errors import TrainerError
from alongside_trainer.papers.similar_projects import FILE_COLUMNS, SET_COLUMNS, Projects


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="a project's folder, a source file or a manifest")
    parser.add_argument("--corpus", type=Path, required=True, help="where to look for its like")
    add_language(parser, "that of most of its files")
    add_listing(parser)


def run(arguments: argparse.Namespace) -> None:
    rows = _read(arguments.path.resolve(strict=True))
    language = arguments.language or max(
        (language.name for language in LANGUAGES),
        key=lambda name: (len(rows.files[name]), len(rows.sets[name])),
    )
    own = {"repo": "", "project": ""}
    files = [
        own | {"imports": [found._asdict() for found in imports], "words": sorted(words)}
        for imports, words in (file.usage for file in rows.files[language])
    ]
    sets = [
        own | {"kind": "deps", "libs": found.libs} for found in rows.sets[language] if found.libs
    ]
    if not files and not sets:
        raise TrainerError(
            f"{arguments.path} has no {arguments.language or 'source'} file that imports a "
            "library, and no manifest that declares one"
        )
    projects, folder = Projects(load_model(language).catalogue), arguments.corpus / language
    projects.add([pa.Table.from_pylist(files)], [pa.Table.from_pylist(sets)])
    projects.add(
        read_batches(folder / FILES, FILE_COLUMNS), read_batches(folder / MANIFESTS, SET_COLUMNS)
    )
    found = projects.most_similar(arguments.count)
    if arguments.json:
        print_json(found)
    elif found:
        table = [
            (m.project, f"{m.score:.3f}", " ".join(m.libraries), " ".join(m.identifiers))
            for m in found
        ]
        print_table([("PROJECT", "SCORE", "SHARED LIBRARIES", "SHARED IDENTIFIERS"), *table])
    else:
        print("No project of the corpus shares a library or an identifier with it.")


def _read(path: Path) -> RepositoryRows:
    if path.is_dir():
        rows = read_rows(path, own_files(path, report_skipped))
    else:
        # Only from its project's root can a file's own modules be told from libraries.
        root = Workspace([]).project_of(path, language_of(path) or LANGUAGES[0]).root
        rows = read_rows(root or path.parent, [path])
    for problem in rows.problems:
        report_skipped(problem)
    return rows
