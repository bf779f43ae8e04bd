"""A training run: seeded, shared among processes, and resumed from checkpoints after a kill.

A checkpoint is in the pack format, so it has a checksum and holds no pickle. Its name has a
digest of everything that the result depends on, so no other run can take it for its own.
"""

import hashlib
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

import torch
from tqdm import tqdm

import alongside
import alongside_trainer
from alongside.atomic import write_atomically
from alongside.model.pack import Pack, PackError, pack_bytes
from alongside_trainer.errors import TrainerError
from alongside_trainer.methods import processes

Sections = dict[str, Any]

CHECKPOINT_SECONDS = 30


class _Run(NamedTuple):
    folder: Path
    digest: str
    interval: float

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
    depends on. Outside such a block, `stage` and `descend` work but keep nothing.
    """
    with processes.joined(device):
        digest = _digest(inputs, f"{seed} {device.type} {processes.count()} {settings}")
        if processes.from_leader(digest.encode()) != digest.encode():
            raise TrainerError("every machine needs the same corpus, options and trainer")
        folder = out.with_name(f"{out.name}.checkpoints")
        if processes.rank() == 0:  # A place that cannot be written to should fail at once.
            folder.mkdir(parents=True, exist_ok=True)
        torch.manual_seed(seed)
        # Some of the encoder's operations have no deterministic form on CUDA.
        torch.set_deterministic_debug_mode("error" if device.type == "cpu" else "default")
        torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
        token = _current.set(_Run(folder, digest, interval))
        try:
            yield
            _discard(folder, "*")
        except TrainerError:  # The same run would only fail again.
            _discard(folder, f"{digest}-*")
            raise
        finally:
            _current.reset(token)
            torch.set_deterministic_debug_mode("default")
            with suppress(OSError):  # It still holds something.
                folder.rmdir()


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
    """None if there is no such checkpoint, or it is damaged."""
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
    """`last` is a reading of `time.monotonic`."""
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
