"""What a form of the landscape must do, and the simplest of the three: the map."""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, TypeVar

from engine.core import Floats, Note, Progress
from engine.views.cloud import Cloud
from engine.views.coordinates import Coordinates
from engine.views.landscape import Ground, Landscape, Survey, landscape
from gui.look.language import say, tr
from gui.plots.axes import Axis
from gui.plots.contours import Contours
from gui.plots.plot import Plot

T = TypeVar("T")


class Form(ABC, Generic[T]):
    """It draws the ground. The plot draws the runs, the star and the user's dot on that."""

    title: ClassVar[Note]
    hint: ClassVar[Note] = Note("Click to choose the start")
    dimensions: ClassVar[int] = 2
    """How many coefficients it shows."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.made: T | None = None

    @abstractmethod
    def make(self, survey: Survey, progress: Progress) -> T:
        """In the background."""

    @abstractmethod
    def show(self, made: T | None) -> None: ...

    @abstractmethod
    def ground(self, present: Floats | None, yours: Floats | None) -> Ground:
        """Given the θ of the highlighted run and of the user's line. It is the same object until it has changed."""

    @abstractmethod
    def remarks(self) -> list[str]: ...

    def place(self, ground: Ground, theta: Floats) -> Cloud:
        """Of a point that belongs to no run."""
        return ground.places(theta)


class MapForm(Form[Landscape]):
    title = Note("Map")

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.contours = Contours(plot)

    def make(self, survey: Survey, progress: Progress) -> Landscape:
        return landscape(survey, progress)

    def show(self, made: Landscape | None) -> None:
        self.made, plot = made, self.plot
        self.contours.show(made.relief if made else None, made.best if made else None)
        if made:
            for axis, index in zip((plot.x_axis, plot.y_axis), made.shown, strict=True):
                name_axis(axis, made.coordinates, index, say(made.coordinates.title(index)))
            if not plot.zoomed:
                plot.reframe(made.relief.box)

    def ground(self, present: Floats | None, yours: Floats | None) -> Ground:
        assert self.made
        return self.made

    def remarks(self) -> list[str]:
        assert self.made
        return remarks_on(self.made)


def name_axis(axis: Axis, coordinates: Coordinates, index: int, title: str) -> None:
    axis.describe(title, log=bool(coordinates.signs[index]))


def remarks_on(made: Landscape) -> list[str]:
    others = len(made.coordinates.problem.model.names) > 2
    remarks = [tr("Others are held at their best known values.")] * others
    return remarks + [tr("Mapped from a sample of the rows.")] * made.sampled
