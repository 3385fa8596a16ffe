"""A question that must be answered before work can be given up."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

Answer = QMessageBox.StandardButton
Then = Callable[[], object]


def ask(
    window: QWidget, text: str, answers: Mapping[Answer, Then], names: Mapping[Answer, str] | None = None
) -> None:
    """The first answer is the safe one, which Enter gives. Escape gives Cancel, which is always on offer."""
    answers = {**answers, Answer.Cancel: answers.get(Answer.Cancel, lambda: None)}
    question = QMessageBox(window, textFormat=Qt.TextFormat.PlainText, icon=QMessageBox.Icon.Question)
    question.setWindowTitle("Fitscope")
    question.setText(text)
    for answer in answers:
        button = question.addButton(answer)
        button.setText((names or {}).get(answer, button.text()))
    question.setDefaultButton(next(iter(answers)))
    question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    question.finished.connect(lambda answer: answers.get(Answer(answer), answers[Answer.Cancel])())
    question.open()
