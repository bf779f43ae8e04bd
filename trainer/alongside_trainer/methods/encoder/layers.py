"""The trainable twin of the server's `Network`, and tensors as a pack stores them."""

import torch
from torch import Tensor, nn

from alongside.model.network import Network
from alongside.model.sparse import Floats


class Residual(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.skip = nn.Linear(inputs, outputs)
        self.inner = nn.Linear(inputs, hidden)
        self.outer = nn.Linear(hidden, outputs, bias=False)
        self.dropout = nn.Dropout(dropout)

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.skip(inputs) + self.outer(self.dropout(self.inner(inputs).relu()))
        return outputs

    @torch.no_grad()
    def take_raw_inputs(self, mean: Tensor, spread: Tensor) -> None:
        """Fold `(x - mean) / spread`, on which it was trained, into the first layers."""
        for layer in self.skip, self.inner:
            layer.weight.div_(spread)
            layer.bias.sub_(layer.weight @ mean)

    def export(self) -> Network:
        parts = self.skip.weight.T, self.inner.weight.T, self.inner.bias, self.outer.weight.T
        return Network._make(map(to_numpy, (*parts, self.skip.bias)))


def to_numpy(tensor: Tensor) -> Floats:
    return tensor.detach().to("cpu", torch.float32).contiguous().numpy()
