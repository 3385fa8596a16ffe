"""A step as a picture: marks over the loss, in the very coordinates that the solver and its working use."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

from engine.core import Floats, Note
from engine.models.frame import Frame
from engine.objective.objective import Objective
from engine.objective.problem import Problem
from engine.solvers.showing.maths import MOST_CELLS, Tint

Shape = Literal["dot", "ring", "cross", "triangle", "star", "arrow", "line", "room"]
"""“room” is not drawn: the picture only makes room for it."""
_LATEST: WeakKeyDictionary[Problem, Objective] = WeakKeyDictionary()


@dataclass(frozen=True)
class Focus:
    """What the user follows within a step."""

    member: int = 0
    """A particle, or a child."""
    moment: int | None = None
    """A trial, or a stage. None is the last."""
    pair: tuple[int, int] = (0, 1)
    """The parts of θ on the picture's axes."""

    def parts(self, size: int) -> list[int]:
        """The parts of θ that the working shows."""
        return list(range(size)) if size <= MOST_CELLS else sorted(self.pair)


@dataclass(frozen=True, eq=False)
class Marks:
    shape: Shape
    tint: Tint
    label: Note | None
    """For the key."""
    points: Floats
    """One θ, or a row for each."""
    ends: Floats | None = None
    """Of arrows and lines."""
    bold: bool = False
    framed: bool = True
    """Whether the picture must make room for them."""


@dataclass(frozen=True, eq=False)
class Space:
    """Where a solver moves. It holds no rows, as a run's history outlives them."""

    frame: Frame
    axes: Sequence[Note]
    walls: float | None = None
    """How far a search may go from the origin."""
    square: bool = True
    """Whether lengths along all its axes are alike to the solver, so that angles mean something."""

    def objective(self, problem: Problem) -> Objective:
        """In this frame."""
        if problem not in _LATEST or _LATEST[problem].frame is not self.frame:
            _LATEST[problem] = problem.objective.in_frame(self.frame)
        return _LATEST[problem]


@dataclass(frozen=True, eq=False)
class Sketch:
    space: Space
    anchor: Floats
    """The contours are those of the slice through this θ."""
    marks: Sequence[Marks]
    choices: Floats | None = None
    """A place for each member, or else for each moment, where a click chooses it."""
    trail: bool = False
    """Whether the steps before this one belong in the picture."""
