"""An experiment, with what a teacher and a student wrote about it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine.running.experiment import Experiment
from engine.views.fit import Handles
from engine.views.loss import LossAxis

PlotName = Literal["fit", "loss", "landscape", "actual", "residuals", "cost"]
TabName = Literal["results", "step", "statistics", "predict", "table", "about", "notes"]


@dataclass(frozen=True)
class Stage:
    """What the window shows."""

    plots: tuple[PlotName, ...] = ("fit", "loss")
    tab: TabName = "results"
    loss_axis: LossAxis = "steps"
    by_hand: bool = False
    """A line of the user's own, and points that can be dragged."""


@dataclass(frozen=True, kw_only=True)
class Notebook:
    title: str = ""
    notes: str = ""
    """The teacher's."""
    student: str = ""
    answer: str = ""
    stage: Stage = Stage()
    along: str | None = None
    """The feature on the fit plot's horizontal axis, where the user has chosen one."""
    hand: Handles | None = None
    """Two points on the line that the user drew there."""

    def notebook(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(Notebook)}


@dataclass(frozen=True)
class Lesson(Notebook):
    experiment: Experiment

    def translated(self, translate: Callable[[str], str]) -> "Lesson":
        """The built-in lessons are stored in English, with their notes in the catalogue. Others stay as written."""
        notes = translate(self.notes)
        return self if notes == self.notes else replace(self, title=translate(self.title), notes=notes)
