"""Turns the pieces of a working into blocks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.core import Note
from engine.solvers.showing.maths import Fraction, Grid, Line, Matrix, Piece, Root, Strand, Sums, Tint, Tinted
from gui.look.language import say
from gui.look.theme import Theme
from gui.widgets.typesetting.blocks import Block, Placed, beside, flowed, joined, lowered, stacked
from gui.widgets.typesetting.letters import AXIS, breakable, pen, symbols, words

WORDS = 0.8  # The size of words, beside that of symbols.
STRAND_WIDTH = 25  # In font sizes.
LONGEST_NAME = 600


@dataclass(frozen=True)
class Setter:
    theme: Theme
    run_colour: QColor
    size: float
    tint: Tint = Tint.INK

    @classmethod
    def of(cls, theme: Theme, run_colour: QColor) -> "Setter":
        return cls(theme, run_colour, 16 * theme.zoom)

    def colour(self, tint: Tint | None = None) -> QColor:
        theme = self.theme
        match tint or self.tint:
            case Tint.RUN:
                # Some runs' colours are too pale to write in.
                return self.run_colour if theme.dark else self.run_colour.darker(112)
            case Tint.FAINT:
                return theme.muted
            case Tint.FIRST:
                return theme.accent
            case Tint.SECOND:
                return theme.pick("#00805c", "#2fd0a0")
            case Tint.THIRD:
                return theme.hand
        return theme.ink

    def page(self, lines: Iterable[Line], width: float) -> Block:
        """The labels stand in a margin, or above a line that needs the room. A line with none is a remark."""
        faint = replace(self, tint=Tint.FAINT)
        labelled = [(faint.set(line.label) if line.label else None, line.pieces) for line in lines]
        margin = max((label.width + self.size for label, _ in labelled if label), default=0)
        blocks = []
        for label, pieces in labelled:
            if not label:
                blocks.append(flowed(faint._units(pieces), width, 0.25 * self.size))
                continue
            units, gap = list(self._units(pieces)), 0.35 * self.size
            if all(unit.width <= width - margin for unit in units):
                blocks.append(joined([(label, 0, 0), (flowed(units, width - margin, gap), margin, 0)]))
            else:
                blocks.append(stacked([label, flowed(units, width, gap)], gap))
        return stacked(blocks, 0.45 * self.size)

    def board(self, lines: Iterable[Line], room: QSizeF | None = None) -> Block:
        """Its lines are broken if that lets it be larger in this room."""
        rows, gap = [[self.set(piece) for piece in line.pieces] for line in lines], 0.7 * self.size
        whole = stacked([beside(row) for row in rows], gap, align=0.5)
        if room is None:
            return whole
        widest = max(piece.width for row in rows for piece in row)
        broken = stacked([flowed(row, widest, gap) for row in rows], gap, align=0.5)
        return max(
            whole, broken, key=lambda one: min(room.width() / one.width, room.height() / one.height, 1)
        )

    def set(self, piece: Piece) -> Block:
        match piece:
            case str():
                return symbols(piece, self.size, self.colour())
            case Note():
                return words(say(piece)[:LONGEST_NAME], WORDS * self.size, self.colour())
            case Fraction():
                return self._fraction(piece)
            case Root():
                return self._root(self.set(piece.inside))
            case Grid():
                return self._grid(piece)
            case Tinted():
                return self._tinted(piece)
            case Strand():
                return self._strand(piece)
        return beside(map(self.set, piece))

    def stroke(self, *corners: tuple[float, float], tint: Tint | None = None) -> Placed:
        """A thin line, which takes no room."""
        line = pen(self.colour(tint), self.size)

        def draw(painter: QPainter, x: float, y: float) -> None:
            painter.setPen(line)
            painter.drawPolyline([QPointF(x + right, y + down) for right, down in corners])

        return Block(0, draw=draw), 0, 0

    def _units(self, pieces: Sequence[Piece]) -> Iterator[Block]:
        """What a line may break between."""
        for piece in pieces:
            if isinstance(piece, Note):
                parts = breakable(say(piece)[:LONGEST_NAME] + " ")
                yield from (words(part, WORDS * self.size, self.colour()) for part in parts)
            else:
                yield self.set(piece)

    def _fraction(self, fraction: Fraction) -> Block:
        top, bottom, gap = self.set(fraction.top), self.set(fraction.bottom), 0.1 * self.size
        width, bar = max(top.width, bottom.width) + 4 * gap, -AXIS * self.size
        return joined(
            [
                (top, (width - top.width) / 2, bar - gap - top.below),
                (bottom, (width - bottom.width) / 2, bar + gap + bottom.above),
                self.stroke((gap, bar), (width - gap, bar)),
                (Block(width), 0, 0),
            ]
        )

    def _root(self, inside: Block) -> Block:
        em, top, foot = self.size, -inside.above - 0.08 * self.size, inside.below
        hook = (0.05 * em, foot - 0.4 * em), (0.18 * em, foot - 0.48 * em), (0.36 * em, foot)
        sign = self.stroke(*hook, (0.62 * em, top), (0.75 * em + inside.width, top))
        return joined([sign, (inside, 0.7 * em, 0), (Block(0.8 * em + inside.width, 0.1 * em - top), 0, 0)])

    def _grid(self, grid: Grid) -> Block:
        em, is_matrix, is_ruled = self.size, isinstance(grid, Matrix), isinstance(grid, Sums)
        rows = [[self.set(cell) for cell in row] for row in grid.rows]
        widths = [max(cell.width for cell in cells) for cells in zip(*rows, strict=True)]
        lefts = list(accumulate((width + 0.9 * em for width in widths[:-1]), initial=0.0))
        align, gap = (1, 0.08 * em) if is_matrix else (1, 0.3 * em) if is_ruled else (0, 0.35 * em)
        lines = [
            joined(
                [(c, left + align * (w - c.width), 0) for c, left, w in zip(row, lefts, widths, strict=True)]
            )
            for row in rows
        ]
        body = stacked(lines, gap)
        width, top, foot = body.width, -body.above, body.below
        if is_ruled:
            rules = lines[0].below + gap / 2, foot - lines[-1].height - gap / 2
            return joined([(body, 0, 0), *(self.stroke((0, y), (width, y), tint=Tint.FAINT) for y in rules)])
        if not is_matrix:
            return body
        tip, room = 0.22 * em, 0.38 * em
        brackets = [
            self.stroke((x + inwards, top), (x, top), (x, foot), (x + inwards, foot))
            for x, inwards in ((0.1 * em, tip), (width + 2 * room - 0.1 * em, -tip))
        ]
        whole = joined([(body, room, 0), *brackets, (Block(width + 2 * room), 0, 0)])
        return lowered(whole, whole.above - whole.height / 2 - AXIS * em)

    def _tinted(self, tinted: Tinted) -> Block:
        setter = replace(self, tint=tinted.tint)
        block = setter.set(tinted.inside)
        if tinted.caption:
            caption = replace(setter, size=0.9 * self.size).set(tinted.caption)
            caption = joined([(caption, 0.3 * self.size, 0), (Block(caption.width + 0.6 * self.size), 0, 0)])
            block = stacked([block, caption], 0.1 * self.size, align=0.5)
        return Block(block.width, block.above, block.below) if tinted.tint is Tint.HIDDEN else block

    def _strand(self, strand: Strand) -> Block:
        """A one is a dark cell and a zero a pale one, with its digit where there is room."""
        em, count = self.size, len(strand.bits)
        cell, above, below = min(em, STRAND_WIDTH * em / count), 0.9 * em, 0.3 * em
        lefts = [bit * cell + 0.35 * em * (bit // strand.gene) for bit in range(count)]
        lefts.append(lefts[-1] + cell)
        paper, cut = self.theme.paper, QPen(self.theme.ink, em / 8)
        shades = {t: (self.theme.faded(self.colour(t), 0.2), self.colour(t)) for t in set(strand.tints)}

        def draw(painter: QPainter, x: float, y: float) -> None:
            for left, bit, tint in zip(lefts, strand.bits, strand.tints, strict=False):
                # A flipped bit stands proud, so that colour is not all that marks it.
                proud = 0.22 * em * (tint is Tint.THIRD)
                area = QRectF(x + left, y - above - proud, 0.92 * cell, above + below + 2 * proud)
                painter.fillRect(area, shades[tint][bit])
                if proud:  # Even a zero, whose cell is pale.
                    painter.setPen(QPen(shades[tint][1], em / 10))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRect(area)
                if cell > 0.45 * em:
                    digit = symbols(str(bit), 0.8 * em, paper if bit else shades[tint][1])
                    digit.draw(painter, area.center().x() - digit.width / 2, y)
            painter.setPen(cut)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for left in (x + lefts[place] - 0.04 * cell for place in strand.cuts):
                painter.drawLine(QPointF(left, y - above - 0.25 * em), QPointF(left, y + below + 0.25 * em))

        return Block(lefts[-1], above + 0.2 * em, below + 0.2 * em, draw)
