"""Chooses where training runs, and at what precision."""

import torch

from alongside_trainer.errors import TrainerError


def choose_device(name: str) -> torch.device:
    """Return the device for "auto", "cpu", "cuda" or "cuda:N"."""
    # The count comes from the driver, and includes GPUs that this build of torch cannot use.
    count = torch.cuda.device_count() if torch.cuda.is_available() else 0
    present = ["cpu", *(["cuda"] if count else []), *(f"cuda:{n}" for n in range(count))]
    if name == "auto":
        return torch.device("cuda" if count else "cpu")
    if name not in present:
        raise TrainerError(f"there is no device {name!r}: choose from auto, {', '.join(present)}")
    return torch.device(name)


def fast_precision(device: torch.device) -> torch.autocast:
    """Return a context that uses bfloat16 where the hardware has it. Emulation is slow."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
