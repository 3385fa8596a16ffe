"""When descent has nothing more to gain."""

import math
from collections import deque

import numpy as np

from engine.core import Note
from engine.solvers.descent.descent import Descent
from engine.solvers.descent.rates import Fading
from engine.solvers.descent.tuning import LONGEST_HOLD, Tuning

FIRST_VERDICT = 40  # Before this many steps, no loss counts as level.
STEADY_BAND = 1e-5  # How level the loss must be where steps have no noise.
LATE = 0.85  # Of the step limit. A rate held for long is still noisy then, so twice the band for half the time will do.
LOOK_GAP = 1.009  # The run must have grown by this factor since its loss was last noted.
SLOWED = 0.1  # The share of all its gain that a level stretch may hold: a low rate stays inside any band.
FINE, SHORT_RUN = 1e-9, 20_000  # The precision that a run can afford within that many steps.
NARROWEST = 1e-6  # Curvature below this share of the steepest is not waited for.
NEAR_ENOUGH = 0.09  # In standard errors. Statistics are given within a tenth of one.
EXACT_FIT = 1e-6  # Of a negligible loss: the precision where the points lie on the fit.
FROZEN = 3  # Falls of a fading rate by e, after which a level loss may be believed.
FAIR_TURN = 0.25  # The rates so far times the flattest curvature, once that direction has had its turn.
LITTLE_LEFT = Note("The gradient shows that too little is left to gain.")


class StopRule:
    def __init__(self, tuning: Tuning, tolerance: float) -> None:
        self.tuning, self.tolerance, self.negligible = tuning, tolerance, tuning.problem.negligible_loss
        self.quadratic, self.noisy = bool(tuning.objective.quadratic), tuning.noisy
        self.recent: deque[tuple[int, float]] = deque()
        self.first_loss, self.fades = 0.0, isinstance(tuning.schedule, Fading)

    def reason(self, descent: Descent, loss: float) -> Note | None:
        threshold, epsilon = self.tuning.settings.threshold, self.tuning.settings.epsilon
        if threshold is not None and loss < threshold:
            return Note("The loss fell below {threshold}.", threshold=threshold)
        if epsilon is not None:
            if epsilon and np.abs(descent.theta - descent.working[0]).max() < epsilon:
                return Note("No coefficient changed by {epsilon} or more.", epsilon=epsilon)
        elif self.fades and self.quadratic and self._is_near_enough(descent, loss):
            return LITTLE_LEFT
        elif self.quadratic and not self.fades and self._gradient_is_spent(descent, loss):
            return Note("The coefficients stopped changing.") if self._is_fine(descent) else LITTLE_LEFT
        elif (self.noisy or not self.quadratic) and self._has_settled(descent.number, loss):
            return Note("The loss stopped falling.")
        return None

    def _is_fine(self, descent: Descent) -> bool:
        return not self.noisy and descent.number <= SHORT_RUN

    def _gradient_is_spent(self, descent: Descent, loss: float) -> bool:
        """At most |g|² / 2λ of a quadratic is left to gain, where λ is the flattest curvature."""
        gradient, curvature = descent.objective.gradient(descent.theta), self.tuning.curvature
        flattest = max(curvature.flattest, NARROWEST * curvature.steepest)
        precision = FINE if self._is_fine(descent) else 0.1 * self.tolerance
        floor = self.negligible * min(0.1, 1e4 * precision)
        return bool(gradient.dot(gradient) < 2 * flattest * (precision * loss + floor))

    def _is_near_enough(self, descent: Descent, loss: float) -> bool:
        """Along a direction of curvature λ, g² / 2λ is left. A standard error is worth about J / m."""
        quadratic, rank = descent.objective.quadratic, descent.objective.model.rank
        assert quadratic
        left = (quadratic.matrix.dot(descent.theta) - quadratic.target) @ quadratic.spectrum[0][:, :rank]
        precision = self.tolerance / 2
        if self.tuning.is_thorough:
            precision = min(precision, NEAR_ENOUGH**2 / len(descent.objective.rows))
        return bool(left.dot(left) / 2 < precision * loss + self.negligible * EXACT_FIT)

    def _has_settled(self, number: int, loss: float) -> bool:
        """Whether the loss has stayed in a narrow band throughout the last third of the run."""
        if self.recent and number < LOOK_GAP * self.recent[-1][0]:
            return False
        if not self.recent:
            self.first_loss = loss
        self.recent.append((number, loss))
        ease = 2 if number > LATE * self.tuning.usual_limit else 1
        while self.recent[0][0] < number * (3 * ease - 1) // (3 * ease):
            self.recent.popleft()
        losses, slack = [one for _, one in self.recent], self.negligible / 10
        band = self.tolerance / 2 if self.noisy else STEADY_BAND
        narrow = max(losses) - min(losses) <= ease * band * loss + slack
        slowed = losses[0] - loss <= SLOWED * abs(self.first_loss - loss) + slack
        return number >= FIRST_VERDICT and narrow and slowed and self._had_time(number)

    def _had_time(self, number: int) -> bool:
        """A level loss may only mean that the flattest direction has not had its turn, or that noise is steady."""
        schedule, curvature = self.tuning.schedule, self.tuning.curvature
        if self.fades:
            # Then even the steepest direction can no longer follow, and a smaller rate would change nothing.
            fades = schedule.decay * (number - schedule.hold)
            frozen = math.log(curvature.safe_rate * curvature.steepest / schedule.decay)
            return fades > (frozen + FROZEN if self.quadratic else FROZEN)
        if not self.quadratic or self.tuning.settings.rate:
            return True
        slowing = schedule.choose(number) / schedule.rate if schedule.decay else 0
        noise = slowing * curvature.noise(curvature.safe_rate)
        had_turn = number * curvature.safe_rate * curvature.flattest > FAIR_TURN
        return noise < self.tolerance / 2 and (had_turn or number > LONGEST_HOLD * self.tuning.usual_limit)
