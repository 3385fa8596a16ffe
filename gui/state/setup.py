"""Choosing the model and the runs, and which run is highlighted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.running.experiment import RunSpec
from engine.solvers.registry import SOLVERS, default_solver
from gui.state.document import Document

CHANGE_COEFFICIENTS = {"features", "family", "degree", "intercept", "formula", "starts"}


class Setup(QObject):
    selection_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.selected = document, RunSpec.of("batch-gd")
        self.drafts: dict[str, RunSpec] = {}
        """Each solver's settings while it is not ticked."""
        document.opening.connect(self._renew)
        document.opened.connect(self.selection_changed)

    def edit_model(self, **changes: Any) -> None:
        before, runs = self.document.experiment.model, self.document.experiment.runs
        model = replace(before, **changes)
        model.check()  # What could not be saved must not get in.
        if changes.keys() & CHANGE_COEFFICIENTS and model != before:
            # A typed start belongs to the coefficients that it was typed for.
            runs = tuple(dict.fromkeys(run.started_at(()) for run in runs))
            self.selected = self.selected.started_at(())
        selected, solver = self.selected, default_solver(model, self.document.experiment.table)
        outgrown = solver == "lm" and "formula" in changes and not selected.kind.iterative
        if (
            model != before
            and not model.has_closed_form
            and (outgrown or changes.keys() & {"family", "loss"})
        ):
            runs += () if any(run.solver == solver for run in runs) else (self.drafts[solver],)
            if model.family != before.family or not selected.kind.iterative:
                # What the read-outs show first must be the surest answer.
                selected = next(run for run in runs if run.solver == solver)
        if (model.target, model.features) != (before.target, before.features):
            self.document.annotate(hand=None)
        self.document.edit(model=model, runs=runs)
        self.select(selected)

    def select(self, run: RunSpec) -> None:
        if run != self.selected:
            self.selected = run
            self.selection_changed.emit()

    def tick(self, run: RunSpec, ticked: bool) -> None:
        self.drafts[run.solver] = run
        others = [other for other in self.document.experiment.runs if other != run]
        self._set_runs([*others, run] if ticked else others)
        siblings = [other for other in others if other.solver == run.solver]
        self.select(siblings[0] if siblings and not ticked else run)

    def replace_run(self, old: RunSpec, new: Sequence[RunSpec]) -> None:
        """With one run or, to race several rates, with more. Editing a solver ticks it."""
        runs = list(self.document.experiment.runs)
        place = runs.index(old) if old in runs else len(runs)
        runs[place : place + 1] = new
        if len(new) > 1:
            runs = [
                r
                for r in runs
                if r in new or r.solver != old.solver or r.changed(rate=1) != old.changed(rate=1)
            ]
        replace(self.document.experiment, runs=tuple(runs))  # Refuses too many before anything has changed.
        self.selected = new[0]
        self._set_runs(runs)
        self.selection_changed.emit()

    @property
    def descends_scaled(self) -> bool:
        """Whether the selected run, or else the first descent, scales its features."""
        runs = (self.selected, *self.document.experiment.runs, self.drafts["batch-gd"])
        return next(bool(vars(run.settings)["scale"]) for run in runs if "scale" in vars(run.settings))

    def start_at(self, start: dict[str, float]) -> None:
        experiment = self.document.experiment
        if experiment.model.family != "formula" and not any(run.takes_start for run in experiment.runs):
            experiment = replace(experiment, runs=(*experiment.runs, self.drafts["batch-gd"]))
        started = experiment.started_at(start, [*start])
        if self.selected in experiment.runs:
            self.selected = started.runs[experiment.runs.index(self.selected)]
        self._set_runs(started.runs, model=started.model)
        self.selection_changed.emit()

    def _set_runs(self, runs: Sequence[RunSpec], **changes: Any) -> None:
        ordered = sorted(dict.fromkeys(runs), key=lambda run: list(SOLVERS).index(run.solver))
        self.document.edit(runs=tuple(ordered), **changes)

    def _renew(self, scale: bool) -> None:
        self.drafts = {solver: RunSpec.usual(solver, scale) for solver in SOLVERS}
        runs = self.document.experiment.runs
        self.selected = min(runs, key=lambda run: not run.kind.iterative, default=self.drafts["batch-gd"])
