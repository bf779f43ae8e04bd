"""The metadata that a pack gets, and the word vectors that stand in for a sentence encoder."""

import random
import zlib
from importlib.resources import files

import numpy as np
import pytest
import torch
from support.described import described_pack
from support.devices import DEVICES

from alongside.ecosystems import LANGUAGES
from alongside.model.metadata import Host, Role
from alongside.model.model import Model
from alongside.model.pack import Pack
from alongside.model.sparse import ids
from alongside.model.store import load_model
from alongside.model.terms import stems, words_in
from alongside.model.validation import check_pack
from alongside.model.vectors import unit
from alongside.model.words import WordVectors
from alongside_trainer.catalogue.descriptions import MODELS, read_descriptions
from alongside_trainer.catalogue.facts import Release, read_table
from alongside_trainer.metadata import about_row
from alongside_trainer.metadata.distil import distil
from alongside_trainer.metadata.library_texts import LibraryText
from alongside_trainer.metadata.licences import licence_name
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


def test_nothing_of_a_summary_is_shown():
    summary = "Quickly converts spreadsheets, invoices and ledgers into tidy reports"
    assert not about_row(profile("ledger", summary, "Copyright 2020 Someone")).strip()


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("MIT License", "MIT"),
        ("(MIT OR Apache-2.0)", "(MIT OR Apache-2.0)"),
        ("GNU General Public License v3 or later (", "GPLv3+"),
        ("GNU Lesser General Public License v3 (LG", "LGPLv3"),
        ("GNU Library or Lesser General Public Lic", "LGPL"),
        ("GNU Affero General Public License v3", "AGPLv3"),
        ("Permission is hereby granted free of cha", ""),
    ],
)
def test_a_licence_has_a_short_name_or_none(cell, name):
    assert licence_name(cell) == name


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_the_descriptions_are_well_formed(language):
    written = read_descriptions(language)
    categories = (files("alongside.model") / "categories.txt").read_text("utf-8")
    jobs = {row["job"] for row in read_table(MODELS / "jobs.tsv", ("job",))}
    assert len(written) >= 500
    for key, each in written.items():
        assert f"\n{each.category}: " in categories, key
        assert len(each.jobs) <= 2 and jobs.issuperset(each.jobs), key
        assert each.line and key not in each.hosts, key
        assert each.role is Role.DATED or not each.instead, key


ROWS = """\
rails|web|web framework|||||Builds sites|mvc
sinatra|web|web framework|||||Maps routes|routes
devise|security||rails@7||||Signs users in|forgotten passphrase
kaminari|database|pagination|rails/sinatra||||Pages results|next page
pagy|database|pagination|||||Pages lists|next page
rubocop|tooling||:jruby|tool|||Lints code|style
httparty|network|http client||dated|faraday||Sends requests|rest
"""


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The shipped Ruby model, described by `ROWS` alone."""
    jobs = "job\tonce\nweb framework\tyes\npagination\t\n"
    content = described_pack(tmp_path_factory.mktemp("models"), ROWS, jobs)
    return Model(check_pack(Pack(content, "the pack"), "the pack"))


def libraries(model, *packages):
    return ids(model.catalogue.for_package(package)[0] for package in packages)


def packages(model, mask):
    return {model.catalogue.library(library).package for library in np.flatnonzero(mask)}


def test_a_plug_in_needs_any_one_of_its_hosts_in_a_late_enough_version(model):
    metadata = model.metadata
    rails, sinatra, devise, kaminari = libraries(model, "rails", "sinatra", "devise", "kaminari")
    assert metadata.hosts_of(devise) == [Host(rails, 7)]
    assert packages(model, metadata.hosted_by(ids([rails]))) == {"devise", "kaminari"}
    assert packages(model, metadata.hosted_by(ids([rails]), {rails: 6})) == {"kaminari"}
    assert packages(model, metadata.hosted_by(ids([sinatra]))) == {"kaminari"}
    assert {*metadata.with_hosts(ids([devise]))} == {devise, rails}
    assert {*metadata.with_hosts(ids([kaminari]))} == {kaminari}


def test_jobs_roles_and_runtimes_are_as_written_and_never_guessed(model):
    metadata, had = model.metadata, libraries(model, "rails", "pagy")
    rubocop, httparty = libraries(model, "rubocop", "httparty")
    assert packages(model, metadata.sharing_a_job(had)) == {"rails", "sinatra", "pagy", "kaminari"}
    assert packages(model, metadata.sharing_a_job(had, filled_once=True)) == {"rails", "sinatra"}
    assert packages(model, metadata.is_plugin) == {"devise", "kaminari"}
    assert (metadata.roles[rubocop], metadata.runtimes_of(rubocop)) == (Role.TOOL, ["jruby"])
    assert packages(model, metadata.needing(["jruby"])) == {"rubocop"}
    assert (metadata.roles[httparty], metadata.about(httparty).instead) == (Role.DATED, "faraday")


def test_search_finds_a_library_by_its_needs(model):
    metadata = model.metadata
    rows = ids([metadata.terms[stems(["passphrase"])[0]]])
    assert [*metadata.postings.gather(rows)[1]] == [*libraries(model, "devise")]


def test_the_map_can_be_kept(model):
    assert (model.metadata.places == load_model("ruby").metadata.places).all()
