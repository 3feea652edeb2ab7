"""The Muon optimiser (Keller Jordan and others, 2024). PyTorch's own takes no convolutions."""

from collections.abc import Iterable

import torch

_MOMENTUM = 0.9
_DECAY = 0.1


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[torch.Tensor], lr: float) -> None:
        super().__init__(weights, {"lr": lr})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
            velocity.mul_(_MOMENTUM).add_(weight.grad)
            update = _orthogonal((weight.grad + _MOMENTUM * velocity).flatten(1))
            weight.mul_(1 - group["lr"] * _DECAY).sub_(update.view(weight.shape), alpha=group["lr"])


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Roughly, by Newton-Schulz iteration."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix
