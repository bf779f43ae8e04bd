"""The fixed shapes that a GPU needs must give what a CPU computes without them."""

import numpy as np
import pytest
import torch
from support.catalogue import catalogue_of
from support.devices import DEVICES
from support.stacks import plant_stacks

from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.methods import fixed_shapes
from alongside_trainer.methods.encoder.batches import Batch, Batches, Entries
from alongside_trainer.methods.encoder.encoder import TrainedEncoder
from alongside_trainer.methods.encoder.examples import build_examples, library_sets
from alongside_trainer.methods.encoder.lexicon import choose_vocabulary, library_texts
from alongside_trainer.methods.encoder.ranker import Choice, fit_ranker
from alongside_trainer.methods.encoder.settings import Settings


@pytest.fixture
def fix_shapes(monkeypatch):
    return lambda fixed: monkeypatch.setattr(fixed_shapes, "are_fixed", lambda device: fixed)


@pytest.mark.parametrize("seed", range(20))
def test_spans_that_fit_are_whole_and_the_rest_are_left_out(fix_shapes, seed):
    chance = np.random.default_rng(seed)
    starts, lengths = chance.integers(100, size=8), chance.integers(6, size=8)
    lengths[0] += 1
    room = int(chance.integers(6, 40))
    fix_shapes(True)
    places, numbers, real = fixed_shapes.spans(torch.tensor(starts), torch.tensor(lengths), room)
    fitting = np.flatnonzero(lengths.cumsum() <= room)
    expected = [[n, starts[n] + step] for n in fitting for step in range(lengths[n])]
    found = torch.stack([places, numbers], 1)
    assert len(found) == room
    assert found[real].tolist() == expected
    assert all(filler == expected[-1] for filler in found[~real].tolist())


@pytest.mark.parametrize("device", DEVICES)
def test_masked_entries_change_neither_the_loss_nor_its_gradients(tmp_path, fix_shapes, device):
    planted = plant_stacks(tmp_path)
    corpus = read_corpus(planted.write().corpus, "python")
    vocabulary = choose_vocabulary(catalogue_of(planted), corpus.files)
    examples = build_examples(corpus.files, library_sets(corpus, vocabulary), vocabulary)
    settings = Settings(torch.device(device), dimensions=16, hidden_units=16, dropout=0)
    torch.manual_seed(0)
    batches = Batches(examples, vocabulary, settings)
    batches.inclusion *= 0.6
    encoder = TrainedEncoder(vocabulary, library_texts(vocabulary, {}), settings).to(device)

    def results(batch):
        loss = encoder.loss(batch, batches)
        return loss, *torch.autograd.grad(loss, list(encoder.parameters()))

    fix_shapes(True)
    padded = batches.draw(64)
    masked = results(padded)
    fix_shapes(False)
    kinds, *parts, negatives, real = padded
    assert not any(mask.all() for mask in (real, *(part.real for part in parts)))
    parts = [Entries(*(column[part.real] for column in part)) for part in parts]
    plain = results(Batch(kinds, *parts, negatives[real], real[real]))
    for found, wanted in zip(masked, plain, strict=True):
        assert (found - wanted).norm() <= 0.01 * wanted.norm()  # Products may be in bfloat16.


def test_a_ranker_is_the_same_with_fixed_shapes(fix_shapes):
    chance = np.random.default_rng(0)
    lists = [chance.normal(size=(size, 3)).astype("f") for size in chance.integers(1, 9, size=300)]
    choices = [Choice(each, each[:, 0] > 0.5) for each in lists]

    def scores(fixed):
        fix_shapes(fixed)
        torch.manual_seed(0)
        return fit_ranker("ranker", choices, torch.device("cpu"))(np.concatenate(lists))

    assert np.allclose(scores(True), scores(False), atol=0.05)


@pytest.mark.parametrize("device", DEVICES)
def test_a_recorded_step_follows_the_seed_and_its_inputs(device):
    scale = torch.ones((), device=device)

    def step():
        return scale * torch.rand(5, device=device)

    recorded = fixed_shapes.recorded(step, torch.device(device))
    for seed in range(3):
        scale += 1
        torch.manual_seed(seed)
        wanted = step()
        torch.manual_seed(seed)
        assert torch.equal(recorded(), wanted)
