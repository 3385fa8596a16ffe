"""Every solver, by its name on the command line and in lesson files."""

from typing import Any

from engine.models.spec import ModelSpec
from engine.solvers.base import Solver
from engine.solvers.descent.family import BatchDescent, MiniBatchDescent, StochasticDescent
from engine.solvers.exact.least_squares import LeastSquaresSolver
from engine.solvers.exact.normal_equation import NormalEquationSolver
from engine.solvers.marquardt import LevenbergMarquardt
from engine.solvers.search.annealing import AnnealingSolver
from engine.solvers.search.genetic import GeneticSolver
from engine.solvers.search.swarm import SwarmSolver

SOLVERS: dict[str, type[Solver[Any, Any]]] = {
    "least-squares": LeastSquaresSolver,
    "normal-equation": NormalEquationSolver,
    "batch-gd": BatchDescent,
    "sgd": StochasticDescent,
    "minibatch-gd": MiniBatchDescent,
    "pso": SwarmSolver,
    "ga": GeneticSolver,
    "sa": AnnealingSolver,
    "lm": LevenbergMarquardt,
}


def default_solver(model: ModelSpec) -> str:
    """The surest one that takes this model."""
    return "least-squares" if model.has_closed_form else "lm"
