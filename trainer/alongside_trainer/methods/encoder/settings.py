"""What can be set about a training run."""

from dataclasses import dataclass, replace

import torch

from alongside_trainer.profiles import Profile, profile_of

_USUAL = Profile()


@dataclass(frozen=True)
class Settings:
    """`steps` is None for a number that suits the corpus's size.

    `set_hiding` is the largest share of a dependency set that is hidden at once, and `jobs` the
    number of processes that train the encoder and its folds.
    """

    device: torch.device
    seed: int = 0
    dimensions: int = _USUAL.dimensions
    steps: int | None = None
    hidden_units: int = _USUAL.hidden_units
    dropout: float = 0.1
    vector_decay: float = 0.2
    network_decay: float = 0.05
    set_hiding: float = _USUAL.set_hiding
    jobs: int = 1

    def sized_for(self, language: str) -> "Settings":
        profile = profile_of(language)
        return replace(
            self,
            dimensions=profile.dimensions,
            hidden_units=profile.hidden_units,
            set_hiding=profile.set_hiding,
        )
