"""Why descent goes badly, and the change that mends it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.core import Floats, Note
from engine.solvers.descent.tuning import QUIETER, Tuning
from engine.solvers.outcome import TRAIL, Evidence, Finding, Status

BADLY_SCALED = 1000  # The steepest curvature over the flattest.
TIMID = 10  # A rate is low if the safe one is this many times higher.
WATCHABLE = 300  # Steps of batch descent. A rate that arrives within them is not too low.
COVERED = 5  # The rates so far times the flattest curvature, once that direction has been crossed.
BOUNCING = 0.2  # The share of checkpoints at which the loss rose.
AUTOMATIC_RATE = (Note("Use the automatic rate"), {"rate": None, "decay": None})


class Diagnosis:
    def __init__(self, tuning: Tuning, theta: Floats, tolerance: float, evidence: Evidence) -> None:
        self.tuning, self.theta, self.tolerance, self.evidence = tuning, theta, tolerance, evidence
        self.settings, self.curvature, self.rule = tuning.settings, tuning.curvature, tuning.rule
        self.optimum, self.present_rate = tuning.problem.optimum, tuning.schedule.choose(evidence.number)

    def findings(self) -> Iterator[Finding | None]:
        rate, threshold = self.settings.rate, self.settings.threshold
        if not self.evidence.good_enough:
            yield self.rate_too_high(rate) if rate else None
            yield self.unlike_scales()
            yield self.rate_too_low(rate) if rate else None
            yield self.decay_too_fast()
        yield self.threshold_too_low(threshold) if threshold is not None else None
        yield self.noise_floor(rate) if rate and self.tuning.batch and not self.settings.decay else None

    def rate_too_high(self, rate: float) -> Finding | None:
        diverged, quadratic = self.evidence.ended(Status.DIVERGED), self.tuning.objective.quadratic
        limit_is_exact = quadratic and not self.tuning.noisy
        stable = 2 * self.curvature.safe_rate * (1 + self.rule.carried if limit_is_exact else 1)
        rates = {"rate": rate, "stable": stable}
        if limit_is_exact:
            if self.present_rate < stable * (1 - 1e-12) and not diverged:
                return None
            note = Note("The rate {rate} is above {stable}, the largest stable one here.", **rates)
            return Finding("rate-too-high", note, *_use(stable / 2))
        if not (diverged or self._bounces(stable)):
            return None
        note = Note("The rate {rate} is too high.", rate=rate)
        if quadratic and self.settings.rule == "plain":
            note = Note("The rate {rate} is too high: up to {stable}, no step can overshoot.", **rates)
        return Finding("rate-too-high", note, *AUTOMATIC_RATE)

    def rate_too_low(self, rate: float) -> Finding | None:
        evidence, safe, batch = self.evidence, self.curvature.safe_rate, self.tuning.batch
        if self.settings.rule != "plain" or rate > safe / TIMID or self.settings.decay:
            return None
        if evidence.allowed_loss is None:
            note = Note("The rate {rate} is too low.", rate=rate)
            return Finding("rate-too-low", note, *AUTOMATIC_RATE) if evidence.fell_short else None
        left = self._steps_left(rate, evidence.allowed_loss)
        # One-row steps are cheap, and a low rate is what keeps them quiet.
        if left + evidence.number < (evidence.step_limit / 10 if batch else WATCHABLE):
            return None
        note = Note("The rate {rate} is too low: about {left} more steps are needed.", rate=rate, left=left)
        return Finding("rate-too-low", note, *(AUTOMATIC_RATE if batch else _use(safe)))

    def decay_too_fast(self) -> Finding | None:
        if not (self.settings.decay and self.evidence.fell_short) or self.rule.adaptive:
            return None
        covered = self.tuning.schedule.total(self.evidence.number) * self.curvature.flattest > COVERED
        if covered or self.present_rate > self.curvature.safe_rate / TIMID:
            return None
        now = _rounded(self.present_rate)
        note = Note("The rate decayed to {rate} before the minimum was reached.", rate=now)
        return Finding("decay-too-fast", note, *AUTOMATIC_RATE)

    def unlike_scales(self) -> Finding | None:
        condition = self.curvature.steepest / self.curvature.flattest
        model = self.tuning.problem.model
        if self.settings.scale or condition < BADLY_SCALED or condition < 10 * model.condition:
            return None
        note = Note(
            "The features differ in scale, so the loss curves {condition} times more sharply one way than another.",
            condition=_rounded(condition),
        )
        changes = {"scale": True, **AUTOMATIC_RATE[1]}
        return Finding("unlike-scales", note, Note("Scale the features"), changes)

    def threshold_too_low(self, threshold: float) -> Finding | None:
        if not (self.optimum and self.evidence.allowed_loss) or threshold > self.optimum.loss:
            return None
        least = self.optimum.loss
        reachable = float(f"{(least + self.evidence.allowed_loss) / 2:.5g}")
        note = Note(
            "The loss can never fall below {threshold}: the least possible is {least}.",
            threshold=threshold,
            least=least,
        )
        return Finding(
            "threshold-too-low", note, Note("Stop at {loss}", loss=reachable), {"threshold": reachable}
        )

    def noise_floor(self, rate: float) -> Finding | None:
        evidence, curvature = self.evidence, self.curvature
        if len(evidence.trail) < TRAIL or evidence.ended(Status.CONVERGED, Status.DIVERGED):
            return None
        trail = np.array(evidence.trail)
        earlier, later = np.median(trail[: TRAIL // 2]), np.median(trail[TRAIL // 2 :])
        jitter = np.median(np.abs(np.diff(trail)))
        floor = evidence.allowed_loss or trail.min() * (1 + self.tolerance)
        if later <= floor or abs(earlier - later) > jitter:
            return None
        note = Note(
            "At a constant rate, the noise of single batches keeps the loss near {loss}.", loss=float(later)
        )
        if self.settings.rule != "plain" or not self.optimum:
            return Finding("noise-floor", note, *AUTOMATIC_RATE)
        decay = max(rate * curvature.flattest / 2, QUIETER * curvature.noise(rate) / evidence.step_limit)
        return Finding("noise-floor", note, Note("Let the rate decay"), {"decay": _rounded(decay)})

    def _bounces(self, stable: float) -> bool:
        """A robust loss or an adaptive rule limits each step, so too high a rate bounces and does not diverge."""
        if self.tuning.batch or not self.evidence.fell_short or len(self.evidence.trail) < 10:
            return False
        rises = np.diff(self.evidence.trail) > 0
        return bool(rises.mean() > BOUNCING or (self.present_rate > stable and not self.rule.adaptive))

    def _steps_left(self, rate: float, allowed_loss: float) -> float:
        """Along a direction of curvature λ, each step multiplies the distance to go by 1 − rate × λ."""
        objective = self.tuning.objective
        assert objective.quadratic and self.optimum  # noqa: PT018
        directions, curvatures = (part.T[: objective.model.rank] for part in objective.quadratic.spectrum)
        excess = (directions @ (objective.quadratic.matrix @ self.theta - objective.quadratic.target)) ** 2
        steps = np.geomspace(1, 1e18, 600)
        left = np.exp(2 * np.outer(steps, np.log1p(-rate * curvatures))) @ excess
        enough = np.flatnonzero(left <= 2 * allowed_loss - self.optimum.mse)
        return _rounded(steps[enough[0] if enough.size else -1])


def _use(rate: float) -> tuple[Note, dict[str, Any]]:
    return Note("Use {rate}", rate=_rounded(rate)), {"rate": _rounded(rate)}


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")
