"""What a solver keeps of one step, so as to show its work when it is asked to."""

from collections.abc import Iterable, Sequence

from engine.core import Floats, Indices, Note
from engine.objective.problem import Problem
from engine.solvers.showing.maths import Line, Tint
from engine.solvers.showing.sketch import Focus, Marks, Sketch, Space

NOT_YET = Line(None, Note("This is the start: no step has been taken yet."))


class Detail:
    """A subclass answers only for what it has to show."""

    population: Floats | None = None
    """Each θ that it tried: particles, individuals or trials."""
    losses: Floats | None = None
    """The loss at each of those."""
    rows: Indices | None = None
    """The training rows that the step read, or the first of them. None is all the rows."""
    size = 0
    """Roughly how many numbers it holds, beside a few θ."""
    member_title: Note | None = None
    members = 1
    """How many there are to follow."""

    @property
    def dimensions(self) -> int:
        """Of the space that it has a sketch of."""
        return len(space.axes) if (space := getattr(self, "space", None)) else 0

    def moments(self) -> Sequence[Note]:
        """The parts of the step that can be seen one at a time."""
        return ()

    def working(self, problem: Problem, focus: Focus) -> Iterable[Line]:
        """First in symbols, and then in numbers."""
        return ()

    def sketch(self, problem: Problem, focus: Focus) -> Sketch | None:
        return None

    def board(self, problem: Problem, focus: Focus) -> Iterable[Line]:
        """Tables and diagrams, beside the sketch or in place of it."""
        return ()

    def gauges(self) -> Sequence[tuple[Note, float, bool]]:
        """Figures to chart over the steps, each with whether it takes a log scale."""
        return ()

    def within(self, focus: Focus) -> Focus:
        """The nearest focus that this step has."""
        last = max(len(self.moments()) - 1, 0)
        moment = last if focus.moment is None else min(focus.moment, last)
        pair = focus.pair if max(focus.pair) < self.dimensions else (0, 1)
        return Focus(min(focus.member, self.members - 1), moment, pair)


class Start(Detail):
    """Of a solver with one point."""

    def __init__(self, space: Space, theta: Floats) -> None:
        self.space, self.theta = space, theta

    def working(self, problem: Problem, focus: Focus) -> Iterable[Line]:
        return [NOT_YET]

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        return Sketch(self.space, self.theta, [Marks("dot", Tint.RUN, Note("start"), self.theta, bold=True)])


def parts_named(space: Space, focus: Focus) -> Line:
    """Says what the rows of the working's vectors are."""
    size = len(space.axes)
    names = [space.axes[part] for part in focus.parts(size)]
    if len(names) < size:
        return Line(None, Note("Of the {count} parts, the working shows: {names}.", count=size, names=names))
    return Line(None, Note("From the top, each column holds: {names}.", names=names))
