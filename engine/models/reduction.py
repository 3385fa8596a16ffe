"""One pass over the rows that leaves a small triangle R with R'R = [X y]'[X y] / m.

Everything about a squared loss follows from R, at a cost that does not depend on the number of rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.core import Floats, InputError, Progress
from engine.models.frame import Frame
from engine.models.rows import Rows
from engine.models.terms import Basis

SMALL = 20_000  # Up to this many rows × coefficients, the careful way costs no time that anyone would notice.
EASY_INFLATION = 1e4  # Cholesky loses as many digits as the largest variance inflation factor has.


@dataclass(frozen=True, eq=False)
class Reduction:
    """A few rows that stand for many: MSE = |matrix @ θ − target|²."""

    matrix: Floats
    target: Floats
    inverse: Floats | None = None
    """R⁻¹, where it is known. Its columns are axes along which the features are uncorrelated."""

    def in_frame(self, frame: Frame) -> "Reduction":
        if frame.axes is None:
            return self
        return Reduction(self.matrix @ frame.axes, self.target - self.matrix @ frame.origin)

    @cached_property
    def spectrum(self) -> tuple[Floats, Floats]:
        """The residual's principal directions, and the curvature along each."""
        directions, strengths, _ = np.linalg.svd(self.matrix, full_matrices=False)
        return directions, strengths**2


def reduce_rows(basis: Basis, rows: Rows, progress: Progress) -> Reduction:
    """Over the shifted columns. It has its inverse where the quick way was accurate enough."""
    centre = float(rows.y[:: 1 + len(rows) // 512].mean()) if basis.intercept else 0.0
    quick = None
    if len(rows) * basis.size > SMALL and len(rows) > basis.size:
        quick = _by_cholesky(_blocks(basis, rows, centre, progress))
    triangle = quick[0] if quick else _by_qr(_blocks(basis, rows, centre, progress), basis.size + 1)
    root = np.sqrt(len(rows))
    triangle = triangle / root
    if not np.abs(triangle).max() < 1e120:
        raise InputError("The data hold numbers too large to square: change their unit.")
    matrix = np.ascontiguousarray(triangle[:, :-1])
    inverse = quick[1][:-1, :-1] * root if quick else None
    return Reduction(matrix, triangle[:, -1] + centre * matrix[:, 0], inverse)


def triangle_of(matrix: Floats) -> Floats:
    """The R of its QR decomposition. That of a tall matrix is that of its blocks' triangles, stacked."""
    size = max(2048, 8 * matrix.shape[1])
    if len(matrix) > 2 * size:
        matrix = np.vstack([triangle_of(matrix[at : at + size]) for at in range(0, len(matrix), size)])
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def lengths_of(matrix: Floats) -> Floats:
    """Of its columns, even where their squares overflow, as those of exp(b*x) do on calendar years."""
    lengths = np.linalg.norm(matrix, axis=0)
    return np.asarray(lengths if ((lengths > 1e-150) & (lengths < np.inf)).all() else np.hypot.reduce(matrix))


def _blocks(basis: Basis, rows: Rows, centre: float, progress: Progress) -> Iterator[Floats]:
    buffer = np.empty((basis.size + 1, min(basis.block_size, len(rows))))
    for index, block in enumerate(rows.blocks(basis.block_size)):
        progress(index * basis.block_size / len(rows))
        columns = buffer[:, : len(block)]
        basis.columns(block.inputs, out=columns[:-1])
        np.subtract(block.y, centre, out=columns[-1])
        yield columns


def _by_cholesky(blocks: Iterator[Floats]) -> tuple[Floats, Floats] | None:
    """The triangle and its inverse."""
    gram = np.asarray(sum(block @ block.T for block in blocks))
    try:
        triangle = np.linalg.cholesky(gram, upper=True)
        inverse = np.linalg.inv(triangle)
    except np.linalg.LinAlgError:
        return None
    inflation = np.vecdot(inverse, inverse) * gram.diagonal()
    return (triangle, inverse) if inflation.max() < EASY_INFLATION else None


def _by_qr(blocks: Iterator[Floats], width: int) -> Floats:
    triangle = np.empty((0, width))
    for block in blocks:
        triangle = triangle_of(np.hstack([triangle.T, block]).T)
    return np.asarray(triangle * np.where(triangle.diagonal() < 0, -1, 1)[:, None])
