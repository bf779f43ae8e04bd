"""Checkpoints in the midst of training, on a problem small enough to interrupt at a chosen step."""

import pytest
import torch
from support.devices import DEVICES

from alongside_trainer.errors import TrainerError
from alongside_trainer.methods.runs import training_run
from alongside_trainer.methods.training_loop import run_training

STEPS = 12


def train(folder, stop_after=None, settings="", seed=0, scale=1.0, device="cpu"):
    """The weights, and how many steps it took to get them."""
    data = folder / "data"
    data.touch()
    with training_run(folder / "out", seed, torch.device(device), [data], settings, interval=0):
        weights, taken = torch.randn(3, requires_grad=True, device=device), []

        def loss():
            if len(taken) == stop_after:
                raise KeyboardInterrupt
            taken.append(None)
            error = weights - torch.randn(3, device=device)
            return error.square().sum() * (scale if len(taken) == 3 else 1)

        run_training("weights", [{"params": [weights], "lr": 0.1}], STEPS, loss)
    return weights.tolist(), len(taken)


@pytest.fixture
def interrupted(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, stop_after=5)
    return tmp_path


@pytest.mark.parametrize("device", DEVICES)
def test_goes_on_where_it_stopped(tmp_path, device):
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, stop_after=5, device=device)
    weights, taken = train(tmp_path, device=device)
    assert taken == STEPS - 5
    assert not (tmp_path / "out.checkpoints").exists()
    assert train(tmp_path, device=device) == (weights, STEPS)


@pytest.mark.parametrize("change", [{"settings": "other"}, {"seed": 1}])
def test_other_settings_start_afresh(interrupted, change):
    assert train(interrupted, **change)[1] == STEPS


def test_other_data_starts_afresh(interrupted):
    (interrupted / "data").write_text("one more repository")
    assert train(interrupted)[1] == STEPS


def test_damaged_checkpoint_starts_afresh(interrupted):
    [checkpoint] = (interrupted / "out.checkpoints").iterdir()
    checkpoint.write_bytes(checkpoint.read_bytes()[:-1])
    assert train(interrupted)[1] == STEPS


@pytest.mark.parametrize("scale", [float("nan"), float("inf")])
def test_one_bad_step_stops_the_run(tmp_path, scale):
    with pytest.raises(TrainerError, match="weights: training diverged to NaN"):
        train(tmp_path, scale=scale)
