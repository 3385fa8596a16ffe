"""A drawing of what each lesson is about."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.running.experiment import Experiment, RunSpec, sample_experiment
from engine.running.run import run_to_end
from engine.views.cloud import Box
from engine.views.cost import costs
from scripts.thumbnails.fits import curve, points, steps, with_model
from scripts.thumbnails.sketch import HEIGHT, Sketch, around, pairs, undistorted

WIDTH = 240


def plain_fit(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    sketch = Sketch(WIDTH, around(points(problem)))
    sketch.dots("dots", points(problem))
    sketch.line("ink", curve(problem, problem.reference, sketch))
    return sketch


def by_hand(experiment: Experiment) -> Sketch:
    data = points(experiment.problem())
    sketch = Sketch(WIDTH, Box(0.1, 6.2, 10, 41))
    line = np.polynomial.Polynomial([23.4, 0.5])
    for x, y in data:
        side = (y - line(x)) * (6.1 / WIDTH) / (31 / HEIGHT)
        square = [(x, y), (x - side, y), (x - side, line(x)), (x, line(x)), (x, y)]
        sketch.area("hand", square, opacity=0.16)
        sketch.line("hand", square, size=0.8, opacity=0.7)
    sketch.line("hand", pairs([0, 7], line(np.array([0, 7]))))
    sketch.dots("dots", data)
    sketch.ring("hand", pairs([0.5, 5.85], line(np.array([0.5, 5.85]))), 10)
    return sketch


def learning_rate(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    runs = [[(step.number, step.loss) for step in steps(problem, run, 30)] for run in experiment.runs]
    start = runs[0][0][1]
    sketch = Sketch(WIDTH, Box(-2.5, 32.5, -0.25 * start, 2.1 * start))
    sketch.line("dots", [(-3, problem.least_loss), (33, problem.least_loss)], size=0.8, opacity=0.5)
    for colour, losses in zip(("batch-gd", "minibatch-gd", "pso"), runs, strict=True):
        sketch.line(colour, losses[:9] if losses[-1][1] > start else losses, size=3)
        sketch.dots(colour, losses[-1], 8)
    sketch.dots("ink", runs[0][0], 8)
    return sketch


def scaling(experiment: Experiment) -> Sketch:
    """On the eight points: the lesson's own valley is too narrow to see at this size."""
    problem = sample_experiment("eight").problem()
    run = RunSpec.of("batch-gd", scale=False, rate=0.161).started_at([-4, 5.6])
    sketch = Sketch(WIDTH, Box(-7, 16, 0.8, 12.8))
    sketch.contours(problem, 1.5 * np.arange(1, 8) ** 2.4, scaled=False)
    sketch.path("batch-gd", [step.coefficients for step in steps(problem, run, 70)], size=1.4)
    sketch.ring("ink", problem.optimum.coefficients)
    return sketch


