"""What is remembered between one start and the next."""

import json
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from gui.look.language import LANGUAGES, system_language
from gui.look.theme import Theme, system_is_dark

MOST_RECENT = 8


class Preferences(QObject):
    changed = Signal()
    """The language or the look."""

    def __init__(self) -> None:
        super().__init__()
        self.store = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "Fitscope", "Fitscope")
        self.projector = False

    def get(self, key: str) -> str:
        """Empty where the user has not chosen, and the system decides."""
        return str(self.store.value(key, ""))

    def choose(self, **choices: str) -> None:
        for key, value in choices.items():
            self.store.setValue(key, value)
        self.changed.emit()

    def toggle_projector(self) -> None:
        self.projector = not self.projector
        self.changed.emit()

    @property
    def language(self) -> str:
        return self.get("language") if self.get("language") in LANGUAGES else system_language()

    @property
    def other_language(self) -> str:
        return next(language for language in LANGUAGES if language != self.language)

    @property
    def theme(self) -> Theme:
        return Theme(self.get("theme") == "dark" if self.get("theme") else system_is_dark(), self.projector)

    @property
    def geometry(self) -> QByteArray:
        return QByteArray.fromHex(self.get("geometry").encode())

    def remember_geometry(self, geometry: QByteArray) -> None:
        self.store.setValue("geometry", bytes(geometry.data()).hex())

    @property
    def recent_files(self) -> list[Path]:
        try:
            return [Path(name) for name in json.loads(self.get("recent"))]
        except (ValueError, TypeError):
            return []

    def remember_file(self, path: Path) -> None:
        recent = dict.fromkeys([path.absolute(), *self.recent_files])
        self.store.setValue("recent", json.dumps([str(one) for one in recent][:MOST_RECENT]))
