"""Chooses what to follow within a step: a particle or a child, a trial or a stage, and the axes."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSlider, QSpinBox, QWidget

from engine.core import Note
from engine.solvers.showing.detail import Detail
from engine.solvers.showing.sketch import Focus
from gui.look.icons import icon
from gui.look.language import say, tr
from gui.state.state import State
from gui.widgets import STRETCH, Choice, boxed, column, describe, label, row, switch, tool_button


class Controls(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.following = following = state.following
        self.member_title, self.member = label(), QSpinBox(minimum=1)
        self.member.setKeyboardTracking(False)
        describe(self.member, tr("Follow"), tr("The one to follow. Or click it in the picture."))
        self.member.valueChanged.connect(lambda number: following.follow(member=number - 1))

        self.moment, self.moment_title = QSlider(Qt.Orientation.Horizontal), label()
        self.moment.setPageStep(1)
        describe(
            self.moment, tr("Within the step"), tr("Go through this step, a trial or a stage at a time.")
        )
        self.moment.setMinimumWidth(30)
        self.moment.valueChanged.connect(following.stop_at)
        back = tool_button(tr("Earlier in the step"), partial(following.nudge, -1), style="")
        on = tool_button(tr("Later in the step"), partial(following.nudge, 1), style="")
        for button, shape in ((back, "back"), (on, "step")):
            button.setIcon(icon(shape, state.theme.ink))
            button.setAutoRepeat(True)
        self.moments = boxed(row(back, on, self.moment, self.moment_title, spacing=2))

        self.across = Choice(
            tr("Across"), tr("The coefficient on the horizontal axis."), partial(self._choose, 0)
        )
        self.up = Choice(tr("Up"), tr("The coefficient on the vertical axis."), partial(self._choose, 1))
        self.pair = (0, 1)
        self.axes: object = None
        tip = tr("There is no room for both. Show the population instead of the bits.")
        self.map_instead = switch(tr("Map"), tip, lambda _: following.changed.emit())
        self.choices, self.below = boxed(row(self.across, self.up)), row(STRETCH)
        self.beside = row(
            self.member_title, self.member, self.moments, STRETCH, self.map_instead, self.choices
        )
        self.beside.setStretch(2, 100)
        self.setLayout(column(self.beside, self.below, spacing=2))
        for choice in (self.across, self.up):
            choice.setMinimumWidth(36)

    def show_step(self, detail: Detail, focus: Focus, axes: Sequence[Note]) -> None:
        for part in (self.member_title, self.member):
            part.setVisible(detail.member_title is not None)
        moments, moment, self.pair = detail.moments(), focus.moment or 0, focus.pair
        with QSignalBlocker(self.member), QSignalBlocker(self.moment):
            self.member.setMaximum(detail.members)
            if self.member.value() != focus.member + 1:
                self.member.setValue(focus.member + 1)
            self.moment.setMaximum(max(len(moments) - 1, 0))
            self.moment.setValue(moment)
        self.member_title.setText(say(detail.member_title) if detail.member_title else "")
        self.moments.setVisible(bool(moments))
        if moments:
            widest = max(self.fontMetrics().horizontalAdvance(say(title)) for title in moments[-3:])
            self.moment_title.setFixedWidth(widest + 10)
            self.moment_title.setText(" " + say(moments[moment]))
        for choice, axis in zip((self.across, self.up), focus.pair, strict=True):
            if axes is not self.axes:
                choice.offer(dict(enumerate(map(say, axes))))
            choice.show_key(axis)
        self.axes = axes
        self.choices.setVisible(len(axes) > 2)
        # Beside the slider they would leave it no length.
        is_crowded = len(axes) > 2 and bool(moments)
        if (place := self.below if is_crowded else self.beside).indexOf(self.choices) < 0:
            place.addWidget(self.choices)
        self.setFixedHeight((1 + is_crowded) * (self.member.sizeHint().height() + 2))
        # A heuristic's start has nothing to choose yet. Its picture must not jump at the first step.
        self.setVisible(detail.losses is not None or len(axes) > 2)

    def _choose(self, side: int, axis: int) -> None:
        """Choosing the other side's axis swaps the two."""
        other = self.pair[side] if axis == self.pair[1 - side] else self.pair[1 - side]
        self.following.follow(pair=(other, axis) if side else (axis, other))
