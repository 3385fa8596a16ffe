"""Rectangles that can draw themselves, and the ways to put them together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

SMALLEST = 0.65  # Of the usual size, for text that can still be read.
Drawing = Callable[[QPainter, float, float], object]
"""Given the left end of the baseline."""


@dataclass(slots=True)
class Block:
    width: float
    above: float = 0.0
    below: float = 0.0
    """Of its baseline."""
    draw: Drawing = lambda painter, x, y: None

    @property
    def height(self) -> float:
        return self.above + self.below

    def paint(self, painter: QPainter, area: QRectF, largest: float = 1.0) -> None:
        """In the middle of the area, shrunk or grown to fit."""
        scale = min(largest, area.width() / max(self.width, 1), area.height() / max(self.height, 1))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(area.center())
        painter.scale(scale, scale)
        self.draw(painter, -self.width / 2, self.above - self.height / 2)
        painter.restore()


Placed = tuple[Block, float, float]
"""To the right, and down."""


def joined(parts: Sequence[Placed]) -> Block:
    def draw(painter: QPainter, x: float, y: float) -> None:
        for block, right, down in parts:
            block.draw(painter, x + right, y + down)

    width = max((right + block.width for block, right, _ in parts), default=0)
    above = max((block.above - down for block, _, down in parts), default=0)
    return Block(width, above, max((block.below + down for block, _, down in parts), default=0), draw)


def beside(blocks: Iterable[Block]) -> Block:
    parts: list[Placed] = []
    right = 0.0
    for block in blocks:
        parts.append((block, right, 0))
        right += block.width
    return parts[0][0] if len(parts) == 1 else joined(parts)


def stacked(blocks: Sequence[Block], gap: float, align: float = 0.0) -> Block:
    """On the first one's baseline. `align` is 0 for the left, 0.5 for the middle and 1 for the right."""
    width = max((block.width for block in blocks), default=0)
    parts: list[Placed] = []
    for block in blocks:
        down = parts[-1][2] + parts[-1][0].below + gap + block.above if parts else 0
        parts.append((block, align * (width - block.width), down))
    return joined(parts)


def flowed(blocks: Iterable[Block], width: float, gap: float) -> Block:
    """In as many lines as this width needs. What is too wide even for a line of its own is shrunk a little."""
    lines: list[list[Block]] = [[]]
    for whole in blocks:
        block = scaled(whole, max(SMALLEST, width / whole.width)) if whole.width > width > 0 else whole
        if lines[-1] and sum(earlier.width for earlier in lines[-1]) + block.width > width:
            lines.append([])
        lines[-1].append(block)
    return stacked([beside(line) for line in lines], gap)


def scaled(block: Block, scale: float) -> Block:
    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.save()
        painter.scale(scale, scale)
        block.draw(painter, x / scale, y / scale)
        painter.restore()

    return Block(scale * block.width, scale * block.above, scale * block.below, draw)


def lowered(block: Block, down: float) -> Block:
    return joined([(block, 0, down)])
