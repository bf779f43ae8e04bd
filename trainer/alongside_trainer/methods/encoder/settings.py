"""What can be set about a training run."""

from dataclasses import dataclass

import torch


@dataclass(frozen=True)
class Settings:
    """`steps` is None for a number that suits the corpus's size.

    `set_hiding` is the largest share of a dependency set that is hidden at once.
    """

    device: torch.device
    seed: int = 0
    dimensions: int = 160
    steps: int | None = None
    hidden_units: int = 448
    dropout: float = 0.1
    vector_decay: float = 0.2
    network_decay: float = 0.05
    set_hiding: float = 0.7
