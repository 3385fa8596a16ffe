"""An experiment, with what a teacher and a student wrote about it."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine.running.experiment import Experiment, RunSpec
from engine.views.hand import Drawing
from engine.views.loss import LossAxis

PlotName = Literal["fit", "loss", "landscape", "inside", "actual", "residuals", "cost"]
LandscapeForm = Literal["map", "surface", "curve"]
PageName = Literal["data", "fit", "compare"]
TabName = Literal["results", "coefficients", "step", "statistics", "predict", "about", "notes"]


@dataclass(frozen=True)
class Stage:
    """What the window shows."""

    plots: tuple[PlotName, ...] = ("fit", "loss")
    tab: TabName = "results"
    loss_axis: LossAxis = "steps"
    by_hand: bool = False
    """A line of the user's own, and points that can be dragged."""
    log_scale: bool = True
    """Of the loss curve."""
    landscape: LandscapeForm = "map"
    page: PageName = "fit"

    def __post_init__(self) -> None:
        # The window always shows a plot, and none twice.
        object.__setattr__(self, "plots", tuple(dict.fromkeys(self.plots)) or ("fit",))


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
    drawing: Drawing | None = None
    copying: bool = False
    """The highlighted run has a copy, which joins the race once a setting differs."""

    def notebook(self) -> dict[str, Any]:
        return {part.name: getattr(self, part.name) for part in fields(Notebook)}


@dataclass(frozen=True)
class Lesson(Notebook):
    experiment: Experiment
    highlighted: RunSpec | None = None
    """The run that the read-outs are about, where the user has chosen one. It need not be ticked."""

    @property
    def selected(self) -> RunSpec:
        """By default, the first run that has steps to watch."""
        runs = self.experiment.runs or (RunSpec.of("batch-gd"),)
        return self.highlighted or min(runs, key=lambda run: not run.kind.iterative)

    def as_stored(self) -> "Lesson":
        """What a change makes worth saving again. Turning to another tab or page does not."""
        return replace(self, stage=replace(self.stage, tab="results", page="fit"), highlighted=self.selected)

    def as_made(self, scale: bool) -> "Lesson":
        """Without what only looks at the data: the plots on show, and which solvers run with their usual settings."""
        runs = tuple(run for run in self.experiment.runs if run != RunSpec.usual(run.solver, scale))
        experiment = replace(self.experiment, runs=runs)
        return replace(
            self, experiment=experiment, highlighted=None, copying=False, stage=Stage(), along=None
        )

    def translated(self, translate: Callable[[str], str]) -> "Lesson":
        """The built-in lessons are stored in English, with their notes in the catalogue. Others stay as written."""
        notes = translate(self.notes)
        return self if notes == self.notes else replace(self, title=translate(self.title), notes=notes)