def batches(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    best = problem.reference
    sketch = Sketch(WIDTH, undistorted(0.56 * best, 0.56 * best[0], WIDTH))
    sketch.contours(problem, (best[0] * np.linspace(0.1, 1.1, 7)) ** 2 / 2)
    for run, rate, count, size in (("sgd", 0.07, 90, 1.4), ("minibatch-gd", 0.15, 30, 1.8)):
        path = steps(problem, RunSpec.of(run, rate=rate), count)
        sketch.line("pso" if run == "sgd" else run, [step.theta for step in path], size=size)
    sketch.path("batch-gd", [step.theta for step in steps(problem, RunSpec.of("batch-gd", rate=0.25), 12)])
    return sketch


def three_families(experiment: Experiment) -> Sketch:
    """The same bowl three times: one leap, steps downhill, and a swarm."""
    problem = experiment.problem()
    best, third = problem.reference, WIDTH // 3
    radius = 1.08 * np.hypot(*best)
    sketch = Sketch(WIDTH, Box(0, 1, 0, 1))
    circle = np.linspace(0, 2 * np.pi, 49)
    for place, solver in enumerate(("least-squares", "batch-gd", "pso")):
        pitch = 2.14 * radius
        sketch.box = undistorted(
            best + np.array([(1 - place) * pitch, 0]), pitch * HEIGHT / (third - 3), WIDTH
        )
        for share in (1, 0.72, 0.46, 0.22):
            ring = best + share * radius * pairs(np.cos(circle), np.sin(circle))
            sketch.area("accent", ring, opacity=0.07)
            sketch.line("accent", ring, size=0.7, opacity=0.35)
        if solver == "pso":
            swarm = steps(problem, RunSpec.of(solver), 7)[-1].detail.population
            sketch.dots(solver, swarm[np.hypot(*(swarm - best).T) < radius], 4.2)
        elif solver == "batch-gd":
            sketch.path(
                solver, [step.theta for step in steps(problem, RunSpec.of(solver, rate=0.33), 8)], 2.2
            )
        else:
            sketch.ring(solver, best, 13)
            sketch.dots(solver, best, 4.5)
    return sketch


def pseudo_inverse(experiment: Experiment) -> Sketch:
    """The wide table, and two sets of slopes that both fit every row of it."""
    problem = experiment.problem()
    sketch = Sketch(WIDTH, undistorted((8.6, 2.5), 7.8, WIDTH))
    for x, values in enumerate(problem.train.inputs.values()):
        for y, value in enumerate(values):
            cell = pairs(x + np.array([0, 0.88, 0.88, 0]), y + np.array([0, 0, 0.88, 0.88]))
            sketch.area("accent", cell, opacity=round(0.45 + value / 14, 2))
    fits = np.array([run_to_end(problem, run).steps[-1].coefficients[1:] for run in experiment.runs[::2]])
    sketch.box = replace(around(pairs(0, fits.ravel())), left=-9.6, right=8.1)
    for colour, fit, side in zip(("pso", "minibatch-gd"), fits, (-0.4, 0.4), strict=True):
        sketch.area(colour, *([(x, 0), (x, y), (x + side, y), (x + side, 0)] for x, y in enumerate(fit)))
    sketch.line("dots", [(-0.6, 0), (7.6, 0)], size=0.8)
    return sketch


def cost(experiment: Experiment) -> Sketch:
    curves = {solver: pairs(c.x, 10**c.y) for solver, c in costs(experiment).curves.items()}
    curves = {solver: counted[:11] for solver, counted in curves.items()}
    sketch = Sketch(WIDTH, around(*curves.values(), margin=0.1))
    for solver, counted in curves.items():
        sketch.path(solver, counted, 2.6)
    return sketch


def over_fitting(experiment: Experiment) -> Sketch:
    problem = with_model(experiment, degree=12)
    sketch = Sketch(WIDTH, around(points(problem), margin=0.18))
    sketch.line("sa", curve(problem, problem.reference, sketch, 240))
    sketch.dots("dots", points(problem))
    sketch.ring("held_out", pairs(*problem.test.inputs.values(), problem.test.y), 7.5)
    return sketch


def outlier(experiment: Experiment) -> Sketch:
    squared, robust = experiment.problem(), with_model(experiment, loss="cauchy")
    data = points(squared)
    sketch = Sketch(WIDTH, around(data))
    x, y = data[data[:, 1].argmin()]
    sketch.line("danger", [(x, y), (x, squared.predictions(squared.reference, squared.train)[19])], size=1)
    sketch.line("danger", curve(squared, squared.reference, sketch))
    sketch.line("minibatch-gd", curve(robust, robust.reference, sketch))
    sketch.dots("dots", data, 5.5)
    sketch.dots("danger", (x, y), 9)
    return sketch


def local_minimum(experiment: Experiment) -> Sketch:
    """The least loss at each frequency, with descent in one valley and the best fit in another."""
    problem = experiment.problem()
    stuck = run_to_end(problem, experiment.runs[0]).steps[-1].coefficients[1]
    amplitude, best = problem.reference

    def losses(frequencies: np.ndarray) -> np.ndarray:
        return pairs(frequencies, problem.objective.values(pairs(amplitude, frequencies)))

    ground = losses(np.linspace(0.3, 3.1, 140))
    sketch = Sketch(WIDTH, Box(0.3, 3.1, -0.25, 1.18 * ground[:, 1].max()))
    sketch.area("accent", [*ground, (3.1, -1), (0.3, -1)], opacity=0.15)
    sketch.line("accent", ground, size=1.6, opacity=0.7)
    for colour, frequency in (("batch-gd", stuck), ("pso", best)):
        sketch.dots(colour, losses(np.array([frequency])) + np.array([0, 0.21]), 11)
    return sketch


DRAWINGS: dict[str, Callable[[Experiment], Sketch]] = {
    "by-hand": by_hand,
    "learning-rate": learning_rate,
    "scaling": scaling,
    "batches": batches,
    "three-families": three_families,
    "pseudo-inverse": pseudo_inverse,
    "cost": cost,
    "over-fitting": over_fitting,
    "outlier": outlier,
    "local-minimum": local_minimum,
}
