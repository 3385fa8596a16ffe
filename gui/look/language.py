"""English and Simplified Chinese, through Qt's translation system."""

from functools import lru_cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from engine.core import Note
from resources import FOLDER

CONTEXT = "Fitscope"
LANGUAGES = {"en": "English", "zh_CN": "中文"}
_installed: list[QTranslator] = []


def system_language() -> str:
    return "zh_CN" if next(iter(QLocale.system().uiLanguages()), "").startswith("zh") else "en"


def install_language(language: str) -> None:
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("fitscope", str(FOLDER / "translations")), ("qtbase", qt_folder)):
        translator = QTranslator()
        if language != "en" and translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
    translate.cache_clear()


@lru_cache(maxsize=4096)
def translate(text: str) -> str:
    return QCoreApplication.translate(CONTEXT, text)


def say(note: Note) -> str:
    return note.render(translate, typeset=True)


def tr(template: str, /, **values: object) -> str:
    return say(Note(template, **values))
