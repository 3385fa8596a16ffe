"""Saving and opening `.fitscope` files. They are plain data: nothing in one is run, or read from elsewhere."""

from dataclasses import dataclass
from pathlib import Path

from engine.core import InputError, Progress, atomic_write, unwatched
from engine.core.progress import within
from engine.core.saving import opened
from engine.data import limits
from engine.lessons.lesson import Lesson

SUFFIX = ".fitscope"
LARGEST_FILE = 5_000 * limits.MEGABYTE


class ChangedOnDiskError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            "“{name}” has changed since it was opened here, perhaps in another window.", name=path.name
        )


@dataclass
class LessonFile:
    """A file, and what it held when it was last opened or saved from here."""

    path: Path
    stamp: str | None = None
    """None lets a save replace whatever is there."""

    def open(self, progress: Progress = unwatched) -> Lesson:
        from engine.lessons import archive  # Slow to import.

        name = self.path.name
        try:
            with opened(self.path) as (stream, size):
                limits.check_bytes(size, LARGEST_FILE)
                self.stamp = archive.stamp_of(stream)
                return archive.read_archive(stream, size, progress)
        except archive.NewerFormatError:
            raise InputError(
                "“{name}” was saved by a newer Fitscope. Update Fitscope to open it.", name=name
            ) from None
        except archive.DAMAGE as error:
            raise InputError(
                "“{name}” is damaged, or is not a lesson file ({detail}).", name=name, detail=_detail(error)
            ) from None

    def save(self, lesson: Lesson, progress: Progress = unwatched) -> None:
        """The new file is read back before it takes the old one's place, so what is saved can be opened."""
        from engine.lessons import archive

        with atomic_write(self.path) as stream:
            archive.write_archive(lesson, stream, within(progress, 0, 0.6))
            limits.check_bytes(size := stream.tell(), LARGEST_FILE)
            try:
                archive.read_archive(stream, size, within(progress, 0.6, 1))
            except archive.DAMAGE as error:
                raise InputError(
                    "“{name}” is not saved, because it could not be opened again ({detail}).",
                    name=self.path.name,
                    detail=_detail(error),
                ) from None
            if self.stamp is not None and self.path.exists():
                with opened(self.path) as (present, _):
                    if archive.stamp_of(present) != self.stamp:
                        raise ChangedOnDiskError(self.path)
            stamp = archive.stamp_of(stream)
        self.stamp = stamp


def save_lesson(lesson: Lesson, path: Path, progress: Progress = unwatched) -> None:
    LessonFile(path).save(lesson, progress)


def open_lesson(path: Path, progress: Progress = unwatched) -> Lesson:
    return LessonFile(path).open(progress)


def _detail(error: Exception) -> str:
    return str(error).strip('"')[:120]
