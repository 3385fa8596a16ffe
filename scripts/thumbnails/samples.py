"""A drawing for each sample."""

from collections.abc import Callable
from dataclasses import replace

from engine.running.experiment import Experiment, RunSpec
from engine.views.cloud import Box
from scripts.thumbnails.fits import curve, points, steps
from scripts.thumbnails.sketch import Sketch, around

WIDTH = 136


def seven(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    data = points(problem)
    sketch = Sketch(WIDTH, around(data))
    sketch.line("dots", *([(x, sketch.box.bottom), (x, y)] for x, y in data), size=1.2, opacity=0.35)
    sketch.line("ink", curve(problem, problem.reference, sketch))
    sketch.dots("minibatch-gd", data, 11)
    return sketch


def eight(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    sketch = Sketch(WIDTH, replace(around(points(problem)), bottom=-2))
    for step in steps(problem, RunSpec.of("batch-gd", scale=False, rate=0.025), 6)[1:]:
        sketch.line("batch-gd", curve(problem, step.theta, sketch), size=1.8, opacity=0.15 + step.number / 14)
    sketch.line("batch-gd", curve(problem, problem.reference, sketch), size=3.2)
    sketch.dots("dots", points(problem), 9)
    return sketch


def noisy(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    sketch = Sketch(WIDTH, around(points(problem)))
    swarm = steps(problem, RunSpec.of("pso"), 1)[0].detail
    closest = swarm.population[swarm.losses.argsort()[:10]]
    sketch.line("pso", *(curve(problem, theta, sketch) for theta in closest), size=1.3, opacity=0.45)
    sketch.dots("dots", points(problem), 4.5, opacity=0.8)
    return sketch


def houses(experiment: Experiment) -> Sketch:
    problem = experiment.problem()
    sketch = Sketch(WIDTH, Box(250, 3500, 0, 500_000))
    sketch.dots("sgd", points(problem)[::6], 3.6, opacity=0.55)
    sketch.line("ink", curve(problem, problem.reference, sketch))
    return sketch


DRAWINGS: dict[str, Callable[[Experiment], Sketch]] = {
    "seven": seven,
    "eight": eight,
    "noisy": noisy,
    "houses": houses,
}
