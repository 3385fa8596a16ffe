"""The shape of the model, its loss, and the rows held out."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QSpinBox

from engine.core import InputError, parse_number
from engine.formula.parser import PRESETS
from engine.models.spec import FAMILIES, HIGHEST_DEGREE, LARGEST_HOLDOUT
from engine.objective.losses import LOSSES
from engine.running.experiment import LARGEST_SEED
from gui.look.language import say, tr
from gui.panels.formula import FormulaPanel
from gui.state.state import State
from gui.view import View
from gui.widgets import Choice, Field, Fold, boxed, column, describe, form, switch
from gui.widgets.controls import SharesUndo
from gui.widgets.settings_form import automatic


def spin(
    name: str, tip: str, low: int, high: int, changed: Callable[[int], object], suffix: str = ""
) -> QSpinBox:
    made = QSpinBox(minimum=low, maximum=high, suffix=suffix)
    made.setKeyboardTracking(False)
    describe(made, name, tip)
    made.lineEdit().setAcceptDrops(False)
    SharesUndo(made, lambda: made.cleanText() != str(made.value()))
    made.valueChanged.connect(changed)
    return made


class ModelPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        edit = self.setup.edit_model
        self.family = Choice(tr("Shape"), tr("The kind of curve to fit."), self._choose_family)
        self.family.offer({family: say(title) for family, title in FAMILIES.items()})
        self.degree = spin(
            tr("Degree"),
            tr("The highest power of each feature."),
            1,
            HIGHEST_DEGREE,
            lambda k: edit(degree=k),
        )
        self.formula = FormulaPanel(state)
        tip = tr("What a residual costs. The last three care less about outliers.")
        self.loss = Choice(tr("Loss"), tip, lambda loss: edit(loss=loss, loss_scale=None))
        self.loss.offer({name: say(loss.title) for name, loss in LOSSES.items()})
        tip = tr(
            "Residuals beyond this count as outliers. By default it comes from their median absolute deviation."
        )
        self.scale = Field(tr("Loss scale"), tip, self._set_scale)
        self.usual = form(self.family, self.degree, self.loss, self.scale)
        self.usual.insertRow(2, self.formula)

        tip = tr("Without one, the fit passes through the origin.")
        self.intercept = switch(tr("Fit an intercept"), tip, lambda on: edit(intercept=on))
        tip = tr("This share of the rows is kept from the solvers, to test the fit on.")
        most = round(100 * LARGEST_HOLDOUT)
        self.holdout = spin(tr("Hold out"), tip, 0, most, lambda p: edit(holdout=p / 100), " %")
        self.holdout.setSingleStep(5)
        tip = tr("The same seed gives the same random numbers.")
        self.seed = spin(tr("Seed"), tip, 0, LARGEST_SEED, lambda seed: self.document.edit(seed=seed))
        self.advanced = form(self.intercept, self.holdout, self.seed)
        self.setLayout(column(self.usual, Fold(tr("Advanced"), boxed(self.advanced))))
        self.watch(self._refresh, self.document.edited, self.player.prepared)

    def _refresh(self) -> None:
        experiment, problem = self.document.experiment, self.player.problem
        model = experiment.model
        self.family.show_key(model.family)
        self.loss.show_key(model.loss)
        self.intercept.setChecked(model.intercept)
        self.scale.show_text("" if model.loss_scale is None else f"{model.loss_scale:.12g}")
        self.scale.setPlaceholderText(automatic(problem.objective.loss.scale) if problem else "")
        for box, value in (
            (self.degree, model.degree),
            (self.holdout, round(100 * model.holdout)),
            (self.seed, experiment.seed),
        ):
            with QSignalBlocker(box):
                box.setValue(value)
        self.usual.setRowVisible(self.degree, model.family == "polynomial")
        self.usual.setRowVisible(self.formula, model.family == "formula")
        self.usual.setRowVisible(self.scale, LOSSES[model.loss].usual_multiple is not None)
        self.advanced.setRowVisible(self.intercept, model.family != "formula")

    def _choose_family(self, family: str) -> None:
        changes: dict[str, Any] = {"family": family}
        if family == "formula" and not self.document.experiment.model.formula:
            changes["formula"] = next(iter(PRESETS))
        self.setup.edit_model(**changes)

    def _set_scale(self, text: str) -> None:
        try:
            self.setup.edit_model(loss_scale=parse_number(text) if text.strip() else None)
        except InputError as error:
            self.state.complain(error.note)
