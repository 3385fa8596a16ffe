import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from engine.lessons.builtin import LESSONS
from engine.lessons.file import open_lesson
from engine.solvers.registry import SOLVERS
from gui.look.language import install_language, translate
from gui.panels.tabs import TABS
from gui.plots.deck import PLOTS
from scripts.translate import MARKERS, ROOT, source_texts, translations

HAN = re.compile("[\u4e00-\u9fff]")
SAME_IN_CHINESE = r"Fitscope|English|Levenberg-Marquardt|AdaGrad|RMSProp|Adam|Huber|RMSE|MSE|MAE|Ctrl|Shift"


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture
def chinese(qapp):
    install_language("zh_CN")
    yield
    install_language("en")


def test_every_string_is_translated_and_compiled(chinese):
    catalogue = translations()
    assert [text for text in source_texts() if not catalogue.get(text)] == []
    assert [text for text in source_texts() if translate(text) != catalogue[text]] == []
    assert catalogue.keys() == set(source_texts())


def test_translations_are_chinese_and_keep_their_values():
    for source, translation in translations().items():
        assert placeholders(source) == placeholders(translation), source
        words = re.findall("[A-Za-z]{3,}", re.sub(rf"{{\w+}}|{SAME_IN_CHINESE}", "", source))
        assert HAN.search(translation) or not words, source


def test_no_text_is_put_together_before_it_is_translated():
    for file in [*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]:
        for node in ast.walk(ast.parse(Path(file).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS and node.args:
                assert not isinstance(node.args[0], ast.JoinedStr | ast.BinOp | ast.IfExp), (
                    f"{file}:{node.lineno}"
                )


def test_the_built_in_lessons_are_translated(chinese):
    for built_in in LESSONS:
        lesson = open_lesson(built_in.path)
        assert HAN.search(translate(lesson.title))
        assert HAN.search(translate(lesson.notes))


def test_no_english_is_left_in_the_chinese_window(user):
    user.state.preferences.choose(language="zh_CN")
    user.drop(user.write("房价.csv", "面积,总价\n50,160\n80,255\n100,310\n90,\n120,380\n"))
    user.only(*SOLVERS)
    user.finish()
    for name in PLOTS:
        user.plot(name)
    for tab, solver in zip([*TABS, *TABS], SOLVERS, strict=False):
        user.tab(tab)
        user.setup.select(user.setup.drafts[solver])
    texts = [action.text() for action in user.window.findChildren(QAction)]
    texts += [widget.accessibleName() for widget in user.window.findChildren(QWidget)]
    texts += [*user.text_on_show().splitlines(), *(text for row in user.results() for text in row.values())]
    english = {text for text in texts if re.search("[A-Za-z]{3}", re.sub(SAME_IN_CHINESE, "", text))}
    assert {text for text in english if not HAN.search(text)} == set()
