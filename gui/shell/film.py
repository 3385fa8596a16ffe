"""Plays a run back a frame at a time and keeps the pictures, with the event loop turning between them."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QImage

from engine.core import Note
from engine.exports.animation import Frame
from engine.views.loss import film_steps
from gui.plots.deck import Deck
from gui.plots.pictures import Picture
from gui.state.state import Notice, State

Pose = Callable[[], object]


def through_the_run(state: State) -> list[Pose]:
    return [partial(state.player.rewind, number) for number in film_steps(state.player.recorded_steps())]


def through_the_step(state: State) -> list[Pose]:
    """A trial or a stage to a frame."""
    return [
        partial(state.following.stop_at, moment) for moment in range(len(state.following.detail.moments()))
    ]


class Film(QObject):
    def __init__(
        self, state: State, deck: Deck, poses: Sequence[Pose], done: Callable[[list[Frame]], object]
    ) -> None:
        super().__init__(state)
        self.state, self.player, self.deck, self.done = state, state.player, deck, done
        self.poses = poses
        self.frames: list[Frame] = []
        self.back_to = self.player.number, state.following.wanted.moment
        self.posed = False
        self.player.pause()
        self.timer = QTimer(self, interval=5)
        self.timer.timeout.connect(self._take)
        self.timer.start()
        # The film would change its subject or its look halfway.
        for signal in (self.player.entered, state.preferences.changed, state.staging.staged):
            signal.connect(self.cancel)

    @property
    def rolling(self) -> bool:
        return self.timer.isActive()

    def cancel(self) -> None:
        if self.rolling:
            self._end()
            self.state.complain(Note("The film was cancelled."))

    def _take(self) -> None:
        if self.player.playing:
            self.cancel()
            return
        if any(self.deck.plot(name) in self.state.jobs.running for name in self.deck.wanted):
            return  # Its contours are not ready.
        # One turn to move the plots, and the next to take their picture.
        self.posed = not self.posed
        if self.posed:
            self.poses[len(self.frames)]()
            return
        image = Picture(self.deck).image(sharpness=1).convertToFormat(QImage.Format.Format_RGBX8888)
        self.frames.append((image.width(), image.height(), bytes(image.constBits())))
        note = Note("Filming frame {frame} of {count}", frame=len(self.frames), count=len(self.poses))
        self.state.notify(Notice(note, bad=False, button=Note("Cancel"), action=self.cancel))
        if len(self.frames) == len(self.poses):
            self._end()
            self.state.dismiss()
            self.done(self.frames)

    def _end(self) -> None:
        self.timer.stop()
        if not self.player.playing:
            self.player.rewind(self.back_to[0])
            self.state.following.follow(moment=self.back_to[1])
        self.deleteLater()
