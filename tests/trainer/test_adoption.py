"""Histories with a known answer, through `fit` and `alongside-train adoption`."""

import random

import numpy as np
import pytest
from support.extraction import train
from support.stacks import STACKS, plant_stacks

from alongside.model.adoption import AdoptionModel
from alongside.model.applications import Entries, Event
from alongside.model.model import Model
from alongside.model.pack import Pack, read_pack
from alongside.model.sparse import ids
from alongside_trainer.adoption.ranker import Training, fit_adoption_ranker
from alongside_trainer.adoption.tables import with_team_history
from alongside_trainer.adoption.timelines import timelines
from alongside_trainer.corpus.tables import HISTORY, ManifestChange, read_history


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """Each project begins with three libraries of its stack, and later adopts the last."""
    folder, chance = tmp_path_factory.mktemp("adoption"), random.Random(0)
    planted = plant_stacks(folder)
    for number in range(45):
        topic, stack = list(STACKS.items())[number % len(STACKS)]
        repo = f"owner{number}/{topic}"
        planted.change(repo, "2022-01", *chance.sample(stack[:-1], 3))
        planted.change(repo, f"{chance.randint(2023, 2026)}-0{chance.randint(1, 9)}", stack[-1])
    planted.write()
    pack = folder / "python.pack"
    result = train("fit", planted.corpus, "--out", pack, "--steps", "20", "--device", "cpu")
    assert result.returncode == 0, result.stderr
    return planted, pack


def test_the_ranker_learns_what_like_projects_adopted(planted):
    corpus, path = planted
    pack = read_pack(path)
    model = Model(pack)
    history = read_history(corpus.corpus / "python" / HISTORY)
    training = Training(pack, model, timelines(history, model.catalogue))
    ranker = fit_adoption_ranker([*training.examples()])
    served = AdoptionModel(pack, model.metadata, training.entries)
    for stack in STACKS.values():
        given = ids(sorted(model.catalogue.for_package(each)[0] for each in stack[:3]))
        libraries, values = served.candidates(given, 0)
        best = libraries[np.argsort(-ranker.logits(values, len(libraries)))[:2]]
        assert stack[-1] in [model.catalogue.names[each] for each in best]


def test_the_command_writes_a_ranker(planted, tmp_path):
    corpus, pack = planted
    result = train("adoption", corpus.corpus, pack, "--out", tmp_path / "adoption.pack")
    assert result.returncode == 0, result.stderr
    assert read_pack(tmp_path / "adoption.pack").header["features"]["ranker"]


def test_a_teams_adoptions_count_once_however_often_it_refits(planted):
    _, path = planted
    team = [
        ManifestChange("team/shop", "shop", "train", month, added, [], [])
        for month, added in (("2025-01", ["flask", "jinja2", "wtforms"]), ("2026-01", ["tqdm"]))
    ]
    tqdm = Model(read_pack(path)).catalogue.for_package("tqdm")[0]

    def adopters(content):
        entries = Entries.read(Pack(content, "the pack"))
        return np.count_nonzero((entries.libraries == tqdm) & (entries.events & Event.ADOPTED > 0))

    once = with_team_history(path.read_bytes(), team)
    assert adopters(once) == adopters(path.read_bytes()) + 1
    assert adopters(with_team_history(once, team)) == adopters(once)
