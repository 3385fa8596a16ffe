"""Levenberg-Marquardt, with geodesic acceleration (Transtrum and Sethna).

Little damping gives the Gauss-Newton step, and much damping a short step down the gradient. A robust loss enters
by weighting the rows.
"""

from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note, Settings, setting
from engine.models.reduction import triangle_of
from engine.objective.objective import Objective
from engine.solvers.base import Solver, Step, step_limit_setting
from engine.solvers.damping import Damped
from engine.solvers.marquardt_working import MarquardtDetail
from engine.solvers.showing.detail import Detail, Start
from engine.solvers.showing.sketch import Space

PROBE = 0.1  # How far along the step its bend is measured.
FIRST_DAMPING = 1000.0  # A bold first step can throw a parameter to where it has no effect, for good.


class Marquardt(Damped):
    def step(self) -> None:
        # Near θ, the residuals are about r + Xδ, where X holds their derivatives.
        x, r, change_over = self.objective.as_squares(self.theta)
        if not self.rescale(x):
            return
        # X'X = V S² V'
        _, s, v = np.linalg.svd(triangle_of(x), full_matrices=False)
        pull = r @ x
        for damping in self.dampings():
            # δ = −(X'X + λI)⁻¹ X'r
            inverse = (v.T / (s**2 + damping)) @ v
            delta = -inverse @ pull
            # a = −(X'X + λI)⁻¹ X'r″, where r″ is how the residuals bend along δ
            probed = change_over(PROBE * delta / self.scales)
            bend = -inverse @ (2 / PROBE * (probed / PROBE - x @ delta) @ x)
            # θ ← θ + δ + a / 2, if that lowers the loss
            if self.try_step(delta, bend):
                return
        self.take_last_digits(s, v, pull)


def descend(
    objective: Objective, theta: Floats, steps: int, damping: float = 1e-6, goal: float = 0.0
) -> Marquardt:
    """For the app's own short searches."""
    method = Marquardt(objective, theta, damping)
    for _ in range(steps):
        if not method.settled and method.loss > goal:
            method.step()
    return method


@dataclass(frozen=True)
class MarquardtSettings(Settings):
    steps: int = step_limit_setting(10_000)
    damping: float = setting(
        FIRST_DAMPING,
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
        objective, model = self.problem.objective, self.problem.model
        self.space = Space(model.frame(scaled=False), self.problem.meanings, square=False)
        return Marquardt(objective.by_rows(), model.start, self.settings.damping)

    def leap(self, count: int) -> None:
        for _ in range(count):
            self.before, self.number = self.method.theta, self.number + 1
            if not self.method.settled:
                self.method.step()
            self.passes += 1 + 2 * (1 + self.method.rejected)

    def loss(self) -> float:
        return self.method.loss

    def rows_read(self) -> int:
        return self.passes * self.problem.rows_used

    def detail(self) -> Detail:
        method = self.method
        after = self.problem.model.coefficients(method.theta)
        if not self.number:
            return Start(self.space, after)
        before = self.problem.model.coefficients(self.before)
        return MarquardtDetail(self.space, before, after, method.last_damping, method.rejected)

    def stop_reason(self, step: Step) -> Note | None:
        return Note("No step lowers the loss any further.") if self.method.theta is self.before else None

    @classmethod
    def operations(cls, step: Step) -> float:
        """Each step also forms J'J and solves it."""
        size = len(step.theta)
        return super().operations(step) * (1 + size / 3) + step.number * size**3
