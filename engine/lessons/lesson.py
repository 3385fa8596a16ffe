"""An experiment, with what a teacher and a student wrote about it."""

from dataclasses import dataclass
from typing import Literal

from engine.experiment import Experiment

PlotName = Literal["fit", "loss", "landscape", "actual", "residuals", "cost"]
TabName = Literal["results", "step", "statistics", "predict", "table", "about", "notes"]
LossAxis = Literal["steps", "rows", "operations"]


@dataclass(frozen=True)
class Stage:
    """What the window shows."""

    plots: tuple[PlotName, ...] = ("fit", "loss")
    tab: TabName = "results"
    loss_axis: LossAxis = "steps"
    by_hand: bool = False
    """A line of the user's own, and points that can be dragged."""


@dataclass(frozen=True)
class Lesson:
    experiment: Experiment
    title: str = ""
    notes: str = ""
    """The teacher's."""
    student: str = ""
    answer: str = ""
    stage: Stage = Stage()
