"""A slider over every recorded step."""

from bisect import bisect_right

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from gui.look.language import tr
from gui.state.state import State
from gui.view import View
from gui.widgets import Line, describe, row


class Timeline(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.numbers: list[int] = []
        self.slider = QSlider(Qt.Orientation.Horizontal)
        describe(self.slider, tr("Timeline"), tr("Drag back to any recorded step: every view follows."))
        self.slider.actionTriggered.connect(self._dragged)
        self.position = Line()
        self.position.setFixedWidth(
            self.fontMetrics().horizontalAdvance(
                tr("Step {number} of {last}", number="000,000", last="0,000,000")
            )
        )
        self.setLayout(row(self.slider, self.position, spacing=12))
        self.watch(self._refresh, self.player.reported)

    def _refresh(self) -> None:
        last, cursor = self.player.last_step, self.player.cursor
        if self.player.playing or not last:
            self.numbers = []
        elif not self.numbers or self.numbers[-1] != last:
            self.numbers = self.player.recorded_steps()
        # While the runs go on, the handle simply rests at the end.
        places = max(1, len(self.numbers) - 1) if self.numbers else 1000 * bool(last)
        self.slider.setEnabled(bool(last))
        self.slider.setMaximum(places)
        self.slider.setValue(places if cursor is None else bisect_right(self.numbers, cursor) - 1)
        if cursor is None:
            self.position.set_text(tr("Step {number}", number=f"{last:,}"))
        else:
            self.position.set_text(tr("Step {number} of {last}", number=f"{cursor:,}", last=f"{last:,}"))

    def _dragged(self) -> None:
        share = self.slider.sliderPosition() / max(1, self.slider.maximum())
        self.numbers = self.numbers or self.player.recorded_steps()
        if self.numbers:
            self.player.rewind(self.numbers[round(share * (len(self.numbers) - 1))])
