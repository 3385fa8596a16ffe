"""Choosing the model and the runs, and which run is highlighted."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.core import InputError, Note
from engine.running.experiment import MOST_RUNS, RunSpec
from engine.solvers.registry import SOLVERS, default_solver
from gui.state.document import Document

CHANGE_COEFFICIENTS = {"features", "family", "degree", "intercept", "formula", "starts"}
MERGED = Note("Runs that differed only in their start are now one.")


class Setup(QObject):
    selection_changed = Signal()
    explained = Signal(object)
    """The Note that says why a run has come or gone unasked."""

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

    @property
    def copying(self) -> bool:
        """Two runs cannot be the same, so a copy of the selected one waits until a setting differs."""
        lesson = self.document.lesson
        return bool(lesson and lesson.copying and self.selected in lesson.experiment.runs)

    def edit_model(self, **changes: Any) -> None:
        before, runs, selected = self.document.experiment.model, self.document.experiment.runs, self.selected
        model = replace(before, **changes)
        model.check()  # What could not be saved must not get in.
        if changes.keys() & CHANGE_COEFFICIENTS and model != before:
            # A typed start belongs to the coefficients that it was typed for.
            runs, selected = tuple(run.started_at(()) for run in runs), selected.started_at(())
        reason = MERGED if len(set(runs)) < len(runs) else None
        solver = default_solver(model, self.document.experiment.table)
        outgrown = solver == "lm" and "formula" in changes and not selected.kind.iterative
        if (
            model != before
            and not model.has_closed_form
            and (outgrown or changes.keys() & {"family", "loss"})
        ):
            surest = next((run for run in runs if run.solver == solver), self.drafts[solver])
            if surest not in runs and len(runs) < MOST_RUNS:
                runs += (surest,)
                reason = Note(
                    "{solver} has been ticked, as it is the surest solver for this model.",
                    solver=surest.kind.title,
                )
            if model.family != before.family or not selected.kind.iterative:
                # What the read-outs show first must be the surest answer.
                selected = surest
        self._change(runs, selected, reason, model=model)

    def select(self, run: RunSpec) -> None:
        if run != self.selected or self.copying:
            self.document.change("highlighting", highlighted=run, copying=False)

    def duplicate(self) -> None:
        """With the edit that makes the copy a run, this is one step to undo."""
        self.document.change(("copying", self.selected), highlighted=self.selected, copying=True)

    def remove_selected(self) -> None:
        if self.copying:
            self.select(self.selected)
        else:
            self.tick(self.selected, False)

    def tick(self, run: RunSpec, ticked: bool) -> None:
        self.drafts[run.solver] = run
        others = [other for other in self.document.experiment.runs if other != run]
        siblings = [other for other in others if other.solver == run.solver]
        self._change(_in_order([*others, *[run] * ticked]), siblings[0] if siblings and not ticked else run)

    def edit_selected(self, new: Sequence[RunSpec]) -> None:
        """An edit of a copy leaves its original in the race."""
        if self.copying:
            self._enter(new, self.document.experiment.runs, self.selected, ("copying", self.selected))
        else:
            self.replace_run(self.selected, new)

    def replace_run(self, old: RunSpec, new: Sequence[RunSpec]) -> None:
        """With one run or, to race several rates, with more."""
        runs = self.document.experiment.runs
        if len(new) > 1:
            others = [r for r in runs if r.solver != old.solver or r.changed(rate=1) != old.changed(rate=1)]
        else:
            others = [run for run in runs if run != old]
        self._enter(new, others, old)

    def _enter(
        self, new: Sequence[RunSpec], others: Sequence[RunSpec], after: RunSpec, gesture: Hashable = None
    ) -> None:
        """A run that has become the same as another turns into a copy of that one, and so keeps its row."""
        before = self.document.experiment.runs
        fresh = [run for run in new if not any(map(run.acts_like, others))]
        place = (
            sum(run in others for run in before[: before.index(after) + 1])
            if after in before
            else len(others)
        )
        # Copies line up behind all the runs of their solver.
        place = len(others) if after in others else place
        runs = _in_order([*others[:place], *fresh, *others[place:]])
        if not fresh:
            self._change(runs, next(filter(new[0].acts_like, others)), gesture=gesture, copying=True)
            return
        ticked = Note("{solver} has been ticked, as you changed its settings.", solver=fresh[0].kind.title)
        was_ticked = any(run.solver == fresh[0].solver for run in before)
        self._change(runs, fresh[0], None if was_ticked else ticked, gesture)

    @property
    def descends_scaled(self) -> bool:
        """Whether the selected run, or else the first descent, scales its features."""
        runs = (self.selected, *self.document.experiment.runs, self.drafts["batch-gd"])
        return next(bool(vars(run.settings)["scale"]) for run in runs if "scale" in vars(run.settings))

    def start_at(self, start: dict[str, float]) -> None:
        """For every descent; but where starts are being raced, for the selected run alone."""
        experiment, selected, reason = self.document.experiment, self.selected, None
        own_starts = experiment.model.family != "formula"
        try:
            if own_starts and not any(run.takes_start for run in experiment.runs):
                experiment = replace(experiment, runs=(*experiment.runs, descent := self.drafts["batch-gd"]))
                reason = Note(
                    "{solver} has been ticked, as only descent sets out from a chosen start.",
                    solver=descent.kind.title,
                )
            started = experiment.started_at(start, [*start])
        except InputError as error:
            self.document.refused.emit(error.note)
            return
        merging = len(set(started.runs)) < len(started.runs)
        if selected in experiment.runs:
            selected = started.runs[experiment.runs.index(selected)]
            if own_starts and selected.takes_start and (self.copying or merging):
                self.edit_selected([selected])
                return
        self._change(_in_order(started.runs), selected, MERGED if merging else reason, model=started.model)

    def _change(
        self,
        runs: Sequence[RunSpec],
        selected: RunSpec,
        reason: Note | None = None,
        gesture: Hashable = None,
        copying: bool = False,
        **changes: Any,
    ) -> None:
        """All of it as one step, or none of it."""
        try:
            experiment = replace(self.document.experiment, runs=tuple(dict.fromkeys(runs)), **changes)
        except InputError as error:
            self.document.refused.emit(error.note)
            return
        if (experiment, selected) != (self.document.experiment, self.selected):
            self.document.change(gesture, experiment=experiment, highlighted=selected, copying=copying)
            if reason:
                self.explained.emit(reason)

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
