"""Shares the plot's room between the map, its key, and the board or the gauges."""

from PySide6.QtCore import QRectF, QSizeF

from gui.widgets.typesetting.blocks import Block

SMALLEST_MAP = QSizeF(270, 170)
LARGEST_BOARD, SMALLEST_BOARD = 1.5, 0.8  # Beside its usual size.
GAUGES_WIDTH = 0.36  # Of the plot's.
WIDE = 1.6  # Width over height, from which the key stands beside the map.


def right_of(area: QRectF, width: float) -> tuple[QRectF, QRectF]:
    """The rest, and that part."""
    return area.adjusted(0, 0, -width, 0), area.adjusted(area.width() - width, 0, 0, 0)


def top_of(area: QRectF, height: float) -> tuple[QRectF, QRectF]:
    return area.adjusted(0, height, 0, 0), area.adjusted(0, 0, 0, height - area.height())


def with_board(area: QRectF, board: Block, zoom: float) -> tuple[QRectF | None, QRectF]:
    """The board comes first. The map lies beside it or under it, if there is room."""
    height = board.height * min(1, area.width() / board.width)
    height = min(height, max(SMALLEST_BOARD * height, area.height() - SMALLEST_MAP.height() * zoom - 1))
    width = board.width * min(LARGEST_BOARD, area.height() / board.height)
    width = min(width, max(SMALLEST_BOARD * board.width, 0.55 * area.width()))
    beside, under = right_of(area, width), top_of(area, height)
    is_larger_on_top = width < min(board.width, area.width())
    for rest, part in (under, beside) if is_larger_on_top else (beside, under):
        if rest.size().boundedTo(SMALLEST_MAP * zoom) == SMALLEST_MAP * zoom:
            return rest, part
    return None, area
