"""The lesson that is open, where it came from, and whether it has been saved."""

from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from engine.data.options import Reading, ReadOptions
from engine.lessons.lesson import Lesson
from engine.running.experiment import Experiment


@dataclass(frozen=True)
class Source:
    """Where a table came from, so that it can be read again in another way."""

    origin: Path | str
    """A file, or pasted text."""
    options: ReadOptions = ReadOptions()
    reading: Reading | None = None


class Document(QObject):
    opening = Signal(bool)
    """For the rest of the state, before any view hears of it. It tells whether descent should scale the features."""
    opened = Signal()
    edited = Signal()
    """The experiment has changed; `opened` is followed by this too."""
    annotated = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lesson: Lesson | None = None
        self.source: Source | None = None
        self.path: Path | None = None
        """The lesson file that Save writes to."""
        self.saved: Lesson | None = None
        """As it was opened or last saved."""
        self.serial = 0
        """Counts what has been opened."""

    @property
    def experiment(self) -> Experiment:
        assert self.lesson
        return self.lesson.experiment

    @property
    def unsaved(self) -> bool:
        """Trying settings on a data file is not work to save; on a lesson file, it is."""
        if not (self.lesson and self.saved):
            return False
        now, saved = self.lesson, self.saved
        if self.path:
            return replace(now, stage=saved.stage) != saved
        words = attrgetter("title", "notes", "student", "answer", "experiment.table")
        return bool(words(now) != words(saved))

    def open(
        self, lesson: Lesson, source: Source | None = None, path: Path | None = None, scale: bool = True
    ) -> None:
        self.lesson, self.saved, self.source, self.path = lesson, lesson, source, path
        self.serial += 1
        self.opening.emit(scale)
        for signal in (self.opened, self.edited, self.annotated):
            signal.emit()

    def reread(self, experiment: Experiment, source: Source) -> None:
        """The same file, read in another way: the notes, the layout and the lesson's file stay."""
        assert self.lesson
        before = self.saved
        self.open(replace(self.lesson, experiment=experiment, along=None, hand=None), source, self.path)
        self.saved = before if self.path or not before else replace(before, experiment=experiment)
        self.annotated.emit()

    def edit(self, **changes: Any) -> None:
        assert self.lesson
        experiment = replace(self.experiment, **changes)
        if experiment != self.experiment:
            self.lesson = replace(self.lesson, experiment=experiment)
            self.edited.emit()

    def annotate(self, **changes: Any) -> None:
        assert self.lesson
        self.lesson = replace(self.lesson, **changes)
        self.annotated.emit()

    def mark_saved(self, lesson: Lesson, path: Path) -> None:
        self.saved, self.path = lesson, path
        self.annotated.emit()
