"""The three kinds of descent, each put together from its rows, its rates, its rule and its stop rule."""

from collections.abc import Iterable
from copy import copy, deepcopy
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from engine.core import Floats, InputError, Note, Progress
from engine.solvers.base import Method, Solver, Step
from engine.solvers.descent.batches import EveryRow, Shuffled
from engine.solvers.descent.descent import Descent
from engine.solvers.descent.diagnosis import Diagnosis
from engine.solvers.descent.rates import Recorded, Schedule
from engine.solvers.descent.settings import DescentSettings, MiniBatchSettings
from engine.solvers.descent.shortcut import SINGLE_STEPS, Shortcut
from engine.solvers.descent.stopping import StopRule
from engine.solvers.descent.tuning import Tuning
from engine.solvers.descent.working import DescentDetail
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.showing.detail import Detail, Start
from engine.solvers.showing.sketch import Space

D = TypeVar("D", bound=DescentSettings)
USUAL_BATCH = 32
MOST_ROWS_SHOWN = 256
ROWS_FOR_A_STEP = 2000  # NumPy reads about this many rows in the time that Python spends on any step.
FORMULA_STEPS, LINEAR_STEPS, SHORTCUT_STEPS = 50_000, 250_000, 8_000_000  # Each is a few seconds' worth.
SCALED = Note("Scaling is on, so θ weighs the scaled features.")
DECORRELATED = Note("The valley is too narrow for small batches, so θ lies along axes that make it round.")


class DescentSolver(Solver[D, Descent]):
    has_shortcut = False

    def choose_batch(self) -> int | None:
        """None is all the rows."""
        return None

    def begin(self) -> Descent:
        problem, settings, batch = self.problem, self.settings, self.choose_batch()
        objective = problem.objective.in_frame(problem.model.frame(settings.scale))
        self.takes_shortcut = self.has_shortcut and bool(objective.quadratic) and settings.rule == "plain"
        limit = LINEAR_STEPS if problem.model.is_linear else FORMULA_STEPS
        limit = SHORTCUT_STEPS if self.takes_shortcut else limit
        self.tuning = Tuning(problem, objective, settings, batch, limit)
        start = self._start()
        automatic = batch and settings.scale and settings.rate is None and settings.decay is None
        if automatic and problem.least_squares and self.tuning.is_hopeless(objective.predictor.theta(start)):
            objective = objective.in_frame(problem.model.decorrelated_frame(start, problem.train))
            self.tuning = replace(self.tuning, objective=objective)
            self.notes.append(DECORRELATED)
        self.step_limit = settings.steps or limit
        typed_stop = settings.threshold is not None or bool(settings.epsilon)
        self.checks_every_step = not batch and (typed_stop or not objective.quadratic)
        if batch and not objective.quadratic:
            self.look_cost = problem.rows_used // (ROWS_FOR_A_STEP + batch)
        theta = objective.predictor.theta(start)
        batches = Shuffled(problem.rows_used, batch, self.random) if batch else EveryRow()
        rates = self.tuning.rates(theta)
        self.scaling = DECORRELATED if DECORRELATED in self.notes else SCALED if settings.scale else None
        names = problem.meanings
        self.space = Space(
            objective.frame, [Note("{name} (scaled)", name=n) for n in names] if self.scaling else names
        )
        self.stop_rule = StopRule(self.tuning, self.tolerance)
        return Descent(objective, theta, batches, rates, self.tuning.rule)

    def _start(self) -> Floats:
        model, settings = self.problem.model, self.settings
        if settings.begin == "random":
            anywhere = self.random.uniform(-0.5, 0.5, len(model.names))
            return model.coefficients(model.search_frame(decorrelated=not model.is_linear).outward(anywhere))
        if settings.begin == "typed" and settings.begin_at:
            if len(settings.begin_at) != len(model.names):
                raise InputError("The start needs a number for each of: {names}.", names=self.problem.labels)
            return np.array(settings.begin_at, dtype=np.float64)
        return model.coefficients(model.start)

    def rows_read(self) -> int:
        return self.number * (self.tuning.batch or self.problem.rows_used)

    def detail(self) -> Detail:
        if not self.number:
            return Start(self.space, self.method.theta)
        rule = self.method.rule if self.settings.rule == "plain" else copy(self.method.rule)
        theta, gradient, direction, rate, rows = self.method.working
        rows = None if rows is None else rows[:MOST_ROWS_SHOWN].copy()
        step, origin = (theta, gradient, direction, rate, rows), self.tuning.origin(self.number - 1)
        return DescentDetail(self.space, *step, rule, self.scaling, self.tuning.batch, origin)

    def automatic(self) -> dict[str, Any]:
        schedule, memory = self.tuning.schedule, getattr(self.method.rule, "memory", None)
        rates = {"rate": schedule.rate, "decay": schedule.decay}
        return rates | {"steps": self.step_limit, "memory": memory, "batch_size": self.tuning.batch}

    def stop_reason(self, step: Step) -> Note | None:
        return self.stop_rule.reason(self.method, step.loss)

    def diagnose(self, evidence: Evidence) -> Iterable[Finding | None]:
        return Diagnosis(self.tuning, self.method.theta, self.tolerance, evidence).findings()

    @np.errstate(all="ignore")
    def scripted(self, steps: int, progress: Progress) -> Method:
        """A script is spared the tuning: it is given the rates that came of it."""
        if isinstance(self.method.schedule, Schedule):
            return self.method
        fresh = replace(self.method, batches=deepcopy(self.method.batches), rule=copy(self.method.rule))
        rates = np.empty(steps)
        for number in range(steps):
            progress(number / steps)
            self.method.step()
            rates[number] = self.method.working[3]
        return replace(fresh, schedule=Recorded(rates))

    @classmethod
    def is_random(cls, settings: D) -> bool:
        return cls.stochastic or settings.begin == "random"

    @classmethod
    def operations(cls, step: Step) -> float:
        """Once to predict the rows, and once more for the gradient."""
        return 2 * super().operations(step)


