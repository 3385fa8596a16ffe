"""What the three heuristics share: a box to search, their settings, their working and their diagnosis."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol, TypeVar

import numpy as np

from engine.core import Floats, InputError, Note, Settings, setting
from engine.objective.objective import Objective
from engine.solvers.base import Method, Solver, Step, step_limit_setting
from engine.solvers.outcome import Evidence, Finding
from engine.solvers.search.scikit_opt import lent, load_library
from engine.solvers.search.working import MOST_SHOWN, Round, SearchDetail
from engine.solvers.showing.sketch import Space

MOST_DIMENSIONS = 1000
AT_THE_WALL = 0.99  # Of the way from the box's centre.
COLLAPSED = 1e-3  # A population's spread, as a share of the box.
BARELY = 1e-6  # A gain below this share of the best loss is none.
DECORRELATED = Note("Searches along axes in which the features are uncorrelated, found from X alone.")
AT_THE_EDGE = Note("The best point lies on the edge of the search box, so a better one may lie outside it.")


@dataclass(frozen=True)
class SearchSettings(Settings):
    steps: int = step_limit_setting(3000)
    reach: float = setting(
        1.0,
        Note("Search box"),
        Note("Widens or narrows the search: 1 is sized from the data's spread, or is a formula's bounds."),
        low=1e-6,
        high=1e6,
        advanced=True,
    )
    decorrelate: bool = setting(
        True,
        Note("Decorrelate the features"),
        Note("Search along axes in which the features are uncorrelated, so that the valley is round."),
        advanced=True,
    )


def patience_setting(default: int) -> int:
    tip = Note("Stop after this many steps in which the best loss has barely improved.")
    return setting(default, Note("Patience"), tip, low=1, high=10**6, advanced=True)


def aside_setting() -> bool:
    tip = Note(
        "Start at one side of the search box, so that there is a search to watch. Spread over the whole box, "
        "one of the first points is already near the minimum. It has no effect on a typed formula."
    )
    return setting(True, Note("Start to one side"), tip, advanced=True)


class Search(Method, Protocol):
    """Its θ is the best so far."""

    loss: float
    reach: float
    tried: Floats
    """Each θ of the latest step."""

    @property
    def losses(self) -> Floats: ...


H = TypeVar("H", bound=SearchSettings)
T = TypeVar("T", bound=Search)


class Heuristic(Solver[H, T]):
    """Searches from -reach to reach along each axis of the model's search frame."""

    follows_start = False

    @abstractmethod
    def search(self, objective: Objective, dimensions: int) -> T: ...

    @abstractmethod
    def remember(self) -> None:
        """What the account of the coming step will need."""

    @abstractmethod
    def account(self, round: Round) -> SearchDetail:
        """Of the latest step."""

    def begin(self) -> T:
        model, decorrelate = self.problem.model, self.settings.decorrelate
        frame = model.search_frame(decorrelate)
        assert frame.axes is not None
        dimensions = frame.axes.shape[1]
        if dimensions > MOST_DIMENSIONS:
            raise InputError("The heuristics search {most} coefficients at most.", most=MOST_DIMENSIONS)
        if decorrelate and model.is_linear and len(model.names) - model.intercept > 1:
            self.notes.append(DECORRELATED)
        self.global_seed = int(self.random.integers(2**63))
        self.bits = np.random.MT19937(self.global_seed)
        self.recent: deque[float] = deque(maxlen=getattr(self.settings, "patience", 0) + 1)
        load_library()
        with lent(self.bits):
            method = self.search(self.problem.objective.in_frame(frame), dimensions)
        self.evaluations = len(method.tried)
        self.space = Space(frame, self._axes(frame.axes), method.reach)
        self.loss_before, self.random_state = method.loss, self.bits.state
        return method

    def _axes(self, axes: Floats) -> list[Note]:
        """An axis of the box has a coefficient's name, unless it mixes several."""
        sizes = np.abs(axes)
        mixed = (sizes > 1e-9 * sizes.max(axis=0)).sum(axis=0) > 1
        return [
            Note("search axis {number}", number=axis + 1)
            if mixed[axis]
            else Note("{name} (in the box)", name=self.problem.meanings[sizes[:, axis].argmax()])
            for axis in range(len(mixed))
        ]

    def leap(self, count: int) -> None:
        with lent(self.bits):
            for _ in range(count):
                self.loss_before, self.random_state = self.loss(), self.bits.state
                self.remember()
                super().leap(1)
                self.evaluations += len(self.method.tried)

    def loss(self) -> float:
        return self.method.loss

    def rows_read(self) -> int:
        return self.evaluations * self.problem.rows_used

    def detail(self) -> SearchDetail:
        method, change = self.method, (self.loss_before, self.loss())
        tried, losses = (array[-MOST_SHOWN:].copy() for array in (method.tried, method.losses))
        round = Round(self.space, tried, losses, method.theta.copy(), change, self.random_state)
        return self.account(round) if self.number else SearchDetail(round)

    def stop_reason(self, step: Step) -> Note | None:
        self.recent.append(step.loss)
        stuck = len(self.recent) == self.recent.maxlen and self.is_trifle(self.recent[0] - step.loss)
        return Note("The best loss stopped improving.") if stuck else None

    @classmethod
    def is_random(cls, settings: H) -> bool:
        return True

    def is_trifle(self, gain: float) -> bool:
        return gain <= BARELY * self.loss() + self.problem.negligible_loss / 1000

    def diagnose(self, evidence: Evidence) -> Iterator[Finding | None]:
        if not evidence.fell_short or evidence.good_enough:
            return
        reach = self.settings.reach
        # A formula's usual box holds the best known fit, so a wider one would only be harder to search.
        at_wall = np.abs(self.method.theta).max() > AT_THE_WALL * self.method.reach
        if at_wall and (reach < 1 or self.problem.spec.bounds or self.problem.model.is_linear):
            wider = {"reach": min(max(1.0, 4 * reach), 1e6)}
            yield Finding("edge-of-box", AT_THE_EDGE, Note("Widen the box"), wider)
        else:
            yield self.fault_inside_box(evidence)

    @abstractmethod
    def fault_inside_box(self, evidence: Evidence) -> Finding | None: ...

    def collapsed(self, size: str) -> Finding | None:
        """`size` names the setting that counts the population."""
        settings, usual = self.settings, self.Settings()
        if np.ptp(self.method.tried, axis=0).max() / (2 * settings.reach) > COLLAPSED:
            return None
        changes = {name: getattr(usual, name) for name in settings.changes().keys() - {"reach", "steps"}}
        note = Note("The population has collapsed onto one point, short of the minimum.")
        more = {size: min(3 * getattr(settings, size), 2000)}
        return Finding("collapsed", note, Note("Restore its variety"), changes or more)
