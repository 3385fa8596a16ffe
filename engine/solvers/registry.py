"""Every solver, by its name on the command line and in lesson files."""

from typing import Any

from engine.solvers.base import Solver
from engine.solvers.descent.descent import BatchDescent
from engine.solvers.descent.stochastic import MiniBatchDescent, StochasticDescent
from engine.solvers.exact.least_squares import LeastSquares, NormalEquation
from engine.solvers.levenberg import LevenbergMarquardt
from engine.solvers.search.annealing import Annealing
from engine.solvers.search.genetic import Genetic
from engine.solvers.search.swarm import Swarm

SOLVERS: dict[str, type[Solver[Any]]] = {
    "least-squares": LeastSquares,
    "normal-equation": NormalEquation,
    "batch-gd": BatchDescent,
    "sgd": StochasticDescent,
    "minibatch-gd": MiniBatchDescent,
    "pso": Swarm,
    "ga": Genetic,
    "sa": Annealing,
    "lm": LevenbergMarquardt,
}
