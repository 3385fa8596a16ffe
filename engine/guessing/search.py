"""The least squares of a formula, from no start: many draws are ranked, and the most promising are polished."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Progress
from engine.formula.expression import Call, Node, parameters_in
from engine.guessing.conventions import too_fast
from engine.guessing.draws import Draws
from engine.guessing.projection import Projection
from engine.models.formula import FormulaModel
from engine.models.rows import Rows

DRAWS, TRIED, FINALISTS = 1500, 48, 6
RANKING_ROWS, FINAL_ROWS, DRAWING_ROWS = 100, 1000, 20_000
FIRST_STEPS, FINAL_STEPS = 12, 60
MOST_ROUNDS = 5
BETTER = 1 - 1e-4  # A round must bring the loss down to this share, or it is the last.


@dataclass
class Search:
    model: FormulaModel
    rows: Rows
    held: Mapping[str, float]
    """Typed values, which stay as they are."""
    pace: float = 1.0
    """How many half turns a wave may take between usual neighbours."""

    def __post_init__(self) -> None:
        self.rows, self.random = sample_with_ends(self.rows, DRAWING_ROWS), np.random.default_rng(0)
        self.tree = self.model.formula.tree
        self.final = self._projection(sample_with_ends(self.rows, FINAL_ROWS))

    def best_fits(self, progress: Progress) -> Floats:
        """The best first. In a sum of peaks or waves, each is then sought again in what the others leave."""
        groups = _groups(self.tree, self.final.curved)
        residuals = self.rows.y - np.median(self.rows.y)
        thetas, losses = self._round(residuals, np.zeros(len(self.model.names)), [self.final.curved])
        for number in range(MOST_ROUNDS if self.final.curved else 0):
            progress(number / MOST_ROUNDS)
            residuals = self.rows.y - self.model.predict(thetas[0], self.rows.inputs)
            residuals[~np.isfinite(residuals)] = 0
            others, lower = self._round(residuals, thetas[0], groups)
            if not lower[0] < BETTER * losses[0]:
                break
            thetas, losses = others, lower
        return thetas

    def _round(self, residuals: Floats, theta: Floats, groups: list[list[str]]) -> tuple[Floats, Floats]:
        # A narrow peak must not slip between the rows that rank the draws.
        quick = self._projection(sample_with_ends(self.rows, RANKING_ROWS, residuals))
        tried = [self._promising(quick, residuals, theta, group, len(groups)) for group in groups]
        thetas, losses = self._credible(*quick.polished(np.vstack(tried), FIRST_STEPS))
        distinct = np.append(True, np.diff(losses) > 1e-3 * losses[1:])
        thetas = thetas[distinct]
        thetas = thetas[np.argsort(self.final.solved(thetas)[1], kind="stable")]
        return self._credible(*self.final.polished(thetas[:FINALISTS], FINAL_STEPS))

    def _promising(
        self, quick: Projection, residuals: Floats, theta: Floats, group: list[str], groups: int
    ) -> Floats:
        """This group's best draws, and ever fewer of the next best, which may lie in other valleys."""
        count = DRAWS // groups if group else 1
        kept = dict(zip(self.model.names, theta, strict=True)) | dict(self.held)
        known = {name: np.full(count, value) for name, value in kept.items() if name not in group}
        Draws(self.rows, residuals, known, quick.linear, count, self.random, self.pace).fill(self.tree)
        drawn = np.column_stack([known[name] for name in self.model.names])
        thetas, losses = quick.solved(np.where(np.isfinite(drawn), drawn, 1))
        places = np.geomspace(1, 1 + np.isfinite(losses).sum() // 2, max(8, TRIED // groups))
        places = (places + np.arange(len(places)) - 1).astype(np.intp)
        return thetas[np.argsort(losses, kind="stable")[places[places < count]]]

    def _credible(self, thetas: Floats, losses: Floats) -> tuple[Floats, Floats]:
        fast = too_fast(self.model, thetas, self.rows, self.pace)
        return (thetas, losses) if fast.all() else (thetas[~fast], losses[~fast])

    def _projection(self, rows: Rows) -> Projection:
        return Projection(self.model, rows, [*self.held])


def sample_with_ends(rows: Rows, size: int, residuals: Floats | None = None) -> Rows:
    """With each column's ends, where a formula is likeliest to have no value, and with the largest residuals."""
    if len(rows) <= 1.25 * size:
        return rows
    ends = [end(values) for values in (rows.y, *rows.inputs.values()) for end in (np.argmin, np.argmax)]
    largest = [] if residuals is None else np.argsort(-np.abs(residuals))[: size // 8].tolist()
    even = np.searchsorted(rows.positions, rows.sample(size).positions)
    return rows[np.union1d(even, [*ends, *largest])]


def _groups(node: Node, curved: list[str]) -> list[list[str]]:
    """The parameters to draw together: those of each term, or all where there is one term."""
    if isinstance(node, Call) and node.operation in ("+", "-", "negate"):
        return [group for part in node.arguments for group in _groups(part, curved)]
    group = [name for name in curved if name in parameters_in(node)]
    return [group] if group else []
