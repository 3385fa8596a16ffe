"""Files that are dragged onto the window or pasted into it."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDropEvent

from engine.core import Note
from gui.state.state import State

NOT_A_FILE = Note(
    "That is not a file on this computer. Save or unzip it first, then drop it here. Cells can be copied and pasted."
)


def local_paths(mime: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]


def accept_copy(event: QDropEvent) -> None:
    """As a copy, because after a move the file manager would delete the file.

    What is no file is accepted too: the system would refuse it without saying why.
    """
    event.setDropAction(Qt.DropAction.CopyAction)
    event.setAccepted(event.source() is None)


def take_drop(event: QDropEvent, state: State) -> list[Path]:
    accept_copy(event)
    paths = local_paths(event.mimeData())
    if not paths:
        state.complain(NOT_A_FILE)
    return paths
