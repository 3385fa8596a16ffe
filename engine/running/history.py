"""The record of one run, from which every view is drawn."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import Any

from engine.core import Note
from engine.running.experiment import RunSpec
from engine.solvers.base import Step
from engine.solvers.outcome import Finding, Outcome, Status

MOST_STEPS_KEPT = 3000
MOST_NUMBERS_KEPT = 2_000_000


@dataclass(eq=False)
class History:
    """All of a run so far or, as an update, what it has done since the last one."""

    spec: RunSpec
    steps: list[Step] = field(default_factory=list)
    seconds: float = 0.0
    outcome: Outcome | None = None
    findings: tuple[Finding, ...] = ()
    refusal: Note | None = None
    """Why the solver cannot take this problem at all."""
    automatic: dict[str, Any] = field(default_factory=dict)
    """The value that the solver started with, for each setting that it can choose itself."""

    @property
    def finished(self) -> bool:
        return bool(self.outcome or self.refusal)

    @property
    def diverged(self) -> bool:
        return self.outcome is not None and self.outcome.status is Status.DIVERGED

    def add(self, update: "History") -> None:
        self.steps += update.steps
        self.seconds, self.outcome = update.seconds, update.outcome
        self.findings, self.refusal, self.automatic = update.findings, update.refusal, update.automatic
        while self.steps and len(self.steps) > (capacity := self._capacity()):
            # The early steps, where most happens, stay whole; of the rest, every other one goes.
            early = capacity // 3
            self.steps = self.steps[:early] + self.steps[early:-1:2] + self.steps[-1:]

    def until(self, number: int | None) -> list[Step]:
        """The recorded steps up to this number; all of them for None."""
        return self.steps[: self._count(number)]

    def as_at(self, number: int | None) -> "History":
        """A copy, as the run stood at this step."""
        steps = self.until(number)
        return replace(self, steps=steps) if len(steps) == len(self.steps) else History(self.spec, steps)

    def at(self, number: int | None) -> Step | None:
        count = self._count(number)
        return self.steps[count - 1] if count else None

    def _count(self, number: int | None) -> int:
        return len(self.steps) if number is None else bisect_right(self.steps, number, key=lambda s: s.number)

    def _capacity(self) -> int:
        last = self.steps[-1]
        numbers = 6 * last.theta.size + last.detail.size
        return max(30, min(MOST_STEPS_KEPT, MOST_NUMBERS_KEPT // numbers))
