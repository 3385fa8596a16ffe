"""The one door to scikit-opt, and what its three solvers share."""

import multiprocessing
import threading
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.random.mtrand import get_bit_generator, set_bit_generator

from engine.core.arrays import Floats
from engine.core.notes import InputError, Note
from engine.core.settings import Settings, setting
from engine.models.linear import LinearModel
from engine.objective.problem import Problem
from engine.solvers.base import Detail, Solver, Step, step_limit_setting
from engine.solvers.descent.stopping import Patience

MOST_SHOWN = 100
MOST_DIMENSIONS = 1000
_GLOBAL_RANDOM = threading.RLock()


@cache
def library() -> Any:
    """Imported late, as it loads SciPy. It also sets how processes start, and fails if that is set already."""
    with _GLOBAL_RANDOM:
        method = multiprocessing.get_start_method(allow_none=True)
        multiprocessing.set_start_method(None, force=True)
        try:
            import sko
        finally:
            multiprocessing.set_start_method(method, force=True)
    return sko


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


@dataclass(eq=False)
class SearchDetail(Detail):
    population: Floats = field()
    lines: list[Note]

    def explain(self, problem: Problem, step: Step) -> Iterator[Note]:
        yield from self.lines


H = TypeVar("H", bound=SearchSettings)


class Heuristic(Solver[H]):
    """Searches the box from -reach to reach in the model's search frame, by trying positions."""

    patience: Patience

    def __init__(self, problem: Problem, settings: H, random: np.random.Generator) -> None:
        super().__init__(problem, settings, random)
        self.step_limit, self.reach = settings.steps, settings.reach
        self.frame = problem.model.search_frame(settings.decorrelate)
        self.dimensions = self.frame.axes.shape[1]
        if self.dimensions > MOST_DIMENSIONS:
            raise InputError("The heuristics search {most} coefficients at most.", most=MOST_DIMENSIONS)
        linear = problem.model if isinstance(problem.model, LinearModel) else None
        if linear and settings.decorrelate and len(linear.basis.terms) > 1:
            self.notes.append(
                Note("Searches along axes in which the features are uncorrelated, found from X alone.")
            )
        self.bowl = None
        if linear and problem.squared:
            self.bowl = linear.quadratic.moved(self.frame.origin).along(self.frame.axes)
        self.bits = np.random.MT19937(random.integers(2**63))
        self.evaluations = 0
        self.best_position, self.best_loss = np.zeros(self.dimensions), np.inf
        self.lines = [Note("This is the start: no step has been taken yet.")]
        with self.own_random_numbers():
            self.tried = self.begin()

    @abstractmethod
    def begin(self) -> Floats:
        """Sets up the library's optimiser, and gives the first positions."""

    @abstractmethod
    def search(self) -> Floats:
        """One iteration. Gives the positions that it tried, and leaves an account of it in `lines`."""

    def step(self) -> None:
        with self.own_random_numbers():
            self.tried = self.search()

    def losses(self, positions: Floats) -> Floats:
        self.evaluations += positions.size // self.dimensions
        if self.bowl:
            return self.bowl.mse(positions) / 2
        # A NaN would win every comparison in the library.
        return np.fmin(self.problem.losses(self.frame.points(positions)), np.inf)

    def vectorised_losses(self) -> Callable[[Floats], Floats]:
        def losses(positions: Floats) -> Floats:
            return self.losses(positions)

        library().tools.set_run_mode(losses, "vectorization")
        return losses

    def keep_best(self, positions: Floats, losses: Floats) -> None:
        best = int(losses.argmin())
        if losses[best] < self.best_loss:
            self.best_position, self.best_loss = positions[best].copy(), float(losses[best])

    def account_of_best(self, before: float) -> Note:
        if self.best_loss < before:
            return Note(
                "The best loss so far fell from {before} to {after}.", before=before, after=self.best_loss
            )
        return Note("Nothing beat the best loss so far, {best}.", best=before)

    @contextmanager
    def own_random_numbers(self) -> Iterator[None]:
        """The library draws from NumPy's global generator; each run lends it one of its own."""
        with _GLOBAL_RANDOM:
            shared = get_bit_generator()
            set_bit_generator(self.bits)
            try:
                yield
            finally:
                set_bit_generator(shared)

    @property
    def at_edge(self) -> bool:
        """Whether the best point touches a wall of the search box."""
        return bool(np.abs(self.best_position).max() > 0.99 * self.reach)

    @property
    def diversity(self) -> float:
        """How widely the population is spread, as a share of the box."""
        return float(np.ptp(self.tried, axis=0).max()) / (2 * self.reach)

    def snapshot(self) -> Step:
        point = self.frame.points(self.best_position)
        detail = SearchDetail(self.frame.points(self.tried[-MOST_SHOWN:]), self.lines)
        rows_read = self.evaluations * self.problem.rows_used
        return Step(
            self.number, rows_read, self.best_loss, point, self.problem.model.coefficients(point), detail
        )

    def stop_reason(self, step: Step) -> Note | None:
        return Note("The best loss stopped improving.") if self.patience.exhausted(step) else None
