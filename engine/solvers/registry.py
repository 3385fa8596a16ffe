"""Every solver, by its name on the command line and in lesson files."""

from typing import Any

from engine.solvers.annealing import Annealing
from engine.solvers.base import Solver
from engine.solvers.descent import BatchDescent
from engine.solvers.exact import LeastSquares, NormalEquation
from engine.solvers.genetic import Genetic
from engine.solvers.levenberg import LevenbergMarquardt
from engine.solvers.stochastic import MiniBatchDescent, StochasticDescent
from engine.solvers.swarm import Swarm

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
