"""Batch gradient descent: θ ← θ − rate × X'(Xθ − y) / m, which minimises J = Σ residual² / 2m."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from engine.core.arrays import Floats, Indices
from engine.core.notes import InputError, Note
from engine.models.rows import row_numbers
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Solver, Step, vector
from engine.solvers.descent.rates import LONGEST_HOLD, Schedule, automatic_schedule, survey
from engine.solvers.descent.rules import RULES, Plain
from engine.solvers.descent.settings import DescentSettings
from engine.solvers.descent.stopping import Plateau
from engine.solvers.descent.surface import Surface

D = TypeVar("D", bound=DescentSettings)
LONGEST_WORKING = 8


@dataclass(eq=False, slots=True)
class DescentDetail(Detail):
    before: Floats
    gradient: Floats
    direction: Floats
    rate: float
    rule: Plain
    rows: Indices | None
    """The first few rows of the batch; None for all rows."""
    scaled: bool
    batch_size: int | None

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        if self.scaled:
            yield Note("Scaling is on, so θ weighs the scaled features.")
        if self.rows is not None:
            yield Note("Rows in this step: {rows}.", rows=row_numbers(problem.train.positions[self.rows]))
        count = self.batch_size or problem.rows_used
        if problem.optimum:
            yield Note("Gradient g = X'(Xθ − y) / {m} = {g}", m=count, g=vector(self.gradient))
        else:
            yield Note("Gradient g of the mean loss over {m} rows = {g}", m=count, g=vector(self.gradient))
        yield from self.rule.explain()
        for name, before, direction in zip(
            problem.labels[:LONGEST_WORKING], self.before, self.direction, strict=False
        ):
            yield Note(
                "θ[{name}] ← {before} − {rate} × ({direction}) = {after}",
                name=name,
                before=before,
                rate=self.rate,
                direction=direction,
                after=before - self.rate * direction,
            )


class Descent(Solver[D]):
    """What the three kinds of descent share. They differ only in the rows that a step reads."""

    batch_size: int | None = None

    def __init__(self, problem: Problem, settings: D, random: np.random.Generator) -> None:
        super().__init__(problem, settings, random)
        self.surface = Surface(problem, settings.scale)
        self.step_limit = settings.steps or self.usual_step_limit()
        self.theta = self.starting_theta()
        zeros = np.zeros_like(self.theta)
        usual_memory = 0.999 if settings.rule == "adam" else 0.9
        memory = usual_memory if settings.memory is None else settings.memory
        self.rule = RULES[settings.rule](settings.momentum, memory, zeros, zeros)
        self.last: tuple[Floats, Floats, Floats, float] | None = None
        self.rows: Indices | None = None
        self.least_misfit, self.last_gain = np.inf, 0
        self.tune()

        typed_stop = settings.threshold is not None or bool(settings.epsilon)
        self.checks_every_step = not self.stochastic and (typed_stop or not self.surface.bowl)
        band = self.tolerance / 2 if self.noisy else 1e-5
        self.plateau = Plateau(band, problem.negligible_loss / 10, late=0.85 * self.usual_step_limit())

    def step(self) -> None:
        if self.number == self.next_tuning:
            self.tune()
        gradient = self.gradient()
        direction = self.rule.direction(gradient, self.number + 1)
        rate = self.longest_safe_rate(gradient) if self.searches_line else self.schedule.at(self.number)
        self.last = (self.theta, gradient, direction, rate)
        self.theta = self.theta - rate * direction

    def gradient(self) -> Floats:
        return self.surface.gradient(self.theta)

    def usual_step_limit(self) -> int:
        """A few seconds' worth."""
        return 250_000 if self.surface.reduced else 50_000

    def starting_theta(self) -> Floats:
        model, settings = self.problem.model, self.settings
        start = model.coefficients(model.start)
        if settings.begin == "random":
            frame = model.search_frame(decorrelated=False)
            start = model.coefficients(frame.points(self.random.uniform(-0.5, 0.5, len(start))))
        elif settings.begin == "typed" and settings.begin_at:
            if len(settings.begin_at) != len(start):
                raise InputError("The start needs a number for each of: {names}.", names=self.problem.labels)
            start = np.array(settings.begin_at, dtype=np.float64)
        return self.surface.theta(start)

    def tune(self) -> None:
        """Sets the rate: once on a bowl, and ever more rarely where the best rate changes along the way."""
        settings, surface = self.settings, self.surface
        automatic = settings.rate is None
        ground = survey(surface, self.theta, by_rows=self.stochastic)
        self.shape = ground.shape
        schedule = automatic_schedule(
            ground, self.rule, self.batch_size, self.usual_step_limit(), self.problem.loss.smooth
        )
        if ground.misfit < 0.8 * self.least_misfit:
            # While the residuals are still shrinking fast, it is too early to slow down.
            self.least_misfit, self.last_gain = ground.misfit, self.number
        schedule = replace(schedule, hold=schedule.hold + self.last_gain)
        self.noisy = schedule.decay > 0 or self.rule.adaptive
        if settings.rate is not None or settings.decay is not None:
            schedule = Schedule(settings.rate or schedule.rate, settings.decay or 0.0)
        self.schedule = schedule
        steady = not (self.noisy or schedule.decay)
        self.searches_line = automatic and steady and settings.rule == "plain" and not surface.bowl
        fixed = not automatic or self.searches_line or settings.rule == "adagrad"
        fixed = fixed or (bool(surface.bowl) and not self.rule.adaptive)
        self.next_tuning = -1 if fixed else self.number + 1 + self.number // 16

    def longest_safe_rate(self, gradient: Floats) -> float:
        """A little more than last time, halved until the loss falls by a fair share of what the slope promises."""
        loss, slope = self.surface.loss(self.theta), float(gradient @ gradient)
        rate = 1.1 * self.last[3] if self.last else self.schedule.rate
        for _ in range(40):
            if self.surface.loss(self.theta - rate * gradient) <= loss - 0.1 * rate * slope:
                break
            rate /= 2
        return rate

    def snapshot(self) -> Step:
        theta, surface = self.theta, self.surface
        detail = Detail()
        if self.last:
            rule = self.rule if type(self.rule) is Plain else copy(self.rule)
            rows = None if self.rows is None else self.rows[:16].copy()
            detail = DescentDetail(*self.last, rule, rows, surface.scaled, self.batch_size)
        rows_read = self.number * (self.batch_size or self.problem.rows_used)
        return Step(
            self.number,
            rows_read,
            surface.loss(theta),
            surface.point(theta),
            surface.coefficients(theta),
            detail,
        )

    def stop_reason(self, step: Step) -> Note | None:
        threshold, epsilon = self.settings.threshold, self.settings.epsilon
        if threshold is not None and step.loss < threshold:
            return Note("The loss fell below {threshold}.", threshold=threshold)
        if epsilon is not None:
            if self.last and np.abs(self.theta - self.last[0]).max() < epsilon:
                return Note("No coefficient changed by {epsilon} or more.", epsilon=epsilon)
        elif self.surface.bowl and self.gradient_is_spent(step):
            return Note("The coefficients stopped changing.")
        elif (self.noisy or not self.surface.bowl) and self.plateau.reached(step) and self.had_time():
            return Note("The loss stopped falling.")
        return None

    def gradient_is_spent(self, step: Step) -> bool:
        """On a bowl, at most |g|² / 2λ of the loss is left to gain, where λ is the flattest curvature."""
        gradient = self.surface.gradient(self.theta)
        flattest = max(self.shape.flattest, 1e-6 * self.shape.steepest)
        # A short run can afford more digits.
        precision = 0.1 * self.tolerance if self.noisy or self.number > 20_000 else 1e-9
        floor = self.problem.negligible_loss * min(0.1, 1e4 * precision)
        return bool(gradient.dot(gradient) < 2 * flattest * (precision * step.loss + floor))

    def had_time(self) -> bool:
        """A level loss may only mean that the flattest direction has not had its turn, or that noise is steady."""
        schedule, shape, batch = self.schedule, self.shape, self.batch_size
        if not self.surface.bowl or self.settings.rate:
            return True
        slowing = schedule.at(self.number) / schedule.rate
        noise = slowing * shape.noise(shape.safe_rate(batch), batch) if schedule.decay else 0
        progress = self.number * shape.safe_rate(batch) * shape.flattest
        return noise < self.tolerance / 2 and (
            progress > 0.25 or self.number > LONGEST_HOLD * self.usual_step_limit()
        )

    @classmethod
    def operations(cls, step: Step) -> float:
        """Once to predict the rows, and once more for the gradient."""
        return 2 * super().operations(step)


class BatchDescent(Descent[DescentSettings]):
    title = Note("Batch descent")
    about = (
        Note(
            "Reads every row, finds the gradient of J = Σ residual² / 2m, and steps against it: "
            "θ ← θ − rate × X'(Xθ − y) / m. If your own code minimises the MSE, which is 2J, halve our rate; "
            "for the half-sum of squares divide it by m, and for the plain sum by 2m."
        ),
        Note(
            "Simple and steady, and it works for any smooth loss. For a linear model under squared loss "
            "there is just one minimum to find."
        ),
        Note("A rate too high diverges, and one too low crawls. Features of unlike scale make it very slow."),
    )
    Settings = DescentSettings
