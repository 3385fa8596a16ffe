"""An exact solution, as one would work it on the board."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note
from engine.models.linear import LinearModel
from engine.models.rows import Rows
from engine.objective.problem import Problem
from engine.solvers.showing.detail import Detail
from engine.solvers.showing.maths import (
    MOST_CELLS,
    Fraction,
    Line,
    Matrix,
    Piece,
    Sums,
    Tint,
    Tinted,
    factor,
    matrix,
    number,
)
from engine.solvers.showing.sketch import Focus

MOST_ROWS = 12  # Of a table of deviations that is written out whole.
LARGEST_PSEUDO_INVERSE = 60  # A larger one would hold the window.
DIGITS = 7
NO_INVERSE = Note("X'X has no inverse, so its pseudo-inverse picks one of the equally good fits.")


@dataclass(eq=False)
class Board(Detail):
    model: LinearModel
    count: int
    """Of the rows."""
    head: Rows
    """A copy of the first few."""
    coefficients: Floats

    def first_rows(self, count: int) -> tuple[Floats, Floats]:
        """Of X and y, in the data's units."""
        rows = self.head[:count]
        return self.model.basis.unshifted().columns(rows.inputs).T, rows.y

    def reduced(self, columns: int) -> tuple[Floats, Floats]:
        """A few rows that have the same sums of products as X's first columns and y."""
        reduction, root_m = self.model.reduction, np.sqrt(self.count)
        return root_m * reduction.matrix @ self.model.from_data[:, :columns], root_m * reduction.target


class Deviations(Board):
    """For a straight line."""

    def sums(self) -> tuple[float, float, float, float]:
        """x̄, ȳ, Σ(x − x̄)² and Σ(x − x̄)(y − ȳ)."""
        x, y = self.reduced(2)
        # The reduced columns start with their means; the rest is their deviation.
        mean_x, mean_y = (float(_products(x[:, 0], other)) / self.count for other in (x[:, 1], y))
        sxx, sxy = (float(_products(x[1:, 1], other)) for other in (x[1:, 1], y[1:]))
        return mean_x, mean_y, sxx, sxy

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        (mean_x, mean_y, sxx, sxy), (intercept, slope), count = (
            self.sums(),
            self.coefficients,
            self.count,
        )
        means = [
            (
                f"{v}\u0304 = ",
                Fraction(f"∑ {v}", "m"),
                " = ",
                Fraction(number(count * mean, DIGITS), str(count)),
            )
            for v, mean in (("x", mean_x), ("y", mean_y))
        ]
        yield Line(
            Note("Means"), (means[0], f" = {number(mean_x)}        "), (means[1], f" = {number(mean_y)}")
        )
        sums = Fraction(Tinted(number(sxy, DIGITS), Tint.SECOND), Tinted(number(sxx, DIGITS), Tint.FIRST))
        symbols = Fraction("∑ (x − x̄)(y − y\u0304)", "∑ (x − x̄)²")
        yield Line(Note("Slope"), ("w = ", symbols), (" = ", sums), f" = {number(slope)}")
        numbers = f" = {number(mean_y)} − {factor(slope)} × {factor(mean_x)}"
        yield Line(Note("Intercept"), "b = y\u0304 − w x̄", numbers, f" = {number(intercept)}")

    def board(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        (mean_x, mean_y, sxx, sxy), count = self.sums(), self.count
        design, y = self.first_rows(count if count <= MOST_ROWS else MOST_CELLS)
        x = design[:, 1]
        dx, dy = (
            np.where(np.isclose(v, mean, 1e-13, 0), 0, v - mean) for v, mean in ((x, mean_x), (y, mean_y))
        )
        headings = ["", "x", "y", "x − x̄", "y − y\u0304", "(x − x̄)²", "(x − x̄)(y − y\u0304)"]
        rows: list[list[Piece]] = [
            ["", *map(number, row)] for row in zip(x, y, dx, dy, dx**2, dx * dy, strict=True)
        ]
        rows += [["", *"⋮" * 6]] * (count > len(x))
        sums = Tinted(number(sxx, DIGITS), Tint.FIRST), Tinted(number(sxy, DIGITS), Tint.SECOND)
        totals: list[Piece] = [
            "∑",
            number(count * mean_x, DIGITS),
            number(count * mean_y, DIGITS),
            "0",
            "0",
            *sums,
        ]
        yield Line(None, Sums([headings, *rows, totals]))


class Matrices(Board):
    @property
    def digits(self) -> int:
        """Fewer where the matrices are too large to be worked by hand."""
        return DIGITS if self.model.basis.size <= 3 else 4

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        square, moments = self.products()
        yield Line(Note("Equations"), ("XᵀX θ = Xᵀy", "      "), (square, " θ"), (" = ", moments))
        theta = (" = ", matrix(self.coefficients, DIGITS))
        if inverse := self.inverse():
            yield Line(Note("Solution"), f"θ = {inverse[0]} Xᵀy", (" = ", inverse[1]), (" ", moments), theta)
        else:
            yield Line(Note("Solution"), ("θ", theta))
        remarks = [NO_INVERSE] * bool(self.model.null_space.size)
        yield Line(None, Note("The columns of X are: {names}.", names=problem.labels), *remarks)

    def board(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        count, size = self.count, self.model.basis.size
        x, y = self.first_rows(count if count <= MOST_CELLS + 2 else MOST_CELLS - 2)
        square, moments = self.products()
        yield Line(None, ("X = ", matrix(x, shape=(count, size)), "      y = ", matrix(y, shape=(count, 1))))
        yield Line(None, ("XᵀX = ", square), ("      Xᵀy = ", moments))
        if inverse := self.inverse():
            yield Line(None, (f"{inverse[0]} = ", inverse[1]))

    def products(self) -> tuple[Tinted, Tinted]:
        """X'X and X'y."""
        (x, y), size = self.reduced(MOST_CELLS), self.model.basis.size
        square, moments = (
            matrix(_products(x, x), self.digits, (size, size)),
            matrix(_products(y, x), self.digits, (size, 1)),
        )
        return Tinted(square, Tint.FIRST), Tinted(moments, Tint.SECOND)

    def inverse(self) -> tuple[str, Piece] | None:
        """Its symbol and its numbers."""
        model = self.model
        if model.null_space.size:
            return None
        # From R, which keeps the digits that inverting X'X itself would lose.
        half = (model.to_data[:MOST_CELLS] @ model.whitening).T / np.sqrt(self.count)
        return "(XᵀX)⁻¹", Tinted(self._corner(half), Tint.THIRD)

    def _corner(self, half: Floats) -> Matrix:
        return matrix(_products(half, half), self.digits - 1, (self.model.basis.size,) * 2)


class PseudoInverted(Matrices):
    """For the normal equation, where X'X has no inverse."""

    def inverse(self) -> tuple[str, Piece] | None:
        size, rank = self.model.basis.size, self.model.rank
        if size > LARGEST_PSEUDO_INVERSE:
            return None
        _, strengths, directions = np.linalg.svd(self.reduced(size)[0], full_matrices=False)
        half = directions[:rank, :MOST_CELLS] / strengths[:rank, None]
        return "(XᵀX)⁺", Tinted(self._corner(half), Tint.THIRD)


def _products(a: Floats, b: Floats) -> Floats:
    """a'b, with a zero where a hand calculation has one and we have only rounding."""
    products, sizes = a.T @ b, np.multiply.outer(np.linalg.norm(a, axis=0), np.linalg.norm(b, axis=0))
    return np.where(np.abs(products) > 1e-14 * sizes, products, 0.0)
