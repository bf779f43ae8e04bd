"""A catalogue built from a planted corpus and read back as the server reads it."""

import json

from alongside.model.catalogue import Catalogue
from alongside_trainer.catalogue import build_catalogue
from alongside_trainer.corpus.tables import read_corpus


def catalogue_of(planted, with_facts=True):
    corpus = read_corpus(planted.write().corpus, planted.language)
    sections = build_catalogue(corpus, planted.facts if with_facts else None)
    return Catalogue(planted.language, json.loads(json.dumps(sections)).__getitem__)


def library_of(catalogue, module, name=""):
    return catalogue.library(catalogue.find(module, name))
