"""Small charts of a solver's gauges, one above the other."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from engine.core import Note, printed
from engine.solvers.showing.maths import Tint
from engine.views.gauges import Gauge
from engine.views.ticks import set_apart
from gui.widgets.typesetting.blocks import Block, Placed, joined, stacked
from gui.widgets.typesetting.letters import words
from gui.widgets.typesetting.setter import Setter


def charts(setter: Setter, gauges: Sequence[Gauge], width: float, height: float) -> Block:
    steps, gap = replace(setter, tint=Tint.FAINT).set(Note("Steps")), 0.4 * setter.size
    each = min((height - steps.height) / len(gauges) - gap, 0.8 * width)
    return stacked([*(_chart(setter, gauge, width, each) for gauge in gauges), steps], gap, align=0.5)


def _chart(setter: Setter, gauge: Gauge, width: float, height: float) -> Block:
    theme, em = setter.theme, setter.size
    left, top = 3 * em, 0.7 * em
    right, foot = width - 0.7 * em, height - 1.8 * em

    def at(across: float, up: float) -> QPointF:
        return QPointF(left + across * (right - left), foot + up * (top - foot))

    def draw(painter: QPainter, x: float, y: float) -> None:
        corner = QPointF(x, y)
        points = [corner + at(*place) for place in gauge.curve]
        painter.setPen(QPen(theme.rule, 1))
        painter.drawLines([QLineF(corner + at(0, up), corner + at(1, up)) for up in (0, *gauge.up)])
        # What is yet to come is faint.
        for part, strength in ((points[gauge.shown - 1 :], 0.3), (points[: gauge.shown], 1)):
            painter.setPen(QPen(theme.faded(setter.run_colour, strength), 0.7 * theme.line_width))
            painter.drawLines(list(map(QLineF, part, part[1:])))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(setter.run_colour)
        painter.drawEllipse(points[gauge.shown - 1], 0.25 * em, 0.25 * em)

    title = setter.set((gauge.title, f"  {printed(gauge.value, 3)}"))
    parts: list[Placed] = [(Block(width, 0, height - title.above, draw), 0, 0), (title, 0, 0)]
    for up, text in set_apart(gauge.up, 0.8 * em / max(foot - top, 1)).items():
        tick = words(text, 0.7 * em, theme.muted)
        parts.append((tick, max(0, left - tick.width - 0.3 * em), at(0, up).y() + 0.25 * em))
    for across, text in set_apart(gauge.across, 2 * em / max(right - left, 1)).items():
        tick = words(text, 0.7 * em, theme.muted)
        parts.append((tick, min(at(across, 0).x() - tick.width / 2, width - tick.width), foot + 0.9 * em))
    return joined(parts)
