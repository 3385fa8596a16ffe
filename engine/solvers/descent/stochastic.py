"""Mini-batch and stochastic descent: the same step as batch descent, on a few rows or on one."""

from typing import TypeVar

import numpy as np

from engine.core.arrays import Floats, Indices
from engine.core.notes import Note
from engine.objective.problem import Problem
from engine.solvers.descent.descent import Descent
from engine.solvers.descent.settings import DescentSettings, MiniBatchSettings

D = TypeVar("D", bound=DescentSettings)
USUAL_BATCH = 32
ROWS_FOR_A_STEP = 2000
"""NumPy reads about this many rows in the time that Python spends on any step."""
SINGLE_STEPS = 1000
"""Steps that are taken one by one before the shortcut begins."""
STRETCH = 2048
BLOCK = 64


class Shuffler:
    """An endless supply of row numbers: each epoch holds every row once, in a new order."""

    def __init__(self, row_count: int, random: np.random.Generator) -> None:
        self.row_count, self.random = row_count, random
        self.waiting: Indices = np.empty(0, dtype=np.intp)

    def take(self, count: int) -> Indices:
        while len(self.waiting) < count:
            epochs = np.tile(np.arange(self.row_count), (1 + STRETCH // self.row_count, 1))
            self.waiting = np.append(self.waiting, self.random.permuted(epochs, axis=1, out=epochs))
        taken, self.waiting = self.waiting[:count], self.waiting[count:]
        return taken


class SampledDescent(Descent[D]):
    tolerance = 1e-2
    stochastic = True
    batch_size: int

    def __init__(self, problem: Problem, settings: D, random: np.random.Generator) -> None:
        self.shuffler = Shuffler(problem.rows_used, random)
        super().__init__(problem, settings, random)
        if not self.surface.bowl:
            self.look_cost = problem.rows_used // (ROWS_FOR_A_STEP + self.batch_size)

    def gradient(self) -> Floats:
        self.rows = self.next_rows()
        return self.surface.batch_gradient(self.theta, self.rows)

    def next_rows(self) -> Indices:
        return self.shuffler.take(self.batch_size)


class MiniBatchDescent(SampledDescent[MiniBatchSettings]):
    title = Note("Mini-batch descent")
    about = (
        Note("Shuffles the rows, and takes each step from the gradient of the next small batch of them."),
        Note(
            "Far cheaper steps than batch descent, and far less noise than single rows. Neural networks use it."
        ),
        Note("Some noise remains, so the rate must decay. The batch size is one more thing to choose."),
    )
    Settings = MiniBatchSettings

    def __init__(self, problem: Problem, settings: MiniBatchSettings, random: np.random.Generator) -> None:
        usual = min(USUAL_BATCH, max(2, problem.rows_used // 2))
        self.batch_size = min(settings.batch_size or usual, problem.rows_used)
        super().__init__(problem, settings, random)


class StochasticDescent(SampledDescent[DescentSettings]):
    title = Note("Stochastic descent")
    about = (
        Note(
            "Shuffles the rows, and steps after each single one: θ ← θ − rate × (xθ − y) x. One pass is an epoch."
        ),
        Note("On large data it comes close to the minimum before batch descent has finished its first step."),
        Note("Every row pulls its own way, so the loss jitters, and settles only if the rate decays."),
    )
    Settings = DescentSettings
    batch_size = 1
    stretch: "Stretch | None" = None

    @property
    def has_shortcut(self) -> bool:
        return bool(self.surface.bowl) and self.settings.rule == "plain"

    def usual_step_limit(self) -> int:
        return 8_000_000 if self.has_shortcut else super().usual_step_limit()

    def leap(self, count: int) -> None:
        """Lands where `count` single steps would, and takes the last of them in the textbook way."""
        goal = self.number + count
        super().leap(max(0, min(count, SINGLE_STEPS - self.number)) if self.has_shortcut else count)
        if self.number == goal:
            return
        while self.stretch is None or self.stretch.first + STRETCH < goal:
            self.stretch = self.next_stretch()
        self.number = goal - 1
        self.theta = self.stretch.theta_after(self.number)
        super().leap(1)

    def next_rows(self) -> Indices:
        return (
            super().next_rows()
            if self.stretch is None
            else self.stretch.rows[[self.number - self.stretch.first]]
        )

    def next_stretch(self) -> "Stretch":
        first = self.stretch.first + STRETCH if self.stretch else self.number
        theta = self.stretch.theta_after(first) if self.stretch else self.theta
        rows = self.shuffler.take(STRETCH)
        rates = self.schedule.over(first, STRETCH)
        return Stretch(
            first, theta, rows, self.surface.design.take(rows, axis=0), self.problem.train.y[rows], rates
        )


class Stretch:
    """Many one-row steps at once, exactly.

    Step i moves θ by −uᵢ xᵢ, where uᵢ = rateᵢ × (xᵢθ − y) at the θ that the steps before it left. So
    uᵢ / rateᵢ + Σⱼ₍ⱼ<ᵢ₎ (xᵢ·xⱼ) uⱼ = xᵢθ₀ − yᵢ: a triangular system, which BLAS solves far faster than Python loops.
    """

    def __init__(self, first: int, theta: Floats, rows: Indices, x: Floats, y: Floats, rates: Floats) -> None:
        from scipy.linalg.blas import dtrsv  # Slow to import, and short runs never get here.

        self.first, self.theta, self.rows, self.x = first, theta, rows, x
        blocks = x.reshape(-1, BLOCK, len(theta))
        systems = blocks @ blocks.transpose(0, 2, 1).copy()
        systems.reshape(len(blocks), -1)[:, :: BLOCK + 1] = 1 / rates.reshape(-1, BLOCK)
        pushes = []
        for block, targets, system in zip(blocks, y.reshape(-1, BLOCK), systems, strict=True):
            pushes.append(dtrsv(system.T, block.dot(theta) - targets, lower=True))
            theta = theta - pushes[-1].dot(block)
        self.pushes = np.concatenate(pushes)

    def theta_after(self, number: int) -> Floats:
        done = number - self.first
        return np.asarray(self.theta - self.pushes[:done].dot(self.x[:done]))
