"""What the user follows within the step on show, and its working."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from engine.analysis.statistics import at_step
from engine.core import Note
from engine.solvers.showing.detail import Detail
from engine.solvers.showing.maths import Line
from engine.solvers.showing.sketch import Focus
from engine.views.working import working_of
from gui.look.language import say
from gui.state.player import Player


class Following(QObject):
    changed = Signal()

    def __init__(self, player: Player) -> None:
        super().__init__()
        self.player = player
        self.wanted = Focus()
        player.document.opened.connect(self._forget)
        player.setup.selection_changed.connect(self._leave_moment)
        player.moved.connect(self._keep_up)

    @property
    def detail(self) -> Detail:
        return step.detail if (step := self.player.shown_step) else Detail()

    @property
    def focus(self) -> Focus:
        return self.detail.within(self.wanted)

    @property
    def why_nothing(self) -> Note:
        history = self.player.shown
        if history and history.steps:
            return Note("There is no picture of this step.")
        return (history and history.refusal) or Note("Press Step to see the working.")

    def follow(self, **changes: Any) -> None:
        self.wanted = replace(self.wanted, **changes)
        self.changed.emit()

    def stop_at(self, moment: int) -> None:
        self.player.pause()
        self.follow(moment=moment)

    def nudge(self, direction: int) -> None:
        """To the next moment or the one before, also where that is in another step."""
        player, history, step = self.player, self.player.shown, self.player.shown_step
        moment = (self.focus.moment or 0) + direction
        if 0 <= moment < len(self.detail.moments()):
            self.stop_at(moment)
        elif history and step and direction < 0:
            self.follow(moment=None)
            player.rewind(history.until(step.number - 1)[-1].number)
        elif history and not (history.finished and step is history.steps[-1]):
            later = [one.number for one in history.steps if step and one.number > step.number]
            self.wanted = replace(self.wanted, moment=0)
            player.rewind(later[0]) if later else player.step()

    def heading(self) -> str:
        history, step = self.player.shown, self.player.shown_step
        if not (history and step):
            return ""
        parts = [say(at_step(self.player.document.experiment.title(history.spec), step))]
        if title := step.detail.member_title:
            parts.append(f"{say(title)} {self.focus.member + 1}")
        if moments := step.detail.moments():
            parts.append(say(moments[self.focus.moment or 0]))
        return " · ".join(parts)

    def working(self) -> list[Line]:
        problem, history = self.player.problem, self.player.shown
        if problem and history and (steps := history.until(self.player.cursor)):
            return working_of(problem, steps, self.wanted)
        return [Line(None, self.why_nothing)]

    @Slot()
    def _forget(self) -> None:
        self.wanted = Focus()

    @Slot()
    def _leave_moment(self) -> None:
        self.wanted = replace(self.wanted, moment=None)

    @Slot()
    def _keep_up(self) -> None:
        if self.player.playing:
            self._leave_moment()
