"""The guide that a pack gets, and the word vectors that stand in for a sentence encoder."""

import random
import zlib
from importlib.resources import files

import numpy as np
import pytest
import torch
from support.devices import DEVICES

from alongside.ecosystems import LANGUAGES
from alongside.model.metadata import Role
from alongside.model.pack import Pack
from alongside.model.store import load_model
from alongside.model.terms import stems, words_in
from alongside.model.vectors import unit
from alongside.model.words import WordVectors
from alongside_trainer.catalogue.facts import Release
from alongside_trainer.metadata import about_row
from alongside_trainer.metadata.distil import distil
from alongside_trainer.metadata.index import keywords_of
from alongside_trainer.metadata.library_texts import LibraryText, read_descriptions
from alongside_trainer.metadata.sentences import project


def profile(name, summary, licence=""):
    return LibraryText(name, name, Release("1", 2026, 0, summary, licence), [], None)


def planted_encoder(texts):
    """Each word has a direction of its own, which the distilled vectors have to find."""

    def direction(word):
        return np.random.default_rng(zlib.crc32(word.encode())).normal(size=160)

    return unit(np.array([sum(map(direction, words_in(text))) for text in texts], np.float32))


@pytest.mark.parametrize("device", DEVICES)
def test_summed_word_vectors_point_where_the_encoder_does(device):
    chance, topics = random.Random(0), [f"topic{number}" for number in range(150)]
    texts = [" ".join(chance.sample(topics, 5)) for _ in range(620)]
    profiles = [profile("library", text) for text in texts[20:]]
    pack = Pack(distil(profiles, planted_encoder, torch.device(device), 0), "words")
    wanted = project(planted_encoder(texts[:20]), pack.array("centre"), pack.array("axes"))
    found = [WordVectors(pack).embed(stems(words_in(text))) for text in texts[:20]]
    assert np.mean((found * wanted).sum(1)) > 0.8


def test_a_summary_leaves_only_a_few_keywords_in_a_pack():
    summary = "Quickly converts spreadsheets, invoices and ledgers into tidy reports"
    profiles = [profile(name, summary, "Copyright 2020 Someone") for name in "abc"]
    description, keywords, licence, *_ = about_row(profiles[0], keywords_of(profiles)[0]).split(
        "\t"
    )
    assert (description, licence) == ("", "")
    assert len(keywords.split()) == 4
    assert keywords.split() == sorted(keywords.split())


@pytest.mark.parametrize("language", [language.name for language in LANGUAGES])
def test_the_shipped_packs_hold_the_descriptions_as_written(language):
    model, written = load_model(language), read_descriptions(language)
    known = {model.catalogue.id_of(name): each for name, each in written.items()}
    known.pop(None, None)
    assert len(known) >= {"python": 1500, "javascript": 1500, "java": 500}.get(language, 200)
    assert np.count_nonzero(model.metadata.roles != Role.UNDESCRIBED) == len(known)
    for library, each in known.items():
        assert model.metadata.about(library)[:2] == (each.line, each.category)
    shared = (files("alongside.model") / "categories.txt").read_text("utf-8")
    assert all(f"\n{each.category}: " in shared for each in written.values())
