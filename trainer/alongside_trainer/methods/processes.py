"""The processes that `torchrun` starts for one run. Without it there is just the one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import torch
from torch import Tensor, distributed

from alongside_trainer.errors import TrainerError


@contextmanager
def joined(device: torch.device) -> Iterator[None]:
    if not distributed.is_torchelastic_launched():
        yield
        return
    on_cuda = device.type == "cuda"
    if on_cuda:
        _take_own_gpu(device)
    distributed.init_process_group("cpu:gloo,cuda:nccl" if on_cuda else "gloo")
    try:
        yield
    finally:
        distributed.destroy_process_group()


def _take_own_gpu(device: torch.device) -> None:
    processes, gpus = int(os.environ["LOCAL_WORLD_SIZE"]), torch.cuda.device_count()
    if processes > gpus:
        raise TrainerError(f"each process needs its own GPU: give torchrun --nproc-per-node {gpus}")
    if device.index is not None and processes > 1:
        raise TrainerError("each process needs its own GPU: leave --device at auto")
    torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) if device.index is None else device.index)


def count() -> int:
    return distributed.get_world_size() if distributed.is_initialized() else 1


def rank() -> int:
    """Return this process's rank. Rank 0 alone reads checkpoints, writes files and reports."""
    return distributed.get_rank() if distributed.is_initialized() else 0


def from_leader(content: bytes) -> bytes:
    """The leader's `content`, in every process. Machines need not share a disk."""
    if count() == 1:
        return content
    size = torch.tensor(len(content))
    distributed.broadcast(size, 0)
    if not size:
        return b""
    buffer = bytearray(int(size) if rank() else content)
    distributed.broadcast(torch.frombuffer(buffer, dtype=torch.uint8), 0)
    return bytes(buffer)


def average_gradients(parameters: Sequence[Tensor]) -> None:
    """Give each parameter the mean of its gradients. One that no process used still has none."""
    if not distributed.is_initialized():
        return
    users = torch.tensor([parameter.grad is not None for parameter in parameters], dtype=torch.int)
    distributed.all_reduce(users)
    pending = []
    for number in users.nonzero()[:, 0].tolist():
        parameter = parameters[number]
        own = torch.zeros_like(parameter) if parameter.grad is None else parameter.grad
        parameter.grad = own.div_(count())
        pending.append(distributed.all_reduce(parameter.grad, async_op=True))
    for work in pending:
        work.wait()
