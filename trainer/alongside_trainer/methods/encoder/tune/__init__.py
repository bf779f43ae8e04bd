"""Fine-tuning: a team's private libraries, added to a pack from that pack and the team's corpus.

Nothing that the pack knows of public libraries is changed, so they lose only the places in a
ranking that private ones take.
"""

import numpy as np
import torch

from alongside.model.catalogue import Catalogue, Status
from alongside.model.features import Features
from alongside.model.model import Model
from alongside.model.pack import Pack, pack_bytes
from alongside.model.sparse import Ids, ids
from alongside.model.team.catalogue import extend_catalogue
from alongside.model.team.metadata import extend_metadata
from alongside.model.team.tables import make_room
from alongside.model.vectors import Vectors
from alongside.model.vocabulary import FILE, RECENT_SET, Vocabulary
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.errors import TrainerError
from alongside_trainer.metadata import about_row
from alongside_trainer.metadata.library_texts import read_texts
from alongside_trainer.metadata.sentences import by_words
from alongside_trainer.methods.encoder.examples import build_examples, library_sets
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.encoder.tune import replay, tables
from alongside_trainer.methods.encoder.tune.catalogue import private_catalogue
from alongside_trainer.methods.encoder.tune.libraries import LEAST_REPOSITORIES, PrivateLibraries
from alongside_trainer.methods.encoder.tune.penalty import private_penalty
from alongside_trainer.methods.encoder.tune.vectors import tune_vectors
from alongside_trainer.methods.runs import report

_SYNTHETIC_FILES = 3000
"""How many files are sampled from the base pack, to stand in for the public corpus."""


def tune(base: Pack, corpus: Corpus, settings: Settings) -> bytes:
    """The bytes of `base` with the private libraries of `corpus`, and any that it had before."""
    if base.header["method"] != "encoder":
        raise TrainerError(
            "--from needs a pack made by the encoder method, as the shipped ones are"
        )
    if base.header["language"] != corpus.language:
        raise TrainerError(
            f"--from names a {base.header['language']} pack, not a {corpus.language} one"
        )
    torch.manual_seed(settings.seed)
    features, sections = Features(base), base.sections()
    old = features.vocabulary
    team_libraries = PrivateLibraries(corpus, old)
    if not team_libraries.entries:
        raise CorpusError(
            "the corpus has no library that the pack lacks: a private library must be imported by "
            f"{LEAST_REPOSITORIES} or more repositories, and is best declared in their manifests"
        )
    own = private_catalogue(corpus, old.catalogue.language, team_libraries)
    sections |= extend_catalogue(sections, old.catalogue, own)
    catalogue = Catalogue(corpus.language, lambda name: sections[f"catalogue/{name}"])
    vocabulary = Vocabulary(catalogue, list(old.details), list(old.words))
    names = {entry.name for entry in team_libraries.entries if entry.status is Status.ACTIVE}
    taught = ids(library for library, name in enumerate(catalogue.names) if name in names)
    _report(catalogue, taught)

    # However old a team's project is, it is what the team has.
    sets = [found._replace(kind=RECENT_SET) for found in library_sets(corpus, vocabulary)]
    sections |= make_room(sections, vocabulary.size - old.size, taught)
    sections |= tables.word_tables(sections, vocabulary, corpus.files, taught)
    sections |= tables.count_tables(sections, vocabulary, sets, taught)
    sections |= tables.trait_tables(sections, vocabulary, corpus.files, taught)
    changed = np.union1d(taught, np.arange(len(old.catalogue), len(catalogue)))
    texts = [*map(read_texts(catalogue, None).__getitem__, changed)]
    vectors = Vectors.of(by_words([text.spelling for text in texts]))
    sections |= extend_metadata(sections, changed, vectors, [*map(about_row, texts)])

    chance = np.random.default_rng(settings.seed)
    words = [word for file in corpus.files for word in sorted(file.usage.words)]
    files = replay.synthetic_files(features, words, _SYNTHETIC_FILES, chance)
    public = build_examples(
        files, replay.synthetic_sets(features, _SYNTHETIC_FILES // 2, chance), vocabulary
    )
    team = build_examples(corpus.files, sets, vocabulary)
    sections |= tune_vectors(sections, vocabulary, taught, team, public, settings)
    model = Model(Pack(pack_bytes(base.header, sections), "the tuned pack"))
    sections["encoder/library_bias"][FILE, catalogue.private] -= private_penalty(model, files)
    return pack_bytes(base.header, sections)


def _report(catalogue: Catalogue, taught: Ids) -> None:
    for library in map(catalogue.library, taught.tolist()):
        package = f"package {library.package}" if library.package else "no package known"
        report(f"private: {library.name} ({package}), in {library.repositories:,} repositories")
        for name in library.providers:
            if catalogue.packages.is_malicious(name):
                report(f"  Beware: the public package {name} has been reported as malicious.")
            elif catalogue.packages.exists(name):
                report(f"  The public registry has a package named {name} too.")
