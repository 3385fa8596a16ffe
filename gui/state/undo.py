"""Earlier and later versions of the document."""

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from engine.data.options import Reading, ReadOptions
from engine.lessons.lesson import Lesson

MOST_STEPS = 500
MOST_CELLS = 50_000_000
FEWEST_STEPS = 3
"""Edits of a large table are forgotten sooner, since each may hold a copy of it."""


@dataclass(frozen=True)
class Source:
    """Where a table came from, so that it can be read again in another way."""

    origin: Path | str
    """A file, or pasted text."""
    options: ReadOptions = ReadOptions()
    reading: Reading | None = None


@dataclass(frozen=True)
class Version:
    lesson: Lesson
    source: Source | None
    untouched: Lesson
    """As it was before the user did any work on it."""
    worked_on: "Version | None" = None
    """Where this was only read anew from. What has no place in this reading may have one in the next."""


class UndoStack:
    def __init__(self) -> None:
        self.past: list[Version] = []
        self.future: list[Version] = []
        self.gesture: Hashable = None
        """Changes in a row that have the same one are undone together, as the moves of one drag are."""

    def record(self, before: Version, after: Version, gesture: Hashable = None) -> None:
        if gesture is None or gesture != self.gesture:
            self.past.append(before)
            self._forget_oldest(after)
        self.gesture = gesture

    def undo(self, present: Version) -> Version:
        return self._travel(self.past, self.future, present)

    def redo(self, present: Version) -> Version:
        return self._travel(self.future, self.past, present)

    def _travel(self, origin: list[Version], destination: list[Version], present: Version) -> Version:
        self.gesture = None
        if not origin:
            return present
        destination.append(present)
        return origin.pop()

    def _forget_oldest(self, present: Version) -> None:
        del self.past[:-MOST_STEPS]
        tables = [version.lesson.experiment.table for version in (present, *reversed(self.past))]
        cells = 0
        for steps, (later, table) in enumerate(pairwise(tables)):
            if table is not later:
                cells += table.row_count * len(set(table.columns) - set(later.columns))
            if cells > MOST_CELLS and steps >= FEWEST_STEPS:
                del self.past[:-steps]
                return
