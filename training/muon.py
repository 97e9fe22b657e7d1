"""The Muon optimiser, for matrices whose rows keep unit length."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

MOMENTUM = 0.95
# Keller Jordan's polynomial, which drives every singular value to about 1.
NEWTON_SCHULZ, ITERATIONS = (3.4445, -4.7750, 2.0315), 5


class Muon:
    """All matrices are padded into one stack. PyTorch's Muon takes them one at a time, which on a
    net this small leaves a GPU waiting for Python."""

    def __init__(self, matrices: Sequence[Tensor], dtype: torch.dtype) -> None:
        self.matrices, self.dtype = matrices, dtype
        shape = [len(matrices), *(max(m.shape[axis] for m in matrices) for axis in (0, 1))]
        self.rows, self.gradients, self.momentum = matrices[0].new_zeros(3, *shape)
        self.row_views, self.gradient_views = (
            [padded[: m.shape[0], : m.shape[1]] for padded, m in zip(stack, matrices, strict=True)]
            for stack in (self.rows, self.gradients)
        )
        for view, matrix in zip(self.row_views, matrices, strict=True):
            view.copy_(matrix.detach())
        lengthen = [max(1, m.shape[0] / m.shape[1]) ** 0.5 for m in matrices]
        self.lengthen = self.rows.new_tensor(lengthen)[:, None, None]

    @torch.no_grad()
    def step(self, angle: float) -> None:
        """Turns each row by about so many radians."""
        for view, matrix in zip(self.gradient_views, self.matrices, strict=True):
            assert matrix.grad is not None
            view.copy_(matrix.grad)
        across = self.gradients - (self.gradients * self.rows).sum(2, keepdim=True) * self.rows
        self.momentum.lerp_(across, 1 - MOMENTUM)
        x = functional.normalize(across.lerp(self.momentum, MOMENTUM), dim=(1, 2)).to(self.dtype)  # type: ignore[arg-type]
        a, b, c = NEWTON_SCHULZ
        for _ in range(ITERATIONS):
            gram = x @ x.mT
            x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
        self.rows.copy_(functional.normalize(self.rows - angle * self.lengthen * x, dim=2))
        for view, matrix in zip(self.row_views, self.matrices, strict=True):
            matrix.copy_(view)
