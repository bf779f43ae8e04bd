"""Lets one piece of code run with few entries on a CPU, and with fixed shapes on a GPU.

A training step is hundreds of small operations, and launching them takes a GPU longer than doing
them. A CUDA graph launches all at once, but no shape in it may depend on the data. So where a CPU
drops the entries that it does not need, a GPU keeps them, with a mask that says which are real.
"""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional


def are_fixed(device: torch.device) -> bool:
    return device.type == "cuda"


def recorded(step: Callable[[], Tensor], device: torch.device) -> Callable[[], Tensor]:
    """Return `step`, as a CUDA graph on a GPU. Each call then overwrites the same tensors."""
    if device.type != "cuda":
        return step
    graph, stream = torch.cuda.CUDAGraph(), torch.cuda.Stream(device)  # type: ignore[no-untyped-call]
    torch.cuda.synchronize(device)
    with torch.cuda.device(device), torch.cuda.stream(stream):
        step()  # The first call sets libraries up, which cannot be recorded.
        with torch.cuda.graph(graph, stream=stream):
            result = step()

    def replay() -> Tensor:
        graph.replay()
        return result

    return replay


def select(mask: Tensor, *columns: Tensor) -> list[Tensor]:
    """The columns' entries where `mask` is true, or all if shapes are fixed; then their mask."""
    if are_fixed(mask.device):
        return [*columns, mask]
    places = mask.nonzero()[:, 0]
    return [column[places] for column in (*columns, mask)]


def distinct(numbers: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """The sorted numbers, or all below `limit` if shapes are fixed; and each number's place."""
    if are_fixed(numbers.device):
        return torch.arange(limit, device=numbers.device), numbers
    found, places = torch.unique(numbers, return_inverse=True)
    return found, places


def spans(starts: Tensor, lengths: Tensor, room: int) -> tuple[Tensor, Tensor, Tensor]:
    """For each number in some spans: which span has it, the number, and whether it is real.

    If shapes are fixed there are `room` of them. Spans that do not fit are then left out whole,
    and the last number is repeated to fill what is left.
    """
    ends = lengths.cumsum(0)
    if are_fixed(starts.device):
        total = (ends * (ends <= room)).max()
        counting = torch.arange(room, device=starts.device)
        real, counting = counting < total, counting.minimum(total - 1)
        places = torch.searchsorted(ends, counting, right=True)
    else:
        places = torch.repeat_interleave(lengths)
        counting = torch.arange(len(places), device=starts.device)
        real = torch.ones_like(places, dtype=torch.bool)
    return places, counting + (starts - ends + lengths)[places], real


def counts(groups: Tensor, real: Tensor, size: int) -> Tensor:
    """How many real entries each of `size` groups has."""
    return groups.new_zeros(size).index_add_(0, groups, real.long())


def scaled_sums(table: Tensor, rows: Tensor, real: Tensor, bags: Tensor, size: int) -> Tensor:
    """Return `sum / sqrt(n)` of each bag's `n` real rows. `bags` must be sorted."""
    sizes = counts(bags, real, size)
    if are_fixed(table.device):
        vectors = table.index_select(0, rows) * real[:, None]
        sums = table.new_zeros(size, table.shape[1]).index_add(0, bags, vectors)
    else:
        sums = functional.embedding_bag(rows, table, sizes.cumsum(0) - sizes, mode="sum")
    return sums * sizes.clamp(min=1).rsqrt()[:, None]
