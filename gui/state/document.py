"""What the user is working on. It has no widgets, so every view can be rebuilt from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from engine.data.options import Reading, ReadOptions
from engine.data.table import Table
from engine.lessons.lesson import Lesson, PlotName, Stage
from engine.running.experiment import Experiment, RunSpec
from engine.solvers.descent.settings import DescentSettings
from engine.solvers.registry import SOLVERS

MOST_UNDO_CELLS = 20_000_000


@dataclass(frozen=True)
class Source:
    """Where a table came from, so that it can be read again in another way."""

    origin: Path | str
    """A file, or pasted text."""
    options: ReadOptions = ReadOptions()
    reading: Reading | None = None


class Document(QObject):
    opened = Signal()
    edited = Signal()
    """The experiment has changed; `opened` is followed by this too."""
    selection_changed = Signal()
    staged = Signal()
    annotated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lesson: Lesson | None = None
        self.source: Source | None = None
        self.path: Path | None = None
        """The lesson file that Save writes to."""
        self.saved: Lesson | None = None
        """As it was opened or last saved."""
        self.drafts: dict[str, RunSpec] = {}
        """Each solver's settings while it is not ticked."""
        self.selected = RunSpec.of("batch-gd")
        self.serial = 0
        """Counts what has been opened."""
        self.filling: PlotName | None = None
        """The plot that fills the window."""
        self.undo_tables: list[Table] = []
        self.redo_tables: list[Table] = []

    @property
    def experiment(self) -> Experiment:
        assert self.lesson
        return self.lesson.experiment

    @property
    def stage(self) -> Stage:
        return self.lesson.stage if self.lesson else Stage()

    @property
    def unsaved(self) -> bool:
        """Trying settings on a data file is not work to save; on a lesson file, it is."""
        if not (self.lesson and self.saved):
            return False
        now, saved = self.lesson, self.saved
        if self.path:
            return replace(now, stage=saved.stage) != saved
        words = attrgetter("title", "notes", "student", "answer", "experiment.table")
        return bool(words(now) != words(saved))

    def open(
        self, lesson: Lesson, source: Source | None = None, path: Path | None = None, scale: bool = True
    ) -> None:
        self.lesson, self.saved, self.source, self.path = lesson, lesson, source, path
        self.filling, self.undo_tables, self.redo_tables = None, [], []
        self.serial += 1
        self.drafts = {solver: RunSpec.usual(solver, scale) for solver in SOLVERS}
        runs = sorted(lesson.experiment.runs, key=lambda run: not run.kind.iterative)
        self.selected = runs[0] if runs else self.drafts["batch-gd"]
        for signal in (self.opened, self.edited, self.selection_changed, self.staged, self.annotated):
            signal.emit()

    def reread(self, experiment: Experiment, source: Source) -> None:
        """The same file, read in another way: the notes, the layout and the lesson's file stay."""
        assert self.lesson
        before = self.saved
        self.open(replace(self.lesson, experiment=experiment, along=None, hand=None), source, self.path)
        self.saved = before if self.path or not before else replace(before, experiment=experiment)
        self.annotated.emit()

    def edit(self, **changes: Any) -> None:
        assert self.lesson
        experiment = replace(self.experiment, **changes)
        if experiment != self.experiment:
            self.lesson = replace(self.lesson, experiment=experiment)
            self.edited.emit()

    def edit_model(self, **changes: Any) -> None:
        model, runs = replace(self.experiment.model, **changes), self.experiment.runs
        model.check()  # What could not be saved must not get in.
        if (
            changes.keys() & {"features", "family", "degree", "intercept", "formula", "starts"}
            and model != self.experiment.model
        ):
            # A typed start belongs to the coefficients that it was typed for.
            runs = tuple(dict.fromkeys(map(_without_typed_start, runs)))
            self.selected = _without_typed_start(self.selected)
        if changes.get("family") == "formula" or changes.get("loss", "squared") != "squared":
            runs += () if any(run.solver == "lm" for run in runs) else (self.drafts["lm"],)
        if (model.target, model.features) != (self.experiment.model.target, self.experiment.model.features):
            self.annotate(hand=None)
        self.edit(model=model, runs=runs)

    def select(self, run: RunSpec) -> None:
        if run != self.selected:
            self.selected = run
            self.selection_changed.emit()

    def tick(self, run: RunSpec, ticked: bool) -> None:
        self.drafts[run.solver] = run
        others = [other for other in self.experiment.runs if other != run]
        self._set_runs([*others, run] if ticked else others)
        siblings = [other for other in others if other.solver == run.solver]
        self.select(siblings[0] if siblings and not ticked else run)

    def replace_run(self, old: RunSpec, new: Sequence[RunSpec]) -> None:
        """With one run or, to race several rates, with more. Editing a solver ticks it."""
        runs = list(self.experiment.runs)
        place = runs.index(old) if old in runs else len(runs)
        runs[place : place + 1] = new
        if len(new) > 1:
            runs = [
                r
                for r in runs
                if r in new or r.solver != old.solver or r.changed(rate=1) != old.changed(rate=1)
            ]
        replace(self.experiment, runs=tuple(runs))  # Refuses too many runs before anything has changed.
        self.selected = new[0]
        self._set_runs(runs)
        self.selection_changed.emit()

    @property
    def descends_scaled(self) -> bool:
        """Whether the selected run, or else the first descent, scales its features."""
        runs = (self.selected, *self.experiment.runs, self.drafts["batch-gd"])
        return next(run.settings.scale for run in runs if isinstance(run.settings, DescentSettings))

    def start_at(self, start: dict[str, float]) -> None:
        """A formula has one start for all its solvers; on a linear model only descent has one."""
        if self.experiment.model.family == "formula":
            self.edit_model(starts=start)
            return

        def moved(run: RunSpec) -> RunSpec:
            descends = isinstance(run.settings, DescentSettings)
            return run.changed(begin="typed", begin_at=tuple(start.values())) if descends else run

        runs = self.experiment.runs
        if not any(isinstance(run.settings, DescentSettings) for run in runs):
            runs += (self.drafts["batch-gd"],)
        self.selected = moved(self.selected)
        self._set_runs([moved(run) for run in runs])
        self.selection_changed.emit()

    def edit_table(self, table: Table, continuing: bool = False) -> None:
        """`continuing` joins this edit to the last one, so that one drag is one undo."""
        if not continuing:
            most = max(3, MOST_UNDO_CELLS // max(1, table.row_count * len(table.columns)))
            self.undo_tables = [*self.undo_tables, self.experiment.table][-most:]
        self.redo_tables = []
        self.edit(table=table)

    def undo(self) -> None:
        self._travel(self.undo_tables, self.redo_tables)

    def redo(self) -> None:
        self._travel(self.redo_tables, self.undo_tables)

    def set_stage(self, **changes: Any) -> None:
        if self.lesson and replace(self.stage, **changes) != self.stage:
            self.lesson = replace(self.lesson, stage=replace(self.stage, **changes))
            self.staged.emit()

    def toggle_plot(self, name: PlotName) -> None:
        """The last open plot stays."""
        plots = tuple(n for n in get_args(PlotName) if (n in self.stage.plots) != (n == name))
        self.filling = None
        self.set_stage(plots=plots or self.stage.plots)
        self.staged.emit()

    def fill_with(self, name: PlotName | None) -> None:
        """Asked a second time, it gives the window back."""
        self.filling = None if name == self.filling else name
        self.staged.emit()

    def fill_with_next(self) -> None:
        order = (None, *self.stage.plots, None)
        self.fill_with(order[order.index(self.filling) + 1])

    def toggle_by_hand(self) -> None:
        if "fit" not in self.stage.plots:
            self.toggle_plot("fit")
        self.set_stage(by_hand=not self.stage.by_hand)

    def annotate(self, **changes: Any) -> None:
        assert self.lesson
        self.lesson = replace(self.lesson, **changes)
        self.annotated.emit()

    def mark_saved(self, lesson: Lesson, path: Path) -> None:
        self.saved, self.path = lesson, path
        self.annotated.emit()

    def _set_runs(self, runs: Sequence[RunSpec]) -> None:
        self.edit(runs=tuple(sorted(dict.fromkeys(runs), key=lambda run: list(SOLVERS).index(run.solver))))

    def _travel(self, source: list[Table], destination: list[Table]) -> None:
        if source:
            destination.append(self.experiment.table)
            self.edit(table=source.pop())


def _without_typed_start(run: RunSpec) -> RunSpec:
    return run.changed(begin="zero", begin_at=()) if getattr(run.settings, "begin", "") == "typed" else run
