"""Where a formula's solvers begin, unless told: on the slopes of the best known fit, with a way left to go."""

from collections.abc import Iterator, Mapping

import numpy as np

from engine.core import Floats
from engine.models.frame import Frame
from engine.objective.objective import Objective
from engine.solvers.marquardt import FIRST_DAMPING, descend

WAYS = (0.4, 0.2, 0.1, 0.02, 0.002)  # Shares of the way to the box's centre.
MOST_STEPS = 80


def rough_start(objective: Objective, best: Floats, box: Frame, typed: Mapping[str, float]) -> Floats | None:
    """The furthest one from which Levenberg-Marquardt returns. With typed values there may be none."""
    model, inputs, place = objective.model, objective.rows.inputs, box.inward(best)
    rounding = 1e-12 * objective.of_residuals(objective.rows.y.std(keepdims=True))
    goal = 1.000001 * objective.value(best) + rounding
    for way in WAYS:
        exact = box.outward((1 - way) * place)
        curve = model.predict(exact, inputs)
        slack = np.abs(curve - model.predict(best, inputs)).max() / 2
        close = (one for one in _rounded(exact) if np.abs(model.predict(one, inputs) - curve).max() <= slack)
        start = np.array([*map(typed.get, model.names, next(close, exact))], dtype=np.float64)
        end = descend(objective, start, MOST_STEPS, FIRST_DAMPING, goal)
        if end.loss <= goal and (typed or (np.sign(end.theta) == np.sign(best)).all()):
            return start
    return None


def _rounded(theta: Floats) -> Iterator[Floats]:
    return (np.array([float(f"{value:.{digits}g}") for value in theta]) for digits in range(1, 12))
