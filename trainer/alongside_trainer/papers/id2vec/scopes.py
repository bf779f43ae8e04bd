"""Gathers the identifiers in each scope of source code, or the words in each file of a corpus."""

import hashlib
from collections.abc import Callable, Sequence
from itertools import chain, islice

from tqdm import tqdm

from alongside_trainer.corpus.origins import Problem
from alongside_trainer.corpus.sources import SourceText, read_sources
from alongside_trainer.corpus.tables import Corpus
from alongside_trainer.corpus.workers import Workers
from alongside_trainer.methods.swivel.counting import FileTokens, Scopes, tokenise

_FILES_A_TASK = 100


def scopes_in_code(
    places: Sequence[str], report: Callable[[Problem], None], workers: Workers
) -> Scopes:
    """Return the scopes at some paths or URLs. Files with the same identifiers count once."""
    files = read_sources(places, report)
    tasks = iter(lambda: list(islice(files, _FILES_A_TASK)), [])
    read = chain.from_iterable(workers.map(_read, tasks))
    scopes, seen = Scopes(), set[bytes]()
    for fingerprint, file in tqdm(read, "Reading", unit=" files", leave=False, disable=None):
        if file.scopes and fingerprint not in seen:
            seen.add(fingerprint)
            scopes.add(file)
    return scopes


def scopes_in_corpus(corpus: Corpus) -> Scopes:
    """Return each file as one scope, since a corpus keeps no syntax."""
    scopes = Scopes()
    for file in corpus.files:
        scopes.add(tokenise([sorted(file.usage.words)]))
    return scopes


def _read(files: list[SourceText]) -> list[tuple[bytes, FileTokens]]:
    found = []
    for _, path, language, text in files:
        # A notebook's text is already the code of its cells.
        suffix = language.suffixes[0] if path.suffix.lower() == ".ipynb" else path.suffix
        scopes = list(language.parse(text, suffix).scopes())
        found.append((hashlib.sha256(" ".join(scopes[-1]).encode()).digest(), tokenise(scopes)))
    return found
