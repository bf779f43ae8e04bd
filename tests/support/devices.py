"""The devices that this machine can train on."""

import torch

DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
