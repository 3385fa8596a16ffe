"""Saving and opening `.fitscope` files. They are plain data: nothing in one is run, or read from elsewhere."""

from pathlib import Path

from engine.core import InputError, Progress, atomic_write, unwatched
from engine.core.saving import opened
from engine.data import limits
from engine.lessons.lesson import Lesson

SUFFIX = ".fitscope"
LARGEST_FILE = 5_000 * limits.MEGABYTE


def save_lesson(lesson: Lesson, path: Path, progress: Progress = unwatched) -> None:
    from engine.lessons.archive import write_archive  # Slow to import.

    with atomic_write(path) as stream:
        write_archive(lesson, stream, progress)


def open_lesson(path: Path, progress: Progress = unwatched) -> Lesson:
    from engine.lessons.archive import DAMAGE, NewerFormatError, read_archive

    try:
        with opened(path) as (stream, size):
            limits.check_bytes(size, LARGEST_FILE)
            return read_archive(stream, size, progress)
    except NewerFormatError:
        raise InputError(
            "“{name}” was saved by a newer Fitscope. Update Fitscope to open it.", name=path.name
        ) from None
    except DAMAGE as error:
        raise InputError(
            "“{name}” is damaged, or is not a lesson file ({detail}).",
            name=path.name,
            detail=str(error).strip('"')[:120],
        ) from None
