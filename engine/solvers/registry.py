"""Every solver, by its name on the command line and in lesson files."""

from contextlib import suppress
from typing import Any

from engine.core import InputError
from engine.data.table import Table
from engine.formula.parser import parse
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


def default_solver(model: ModelSpec, table: Table) -> str:
    """The surest one that takes this model, and its start if one is typed."""
    is_exact = model.has_closed_form
    if model.family == "formula" and model.loss == "squared" and not model.starts:
        with suppress(InputError):
            is_exact = parse(model.formula, table.names, model.target, model.features).is_linear
    return "least-squares" if is_exact else "lm"
