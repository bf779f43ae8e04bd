"""Which device a name means, on machines with and without a usable GPU."""

import pytest
import torch

from alongside_trainer.devices import choose_device
from alongside_trainer.errors import TrainerError


@pytest.fixture
def machine(monkeypatch):
    def machine(gpus, usable):
        monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: usable)

    return machine


@pytest.mark.parametrize("gpus", [0, 2])
def test_a_gpu_that_torch_cannot_use_is_not_offered(machine, gpus):
    machine(gpus, usable=False)
    assert choose_device("auto") == torch.device("cpu")
    for name in "cuda", "cuda:0":
        with pytest.raises(TrainerError, match=r"choose from auto, cpu$"):
            choose_device(name)


def test_usable_gpus_are_offered(machine):
    machine(2, usable=True)
    assert choose_device("auto") == torch.device("cuda")
    assert choose_device("cuda:1") == torch.device("cuda:1")
    with pytest.raises(TrainerError, match=r"auto, cpu, cuda, cuda:0, cuda:1$"):
        choose_device("cuda:2")
