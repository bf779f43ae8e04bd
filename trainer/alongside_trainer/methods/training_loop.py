"""The one training loop."""

import math
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.optim.adamw import adamw
from tqdm import tqdm

from alongside_trainer.errors import TrainerError
from alongside_trainer.methods import processes, runs
from alongside_trainer.methods.fixed_shapes import recorded

_USUAL: dict[str, Any] = {"betas": (0.9, 0.99), "eps": 1e-8, "weight_decay": 0.01}
_WARM_UP = 40
_STEPS_BETWEEN_LOOKS = 50


def run_training(
    label: str,
    groups: list[dict[str, Any]],
    steps: int,
    loss_of_batch: Callable[[], Tensor],
    fixed_shapes: bool = False,
) -> None:
    """Train parameter groups with AdamW, at rates that warm up and then fall linearly to zero.

    `loss_of_batch` must draw its batch from torch's global generator and keep no state. Each step
    is seeded afresh, which gives each process its own batch, and a resumed run the same ones.
    Processes share the `steps` batches among them and average their gradients. `fixed_shapes` says
    that `loss_of_batch` keeps to the rules of that module.
    """
    share, warm_up = processes.count(), min(_WARM_UP, steps / 3)
    # Machines round differently, so one could come to another count, and wait for ever.
    steps = math.ceil(int(processes.from_leader(b"%d" % steps)) / share)
    optimisers = [_Optimiser(group) for group in groups]
    state = [tensor for optimiser in optimisers for tensor in optimiser.state]

    def set_gradients() -> Tensor:
        for optimiser in optimisers:
            optimiser.clear()
        loss = loss_of_batch()
        torch.autograd.backward(loss)
        return loss.detach()

    with runs.own_seed() as key:
        first = _resume(label, key, state)
        next_loss = recorded(set_gradients, state[0].device) if fixed_shapes else set_gradients
        total, kept_at = torch.zeros((), device=state[0].device), time.monotonic()
        hidden = True if processes.rank() else None
        bar = tqdm(range(first, steps), label, steps, leave=False, disable=hidden, initial=first)
        for step in bar:
            torch.manual_seed(key + step * share + processes.rank())
            loss = next_loss()
            total += loss
            # A batch that is `share` times as large bears a higher rate.
            rate = min((step + 1) * share / warm_up, 1 - step / steps) * math.sqrt(share)
            for optimiser in optimisers:
                optimiser.step(rate)
            # Reading a number makes a GPU wait, and a NaN never goes away, so look now and then.
            if step % _STEPS_BETWEEN_LOOKS == 0:
                _require_finite(label, step, [total])
                bar.set_postfix(loss=loss.item(), refresh=False)
            if runs.is_checkpoint_due(kept_at):
                _require_finite(label, step, [total, *state])
                arrays = {str(n): tensor.numpy(force=True) for n, tensor in enumerate(state)}
                runs.keep(key, {"step": step + 1, **arrays})
                kept_at = time.monotonic()
                if bar.disable:  # A log shows no bar.
                    runs.report(f"{label}: step {step + 1:,} of {steps:,}, loss {loss.item():.3f}")
        _require_finite(label, steps, [total, *state])


class _Optimiser:
    """AdamW for one group. torch's class for it takes seconds to import its compiler."""

    def __init__(self, group: dict[str, Any]) -> None:
        self._group = _USUAL | group
        self._parameters: list[Tensor] = list(group["params"])
        self._means = [torch.zeros_like(parameter) for parameter in self._parameters]
        self._squares = [torch.zeros_like(parameter) for parameter in self._parameters]
        self._steps = [torch.zeros((), device=parameter.device) for parameter in self._parameters]
        self.state = [*self._parameters, *self._means, *self._squares, *self._steps]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        processes.average_gradients(self._parameters)
        used = {n: p.grad for n, p in enumerate(self._parameters) if p.grad is not None}
        adamw(
            [self._parameters[n] for n in used],
            list(used.values()),
            [self._means[n] for n in used],
            [self._squares[n] for n in used],
            [],
            [self._steps[n] for n in used],
            fused=True,
            amsgrad=False,
            beta1=self._group["betas"][0],
            beta2=self._group["betas"][1],
            lr=self._group["lr"] * rate,
            weight_decay=self._group["weight_decay"],
            eps=self._group["eps"],
            maximize=False,
        )

    def clear(self) -> None:
        for parameter in self._parameters:
            parameter.grad = None


@torch.no_grad()
def _resume(label: str, key: int, state: list[Tensor]) -> int:
    """Load a checkpoint, if there is one, and return the step to go on from."""
    kept = runs.restore(key)
    if kept is None:
        return 0
    for number, tensor in enumerate(state):
        tensor.copy_(torch.tensor(kept[str(number)]))
    runs.report(f"{label}: resumed at step {kept['step']:,}")
    return int(kept["step"])


def _require_finite(label: str, step: int, tensors: list[Tensor]) -> None:
    if not all(tensor.detach().sum().isfinite() for tensor in tensors):
        raise TrainerError(f"{label}: training diverged to NaN or infinity by step {step:,}")
