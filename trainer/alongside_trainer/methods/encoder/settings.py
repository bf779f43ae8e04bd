"""What can be set about a training run."""

from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Settings:
    """`steps` is None for a number that suits the corpus's size."""

    device: torch.device
    seed: int = 0
    dimensions: int = 128
    steps: int | None = None
