"""Keeps a draft of unsaved work on the disk, and finds the drafts of windows that died."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal, Slot

from engine.core import Note, Progress, unwatched
from engine.core.saving import make_folder
from engine.lessons.drafts import Draft
from engine.lessons.file import LessonFile
from engine.lessons.lesson import Lesson
from gui.state.document import Document
from gui.state.jobs import Jobs

PAUSE_MILLISECONDS = 1500


def own_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))


class HeldDraft(Draft):
    """A window holds the lock of its draft for as long as it lives, so one whose lock is free was left behind."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.lock = QLockFile(f"{folder}.lock")
        self.lock.setStaleLockTime(0)

    def take(self) -> bool:
        return self.lock.isLocked() or self.lock.tryLock(0)

    def write(self, lesson: Lesson, file: LessonFile | None, progress: Progress = unwatched) -> None:
        # The lock comes before the folder, or a window that starts now would clear that away.
        make_folder(self.folder.parent)
        self.take()
        super().write(lesson, file, progress)

    def drop(self) -> None:
        self.clear()
        self.lock.unlock()


def orphans(progress: Progress) -> list[HeldDraft]:
    """The newest first, each held until it is let go. Stale ones are cleared away."""

    def found() -> Iterator[HeldDraft]:
        for folder in {path.with_suffix("") for path in (own_folder() / "drafts").glob("*")}:
            if (draft := HeldDraft(folder)).take():
                if draft.is_stale:
                    draft.drop()
                else:
                    yield draft

    return sorted(found(), key=lambda draft: -draft.written)


class Recovery(QObject):
    failed = Signal(object)

    def __init__(self, document: Document, jobs: Jobs) -> None:
        super().__init__()
        self.document, self.jobs = document, jobs
        self.draft = HeldDraft(own_folder() / "drafts" / os.urandom(8).hex())
        self._in_use = self._has_failed = False
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._write)
        document.changed.connect(self._follow)

    def take_over(self, draft: HeldDraft) -> None:
        """Work that has been recovered stays in its draft, so a second crash loses nothing either."""
        self._drop()
        self.draft, self._in_use = draft, True

    def shut_down(self) -> None:
        """After the jobs have ended."""
        self._timer.stop()
        if not self.document.unsaved:
            self.draft.drop()

    @Slot()
    def _follow(self) -> None:
        if self.document.unsaved:
            if not self._timer.isActive():
                self._timer.start()
        elif self._in_use:
            self._in_use = False
            self._drop()

    def _drop(self) -> None:
        draft = self.draft
        self.jobs.start(self, lambda _: draft.drop())

    @Slot()
    def _write(self) -> None:
        if self in self.jobs.running:  # A large table is still being written.
            self._timer.start()
        elif self.document.lesson and self.document.unsaved:
            self._in_use = True
            work = partial(self.draft.write, self.document.lesson, self.document.file)
            self.jobs.start(self, work, failed=self._fail)

    def _fail(self, why: Note) -> None:
        """Once is enough to be told."""
        if not self._has_failed:
            self._has_failed = True
            self.failed.emit(Note("Your work cannot be kept safe from a crash, so save it. {why}", why=why))
