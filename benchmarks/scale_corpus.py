"""Generates a corpus in the proportions of the Import2vec paper's Python data.

A project has a topic, and a stack of libraries drawn from that topic and from all libraries, by
Zipf's law. Each file imports from its project's stack.
"""

from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

LIBRARIES = 60_000
TOPICS = 300
"""Library `n`, named `lib<n>`, is of topic `n % TOPICS`."""
_FILES_A_CHUNK = 250_000
_MEDIAN_PROJECT, _PROJECT_SPREAD = 11, 1.35  # 27 files on average: 370,000 in 10 million.
_LAST_LIBRARY = 0.37  # About a tenth of the files have five libraries, and a hundredth ten.
_LAST_STATEMENT = 0.4  # 6.7 statements a file.
_NAMES, _NAMES_A_LIBRARY = 100_000, 30
_WORDS, _WORDS_A_FILE = 20_000, 32
_PROJECTS_A_MANIFEST = 3


def generate(folder: Path, files: int, seed: int = 0) -> None:
    """Write `folder/python/files.parquet` and `manifests.parquet`."""
    chance = np.random.default_rng(seed)
    chunks = (
        _chunk(chance, start, min(_FILES_A_CHUNK, files - start))
        for start in range(0, files, _FILES_A_CHUNK)
    )
    table, manifests = next(chunks)
    (folder / "python").mkdir(parents=True, exist_ok=True)
    # Without the stored schema, the dictionary columns are read back as plain text.
    with pq.ParquetWriter(folder / "python/files.parquet", table.schema, store_schema=False) as out:
        out.write_table(table)
        for table, more in chunks:
            out.write_table(table)
            manifests = pa.concat_tables([manifests, more])
    pq.write_table(manifests, folder / "python/manifests.parquet", store_schema=False)


def _chunk(chance, start, files):
    sizes = np.ceil(chance.lognormal(np.log(_MEDIAN_PROJECT), _PROJECT_SPREAD, files)).astype(int)
    sizes = np.diff(np.unique(np.minimum(sizes.cumsum(), files)), prepend=0)
    homes = np.repeat(np.arange(len(sizes)), sizes)

    stack_sizes = (3 + 3 * np.sqrt(sizes)).astype(int)
    count = stack_sizes.sum()
    topics = np.repeat(chance.integers(TOPICS, size=len(sizes)), stack_sizes)
    of_topic = _zipf(chance, LIBRARIES // TOPICS, count) * TOPICS + topics
    stacks = np.where(chance.random(count) < 0.5, of_topic, _zipf(chance, LIBRARIES, count))

    library_counts = chance.geometric(_LAST_LIBRARY, files)
    users = np.repeat(homes, library_counts)
    firsts = stack_sizes.cumsum() - stack_sizes
    libraries = stacks[firsts[users] + chance.integers(stack_sizes[users])]
    repeats = chance.geometric(_LAST_STATEMENT, len(libraries))
    modules = np.repeat(libraries, repeats)
    library_names = [f"lib{n}" for n in range(LIBRARIES)]
    names = ["", *(f"Name{n}" for n in range(_NAMES))]
    members = _zipf(chance, _NAMES_A_LIBRARY, len(modules))
    members = np.where(members, 1 + (modules * _NAMES_A_LIBRARY + members) % _NAMES, 0)
    imports = pa.StructArray.from_arrays(
        [
            _texts(modules, library_names),
            _texts(members, names),
            _texts(np.zeros(len(modules)), [""]),
        ],
        ["module", "name", "alias"],
    )
    spellings = [_word(n) for n in range(_WORDS)]
    words = _texts(_zipf(chance, _WORDS, files * _WORDS_A_FILE), spellings)

    def about(projects, **same):
        repos = _texts(projects, [f"owner{start + n}/app" for n in range(len(sizes))])
        same = {"split": "train", "year": 2026} | same
        repeated = {name: pa.repeat(value, len(projects)) for name, value in same.items()}
        return {"repo": repos, "project": repos} | repeated

    statement_counts = np.add.reduceat(repeats, library_counts.cumsum() - library_counts)
    table = about(homes, suffix=".py") | {
        "imports": _lists(statement_counts, imports),
        "words": _lists(np.full(files, _WORDS_A_FILE), words),
    }
    manifests = about(np.arange(len(sizes)), source="generated", kind="deps") | {
        "libs": _lists(stack_sizes, _texts(stacks, library_names)),
        "dev": _lists(np.zeros(len(sizes)), pa.array([], pa.string())),
    }
    return pa.table(table), pa.table(manifests).take(np.arange(0, len(sizes), _PROJECTS_A_MANIFEST))


def _zipf(chance, size, count):
    """Numbers below `size`, each about as likely as one over its rank."""
    return (np.exp(chance.random(count) * np.log(size + 1)) - 1).astype(np.int32)


def _word(number):
    return "".join(ascii_lowercase[number // 26**place % 26] for place in range(5))


def _texts(numbers, texts):
    return pa.DictionaryArray.from_arrays(numbers.astype(np.int32), texts)


def _lists(sizes, values):
    return pa.ListArray.from_arrays(np.append(0, sizes.cumsum()).astype(np.int32), values)
