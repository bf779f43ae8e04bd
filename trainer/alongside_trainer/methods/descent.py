"""The one training loop."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from tqdm import trange

from alongside_trainer.errors import TrainerError

_WARM_UP = 40


def descend(
    label: str, groups: list[dict[str, Any]], steps: int, loss_of_batch: Callable[[], Tensor]
) -> None:
    """AdamW on parameter groups, at rates that warm up and then fall linearly to nothing."""
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / _WARM_UP, 1 - step / steps)
    )
    for step in trange(steps, desc=label, leave=False, disable=None):
        loss = loss_of_batch()
        # Reading the loss makes a GPU wait, and a NaN never goes away, so look now and then.
        if (step % 50 == 0 or step == steps - 1) and not loss.isfinite():
            raise TrainerError(f"{label}: the loss is {loss.item()} at step {step}")
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
