"""A form for any typed settings. A new solver gets its form from here."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from engine.core import InputError, Setting, Settings, printed
from engine.core.settings import parse_numbers
from gui.look.language import say, tr
from gui.widgets.controls import Choice, Field, label, switch
from gui.widgets.layouts import Fold, add_field, boxed, column, form

RACED = "rate"  # This setting takes several values at once, and makes a run of each.


def automatic(value: float) -> str:
    """The value comes first, so that a narrow field cuts the word."""
    return tr("{found} (automatic)", found=f"{value:,}" if isinstance(value, int) else printed(value, 3))


class SettingsForm(QWidget):
    def __init__(
        self,
        kind: type[Settings],
        changed: Callable[[str, list[Any]], object],
        essentials_only: bool = False,
    ) -> None:
        super().__init__()
        self.changed = changed
        described = [setting for setting in kind.describe() if setting.essential or not essentials_only]
        self.described = sorted(described, key=lambda setting: setting.routine)
        self.fields = {setting.name: self._field(setting) for setting in self.described}
        self.usual, self.advanced = form(), form()
        for setting in self.described:
            add_field(self._layout_of(setting), self.fields[setting.name])
        self.error = label(style="danger", wrap=True)
        self.fold = Fold(tr("Advanced"), boxed(self.advanced))
        self.setLayout(column(self.usual, self.error, self.fold))
        self.error.hide()
        self.fold.setVisible(self.advanced.rowCount() > 0)

    def show_settings(self, settings: Settings) -> None:
        self.error.hide()
        for setting in self.described:
            field, value = self.fields[setting.name], getattr(settings, setting.name)
            self._layout_of(setting).setRowVisible(field, setting.applies(settings))
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, Choice):
                field.show_key(value)
            elif isinstance(field, Field):
                field.show_text(setting.show(value))

    def show_automatic(self, chosen: Mapping[str, Any]) -> None:
        """In each field that is left empty, the value that stands in."""
        for setting in self.described:
            if isinstance(field := self.fields[setting.name], Field) and setting.default is None:
                value = chosen.get(setting.name)
                field.setPlaceholderText(say(setting.blank) if value is None else automatic(value))

    def _layout_of(self, setting: Setting) -> QFormLayout:
        return self.advanced if setting.advanced else self.usual

    def _field(self, setting: Setting) -> QWidget:
        name, tip = say(setting.label), say(setting.tip)

        def chosen(value: object) -> None:
            self.changed(setting.name, [value])

        if setting.kind is bool:
            return switch(name, tip, chosen)
        if setting.choices:
            return Choice(name, tip, chosen).offer(
                {key: say(title) for key, title in setting.choices.items()}
            )
        if setting.name == RACED:
            tip += " " + tr("Type several, with spaces between, to race them.")
        blank = say(setting.blank) if setting.default in (None, ()) else setting.show(setting.default)
        return Field(name, tip, partial(self._typed, setting), blank)

    def _typed(self, setting: Setting, text: str) -> None:
        try:
            # No rate is 0, so "0,01" has a decimal comma.
            several = (
                parse_numbers(re.sub(r"(?<![\d.])0,(?=\d)", "0.", text)) if setting.name == RACED else ()
            )
            self.error.hide()
            self.changed(setting.name, [*map(setting.checked, several)] or [setting.parse(text)])
        except InputError as error:
            self.error.setText(say(error.note))
            self.error.show()
