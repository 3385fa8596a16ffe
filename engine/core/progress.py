"""How long work reports its progress and is cancelled."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(share: float) -> None:
    """The progress of work that nobody watches."""


def within(progress: Progress, start: float, end: float) -> Progress:
    """For one part of the work. It never runs backwards, even if that part starts again."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(start + furthest * (end - start))

    return report
