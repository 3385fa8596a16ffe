"""Why a run goes badly, and the change that mends it. Each check is quiet on a healthy run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.core.notes import Note
from engine.models.linear import LinearModel
from engine.running.history import Finding, Outcome, Status
from engine.solvers.base import MOST_STEPS, Solver, Step
from engine.solvers.descent.descent import Descent
from engine.solvers.search.annealing import Annealing
from engine.solvers.search.genetic import Genetic
from engine.solvers.search.scikit_opt import Heuristic
from engine.solvers.search.swarm import Swarm

TRAIL = 200
"""How many of the latest checkpoints' losses are evidence."""
BADLY_SCALED = 1000
AUTOMATIC_RATE = {"rate": None, "decay": None}


@dataclass(frozen=True, eq=False)
class Evidence:
    solver: Solver[Any]
    step: Step
    outcome: Outcome | None
    trail: Sequence[float]

    def ended(self, *statuses: Status) -> bool:
        return self.outcome is not None and self.outcome.status in statuses

    @property
    def allowed_loss(self) -> float | None:
        """The highest loss that counts as converged, where the optimum is known."""
        problem = self.solver.problem
        if problem.optimum is None:
            return None
        return problem.optimum.mse / 2 * (1 + self.solver.tolerance) + problem.negligible_loss

    @property
    def good_enough(self) -> bool:
        return self.ended(Status.CONVERGED) or self.step.loss <= (self.allowed_loss or -1)


def diagnose(evidence: Evidence) -> tuple[Finding, ...]:
    checks: list[Callable[[Any, Evidence], Finding | None]] = []
    if isinstance(evidence.solver, Descent):
        checks = [rate_too_high, unlike_scales, rate_too_low, decay_too_fast, threshold_too_low, noise_floor]
    elif isinstance(evidence.solver, Heuristic) and evidence.ended(
        Status.STALLED, Status.STEP_LIMIT, Status.CONVERGED
    ):
        checks = [edge_of_box, collapsed, quenched]
    findings = tuple(filter(None, (check(evidence.solver, evidence) for check in checks)))
    return findings or tuple(filter(None, [out_of_steps(evidence.solver, evidence)]))


