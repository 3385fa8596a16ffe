"""Levenberg-Marquardt with geodesic acceleration (Transtrum and Sethna), as a sequence of moves.

Each move solves (J'J + damping D²) step = -J'r. Little damping gives the Gauss-Newton step, and much
damping a short step down the gradient. A robust loss enters by weighting the rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core.arrays import Floats
from engine.models.base import Model
from engine.models.reduction import triangle_of
from engine.models.rows import Rows
from engine.objective.losses import Loss

PROBE = 0.1
"""How far along the step its bend is measured."""
LARGEST_BEND = 0.75
LARGEST_DAMPING = 1e16


@dataclass(frozen=True, eq=False)
class Move:
    point: Floats
    loss: float
    damping: float
    rejected: int
    """Trial steps that were thrown away before this one."""


def moves(model: Model, loss: Loss, rows: Rows, point: Floats, damping: float = 1.0) -> Iterator[Move]:
    """Ends when no step lowers the loss by more than rounding does."""

    blocks = list(rows.blocks())

    def residual_at(point: Floats) -> Floats:
        return np.concatenate([model.predict(point, block.inputs) - block.y for block in blocks])

    def stretched(start: Floats, end: Floats, residual: Floats, value: float) -> tuple[Floats, Floats, float]:
        """Weights overstate a robust loss's curvature, so its step is doubled for as long as that gains."""
        while True:
            further = 2 * end - start
            further_residual = residual_at(further)
            further_value = float(loss.cost(further_residual).mean())
            if not further_value < value:
                return end, residual, value
            end, residual, value = further, further_residual, further_value

    residual = residual_at(point)
    value = float(loss.cost(residual).mean())
    scales = np.zeros_like(point)
    while 0 < value < np.inf:
        weights = np.sqrt(loss.weight(residual))
        jacobian = model.jacobian(point, rows.inputs) * weights[:, None]
        # Scales fade slowly, so that a parameter which has lost its effect is not thrown to infinity.
        scales = np.maximum(0.5 * scales, np.linalg.norm(jacobian, axis=0))
        if not np.isfinite(scales).all():
            return
        scales[scales == 0] = 1
        jacobian /= scales
        _, strengths, directions = np.linalg.svd(triangle_of(jacobian), full_matrices=False)
        pull = (weights * residual) @ jacobian

        rejected = 0
        while damping < LARGEST_DAMPING:
            inverse = (directions.T / (strengths**2 + damping)) @ directions
            step = -inverse @ pull
            probed = weights * (residual_at(point + PROBE * step / scales) - residual)
            bend = -inverse @ (2 / PROBE * (probed / PROBE - jacobian @ step) @ jacobian)
            # Over a tiny step the measured bend is all rounding.
            if np.linalg.norm(step) < 1e-7 * np.linalg.norm(point * scales):
                bend[:] = 0
            if np.linalg.norm(bend) <= LARGEST_BEND * np.linalg.norm(step):
                trial = point + (step + bend / 2) / scales
                trial_residual = residual_at(trial)
                trial_value = float(loss.cost(trial_residual).mean())
                if trial_value < value:
                    break
            rejected += 1
            damping *= 2.0**rejected
        else:
            # The loss is too flat to show the last digits, but the undamped step still knows them.
            real = strengths > 1e-12 * strengths[0]
            step = -(directions[real].T / strengths[real] ** 2) @ (directions[real] @ pull)
            trial = point + step / scales
            trial_value = float(loss.cost(residual_at(trial)).mean())
            if (
                abs(trial_value - value) <= 1e-11 * value
                and np.abs(step).max() < 1e-4 * np.abs(point * scales).max()
            ):
                yield Move(trial, min(value, trial_value), 0.0, rejected)
            return

        if type(loss) is not Loss:
            trial, trial_residual, trial_value = stretched(point, trial, trial_residual, trial_value)
        settled = value - trial_value <= (1e-15 if loss.smooth else 1e-11) * value and damping < 1e-6
        point, residual, value = trial, trial_residual, trial_value
        yield Move(point, value, damping, rejected)
        if settled:
            return
        damping = max(damping / 3, 1e-30)


def descend(model: Model, loss: Loss, rows: Rows, point: Floats, most_moves: int) -> Move:
    """Where a limited number of moves ends."""
    last = Move(point, float(loss.cost(model.predict(point, rows.inputs) - rows.y).mean()), 0.0, 0)
    for _, move in zip(range(most_moves), moves(model, loss, rows, point, 1e-2), strict=False):
        last = move
    return last
