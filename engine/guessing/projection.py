"""Many candidates of a formula at once, with the parameters that enter linearly solved exactly (variable projection).

In a*exp(b*x) + c, any b settles a and c. So only b has to be searched for, and its valley is far easier to follow.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Mask
from engine.formula.expression import Call, Node, Parameter, differentiate, is_linear_in, parameters_in, walk
from engine.models.formula import FormulaModel
from engine.models.rows import Rows
from engine.objective.losses import Squared
from engine.objective.objective import Objective

RIDGE = 1e-11  # Keeps a solution finite where columns are alike.
FIRST_DAMPING = 0.03
CELLS_AT_ONCE = 2**16
SETTLED = 1e-7  # The share of its loss that some candidate must still gain.


@dataclass(eq=False)
class Projection:
    model: FormulaModel
    rows: Rows
    held: Collection[str] = ()

    def __post_init__(self) -> None:
        tree, names = self.model.formula.tree, self.model.names
        self.objective = Objective(self.model.on(self.rows), Squared())
        self.free = [name for name in names if name not in self.held]
        self.linear = _linear_parameters(tree, self.free)
        self.curved = [name for name in self.free if name not in self.linear]
        self._is_factor = self.mask(_factors_of_growth(tree))

    def mask(self, names: Collection[str]) -> Mask:
        return np.array([name in names for name in self.model.names])

    def solved(self, thetas: Floats) -> tuple[Floats, Floats]:
        """With their linear parameters at their best, and their losses."""
        thetas, linear = np.where(self.mask(self.linear), 0.0, thetas), self.mask(self.linear)
        size = 1 + CELLS_AT_ONCE // len(self.rows)
        for first in range(0, len(thetas) if self.linear else 0, size):
            some = slice(first, first + size)
            thetas[some, linear] = self._step(thetas[some], self.linear, 0.0)
        return thetas, self.objective.values(thetas)

    def polished(self, thetas: Floats, steps: int) -> tuple[Floats, Floats]:
        """After damped Gauss-Newton steps, the best first."""
        (thetas, losses), damping = self.solved(thetas), np.full(len(thetas), FIRST_DAMPING)
        free, moving = self.mask(self.free), np.flatnonzero(np.isfinite(losses))
        curved = self.mask(self.curved)[free]
        for _ in range(steps if self.curved else 0):
            if not moving.size:
                break
            here, step = thetas[moving], np.zeros_like(thetas[moving])
            step[:, free] = self._step(here, self.free, np.outer(damping[moving], curved))
            # In A*exp(-r*x), A must follow r by factors, not by amounts.
            trials, tried = self.solved(np.where(self._is_factor, here * np.exp(step / here), here + step))
            gains = losses[moving] - tried
            thetas[moving[gains > 0]], losses[moving[gains > 0]] = trials[gains > 0], tried[gains > 0]
            damping[moving] *= np.where(gains > 0, 0.25, 5)
            moving = moving[~(np.abs(gains) <= SETTLED * tried) | (damping[moving] > FIRST_DAMPING**2)]
            moving = moving[damping[moving] < 1e4]
        order = np.argsort(losses, kind="stable")
        return thetas[order], losses[order]

    def _step(self, thetas: Floats, names: Sequence[str], damping: Floats | float) -> Floats:
        """For each θ, the change of these parameters that best cancels its residuals: least squares, through QR."""
        count, size, height = len(thetas), len(names), len(self.rows)
        parameters = dict(zip(self.model.names, thetas.T[:, :, None], strict=True))
        others = set(self.model.names) - set(names)
        values, slopes = differentiate(self.model.formula.tree, self.rows.inputs, parameters, others)
        columns = np.zeros((count, size + 1, height + size))
        for place, column in enumerate([*(slopes[name] for name in names), self.rows.y - values]):
            columns[:, place, :height] = column
        columns[~np.isfinite(columns)] = 0
        scales = np.abs(columns[:, :size]).max(axis=2)
        scales[scales == 0] = 1
        columns[:, :size] /= scales[:, :, None]
        columns[:, range(size), range(height, height + size)] = (RIDGE + damping) * np.sqrt(height)
        triangles = np.asarray(np.linalg.qr(columns.transpose(0, 2, 1), mode="r"))[:, :size]
        return np.asarray(np.linalg.solve(triangles[:, :, :size], triangles[:, :, size:])[:, :, 0] / scales)


def _linear_parameters(tree: Node, free: Sequence[str]) -> list[str]:
    """As many as can be linear together. Of equal choices, those that stand outermost."""
    levels = [[tree]]
    while levels[-1]:
        levels.append([part for node in levels[-1] if isinstance(node, Call) for part in node.arguments])
    names = (node.name for level in levels for node in level if isinstance(node, Parameter))
    outermost_first = [name for name in dict.fromkeys(names) if name in free]

    def choices() -> Iterator[list[str]]:
        for first in (alone := [name for name in outermost_first if is_linear_in(tree, [name])]):
            chosen = [first]
            for name in alone:
                chosen += [name] * (name != first and is_linear_in(tree, [*chosen, name]))
            yield [name for name in free if name in chosen]

    return max(choices(), key=len, default=[])


def _factors_of_growth(tree: Node) -> set[str]:
    """Parameters that multiply an exponential or a power which has a parameter of its own."""

    def grows(node: Node) -> bool:
        return (
            isinstance(node, Call)
            and node.operation in ("exp", "^")
            and bool(parameters_in(node.arguments[-1]))
        )

    products = [node.arguments for node in walk(tree) if isinstance(node, Call) and node.operation in "*/"]
    pairs = [*products, *(pair[::-1] for pair in products)]
    return {one.name for one, other in pairs if isinstance(one, Parameter) and grows(other)}
