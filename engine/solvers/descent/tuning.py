"""The automatic learning rate. It comes from the curvature of X and the residuals so far, not from the answer."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.core import Floats
from engine.objective.objective import Objective
from engine.objective.problem import Problem
from engine.solvers.descent.rate_working import RateOrigin
from engine.solvers.descent.rates import Fading, LineSearch, Rates, Schedule
from engine.solvers.descent.settings import DescentSettings

SAMPLED_ROWS = 1000
FLATTEST = 1e-15  # Curvature below this share of the steepest is rounding.
GENTLE = 0.1  # The most that a step covers along the flattest direction: a scaled line would be over in one.
BOLD = 1.8  # Up to twice the safe rate is stable, and a long narrow valley needs all the speed there is.
LONGEST_HOLD = 0.5  # The share of the step limit for which the rate may stay at its height.
QUIETER = 4000  # By the step limit, noise must have fallen to the least loss divided by this.
FASTEST_DECAY = 0.05
FAR = 100  # In deviations of y. From further off, the rate is held until y has been reached.
STILL_GAINING = 0.8  # Residuals that shrank to this share since the last tuning put off the decay.
TUNING_GAP = 16  # The next tuning comes after the steps so far, divided by this.
HELD, FADED = 14, 5  # Small batches' hold and shortest fade, in crossings of the flattest direction.
EPOCHS, ROWS_FOR_EACH = 24, 3000  # A fade lasts these epochs, or on many rows, these rows a coefficient.
SHORTEST_FADE, FADES = 50, 16  # In steps; and how many fades must fit into the step limit.
THOROUGH_ROWS = 10_000
ADAGRAD_STRIDE = 0.2  # Of the way that there may be to go.


@dataclass(frozen=True)
class Curvature:
    """The eigenvalues of X'X / m, and the longest row's |x|² shared among a batch."""

    steepest: float
    flattest: float
    total: float
    longest_row: float
    batch: int

    @property
    def safe_rate(self) -> float:
        """A step must not overshoot the steepest direction, nor the longest row where few rows are read."""
        return 1 / (self.steepest + self.longest_row / self.batch)

    def noise(self, rate: float) -> float:
        """Roughly how far above the least loss, as a share of it, steps at this rate keep jittering."""
        return rate * self.total / (2 * self.batch)


@dataclass
class Tuning:
    problem: Problem
    objective: Objective
    settings: DescentSettings
    batch: int | None
    """The rows to a step; None for all of them."""
    usual_limit: int

    def __post_init__(self) -> None:
        self.rule, self.least_misfit, self.last_gain = self.settings.make_rule(), np.inf, 0
        self.noisy = bool(self.batch or self.rule.adaptive or not self.objective.loss.smooth)
        """Whether steps keep jittering around the minimum unless the rate decays."""

    def rates(self, theta: Floats) -> Rates:
        """Tuned once where the best rate stays the same, and else searched for or tuned again along the way."""
        self._tune(0, theta)
        if self._is_settled:
            return self.schedule
        return LineSearch(self.objective, self.schedule.rate) if self._searches else self

    def origin(self, earlier_steps: int) -> RateOrigin:
        retuned = not (self._is_settled or self._searches)
        return RateOrigin(None if self._searches else self.schedule, retuned, earlier_steps)

    @property
    def _is_settled(self) -> bool:
        rule = self.rule
        return bool(
            self.settings.rate or rule.slows_itself or (self.objective.quadratic and not rule.adaptive)
        )

    @property
    def _searches(self) -> bool:
        return self.settings.rule == "plain" and not (self._is_settled or self.noisy or self.settings.decay)

    def choose(self, number: int, theta: Floats, gradient: Floats) -> float:
        if number == self.next_tuning:
            self._tune(number, theta)
        return self.schedule.choose(number)

    def _tune(self, number: int, theta: Floats) -> None:
        misfit, weight = self._survey(theta)
        if misfit < STILL_GAINING * self.least_misfit:
            self.least_misfit, self.last_gain = misfit, number
        schedule, typed = self._automatic(misfit, weight, len(theta)), self.settings
        self.schedule = replace(schedule, hold=schedule.hold + self.last_gain)
        if typed.rate is not None or typed.decay is not None:
            self.schedule = Schedule(typed.rate or schedule.rate, typed.decay or 0.0)
        self.next_tuning = number + 1 + number // TUNING_GAP

    def _survey(self, theta: Floats) -> tuple[float, float]:
        """Measures the curvature. Gives a usual residual's size, and the mean weight that the loss gives a row."""
        objective, predictor = self.objective, self.objective.predictor
        if objective.quadratic:
            x, residuals = objective.quadratic.matrix, np.sqrt([objective.mse(theta)])
        else:
            stride = max(1, len(objective.rows) // SAMPLED_ROWS)
            x, residuals = objective.linearised(theta, slice(None, None, stride))
        curvatures, longest = predictor.curvatures(x), predictor.longest_row(x) if self.batch else 0.0
        steepest = max(float(curvatures[0]) + objective.stiffness or 1.0, 1e-200)
        flattest = max(float(curvatures[-1]), FLATTEST * steepest)
        self.curvature = Curvature(steepest, flattest, float(curvatures.sum()), longest, self.batch or 1)
        misfit = float(np.median(sizes := np.abs(residuals)))
        return misfit, float(objective.loss.weight(np.maximum(sizes, misfit / 2)).mean()) or 1.0

    def _automatic(self, misfit: float, weight: float, size: int) -> Schedule:
        curvature, rule, limit = self.curvature, self.rule, self.usual_limit
        usual_x, spread_of_y = math.sqrt(curvature.total / size) or 1.0, math.sqrt(self.problem.variance)
        if rule.slows_itself:
            return Schedule(ADAGRAD_STRIDE * (math.sqrt(misfit * (spread_of_y or misfit)) / usual_x))

        rate, decay, hold = min(curvature.safe_rate, GENTLE / curvature.flattest), 0.0, 0
        if self.batch:
            held, fade = self._hold_and_fade(rate)
            hold, decay = int(min(LONGEST_HOLD * limit, held)), 1 / min(limit / FADES, fade)
        elif self.noisy:
            # Noise dies down only if the rate does, which it may as fast as the flattest direction settles.
            decay = rate * curvature.flattest / 2
            in_time = min(QUIETER * curvature.noise(rate) / limit, FASTEST_DECAY)
            if decay < in_time:
                # That would outlast the step limit: cover the distance first, then quieten quickly.
                rate *= BOLD if self.settings.rule == "plain" and decay < 4 / limit else 1
                decay, hold = in_time, int(min(2 / max(decay, 1 / limit), LONGEST_HOLD * limit))
        if self.noisy and misfit > FAR * spread_of_y > 0:
            hold += int(min(limit / 10, np.log(misfit / spread_of_y) / (rate * usual_x**2)))
        if rule.adaptive:
            # These rules divide by the gradient's usual size, which the rate puts back.
            rate *= max(misfit * usual_x / math.sqrt(self.batch or 4), rule.usual_gradient)
        else:
            rate /= weight
        return (Fading if self.batch else Schedule)(rate * (1 - rule.carried) if decay else rate, decay, hold)

    def _hold_and_fade(self, rate: float) -> tuple[float, float]:
        """Steps to cross the flattest direction, and then steps to each fall of the rate by e.

        Over an epoch the rows' pulls cancel, so a rate that falls over several epochs leaves almost no noise.
        """
        crossing, rows, size = (
            1 / (rate * self.curvature.flattest),
            len(self.objective.rows),
            self.problem.model.rank,
        )
        fading_rows = EPOCHS * rows if self.is_thorough else min(EPOCHS * rows, ROWS_FOR_EACH * size)
        return HELD * crossing, max(FADED * crossing, fading_rows / self.curvature.batch, SHORTEST_FADE)

    @property
    def is_thorough(self) -> bool:
        """Whether small batches can afford to go on until the coefficients are well within their standard errors."""
        automatic = self.settings.rate is None and self.settings.decay is None
        return bool(automatic and self.objective.quadratic and len(self.objective.rows) <= THOROUGH_ROWS)

    def is_hopeless(self, theta: Floats) -> bool:
        """Whether the valley is too narrow for small batches to get through within the step limit."""
        self._survey(theta)
        steps = (HELD + FADED * FADES / 2) / (self.curvature.safe_rate * self.curvature.flattest)
        return steps > self.usual_limit / 2
