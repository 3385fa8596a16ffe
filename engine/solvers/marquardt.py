"""Levenberg-Marquardt, with geodesic acceleration (Transtrum and Sethna).

Little damping gives the Gauss-Newton step, and much damping a short step down the gradient. A robust loss enters
by weighting the rows.
"""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note, Settings, setting
from engine.models.reduction import triangle_of
from engine.objective.objective import Objective
from engine.solvers.base import Detail, Solver, Step, step_limit_setting, vector

PROBE = 0.1  # How far along the step its bend is measured.
LARGEST_BEND = 0.75  # Beside the step itself. A sharper one cannot be trusted.
TINY_STEP = 1e-7  # Beside θ. Over a shorter step, the measured bend is all rounding.
LEAST_DAMPING, SLIGHT_DAMPING, MOST_DAMPING = 1e-30, 1e-6, 1e16  # Where J'J has ones on its diagonal.
RANK = 1e-12  # A singular value below this share of the largest is rounding.
ROUNDING, FLAT = 1e-15, 1e-11  # Changes in the loss, as shares of it: none, and too small to trust.
LAST_DIGITS = 1e-4  # Beside θ. A step that the loss cannot confirm must be shorter.


@dataclass
class Marquardt:
    objective: Objective
    theta: Floats
    damping: float
    scales: Floats | float = 0.0

    def step(self) -> None:
        self.moved = False
        if self.settled:
            return
        # Near θ, the residuals are about r + Jδ.
        jacobian, residual, change_over = self.objective.as_squares(self.theta)
        if not self.rescale(jacobian):
            return
        # J'J = V S² V'
        _, s, v = np.linalg.svd(triangle_of(jacobian), full_matrices=False)
        pull, rejected = residual @ jacobian, 0
        while self.damping < MOST_DAMPING:
            # δ = −(J'J + λI)⁻¹ J'r
            inverse = (v.T / (s**2 + self.damping)) @ v
            delta = -inverse @ pull
            # a = −(J'J + λI)⁻¹ J'r″, where r″ is how the residuals bend along δ
            probed = change_over(PROBE * delta / self.scales)
            bend = -inverse @ (2 / PROBE * (probed / PROBE - jacobian @ delta) @ jacobian)
            if np.linalg.norm(delta) < TINY_STEP * np.linalg.norm(self.theta * self.scales):
                bend[:] = 0
            # θ ← θ + δ + a / 2, if that lowers the loss
            trial = self.theta + (delta + bend / 2) / self.scales
            gentle = np.linalg.norm(bend) <= LARGEST_BEND * np.linalg.norm(delta)
            if gentle and self.objective.value(trial) < self.loss:
                self.accept(trial, rejected)
                return
            # Otherwise λ grows, ever faster.
            rejected += 1
            self.damping *= 2.0**rejected
        real = s > RANK * s[0]
        self.take_last_digits(-(v[real].T / s[real] ** 2) @ (v[real] @ pull), rejected)

    def __post_init__(self) -> None:
        self.loss = self.objective.value(self.theta)
        self.settled, self.moved = not 0 < self.loss < np.inf, True
        self.last_damping, self.rejected = self.damping, 0

    def rescale(self, jacobian: Floats) -> bool:
        """Gives J's columns length 1. Lengths fade slowly, or a parameter that lost its effect would fly off."""
        lengths = np.maximum(0.5 * self.scales, np.linalg.norm(jacobian, axis=0))
        self.scales, self.settled = np.where(lengths == 0, 1, lengths), not np.isfinite(lengths).all()
        jacobian /= self.scales
        return not self.settled

    def accept(self, trial: Floats, rejected: int) -> None:
        objective, loss = self.objective, self.objective.value(trial)
        # Weights overstate a robust loss's curvature, so its step is doubled for as long as that gains.
        while not objective.is_least_squares and (further := objective.value(2 * trial - self.theta)) < loss:
            trial, loss = 2 * trial - self.theta, further
        rounding = (ROUNDING if objective.loss.smooth else FLAT) * self.loss
        self.settled = not loss or (self.loss - loss <= rounding and self.damping < SLIGHT_DAMPING)
        self.theta, self.loss, self.moved = trial, loss, True
        self.last_damping, self.rejected = self.damping, rejected
        self.damping = max(self.damping / 3, LEAST_DAMPING)  # After a good step, λ falls.

    def take_last_digits(self, undamped: Floats, rejected: int) -> None:
        """The loss is too flat to show them, but the Gauss-Newton step still knows them."""
        trial, self.settled = self.theta + undamped / self.scales, True
        loss = self.objective.value(trial)
        short = np.abs(undamped).max() < LAST_DIGITS * np.abs(self.theta * self.scales).max()
        if short and abs(loss - self.loss) <= FLAT * self.loss:
            self.theta, self.loss, self.moved = trial, min(loss, self.loss), True
            self.last_damping, self.rejected = 0.0, rejected


def descend(objective: Objective, theta: Floats, steps: int) -> Marquardt:
    """For the app's own short searches."""
    method = Marquardt(objective, theta, damping=1e-2)
    for _ in range(steps):
        method.step()
    return method


@dataclass(frozen=True)
class MarquardtSettings(Settings):
    steps: int = step_limit_setting(10_000)
    # A bold first step can throw a parameter to where it has no effect, and it never comes back.
    damping: float = setting(
        1000.0,
        Note("First damping λ"),
        Note("Large damping takes short steps down the gradient; small damping takes Gauss-Newton steps."),
        low=1e-20,
        high=1e12,
    )


class LevenbergMarquardt(Solver[MarquardtSettings, Marquardt]):
    title = Note("Levenberg-Marquardt")
    about = (
        Note(
            "Treats the model as a straight line near the present point, and solves that least-squares problem "
            "with damping. After a good step it lowers the damping; after a bad one it raises it and tries again."
        ),
        Note("The usual tool for curved formulas: it finds many digits in few steps, whatever their scales."),
        Note("It finds the minimum nearest its start, which need not be the best one."),
    )
    Settings = MarquardtSettings
    proves_minimum = True
    passes = 0
    """Over the rows: one for J, and two for each trial."""

    def begin(self) -> Marquardt:
        return Marquardt(self.problem.objective, self.problem.model.start, self.settings.damping)

    def leap(self, count: int) -> None:
        for _ in range(count):
            self.before = self.problem.model.coefficients(self.method.theta)
            super().leap(1)
            self.passes += 1 + 2 * (1 + self.method.rejected)

    def loss(self) -> float:
        return self.method.loss

    def rows_read(self) -> int:
        return self.passes * self.problem.rows_used

    def detail(self) -> Detail:
        if not self.number:
            return Detail()
        before, after = self.before, self.problem.model.coefficients(self.method.theta)
        move = {"before": vector(before), "change": vector(after - before), "after": vector(after)}
        return Detail(
            Note(
                "With J the predictions' derivatives and r the residuals, it solved (J'J + λ D²) δ = −J'r "
                "for λ = {damping}, and bent δ to follow the valley.",
                damping=self.method.last_damping,
            ),
            Note("Trial steps thrown away, each raising λ: {count}.", count=self.method.rejected),
            Note("θ ← {before} + {change} = {after}", **move),
        )

    def stop_reason(self, step: Step) -> Note | None:
        return None if self.method.moved else Note("No step lowers the loss any further.")

    @classmethod
    def operations(cls, step: Step) -> float:
        """Each step also forms J'J and solves it."""
        size = len(step.theta)
        return super().operations(step) * (1 + size / 3) + step.number * size**3
