"""The lesson that is open. Every change goes through `change`, so each can be undone, and none is lost unasked."""

from collections.abc import Hashable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.lessons.file import LessonFile
from engine.lessons.lesson import Lesson
from engine.running.experiment import Experiment
from gui.state.undo import Source, UndoStack, Version

__all__ = ["Document", "Source"]
TURNING = "turning"
"""The gesture of going to another tab or page."""


class Document(QObject):
    opening = Signal()
    """For the rest of the state, before any view hears of it."""
    opened = Signal()
    edited = Signal()
    """The experiment has changed; `opened` is followed by this too."""
    changed = Signal()
    """Anything has, or has been saved. It comes last."""
    refused = Signal(object)
    """The Note that says why a change cannot be made."""

    def __init__(self) -> None:
        super().__init__()
        self.present: Version | None = None
        self.steps = UndoStack()
        self.file: LessonFile | None = None
        """What Save writes to."""
        self.saved: Lesson | None = None
        """What that holds."""
        self.recovered = False
        """It comes from a draft, and has not been saved since."""
        self.scale = True
        """Whether descent usually scales these features."""
        self.serial = 0
        """Counts what has been opened."""

    @property
    def lesson(self) -> Lesson | None:
        return self.present.lesson if self.present else None

    @property
    def source(self) -> Source | None:
        return self.present.source if self.present else None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def experiment(self) -> Experiment:
        assert self.lesson
        return self.lesson.experiment

    @property
    def table_is_edited(self) -> bool:
        return (
            self.present is not None and self.experiment.table is not self.present.untouched.experiment.table
        )

    @property
    def unsaved(self) -> bool:
        """All that a lesson file stores is work. Before there is such a file, merely looking is not."""
        if self.recovered or not self.present:
            return self.recovered
        if self.saved:
            return self.present.lesson.as_stored() != self.saved.as_stored()
        if self.source and isinstance(self.source.origin, str):
            return True  # Pasted cells may exist nowhere else.
        return self.present.lesson.as_made(self.scale) != self.present.untouched.as_made(self.scale)

    def open(
        self,
        lesson: Lesson,
        source: Source | None = None,
        file: LessonFile | None = None,
        scale: bool = True,
        recovered: bool = False,
    ) -> None:
        self.present, self.steps = Version(lesson, source, lesson), UndoStack()
        self.file, self.saved, self.scale, self.recovered = file, lesson if file else None, scale, recovered
        self.serial += 1
        for signal in (self.opening, self.opened, self.edited, self.changed):
            signal.emit()

    def change(self, gesture: Hashable = None, **changes: Any) -> None:
        """Of the lesson's fields. Changes in a row that name the same `gesture` are undone together."""
        assert self.present
        lesson = replace(self.present.lesson, **changes)
        if lesson != self.present.lesson:
            worked_on = self.present.worked_on if changes.keys() == {"stage"} else None
            self._record(replace(self.present, lesson=lesson, worked_on=worked_on), gesture)

    def edit(self, gesture: Hashable = None, **changes: Any) -> None:
        """Of the experiment's fields."""
        self.change(gesture, experiment=replace(self.experiment, **changes))

    def reread(self, lesson: Lesson, source: Source) -> None:
        """The same file, read in another way. That alone is no work to save."""
        assert self.present
        before, lesson = self.present, replace(lesson, stage=self.present.lesson.stage)
        untouched = before.untouched if self.unsaved else lesson
        self._record(Version(lesson, source, untouched, before.worked_on or before))

    def undo(self) -> None:
        if self.present:
            self._show(self.steps.undo(self.present))

    def undo_to(self, version: Version) -> None:
        while any(earlier is version for earlier in self.steps.past):
            self.undo()

    def redo(self) -> None:
        if self.present:
            self._show(self.steps.redo(self.present))

    def mark_saved(self, lesson: Lesson, file: LessonFile) -> None:
        self.saved, self.file, self.recovered, self.steps.gesture = lesson, file, False, None
        self.changed.emit()

    def give_up(self) -> None:
        """The user does not want the unsaved work."""
        self.saved, self.recovered = self.lesson, False

    def _record(self, version: Version, gesture: Hashable = None) -> None:
        before = self.present
        assert before
        if version == before:
            return
        # Turning is no step of its own: undo takes back what was done before it, in the place where that was.
        if gesture != TURNING:
            self.steps.record(before, version, gesture)
        # A look around must not cost what has just been undone.
        if version.lesson.as_made(self.scale) != before.lesson.as_made(self.scale):
            self.steps.future.clear()
        self._show(version)

    def _show(self, version: Version) -> None:
        before, self.present = self.experiment, version
        if self.experiment != before:
            self.edited.emit()
        self.changed.emit()
