"""Replaces PyInstaller's hook, so that unused plugins do not bring in GTK, QML and the like."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

from bundle.contents import QT_PLUGINS

hiddenimports, plugins, datas = add_qt6_dependencies(__file__)
binaries = [plugin for plugin in plugins if Path(plugin[0]).stem.removeprefix("lib") in QT_PLUGINS]
