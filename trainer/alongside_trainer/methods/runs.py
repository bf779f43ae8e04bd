"""A training run: seeded, shared among processes, and resumed from checkpoints after a kill.

A checkpoint is in the pack format, so it has a checksum and holds no pickle. Its name has a
digest of everything that the result depends on, so no other run can take it for its own.
"""

import hashlib
import multiprocessing
import pickle
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tqdm import tqdm

import alongside
import alongside_trainer
from alongside.atomic import write_atomically
from alongside.model.pack import Pack, PackError, Sections, pack_bytes
from alongside_trainer.corpus.workers import start_workers
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods import processes
from alongside_trainer.methods.memory import rare_collections

Shared = TypeVar("Shared")

CHECKPOINT_SECONDS = 30


class _Run(NamedTuple):
    folder: Path
    digest: str
    interval: float
    device: torch.device

    def path(self, key: int) -> Path:
        return self.folder / f"{self.digest}-{key}.checkpoint"


_current: ContextVar[_Run | None] = ContextVar("run", default=None)


@contextmanager
def training_run(
    out: Path,
    seed: int,
    device: torch.device,
    inputs: Iterable[Path],
    settings: str,
    interval: float = CHECKPOINT_SECONDS,
) -> Iterator[None]:
    """Keep checkpoints beside `out` until the block, which should write `out`, succeeds.

    `inputs` are the files and folders that training reads, and `settings` all else that it
    depends on. Outside such a block, `stage` and `run_training` work but keep nothing.
    """
    with processes.joined(device):
        digest = _digest(inputs, f"{seed} {device.type} {processes.count()} {settings}")
        if processes.from_leader(digest.encode()) != digest.encode():
            raise TrainerError("every machine needs the same corpus, options and trainer")
        folder = out.with_name(f"{out.name}.checkpoints")
        if processes.rank() == 0:  # A place that cannot be written to should fail at once.
            folder.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(seed)
        try:
            with _within(_Run(folder, digest, interval, device)):
                yield
            _discard(folder, "*")
        except TrainerError:  # The same run would only fail again.
            _discard(folder, f"{digest}-*")
            raise
        finally:
            with suppress(OSError):  # It still holds something.
                folder.rmdir()


@contextmanager
def _within(run: _Run | None) -> Iterator[None]:
    # Some of the encoder's operations have no deterministic form on CUDA.
    torch.set_deterministic_debug_mode("error" if run and run.device.type == "cpu" else "default")
    torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
    token = _current.set(run)
    try:
        yield
    finally:
        _current.reset(token)
        torch.set_deterministic_debug_mode("default")


def stage(name: str, compute: Callable[[], Sections]) -> Sections:
    """The arrays and JSON values that `compute` gives, unless a killed run has left them."""
    start = time.monotonic()
    with own_seed() as key:
        sections = restore(key)
        if sections is None:
            sections = compute()
            keep(key, sections)
            report(f"{name}: done in {time.monotonic() - start:.0f} s")
        else:
            report(f"{name}: taken from its checkpoint")
    return sections


def stages(
    computations: Mapping[str, Callable[[Shared], Sections]], shared: Shared, jobs: int
) -> list[Sections]:
    """The results of independent stages, by name, of which up to `jobs` run at once.

    Each has the seed that it would have in its turn, and an equal share of the threads.
    """
    jobs = min(jobs, len(computations))
    if jobs == 1 or processes.count() > 1:  # torchrun's processes take every step together.
        return [stage(name, partial(compute, shared)) for name, compute in computations.items()]
    threads = max(1, torch.get_num_threads() // jobs)
    # Pickled here once, and not by the pool for each stage.
    work = partial(_stage_in_worker, _current.get(), threads, pickle.dumps(shared))
    with start_workers(jobs) as workers:
        running = []
        for name, compute in computations.items():
            generator = torch.get_rng_state().numpy()
            with own_seed():
                running.append(workers.executor.submit(work, name, compute, generator))
        try:
            return [each.result() for each in running]
        except KeyboardInterrupt:  # The pool would wait minutes for its stages to end.
            for worker in multiprocessing.active_children():
                worker.kill()
            raise


def _stage_in_worker(
    run: _Run | None,
    threads: int,
    shared: bytes,
    name: str,
    compute: Callable[[Any], Sections],
    generator: NDArray[np.uint8],
) -> Sections:
    torch.set_num_threads(threads)
    torch.set_rng_state(torch.tensor(generator))
    with _within(run), threadpool_limits(threads), rare_collections():
        return stage(name, lambda: compute(pickle.loads(shared)))


@contextmanager
def own_seed() -> Iterator[int]:
    """Seed a block, so that what follows is the same however much of it is skipped.

    The seed tells the block from the run's others, and so serves as its checkpoint's key.
    """
    inside, after = torch.randint(2**62, (2,)).tolist()
    torch.manual_seed(inside)
    yield inside
    torch.manual_seed(after)


def restore(key: int) -> Sections | None:
    """Return a checkpoint's sections, or None if it is missing or damaged."""
    if (run := _current.get()) is None:
        return None
    path = run.path(key)
    content = path.read_bytes() if processes.rank() == 0 and path.exists() else b""
    try:
        return Pack(processes.from_leader(content), str(path)).sections()
    except PackError:
        return None


def keep(key: int, sections: Mapping[str, Any]) -> None:
    if (run := _current.get()) and processes.rank() == 0:
        write_atomically(run.path(key), pack_bytes({}, sections))


def is_checkpoint_due(last: float) -> bool:
    """Return whether to save now. `last` is the `time.monotonic` of the previous save."""
    run = _current.get()
    return run is not None and processes.rank() == 0 and time.monotonic() - last >= run.interval


def report(message: str) -> None:
    if _current.get() and processes.rank() == 0:
        tqdm.write(message, sys.stderr)


def _discard(folder: Path, names: str) -> None:
    if processes.rank() == 0:
        for ending in ".checkpoint", ".checkpoint.*.part":
            for path in list(folder.glob(names + ending)):
                path.unlink()


def _digest(inputs: Iterable[Path], settings: str) -> str:
    digest = hashlib.sha256(f"{torch.__version__} {settings}".encode())
    code = (Path(file).parent for file in (alongside.__file__, alongside_trainer.__file__))
    for root in (*inputs, *code):
        for path in [root, *sorted(root.rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:24]
