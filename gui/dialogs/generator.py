"""Makes data from chosen coefficients, noise and size."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QDialog

from engine.data.generator import Recipe
from gui.dialogs.files import Files
from gui.look.language import tr
from gui.widgets import label
from gui.widgets.controls import commit_typing
from gui.widgets.layouts import ask_to_confirm
from gui.widgets.settings_form import SettingsForm


class GeneratorDialog(QDialog):
    def __init__(self, files: Files) -> None:
        super().__init__(files.window)
        self.setWindowTitle(tr("Generate data"))
        self.setMinimumWidth(26 * self.fontMetrics().height() * 3 // 4)
        self.files, self.recipe = files, files.recipe
        self.form = SettingsForm(Recipe, self._set)
        self.form.show_settings(self.recipe)
        ask_to_confirm(
            self, tr("Generate"), label(tr("y = intercept + slopes · x + noise"), "muted"), self.form
        )

    def accept(self) -> None:
        commit_typing()
        if self.form.error.isHidden():
            super().accept()
            self.files.generate(self.recipe)

    def _set(self, name: str, values: list[Any]) -> None:
        self.recipe = replace(self.recipe, **{name: values[0]})
