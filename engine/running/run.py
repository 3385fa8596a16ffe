"""The driver: it steps a solver, applies the limits, and names the outcome."""

import math
import time
import zlib
from collections import deque

import numpy as np

from engine.core import InputError, Note, Progress, unwatched
from engine.objective.problem import Problem
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.running.verdict import verdict_on
from engine.solvers.base import Step
from engine.solvers.outcome import TRAIL, Evidence, Finding, Outcome, Status, out_of_steps

DIVERGENCE = 1e6
RECORDED_SINGLY = 1000


def next_checkpoint(number: int, look_cost: int = 1) -> int:
    """Every step at first, then ever fewer: a long run needs little memory and few looks at its loss."""
    usual = 1 if number < RECORDED_SINGLY else min(number // 100, 20_000)
    return number + max(usual, min(number // 30, look_cost))


class Run:
    """Stop rules are tried at fixed checkpoints, so a run is the same however it is sliced."""

    @np.errstate(all="ignore")
    def __init__(self, problem: Problem, spec: RunSpec, seed: int) -> None:
        self.problem, self.spec = problem, spec
        random = np.random.default_rng([seed, zlib.crc32(spec.solver.encode())])
        self.solver = spec.kind(problem, spec.settings, random)
        self.automatic = self.solver.automatic()
        self.outcome: Outcome | None = None
        self.seconds = 0.0
        self.checkpoint = 1
        self.longest_leap = 1
        self.trail: deque[float] = deque(maxlen=TRAIL)
        self.unsent = [self._scored(self.solver.snapshot())] if self.solver.iterative else []
        start_loss = self.unsent[0].loss if self.unsent else math.inf
        self.ceiling = DIVERGENCE * max(start_loss, problem.negligible_loss)

    @np.errstate(all="ignore")
    def advance(self, count: float = math.inf, seconds: float = math.inf) -> History:
        """Takes `count` steps, or as many as fit in `seconds`, and one at least."""
        solver, started = self.solver, time.perf_counter()
        goal = min(solver.number + count, solver.step_limit)
        steps, self.unsent, now = self.unsent, [], started
        pausing = False
        while not (self.outcome or pausing):
            leap = 1 if solver.checks_every_step else min(self.checkpoint, goal) - solver.number
            solver.leap(int(min(leap, self.longest_leap)))
            before, now = now, time.perf_counter()
            # Leaps stay about a millisecond long, so that a pause is prompt however dear a step is.
            if now - before > 1e-3:
                self.longest_leap = max(1, self.longest_leap // 2)
            elif leap > self.longest_leap:
                self.longest_leap *= 2
            pausing = solver.number >= goal or now - started >= seconds
            due = solver.number in (self.checkpoint, solver.step_limit)
            if not (due or pausing or solver.checks_every_step):
                continue
            step = solver.snapshot()
            if due or solver.checks_every_step:
                self.outcome = self._judge(step)
            if due:
                self.checkpoint = next_checkpoint(solver.number, solver.look_cost)
                self.trail.append(step.loss)
            if due or pausing or self.outcome:
                steps.append(self._scored(step))
        self.seconds += time.perf_counter() - started
        findings = self._diagnose(steps[-1]) if steps else ()
        return History(self.spec, steps, self.seconds, self.outcome, findings, automatic=self.automatic)

    def _scored(self, step: Step) -> Step:
        step.mse = self.problem.objective.mse(step.theta, step.loss)
        if held_out := self.problem.held_out:
            step.test_loss = held_out.value(step.theta)
            step.test_mse = held_out.mse(step.theta, step.test_loss)
        return step

    def _diagnose(self, step: Step) -> tuple[Finding, ...]:
        solver, allowed = self.solver, self.problem.allowed_loss(self.solver.tolerance)
        evidence = Evidence(step.number, solver.step_limit, step.loss, allowed, self.outcome, self.trail)
        if self.outcome and self.outcome.local and self.problem.spec.starts and solver.follows_start:
            return (
                Finding(
                    "local-minimum", self.outcome.local, Note("Use a guessed start"), {}, drops_starts=True
                ),
            )
        return (*filter(None, solver.diagnose(evidence)),) or (*filter(None, [out_of_steps(evidence)]),)

    def _judge(self, step: Step) -> Outcome | None:
        notes = self.solver.notes
        if not math.isfinite(step.loss):
            return Outcome(Status.DIVERGED, Note("The loss is no longer a finite number."), (*notes,))
        if step.loss > self.ceiling:
            return Outcome(Status.DIVERGED, Note("The loss passed a million times its start."), (*notes,))
        if reason := self.solver.stop_reason(step):
            return verdict_on(self.problem, self.solver, step, reason)
        if step.number >= self.solver.step_limit:
            return Outcome(Status.STEP_LIMIT, Note("The steps ran out."), (*notes,))
        return None


def run_to_end(problem: Problem, spec: RunSpec, seed: int = 0, progress: Progress = unwatched) -> History:
    history = History(spec)
    try:
        run = Run(problem, spec, seed)
    except InputError as error:
        history.refusal = error.note
    while not history.finished:
        history.add(run.advance(seconds=0.05))
        progress(run.solver.number / run.solver.step_limit)
    return history
