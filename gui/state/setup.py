"""Choosing the model and the runs, and which run is highlighted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.core import InputError
from engine.running.experiment import MOST_RUNS, RunSpec
from engine.solvers.registry import SOLVERS, default_solver
from gui.state.document import Document

CHANGE_COEFFICIENTS = {"features", "family", "degree", "intercept", "formula", "starts"}


class Setup(QObject):
    selection_changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.drafts: dict[str, RunSpec] = {}
        """Each solver's settings while it is not ticked."""
        self._announced: RunSpec | None = None
        document.opening.connect(self._renew)
        document.edited.connect(self._note_draft)
        document.changed.connect(self._announce)

    @property
    def selected(self) -> RunSpec:
        return self.document.lesson.selected if self.document.lesson else RunSpec.of("batch-gd")

    def edit_model(self, **changes: Any) -> None:
        before, runs, selected = self.document.experiment.model, self.document.experiment.runs, self.selected
        model = replace(before, **changes)
        model.check()  # What could not be saved must not get in.
        if changes.keys() & CHANGE_COEFFICIENTS and model != before:
            # A typed start belongs to the coefficients that it was typed for.
            runs, selected = tuple(run.started_at(()) for run in runs), selected.started_at(())
        solver = default_solver(model, self.document.experiment.table)
        outgrown = solver == "lm" and "formula" in changes and not selected.kind.iterative
        if (
            model != before
            and not model.has_closed_form
            and (outgrown or changes.keys() & {"family", "loss"})
        ):
            surest = next((run for run in runs if run.solver == solver), self.drafts[solver])
            runs += (surest,) * (len(runs) < MOST_RUNS)
            if model.family != before.family or not selected.kind.iterative:
                # What the read-outs show first must be the surest answer.
                selected = surest
        self._change(runs, selected, model=model)

    def select(self, run: RunSpec) -> None:
        if run != self.selected:
            self.document.change("highlighting", highlighted=run)

    def tick(self, run: RunSpec, ticked: bool) -> None:
        self.drafts[run.solver] = run
        others = [other for other in self.document.experiment.runs if other != run]
        siblings = [other for other in others if other.solver == run.solver]
        self._change(_in_order([*others, *[run] * ticked]), siblings[0] if siblings and not ticked else run)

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
        self._change(_in_order(runs), new[0])

    @property
    def descends_scaled(self) -> bool:
        """Whether the selected run, or else the first descent, scales its features."""
        runs = (self.selected, *self.document.experiment.runs, self.drafts["batch-gd"])
        return next(bool(vars(run.settings)["scale"]) for run in runs if "scale" in vars(run.settings))

    def start_at(self, start: dict[str, float]) -> None:
        experiment, selected = self.document.experiment, self.selected
        try:
            if experiment.model.family != "formula" and not any(run.takes_start for run in experiment.runs):
                experiment = replace(experiment, runs=(*experiment.runs, self.drafts["batch-gd"]))
            started = experiment.started_at(start, [*start])
        except InputError as error:
            self.document.refused.emit(error.note)
            return
        if selected in experiment.runs:
            selected = started.runs[experiment.runs.index(selected)]
        self._change(_in_order(started.runs), selected, model=started.model)

    def _change(self, runs: Sequence[RunSpec], selected: RunSpec, **changes: Any) -> None:
        """All of it as one step, or none of it."""
        try:
            experiment = replace(self.document.experiment, runs=tuple(dict.fromkeys(runs)), **changes)
        except InputError as error:
            self.document.refused.emit(error.note)
            return
        if (experiment, selected) != (self.document.experiment, self.selected):
            self.document.change(experiment=experiment, highlighted=selected)

    def _renew(self) -> None:
        self.drafts = {solver: RunSpec.usual(solver, self.document.scale) for solver in SOLVERS}
        self._announced = None
        self._note_draft()

    def _note_draft(self) -> None:
        """A highlighted run that is not ticked stands in the list all the same."""
        if self.selected not in self.document.experiment.runs:
            self.drafts[self.selected.solver] = self.selected

    def _announce(self) -> None:
        if self.selected != self._announced:
            self._announced = self.selected
            self._note_draft()
            self.selection_changed.emit()


def _in_order(runs: Sequence[RunSpec]) -> list[RunSpec]:
    return sorted(runs, key=lambda run: list(SOLVERS).index(run.solver))
