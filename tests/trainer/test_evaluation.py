import json
import random
import subprocess

import pytest
import torch
from support.corpus import PlantedCorpus
from support.extraction import TRAINER

from alongside.model.store import load_model, shipped_pack
from alongside_trainer.corpus.tables import CorpusError, read_corpus
from alongside_trainer.evaluation.cross_validation import cross_validate
from alongside_trainer.evaluation.next_import import ImportCase, evaluate, read_cases
from alongside_trainer.evaluation.sets import Question, Sets
from alongside_trainer.methods.encoder.settings import Settings

HEADER = "language\trow\thidden\tname"


@pytest.fixture
def planted(tmp_path):
    planted = PlantedCorpus(tmp_path)
    planted.file("new/one", "pandas", ("numpy", "", "np"), split="valid")
    planted.file("new/two", "os", ("zq_unheard_of", "ZqThing"), split="valid")
    for number in range(6):
        planted.file(f"owner{number}/web", "requests", "os")
    for number in range(3):
        planted.file(f"owner{number}/data", "pandas", ("numpy", "", "np"))
    return planted.write()


def scores(planted, *cases):
    figures = evaluate(load_model("python"), read_corpus(planted.corpus, "python"), list(cases))
    return {figure[:3]: figure.value for figure in figures}


def test_ranks_leave_out_what_is_standard_or_still_imported(planted):
    found = scores(planted, ImportCase(0, "numpy", "np"))
    assert found.pop(("next import", "popularity", "imports")) == 1 / 2  # Behind requests alone.
    assert found["next import", "the project's most used", "project alone"] == 1 / 2
    assert found["next import", "EASE", "imports"] == 1
    assert found["next import", "Alongside", "imports"] == 1
    assert found["missing name", "Alongside", "project, as offered"] == 1


def test_a_library_that_the_model_lacks_is_a_miss(planted):
    assert set(scores(planted, ImportCase(1, "zq_unheard_of", "ZqThing")).values()) == {0}


def test_the_projects_other_files_outrank_popularity(planted):
    planted.file("new/one", ("numpy", "", "np"), split="valid")
    found = scores(planted.write(), ImportCase(0, "numpy", ""))
    assert found["next import", "the project's most used", "project alone"] == 1


def test_cross_validation_scores_each_owner_once_and_unseen(planted):
    corpus, model = read_corpus(planted.corpus, "python"), load_model("python")
    owners = {file.repo.partition("/")[0] for file in corpus.files}
    held_out = []

    def fit(seen):
        held_out.extend(owners - {file.repo.partition("/")[0] for file in seen.files})
        return model

    figures = cross_validate(corpus, model.catalogue.language, 3, fit, seed=0)
    assert sorted(held_out) == sorted(owners)
    # The file whose only library nobody else imports gives no case.
    assert {f.cases for f in figures if f.task == "next import"} == {len(corpus.files) - 1}
    with pytest.raises(CorpusError, match="folds"):
        cross_validate(corpus, model.catalogue.language, 30, fit, seed=0)


def test_the_command_reads_a_table_saved_on_windows(planted, tmp_path):
    cases = tmp_path / "cases.tsv"
    rows = HEADER, "python\t0\tnumpy\tnp", "java\t99\tx\t", "python\t1\tzq_unheard_of\t"
    cases.write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    options = "--pack", shipped_pack("python"), "--next-import", cases, "--json"
    output = subprocess.check_output([TRAINER, "evaluate", planted.corpus, *options])
    ease = next(figure for figure in json.loads(output) if figure["model"] == "EASE")
    assert (ease["value"], ease["cases"]) == (0.5, 2)


@pytest.mark.parametrize("text", ["a\tb\n1\t2", f"{HEADER}\npython\t999\tnumpy\t", HEADER])
def test_a_table_that_does_not_fit_is_refused(planted, tmp_path, text):
    (tmp_path / "cases.tsv").write_text(text)
    with pytest.raises(CorpusError, match="must"):
        read_cases(tmp_path / "cases.tsv", read_corpus(planted.corpus, "python"))


def test_bare_sets_are_completed_from_their_own_group():
    chance = random.Random(0)
    groups = [[f"{group} {n}" for n in range(5)] for group in "abc"]
    sets = Sets([chance.sample(group, 4) for group in groups * 30])
    questions = [Question(group[:3], group[3:]) for group in groups]
    settings = Settings(torch.device("cpu"), dimensions=16, hidden_units=16, steps=100)
    for found in sets.by_ease(questions), sets.by_encoder(questions, settings):
        assert sets.hits(questions, found, top=3).tolist() == [[True, True, False]] * 3
