"""How a run ended, and what was wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.core import Note

MOST_STEPS = 10**9
TRAIL = 200  # The losses at this many of the latest checkpoints are evidence.


class Status(StrEnum):
    CONVERGED = "converged"
    STALLED = "stalled"
    STEP_LIMIT = "step-limit"
    DIVERGED = "diverged"

    @property
    def label(self) -> Note:
        titles = (Note("converged"), Note("stalled"), Note("step limit"), Note("diverged"))
        return dict(zip(Status, titles, strict=True))[self]


@dataclass(frozen=True)
class Outcome:
    status: Status
    reason: Note
    notes: tuple[Note, ...] = ()
    local: Note | None = None
    """The note that says so, if it stalled in a local minimum."""


@dataclass(frozen=True)
class Finding:
    """Something wrong with a run, and a change that may mend it. `engine.running.remedies` finds out."""

    code: str
    note: Note
    remedy: Note
    changes: dict[str, Any]
    drops_starts: bool = False
    """Whether it also gives up a formula's typed start."""


@dataclass(frozen=True, eq=False)
class Evidence:
    number: int
    step_limit: int
    loss: float
    allowed_loss: float | None
    """The highest loss that counts as converged, where the optimum is known."""
    outcome: Outcome | None
    trail: Sequence[float]

    def ended(self, *statuses: Status) -> bool:
        return self.outcome is not None and self.outcome.status in statuses

    @property
    def fell_short(self) -> bool:
        return self.ended(Status.STALLED, Status.STEP_LIMIT)

    @property
    def good_enough(self) -> bool:
        return self.ended(Status.CONVERGED) or self.loss <= (self.allowed_loss or -1)


def out_of_steps(evidence: Evidence) -> Finding | None:
    if not evidence.ended(Status.STEP_LIMIT) or evidence.good_enough or evidence.step_limit == MOST_STEPS:
        return None
    steps = min(max(10 * evidence.step_limit, 1000), MOST_STEPS)
    note = Note("The steps ran out before the loss had settled.")
    return Finding("out-of-steps", note, Note("Allow {steps} steps", steps=steps), {"steps": steps})
