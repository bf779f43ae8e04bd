"""Ruby's corpus, its catalogue, and the evaluation on dependency sets."""

import pytest
from support.catalogue import catalogue_of, library_of
from support.corpus import PlantedCorpus
from support.extraction import extract, modules
from support.files import write_files

from alongside.model.catalogue import Status
from alongside.model.store import load_model
from alongside_trainer.corpus.tables import CorpusError, read_corpus
from alongside_trainer.evaluation.next_dependency import evaluate_sets


def test_extract_leaves_out_a_gems_own_files(tmp_path):
    files = {
        "shop.gemspec": 'Gem::Specification.new do |s|\n  s.add_dependency "thor"\nend\n',
        "Gemfile": 'gemspec\ngem "rspec"\n',
        "lib/cart.rb": 'require "shop/version"\nrequire "thor"\nrequire_relative "till"\n',
        "spec/cart_spec.rb": 'require "spec_helper"\nrequire "cart"\nrequire "rack/test"\n',
    }
    extract(write_files(tmp_path / "shop", files), out=tmp_path / "corpus")
    assert [*modules(tmp_path / "corpus", "ruby").values()] == [[["rack/test"], ["thor"]]]
    (found,) = read_corpus(tmp_path / "corpus", "ruby").sets
    assert (found.libs, found.dev) == (["thor"], ["rspec"])


def test_paths_gems_and_statuses(tmp_path):
    planted = PlantedCorpus(tmp_path, "ruby")
    planted.fact("imports", "zip", "zip", "planted")
    for number in range(20):
        repo = f"new{number}/app"
        planted.file(repo, "zq_fresh/client", "zq_stray", "zip", "rack/test", "net/http", "helper")
        planted.manifest(repo, "zq_fresh", "rubyzip", "helper")
    for number in range(2500):
        planted.manifest(f"gem:old{number}", "zq_bygone", "thor", year=2015)
    catalogue = catalogue_of(planted)
    modules = "zq_fresh/client zq_stray zip rack/test net/http helper zq_bygone thor"
    found = {m: library_of(catalogue, m) for m in modules.split()}
    assert {module: (each.package, each.status) for module, each in found.items()} == {
        "zq_fresh/client": ("zq_fresh", Status.ACTIVE),
        "zq_stray": (None, Status.UNCONFIRMED),
        "zip": ("rubyzip", Status.ACTIVE),
        "rack/test": ("rack-test", Status.ACTIVE),
        "net/http": (None, Status.STANDARD),
        "helper": (None, Status.LOCAL),
        "zq_bygone": (None, Status.DORMANT),
        "thor": ("thor", Status.ACTIVE),
    }


def test_a_dead_gem_is_a_miss_and_no_case_among_those_fit_to_advise(tmp_path):
    planted = PlantedCorpus(tmp_path, "ruby")
    planted.file("one/app", "rack")
    for split in "train", "train", "valid":
        planted.manifest(f"{split}/old", "jeweler", "rcov", split=split)
        planted.manifest(f"{split}/new", "rspec", "rake", split=split)
    corpus, model = read_corpus(planted.write().corpus, "ruby"), load_model("ruby")
    figures = {(f.setting, f.model): f for f in evaluate_sets(model, corpus, seed=0)}
    served, fit = (
        figures["any package", "Alongside"],
        figures["packages fit to advise", "Alongside"],
    )
    assert figures["any package", "EASE"].value == 1
    assert (served.cases, fit.cases) == (2, 1)
    assert served.value == fit.value / 2 > 0
    with pytest.raises(CorpusError, match="train and valid"):
        evaluate_sets(model, corpus.only(["train"]), seed=0)
