"""The selected run in words: the working of this step, and what kind of solver it is."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.core import Note
from engine.solvers.showing.maths import spelled
from gui.look.language import tr, translate
from gui.state.state import State
from gui.view import View
from gui.widgets import column, label, row, scrolling, text_box, tool_button
from gui.widgets.typesetting.blocks import Block
from gui.widgets.typesetting.setter import Setter

MARGIN = 6


class Sheet(QWidget):
    """Typeset lines, as tall as its width makes them."""

    def __init__(self) -> None:
        super().__init__()
        self.block = Block(0)

    def show_block(self, block: Block) -> None:
        self.block = block
        self.setMinimumSize(round(block.width) + 2 * MARGIN, round(block.height) + 2 * MARGIN)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.block.paint(painter, QRectF(MARGIN, MARGIN, self.block.width, self.block.height))


class StepPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.following, self.heading, self.sheet = state.following, label(style="heading", wrap=True), Sheet()
        self.sheet.setAccessibleName(tr("This step"))
        copy = tool_button(tr("Copy"), self._copy, tr("Copy the working as text."))
        top = row(self.heading, copy)
        top.setStretch(0, 1)
        top.setContentsMargins(MARGIN, 0, 0, 0)
        self.area = scrolling(self.sheet)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(column(top, self.area, margin=2, spacing=0))
        self.watch(self._refresh, self.player.reported, self.setup.selection_changed, self.following.changed)

    @property
    def text(self) -> str:
        return self.sheet.accessibleDescription()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.awake:
            self._refresh()

    def _refresh(self) -> None:
        lines, shown = self.following.working(), self.player.shown
        setter = Setter.of(self.theme, self.state.colour(shown.spec) if shown else self.theme.ink)
        width = self.width() - 2 * MARGIN - self.area.verticalScrollBar().sizeHint().width() - 4
        self.heading.setText(self.following.heading())
        self.sheet.show_block(setter.page(lines, width))
        self.sheet.setAccessibleDescription(spelled(lines, translate))

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(f"{self.heading.text()}\n{self.text}")
        self.state.tell(Note("Copied."))


class AboutPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.box = text_box(tr("About the solver"))
        self.setLayout(column(self.box, margin=2))
        self.watch(self._refresh, self.setup.selection_changed)

    def _refresh(self) -> None:
        solver = self.setup.selected.kind
        rule, strengths, weaknesses = solver.about
        lines = [
            tr("{solver}: {text}", solver=solver.title, text=rule),
            "",
            tr("Strengths: {text}", text=strengths),
        ]
        self.box.setPlainText("\n".join([*lines, tr("Weaknesses: {text}", text=weaknesses)]))
