"""Java's libraries come in parts, and its names begin with words that mean nothing."""

import numpy as np
import pytest
import torch
from support.catalogue import catalogue_of
from support.corpus import PlantedCorpus

from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.methods.encoder.batches import Batches
from alongside_trainer.methods.encoder.examples import build_examples, library_sets
from alongside_trainer.methods.encoder.lexicon import choose_vocabulary
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.encoder.tables import trait_tables

MODULES = "com.fasterxml.jackson.databind", "com.fasterxml.jackson.core", "com.google.gson"


@pytest.fixture
def planted(tmp_path):
    java = PlantedCorpus(tmp_path, "java")
    for repo in "abc":
        java.file(repo, *((module, "A", "") for module in MODULES))
    catalogue = catalogue_of(java)
    corpus = read_corpus(java.write().corpus, "java")
    return corpus, choose_vocabulary(catalogue, corpus.files), [*map(catalogue.id_of, MODULES)]


def test_the_parts_of_a_library_are_often_hidden_together(planted):
    corpus, vocabulary, libraries = planted
    examples = build_examples(corpus.files, library_sets(corpus, vocabulary), vocabulary)
    torch.manual_seed(0)
    hidden = Batches(examples, vocabulary, Settings(torch.device("cpu"))).draw(2000).hidden
    databind, core, gson = ({*hidden.contexts[hidden.rows == each].tolist()} for each in libraries)
    assert len(databind & core) > 1.5 * len(databind & gson)


def test_a_shared_domain_makes_no_family(planted):
    corpus, vocabulary, libraries = planted
    catalogue = vocabulary.catalogue
    tables = trait_tables(catalogue, corpus.files, np.zeros(len(catalogue)), vocabulary, {})
    databind, core, gson = tables["families"][libraries]
    assert databind == core != gson
