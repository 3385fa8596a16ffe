"""Where no exact optimum is known, a run has converged only if a short search cannot beat it.

What the search finds serves to name the outcome, and never reaches the run.
"""

import numpy as np

from engine.core import Floats, unwatched
from engine.objective.problem import Problem
from engine.running.starts import guess_start
from engine.solvers.marquardt import Marquardt, descend

MOST_STEPS = 30
SAMPLED_ROWS = 2000


def beaten_nearby(problem: Problem, theta: Floats, goal: float) -> bool:
    """Whether a few Gauss-Newton steps from θ get below `goal`."""
    method = Marquardt(problem.objective, theta, damping=1e-18)
    trifle = (method.loss - goal) / 1000
    for _ in range(MOST_STEPS):
        if method.settled or (before := method.loss) < goal:
            break
        method.step()
        if before - method.loss < trifle and method.last_damping < 1e-12:
            break
    return method.loss < goal


def stranded(problem: Problem, theta: Floats, goal: float) -> bool:
    """Whether a formula has gone flat at θ, as exp(−x) does for large x, and a fresh start beats `goal`."""
    if problem.model.is_linear:
        return False
    model, sample = problem.model, problem.objective.sampled(SAMPLED_ROWS)
    effects, residual = sample.linearised(theta)
    effects /= np.maximum(np.abs(effects).max(axis=0), 1e-300)
    if np.linalg.matrix_rank(effects, rtol=1e-7) == len(theta) and (residual**2).mean() < sample.rows.y.var():
        return False
    fresh = descend(sample, guess_start(model, sample.rows, {}, unwatched), steps=100)
    return problem.objective.value(fresh.theta) < goal
