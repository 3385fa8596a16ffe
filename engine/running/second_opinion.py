"""Where no exact optimum is known, a run has converged only if a short search cannot beat it.

What the search finds serves to name the outcome, and never reaches the run.
"""

from itertools import islice

import numpy as np

from engine.core.arrays import Floats
from engine.core.progress import unwatched
from engine.models.formula import FormulaModel
from engine.objective.problem import Problem
from engine.running.starts import guess_start
from engine.solvers.marquardt import descend, moves

MOST_MOVES = 30
SAMPLED_ROWS = 2000


def beaten_nearby(problem: Problem, point: Floats, loss: float, goal: float) -> bool:
    """Whether a few Gauss-Newton steps from `point`, where the loss is `loss`, get below `goal`."""
    trifle = (loss - goal) / 1000
    for move in islice(moves(problem.model, problem.loss, problem.train, point, damping=1e-18), MOST_MOVES):
        if move.loss < goal:
            return True
        if loss - move.loss < trifle and move.damping < 1e-12:
            break
        loss = move.loss
    return False


def stranded(problem: Problem, point: Floats, goal: float) -> bool:
    """Whether a formula has gone flat at `point`, as exp(−x) does for large x, and a fresh start beats `goal`."""
    model, sample = problem.model, problem.train.sample(SAMPLED_ROWS)
    if not isinstance(model, FormulaModel):
        return False
    residual = model.predict(point, sample.inputs) - sample.y
    effects = model.jacobian(point, sample.inputs)
    effects /= np.maximum(np.abs(effects).max(axis=0), 1e-300)
    if np.linalg.matrix_rank(effects, rtol=1e-7) == len(point) and (residual**2).mean() < sample.y.var():
        return False
    fresh = descend(model, problem.loss, sample, guess_start(model, sample, {}, unwatched), most_moves=100)
    return bool(problem.losses(fresh.point) < goal)
