"""Small problems for the engine's tests."""

import numpy as np

from engine.analysis.results import Results
from engine.data.table import Column, Kind, Table
from engine.models.spec import ModelSpec
from engine.running.build import build_problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import Run, run_to_end
from engine.solvers.showing.maths import spelled
from engine.solvers.showing.sketch import Focus
from engine.views.working import working_of

SEVEN_X = np.arange(1.0, 14, 2)
SEVEN_Y = np.array([100.0, 111, 130, 144, 149, 166, 179])
BASE_X = np.arange(1.0, 6)
BASE_Y = np.array([2.0, 4, 5, 4, 5])


def column(name, values):
    if not isinstance(values[0], str):
        return Column(name, np.array(values, dtype=float))
    labels = list(dict.fromkeys(values))
    return Column(
        name, np.array([labels.index(value) for value in values], dtype=float), Kind.TEXT, labels=labels
    )


def table_of(**columns):
    return Table("test", tuple(column(name, values) for name, values in columns.items()))


def problem_of(y, *features, seed=0, **choices):
    """The features are called x, or x1, x2 and so on."""
    names = ["x"] if len(features) == 1 else [f"x{number + 1}" for number in range(len(features))]
    table = table_of(**dict(zip(names, features, strict=True)), y=y)
    if "formula" in choices or "degree" in choices:
        choices["family"] = "formula" if "formula" in choices else "polynomial"
    return build_problem(table, ModelSpec("y", tuple(names), **choices), seed)


def seven(**choices):
    return problem_of(SEVEN_Y, SEVEN_X, **choices)


def correlated(rows=60, features=3, seed=0):
    """y, then features that are correlated and differ in size and offset."""
    random = np.random.default_rng(seed)
    z = random.normal(size=(features, rows)) + random.normal(size=rows)
    y = 5 + random.uniform(1, 2, features) @ z + random.normal(size=rows)
    return y, *((z + 2) * 3.0 ** (np.arange(features)[:, None] % 4))


def design(*features):
    return np.column_stack([np.ones(len(features[0])), *features])


def finish(problem, solver, seed=0, **settings):
    return run_to_end(problem, RunSpec.of(solver, **settings), seed)


def start(problem, solver, seed=0, **settings):
    return Run(problem, RunSpec.of(solver, **settings), seed)


def answer(problem, solver="least-squares", **settings):
    return finish(problem, solver, **settings).steps[-1].coefficients


def said(notes):
    return "\n".join(map(str, notes))


def working(problem, history, number=None, **focus):
    """The text of a step's working."""
    return spelled(working_of(problem, history.until(number), Focus(**focus)))


def run_experiment(experiment):
    problem = experiment.problem()
    return problem, [run_to_end(problem, run, experiment.seed) for run in experiment.runs]


def result_of(problem, history):
    return Results(Experiment(problem.table, problem.spec, ()), problem).latest(history)
