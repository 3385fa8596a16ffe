"""Unsaved work, kept on the disk in case the app or the machine dies.

A draft is a folder. `1.cells` is a lesson file that holds the table, and `1.work` one that holds all else, so a large
table is written only when it changes. The next table gets the next number, so one whole pair exists at every moment.
"""

import json
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from engine.core import Progress, unwatched
from engine.core.saving import make_folder, save_bytes
from engine.data.table import Table
from engine.lessons.file import LessonFile, open_lesson, save_lesson
from engine.lessons.lesson import Lesson

STALE_DAYS = 90  # Longer than a school's holidays.
LABEL = "label.json"


@dataclass(frozen=True)
class Label:
    name: str
    path: str | None = None
    stamp: str | None = None
    """These two are of the lesson file that the work belongs to."""

    @property
    def file(self) -> LessonFile | None:
        return LessonFile(Path(self.path), self.stamp) if self.path else None


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._table: Table | None = None
        """The one that is on the disk."""

    def write(self, lesson: Lesson, file: LessonFile | None, progress: Progress = unwatched) -> None:
        make_folder(self.folder)
        table, number = lesson.experiment.table, self._number()
        if table is not self._table or not number:
            self._table, number = None, number + 1
            save_lesson(lesson, self.folder / f"{number}.cells", progress)
        label = Label(lesson.title or table.name)
        if file:
            label = Label(file.path.name, str(file.path.absolute()), file.stamp)
        save_bytes(json.dumps(vars(label)).encode(), self.folder / LABEL)
        save_lesson(_with_table(lesson, _without_rows(table)), self.folder / f"{number}.work")
        self._table = table
        for earlier in self.folder.iterdir():
            if earlier.name != LABEL and earlier.stem != str(number):
                with suppress(OSError):
                    earlier.unlink()

    def read(self, progress: Progress = unwatched) -> Lesson:
        number = self._number()
        self._table = open_lesson(self.folder / f"{number}.cells", progress).experiment.table
        return _with_table(open_lesson(self.folder / f"{number}.work"), self._table)

    def clear(self) -> None:
        self._table = None
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def label(self) -> Label:
        try:
            return Label(**json.loads((self.folder / LABEL).read_bytes()))
        except (OSError, ValueError, TypeError):
            return Label("")

    @property
    def written(self) -> float:
        """When, in seconds since 1970; 0 if it was never finished."""
        try:
            return (self.folder / f"{self._number()}.work").stat().st_mtime
        except OSError:
            return 0.0

    @property
    def is_stale(self) -> bool:
        return time.time() - self.written > STALE_DAYS * 86400

    def _number(self) -> int:
        return max(
            (int(work.stem) for work in self.folder.glob("*.work") if work.stem.isdecimal()), default=0
        )


def _with_table(lesson: Lesson, table: Table) -> Lesson:
    return replace(lesson, experiment=replace(lesson.experiment, table=table))


def _without_rows(table: Table) -> Table:
    columns = (replace(c, values=c.values[:0], labels=(), unreadable={}) for c in table.columns)
    return Table(table.name, tuple(columns))
