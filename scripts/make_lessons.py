"""Defines the built-in lessons and writes their files. Run `python -m scripts.make_lessons` after a change."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.core import Note
from engine.data.samples import SAMPLES, house_prices, points
from engine.data.table import Column, Table
from engine.lessons.builtin import LESSONS, BuiltinLesson
from engine.lessons.file import save_lesson
from engine.lessons.lesson import Lesson, Stage
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec

Definition = tuple[Experiment, Stage, Note]
LINE = ModelSpec("y", ("x",))


def by_hand() -> Definition:
    return (
        Experiment(SAMPLES["eight"].table(), LINE, usual("least-squares")),
        Stage(("fit", "residuals"), "step", by_hand=True),
        Note(
            "Try: Drag the line's two handles until the squares are as small as you can make them, then press "
            "Run. Afterwards, drag the last point down to y = 10.\n\n"
            "Notice: On the original points no line gets the loss below 1.87. A residual twice as long makes a "
            "square four times as large, so that one far point more than halves the slope."
        ),
    )


def learning_rate() -> Definition:
    runs = tuple(RunSpec.of("batch-gd", rate=rate, steps=100) for rate in (0.01, 0.3, 2.1))
    return (
        Experiment(SAMPLES["eight"].table(), LINE, runs),
        Stage(("landscape", "loss"), "step"),
        Note(
            "Try: Press Step a few times, then Run. Three learning rates start from the same point. "
            "Then try a rate of 1.\n\n"
            "Notice: At 0.01 descent is still far off after 100 steps. At 0.3 it is within 1% of the least loss "
            "in 15. At 2.1 each step overshoots further than the last, as at any rate above 2 here. "
            "A rate of 1 lands in one step, because this bowl is round."
        ),
    )


def scaling() -> Definition:
    run = RunSpec.of("batch-gd", scale=False, steps=500)
    return (
        Experiment(house_prices(), ModelSpec("price", ("area", "quality")), (run,)),
        Stage(("landscape", "loss")),
        Note(
            "Try: Press Run. Then turn on “Scale the features” and press Run again.\n\n"
            "Notice: Area runs into the thousands and quality only to 10, so the valley is very narrow. "
            "A rate that is safe for area hardly moves the other coefficients: after 500 steps the loss is "
            "still nearly twice the least. With scaling the valley is rounder, and 20 steps come within 1%."
        ),
    )


def batches() -> Definition:
    return (
        Experiment(house_prices(), ModelSpec("price", ("area",)), usual("batch-gd", "sgd", "minibatch-gd")),
        Stage(("landscape", "loss"), loss_axis="rows"),
        Note(
            "Try: Press Run, then drag the timeline back and follow the three paths. "
            "The loss curve counts the rows read.\n\n"
            "Notice: Batch descent goes smoothly, but reads all 2,930 rows for each step. Stochastic descent "
            "reads one and wanders, yet is within 10% of the least loss before batch descent has read enough "
            "for its first step. Mini-batches of 32 rows lie between the two."
        ),
    )


def three_families() -> Definition:
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, 40).round(1)
    table = points("forty-points", x, (4 + 3 * x + random.normal(0, 2, len(x))).round(1))
    return (
        Experiment(table, LINE, usual("least-squares", "batch-gd", "pso", "ga", "sa")),
        Stage(("landscape", "loss"), loss_axis="rows"),
        Note(
            "Try: Press Step a few times to see how each solver moves, then Run, and compare them in Results.\n\n"
            "Notice: All five end on the same line. Least squares reads the 40 rows once. Descent follows the "
            "slope, and reads them over 100 times. The swarm, the genetic algorithm and annealing know no "
            "slope: they only try points, and read the rows thousands of times."
        ),
    )


def pseudo_inverse() -> Definition:
    x = np.random.default_rng(0).integers(-5, 6, (8, 5)).astype(np.float64)
    from_zero = RunSpec.of("batch-gd", scale=False)
    runs = (*usual("normal-equation"), from_zero, from_zero.changed(begin="random"))
    return (
        Experiment(*with_features("five-rows", x, 3 + 2 * x[0] - x[1]), runs),
        Stage(("actual", "loss")),
        Note(
            "Try: Press Run, and compare the coefficients in Results. There are 8 features and only 5 rows.\n\n"
            "Notice: All three runs fit every row, but not with the same coefficients: endlessly many fit, and "
            "X'X has no inverse. The pseudo-inverse picks those nearest zero, and so does descent from zero. "
            "Descent from a random start finds others. None finds y = 3 + 2·x1 − x2, which made the data."
        ),
    )


def cost() -> Definition:
    random = np.random.default_rng(0)
    x = random.integers(0, 2, (121, 500)).astype(np.float64)
    y = (random.normal(0, 1, len(x)) @ x + random.normal(0, 3, x.shape[1])).round(1)
    return (
        Experiment(*with_features("many-features", x, y), usual("normal-equation", "batch-gd")),
        Stage(("cost", "loss"), loss_axis="operations"),
        Note(
            "Try: Press Run. In the Cost plot, find where the curves cross: it fits ever more of the 121 "
            "features, and counts multiplications.\n\n"
            "Notice: For m rows and n coefficients, the normal equation takes m·n² + n³, and a step of descent "
            "2·m·n. With few features the equation wins easily. From about 40 on, descent comes within 0.1% of "
            "the least loss for less. Correlated features would slow it down."
        ),
    )


def over_fitting() -> Definition:
    x = np.linspace(0, 4, 24).round(2)
    y = (2 + 4 * x - x**2 + np.random.default_rng(1).normal(0, 0.5, len(x))).round(2)
    model = replace(LINE, family="polynomial", degree=1, holdout=10 / 24)
    return (
        Experiment(points("noisy-parabola", x, y), model, usual("least-squares")),
        Stage(("fit", "residuals")),
        Note(
            "Try: Press Run, then raise Degree to 2, 6 and 12, and compare the MSE with the test MSE in Results. "
            "“Hold out” keeps 10 of the 24 points from the fit.\n\n"
            "Notice: The MSE falls with every degree. The test MSE drops at degree 2, the shape that made the "
            "data. By degree 12 the curve chases the noise, and predicts the held-out points far worse than "
            "the straight line did."
        ),
    )


def outlier() -> Definition:
    x = np.arange(21.0)
    y = (5 + 2 * x + np.random.default_rng(1).normal(0, 1, len(x))).round(1)
    y[19] = -20
    return (
        Experiment(points("one-outlier", x, y), LINE, usual("least-squares", "batch-gd")),
        Stage(("fit", "residuals")),
        Note(
            "Try: Press Run. Then set Loss to Huber, Cauchy and Absolute in turn, and Run each.\n\n"
            "Notice: Twenty points follow a slope of 2, yet under the squared loss one wrong point drags it "
            "down to 1.2. The robust losses limit how hard a point can pull, and the slope returns to "
            "1.8 or more. They have no closed-form solution, so only descent can follow."
        ),
    )


def local_minimum() -> Definition:
    x = np.linspace(0, 10, 80).round(2)
    y = (2 * np.sin(2 * x) + np.random.default_rng(0).normal(0, 0.3, len(x))).round(2)
    model = replace(
        LINE,
        family="formula",
        formula="a*sin(b*x)",
        starts={"a": 2.0, "b": 1.2},
        bounds={"a": (-1.0, 4.0), "b": (0.2, 4.0)},
    )
    return (
        Experiment(points("noisy-sine", x, y), model, usual("batch-gd", "pso")),
        Stage(("fit", "landscape")),
        Note(
            "Try: Press Run. Then click the Landscape near a = 1, b = 1.9 to start descent there, and Run again.\n\n"
            "Notice: A sine's loss has many valleys. From b = 1.2, descent settles in the nearest, with an "
            "almost flat curve and over 20 times the swarm's loss. The swarm looks in many places at once and "
            "finds b = 2. Descent finds it too, if it starts in the right valley."
        ),
    )


def usual(*solvers: str) -> tuple[RunSpec, ...]:
    return tuple(map(RunSpec.of, solvers))


def with_features(name: str, x: np.ndarray, y: np.ndarray) -> tuple[Table, ModelSpec]:
    features = tuple(f"x{number}" for number in range(1, len(x) + 1))
    return Table(name, (*map(Column, features, x), Column("y", y))), ModelSpec("y", features)


DEFINITIONS: dict[str, Callable[[], Definition]] = {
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


def make_lesson(entry: BuiltinLesson) -> Lesson:
    experiment, stage, notes = DEFINITIONS[entry.name]()
    return Lesson(experiment, title=str(entry.title), notes=str(notes), stage=stage)


if __name__ == "__main__":
    for entry in LESSONS:
        save_lesson(make_lesson(entry), entry.path)
