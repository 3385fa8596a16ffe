"""How the columns of the results share the width. Nothing scrolls sideways, and why a run stopped is never cut."""

from bisect import bisect_left
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QWidget

GIVING_WAY = ("seconds", "excess", "loss", "steps", "r2")
"""The least needed first."""
# In widths of a digit.
ALL_ON_ONE_LINE = 135
LONGEST_NAME = 30
SHORTEST_EQUATION, LONGEST_EQUATION = 12, 36
SHORTEST_REASON, SHORT_ENOUGH, LONGEST_REASON = 18, 25, 50


def wraps(widget: QWidget) -> bool:
    """Whether, at its width, a reason is given two lines."""
    return widget.width() < ALL_ON_ONE_LINE * widget.fontMetrics().horizontalAdvance("0")


def wrapped_height(font: QFont, text: str, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, Qt.TextFlag.TextWordWrap, text).height()


@lru_cache(maxsize=256)
def wrapped_width(font: QFont, text: str) -> int:
    """The least in which it takes two lines, or one if it is short."""
    metrics = QFontMetrics(font)
    whole = metrics.horizontalAdvance(text) + 1
    if whole < SHORT_ENOUGH * metrics.horizontalAdvance("0"):
        return whole
    limit = 2.5 * wrapped_height(font, text, whole)
    return bisect_left(
        range(whole), True, whole // 2, key=lambda width: wrapped_height(font, text, width) < limit
    )


def shared_out(needs: dict[str, int], room: int, digit: int) -> dict[str, int]:
    """The width of each column that stays on show."""
    widths = dict(needs, solver=min(needs["solver"], LONGEST_NAME * digit))
    widths["outcome"] = max(SHORTEST_REASON * digit, min(needs["outcome"], LONGEST_REASON * digit))
    # No figure gives way to an equation that would be cut anyway.
    if needs["equation"] > LONGEST_EQUATION * digit:
        widths["equation"] = SHORTEST_EQUATION * digit

    def spare() -> int:
        return room - sum(widths.values())

    least = min(needs["equation"], SHORTEST_EQUATION * digit)
    if least > widths["equation"] + spare() + sum(widths.get(key, 0) for key in GIVING_WAY):
        del widths["equation"]
    for key in GIVING_WAY:
        if spare() < 0:
            widths.pop(key, None)
    if "equation" in widths:
        widths["equation"] = min(needs["equation"], widths["equation"] + spare())
    widths["outcome"] = max(6 * digit, widths["outcome"] + spare())
    return widths