def rate_too_high(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    settings, diverged = solver.settings, evidence.ended(Status.DIVERGED)
    if settings.rate is None or evidence.good_enough:
        return None
    stable = 2 * solver.shape.safe_rate(solver.batch_size)
    if solver.surface.bowl and not solver.stochastic and not solver.rule.adaptive:
        stable *= 1 + settings.momentum * (settings.rule == "momentum")
        if solver.schedule.at(solver.number) < stable * (1 - 1e-12) and not diverged:
            return None
        note = Note(
            "The rate {rate} is above {stable}, the largest stable one here.",
            rate=settings.rate,
            stable=stable,
        )
        better = _rounded(stable / 2)
        return Finding("rate-too-high", note, Note("Use {rate}", rate=better), {"rate": better})
    if not (diverged or _bounces(solver, evidence, stable)):
        return None
    note = Note("The rate {rate} is too high.", rate=settings.rate)
    if solver.surface.bowl and settings.rule == "plain":
        note = Note(
            "The rate {rate} is too high: up to {stable}, no step can overshoot.",
            rate=settings.rate,
            stable=stable,
        )
    return Finding("rate-too-high", note, Note("Use the automatic rate"), AUTOMATIC_RATE)


def rate_too_low(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    settings, safe = solver.settings, solver.shape.safe_rate(solver.batch_size)
    if settings.rate is None or settings.rule != "plain" or settings.rate > safe / 10 or evidence.good_enough:
        return None
    if settings.decay:
        return None
    if evidence.allowed_loss is None:
        if not evidence.ended(Status.STEP_LIMIT, Status.STALLED):
            return None
        note = Note("The rate {rate} is too low.", rate=settings.rate)
        return Finding("rate-too-low", note, Note("Use the automatic rate"), AUTOMATIC_RATE)
    left = _steps_left(solver, evidence.allowed_loss)
    # One-row steps are cheap, and a low rate is what keeps them quiet.
    if left + solver.number < (solver.step_limit / 10 if solver.stochastic else 300):
        return None
    note = Note(
        "The rate {rate} is too low: about {left} more steps are needed.", rate=settings.rate, left=left
    )
    if solver.stochastic:
        return Finding("rate-too-low", note, Note("Use the automatic rate"), AUTOMATIC_RATE)
    return Finding("rate-too-low", note, Note("Use {rate}", rate=_rounded(safe)), {"rate": _rounded(safe)})


def decay_too_fast(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    now, safe = solver.schedule.at(solver.number), solver.shape.safe_rate(solver.batch_size)
    # Rates that add up to less than this cannot cover the flattest direction.
    covered = solver.schedule.total(solver.number) * solver.shape.flattest > 5
    if not solver.settings.decay or solver.rule.adaptive or covered or now > safe / 10:
        return None
    if evidence.good_enough or not evidence.ended(Status.STEP_LIMIT, Status.STALLED):
        return None
    note = Note("The rate decayed to {rate} before the minimum was reached.", rate=_rounded(now))
    return Finding("decay-too-fast", note, Note("Use the automatic rate"), AUTOMATIC_RATE)


def unlike_scales(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    model, shape = solver.problem.model, solver.shape
    condition = shape.steepest / shape.flattest
    if solver.settings.scale or condition < BADLY_SCALED or evidence.good_enough:
        return None
    if isinstance(model, LinearModel) and condition < 10 * model.condition:
        return None
    note = Note(
        "The features differ in scale, so the loss curves {condition} times more sharply one way than another.",
        condition=_rounded(condition),
    )
    return Finding("unlike-scales", note, Note("Scale the features"), {"scale": True, **AUTOMATIC_RATE})


def threshold_too_low(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    threshold, optimum, allowed = solver.settings.threshold, solver.problem.optimum, evidence.allowed_loss
    if threshold is None or optimum is None or allowed is None or threshold > optimum.mse / 2:
        return None
    least = optimum.mse / 2
    reachable = float(f"{(least + allowed) / 2:.5g}")
    note = Note(
        "The loss can never fall below {threshold}: the least possible is {least}.",
        threshold=threshold,
        least=least,
    )
    return Finding(
        "threshold-too-low", note, Note("Stop at {loss}", loss=reachable), {"threshold": reachable}
    )


def noise_floor(solver: Descent[Any], evidence: Evidence) -> Finding | None:
    optimum, rate = solver.problem.optimum, solver.settings.rate
    if not solver.stochastic or rate is None or solver.schedule.decay or len(evidence.trail) < TRAIL:
        return None
    if evidence.ended(Status.CONVERGED, Status.DIVERGED):
        return None
    trail = np.array(evidence.trail)
    earlier, later = np.median(trail[: TRAIL // 2]), np.median(trail[TRAIL // 2 :])
    jitter = np.median(np.abs(np.diff(trail)))
    floor = evidence.allowed_loss if optimum else trail.min() * (1 + solver.tolerance)
    if later <= floor or abs(earlier - later) > jitter:
        return None
    note = Note(
        "At a constant rate, the noise of single batches keeps the loss near {loss}.", loss=float(later)
    )
    if solver.settings.rule != "plain" or not optimum:
        return Finding("noise-floor", note, Note("Use the automatic rate"), AUTOMATIC_RATE)
    in_time = 4000 * solver.shape.noise(rate, solver.batch_size) / solver.step_limit
    decay = _rounded(max(rate * solver.shape.flattest / 2, in_time))
    return Finding("noise-floor", note, Note("Let the rate decay"), {"decay": decay})


def edge_of_box(solver: Heuristic[Any], evidence: Evidence) -> Finding | None:
    if not solver.at_edge or evidence.good_enough:
        return None
    note = Note("The best point lies on the edge of the search box, so a better one may lie outside it.")
    return Finding(
        "edge-of-box", note, Note("Widen the box"), {"reach": min(max(1.0, 4 * solver.reach), 1e6)}
    )


def collapsed(solver: Heuristic[Any], evidence: Evidence) -> Finding | None:
    if not isinstance(solver, Swarm | Genetic):
        return None
    if solver.at_edge or solver.diversity > 1e-3 or evidence.good_enough:
        return None
    usual, size = solver.Settings(), "particles" if isinstance(solver, Swarm) else "population"
    changes = {name: getattr(usual, name) for name in solver.settings.changes().keys() - {"reach", "steps"}}
    note = Note("The population has collapsed onto one point, short of the minimum.")
    more = {size: min(3 * getattr(solver.settings, size), 2000)}
    return Finding("collapsed", note, Note("Restore its variety"), changes or more)


def quenched(solver: Heuristic[Any], evidence: Evidence) -> Finding | None:
    if (
        not isinstance(solver, Annealing)
        or not evidence.ended(Status.STALLED)
        or edge_of_box(solver, evidence)
    ):
        return None
    usual, settings = solver.Settings(), solver.settings
    changes = {
        "cooling": min(max(usual.cooling, round(math.sqrt(settings.cooling), 4)), 0.9999),
        "trials": max(usual.trials, settings.trials),
        "temperature": max(usual.temperature, settings.temperature),
    }
    return Finding(
        "quenched", Note("It froze before it reached the minimum."), Note("Cool more slowly"), changes
    )


def out_of_steps(solver: Solver[Any], evidence: Evidence) -> Finding | None:
    if not evidence.ended(Status.STEP_LIMIT) or evidence.good_enough or solver.step_limit == MOST_STEPS:
        return None
    steps = min(max(10 * solver.step_limit, 1000), MOST_STEPS)
    note = Note("The steps ran out before the loss had settled.")
    return Finding("out-of-steps", note, Note("Allow {steps} steps", steps=steps), {"steps": steps})


def _bounces(solver: Descent[Any], evidence: Evidence, stable: float) -> bool:
    """A robust loss or an adaptive rule limits each step, so too high a rate ends in bouncing, not in divergence."""
    if solver.stochastic or not evidence.ended(Status.STALLED, Status.STEP_LIMIT) or len(evidence.trail) < 10:
        return False
    rises = np.diff(evidence.trail) > 0
    return bool(
        rises.mean() > 0.2 or (solver.schedule.at(solver.number) > stable and not solver.rule.adaptive)
    )


def _steps_left(solver: Descent[Any], allowed_loss: float) -> float:
    """Along a direction of curvature λ, each step multiplies the distance to go by 1 − rate × λ."""
    bowl, optimum = solver.surface.bowl, solver.problem.optimum
    assert bowl
    assert optimum
    directions, curvatures = solver.surface.spectrum
    excess = (directions.T @ (bowl.matrix @ solver.theta - bowl.target)) ** 2
    steps = np.geomspace(1, 1e18, 600)
    shrink = np.log1p(-solver.settings.rate * curvatures)
    left = np.exp(2 * np.outer(steps, shrink)) @ excess
    enough = np.flatnonzero(left <= 2 * allowed_loss - optimum.mse)
    return _rounded(steps[enough[0] if enough.size else -1])


def _rounded(number: float) -> float:
    return float(f"{number:.2g}")
