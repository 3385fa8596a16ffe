"""Asks which file to open, and where to save."""

import re
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.core import Note
from gui.look.language import tr
from gui.state.state import State

NOT_IN_FILE_NAMES = r'[\\/:*?"<>|]'  # On Windows.


class Places(QObject):
    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self.window, self.state, self.document = window, state, state.document

    def ask_to_open(self, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self.window, tr("Open"), str(self._folder()), f"{kinds};;{tr('All files')} (*)"
        )
        return Path(name) if name else None

    def ask_to_save(
        self,
        kinds: dict[str, str],
        ending: str = "",
        spared: Path | None = None,
        title: str = "",
        folder: Path | None = None,
    ) -> Path | None:
        """`kinds` gives each suffix its description. A data file that was read is never written to."""
        filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
        stem = self.document.path.stem if self.document.path else "fitscope"
        if self.document.lesson and not self.document.path:
            stem = self.document.experiment.table.name.rsplit(".", 1)[0]
            stem = re.sub(NOT_IN_FILE_NAMES, "-", stem)
        suggestion = (folder or self._folder()) / f"{stem}{ending}{next(iter(kinds))}"
        name, chosen = QFileDialog.getSaveFileName(
            self.window, title or tr("Save"), str(suggestion), ";;".join(filters)
        )
        if not name:
            return None
        path = Path(name)
        if path.suffix.lower() not in kinds:
            path = Path(name + filters.get(chosen, next(iter(kinds))))
            if path.exists():
                # The dialog asked about the name without its suffix.
                self.state.complain(
                    Note("“{name}” exists. To replace it, choose it by its full name.", name=path.name)
                )
                return None
        origins = (self.document.source.origin if self.document.source else None, spared)
        if any(isinstance(one, Path) and same_file(path, one) for one in origins):
            self.state.complain(
                Note(
                    "“{name}” holds your data, so it is not written to. Choose another name.", name=path.name
                )
            )
            return None
        return path

    def _folder(self) -> Path:
        """The last one used, unless it has gone, as a USB stick's has."""
        recent = self.state.preferences.recent_files
        return recent[0].parent if recent and recent[0].parent.is_dir() else documents()


def same_file(one: Path, other: Path) -> bool:
    return one == other or (one.exists() and other.exists() and one.samefile(other))


def documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
