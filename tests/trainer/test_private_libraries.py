"""Which imports fine-tuning takes for private libraries, and what it keeps of its base."""

import numpy as np
import pytest
import torch
from support.corpus import PlantedCorpus

from alongside.advice.warnings import Kind, judge
from alongside.model.encoded_input import InputEncoder
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.pack import read_pack
from alongside.model.store import shipped_pack
from alongside.model.team.update import updated
from alongside.model.validation import read_checked_pack
from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.methods.encoder import tune as tuning
from alongside_trainer.methods.encoder.settings import Settings
from alongside_trainer.methods.encoder.tune.libraries import PrivateLibraries


def team(folder, language, *groups):
    """Each group is a number of repositories, their imports and their packages, if any."""
    planted = PlantedCorpus(folder, language)
    for place, (count, imports, packages) in enumerate(groups):
        for repo in (f"acme/service-{place}-{number}" for number in range(count)):
            planted.file(repo, *imports)
            if packages is not None:
                planted.manifest(repo, *packages)
    return read_corpus(planted.write().corpus, language)


@pytest.fixture(scope="module")
def vocabularies():
    languages = "python", "javascript"
    return {name: InputEncoder(read_pack(shipped_pack(name))).vocabulary for name in languages}


OTHERS = 3, ["redis"], ["redis"]
PYTHON = {
    "namesake": ((2, ["zq_auth"], ["Zq.Auth"]), {"zq_auth": ["zq-auth"]}),
    "team's prefix": ((3, ["zqledger"], ["corp-zqledger"]), {"zqledger": ["corp-zqledger"]}),
    "unlike name": ((3, ["zqledger"], ["corp-billing"]), {"zqledger": ["corp-billing"]}),
    "two unlike names": ((3, ["zqledger"], ["corp-billing", "corp-lint"]), {"zqledger": []}),
    "public package beside": ((3, ["zq_auth"], ["flask"]), {"zq_auth": []}),
    "no manifests": ((3, ["zq_auth"], None), {"zq_auth": []}),
    "namespace": ((2, [("zq", "auth")], ["zq-auth"]), {"zq.auth": ["zq-auth"], "zq": []}),
    "local name, declared": ((3, ["common"], ["corp-common"]), {"common": ["corp-common"]}),
    "one repository": ((1, ["zq_auth"], ["zq-auth"]), {}),
    "two, and no proof": ((2, ["zq_auth"], None), {}),
    "leftovers": ((9, ["utils", "db_helpers", "invoice", "_zq_native"], ["flask"]), {}),
    "wrapper of a public library": ((3, ["yaml"], ["corp-yaml"]), {}),
    "standard": ((3, ["json", "tomllib"], ["corp-json"]), {}),
}
JAVASCRIPT = {
    "wrapper of a less used public library": ((3, ["knex"], ["corp-knex"]), {}),
    "scoped": ((2, ["@zq/ui/button"], ["@zq/ui"]), {"@zq/ui": ["@zq/ui"]}),
    "alias for a folder": ((5, ["@zq/components", "react"], ["react"]), {}),
    "known malware": ((3, ["lodashs"], ["lodashs"]), {}),
}


@pytest.mark.parametrize(
    ("language", "group", "expected"),
    [("python", *case) for case in PYTHON.values()]
    + [("javascript", *case) for case in JAVASCRIPT.values()],
    ids=[*PYTHON, *JAVASCRIPT],
)
def test_what_is_private(tmp_path, vocabularies, language, group, expected):
    survey = PrivateLibraries(team(tmp_path, language, group, OTHERS), vocabularies[language])
    assert {entry.name: entry.providers for entry in survey.entries} == expected


def test_tuning_again_keeps_all_that_was_known(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "_SYNTHETIC_FILES", 200)

    def tune(base, *groups):
        settings, out = Settings(torch.device("cpu"), steps=20), tmp_path / "team.pack"
        out.write_bytes(tuning.tune(base, team(tmp_path, "javascript", *groups), settings))
        return read_checked_pack(out)

    def group(count, public, private, name):
        return count, [public, (private, name)], [public, private]

    shipped = read_pack(shipped_pack("javascript"))
    slip = group(3, "vue", "expresss-zq", "tenantOf")
    once = tune(shipped, group(4, "react", "@zq/ui", "Brand"), group(3, "koa", "lodahs", "x"), slip)
    twice = tune(once, group(3, "zod", "@zq/forms", "Money"), group(5, "vue", "expresss-zq", "of"))
    before, model = Model(shipped), Model(twice)
    catalogue, size = model.catalogue, len(before.catalogue)

    assert catalogue.names[size:] == ["@zq/ui", "expresss-zq", "lodahs", "@zq/forms"]
    assert judge(before.catalogue.packages, "lodahs", ()).kind is Kind.TYPO
    assert judge(catalogue.packages, "lodahs", ()) is None
    for public, private, count in ("react", "@zq/ui", 4), ("vue", "expresss-zq", 5):
        evidence = model.evidence(catalogue.id_of(private), [catalogue.id_of(public)])
        assert evidence[1:] == (count, count)
    assert [found.statement for found in catalogue.statements("Brand")][:1] == [
        Import("@zq/ui", "Brand")
    ]
    assert catalogue.statements("tenantOf") == []

    inputs = ModelInput(FileUsage((Import("three"), Import("d3")), frozenset({"scene", "camera"})))
    assert np.array_equal(model.library_vectors()[:size], before.library_vectors())
    old, new = (np.argsort(-each.next_imports(inputs))[:5] for each in (before, model))
    assert old.tolist() == new.tolist()


# For each language, a private library and then a public one: its name, an import and its package.
PAIRS = {
    "java": (
        ("com.zq.ledger", ("com.zq.ledger", "LedgerClient"), "com.zq:zq-ledger"),
        ("org.jsoup", ("org.jsoup", "Jsoup"), "org.jsoup:jsoup"),
    ),
    "csharp": (("Zq.Ledger", "Zq.Ledger", "zq.ledger"), ("Dapper", "Dapper", "dapper")),
    "php": (
        ("Zq\\Ledger", ("Zq\\Ledger", "LedgerClient"), "zq/ledger"),
        ("Monolog", ("Monolog", "Logger"), "monolog/monolog"),
    ),
    "ruby": (("zq_ledger", "zq_ledger", "zq_ledger"), ("sinatra", "sinatra", "sinatra")),
}


@pytest.mark.parametrize("language", PAIRS)
def test_the_other_languages_learn_a_private_library(tmp_path, monkeypatch, language):
    monkeypatch.setattr(tuning, "_SYNTHETIC_FILES", 50)
    names, imports, packages = zip(*PAIRS[language], strict=True)
    corpus, out = team(tmp_path, language, (4, imports, packages)), tmp_path / "team.pack"
    settings = Settings(torch.device("cpu"), steps=2)
    out.write_bytes(tuning.tune(read_pack(shipped_pack(language)), corpus, settings))
    # An update must keep all of it too.
    out.write_bytes(updated(read_checked_pack(out), read_pack(shipped_pack(language))))
    model = Model(read_checked_pack(out))
    private, public = map(model.catalogue.id_of, names)
    assert np.flatnonzero(model.catalogue.private).tolist() == [private]
    assert model.catalogue.library(private).package.lower() == packages[0]
    assert model.evidence(private, [public])[1:] == (4, 4)
