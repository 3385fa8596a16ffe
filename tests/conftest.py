import gc
import os
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from gui.look.language import install_language
from tests.gui.user import User

# The tests need no screen. Set QT_QPA_PLATFORM=xcb to watch them on one.
# On Windows, Qt finds no fonts without one.
os.environ.setdefault("QT_QPA_PLATFORM", "windows" if sys.platform == "win32" else "offscreen")


@pytest.fixture
def start(qtbot, tmp_path: Path, monkeypatch):
    """Opens a window; again, for a second start of the app."""
    QApplication.setStyle("Fusion")
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr("gui.state.preferences.system_language", lambda: "en")
    monkeypatch.setattr("gui.state.recovery.own_folder", lambda: tmp_path / "own")
    users = []

    def start():
        users.append(User(qtbot, tmp_path, monkeypatch))
        return users[-1]

    # As in the app, no other thread may collect Qt objects.
    gc.disable()
    yield start
    for user in users:
        user.leave()
    install_language("en")
    gc.collect()
    gc.enable()


@pytest.fixture
def user(start):
    return start()
