"""What the drawings are made from."""

from dataclasses import replace

import numpy as np

from engine.objective.problem import Problem
from engine.running.experiment import Experiment, RunSpec
from engine.running.run import Run
from engine.solvers.base import Step
from scripts.thumbnails.sketch import Sketch, pairs


def with_model(experiment: Experiment, **changes: object) -> Problem:
    return replace(experiment, model=replace(experiment.model, **changes)).problem()


def points(problem: Problem) -> np.ndarray:
    return pairs(problem.train.inputs[problem.features[0].name], problem.train.y)


def curve(problem: Problem, theta: np.ndarray, sketch: Sketch, count: int = 0) -> np.ndarray:
    """Along the first feature, with any others at their means."""
    x = np.linspace(
        sketch.box.left, sketch.box.right, count or (2 if problem.spec.family == "linear" else 120)
    )
    inputs = {name: np.full(len(x), values.mean()) for name, values in problem.train.inputs.items()}
    return pairs(x, problem.model.predict(theta, inputs | {problem.features[0].name: x}))


def steps(problem: Problem, run: RunSpec, count: int) -> list[Step]:
    """Only the first few: later ones differ from one computer to the next."""
    running = Run(problem, run, seed=0)
    return [step for _ in range(count) for step in running.advance(1).steps]