class BatchDescent(DescentSolver[DescentSettings]):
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


class MiniBatchDescent(DescentSolver[MiniBatchSettings]):
    title = Note("Mini-batch descent")
    about = (
        Note("Shuffles the rows, and takes each step from the gradient of the next small batch of them."),
        Note(
            "Far cheaper steps than batch descent, and far less noise than single rows. Neural networks use it."
        ),
        Note("Some noise remains, so the rate must decay. The batch size is one more thing to choose."),
    )
    Settings = MiniBatchSettings
    stochastic = True

    def choose_batch(self) -> int:
        rows = self.problem.rows_used
        return min(self.settings.batch_size or min(USUAL_BATCH, max(2, rows // 2)), rows)


class StochasticDescent(DescentSolver[DescentSettings]):
    title = Note("Stochastic descent")
    about = (
        Note(
            "Shuffles the rows, and steps after each single one: θ ← θ − rate × (xθ − y) x. One pass is an epoch."
        ),
        Note("On large data it comes close to the minimum before batch descent has finished its first step."),
        Note("Every row pulls its own way, so the loss jitters, and settles only if the rate decays."),
    )
    Settings = DescentSettings
    stochastic = has_shortcut = True
    shortcut: Shortcut | None = None

    def choose_batch(self) -> int:
        return 1

    def leap(self, count: int) -> None:
        """Lands where `count` single steps would, and takes the last of them in the textbook way."""
        goal = self.number + count
        super().leap(max(0, min(count, SINGLE_STEPS - self.number)) if self.takes_shortcut else count)
        if self.number < goal:
            self.shortcut = self.shortcut or Shortcut(self.method, self.tuning.schedule)
            self.number = goal - 1
            self.shortcut.skip_to(self.number)
            super().leap(1)
