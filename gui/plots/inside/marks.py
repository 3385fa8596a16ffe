"""Draws a sketch's marks, and their key."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF

from engine.solvers.showing.sketch import Marks
from engine.views.inside import Pixels
from gui.widgets.typesetting.blocks import Block, beside, flowed
from gui.widgets.typesetting.setter import Setter

POINTED = {"triangle": (1.5, 1.5, 1.5), "star": (1.7, 0.75) * 5}
"""How far each corner is from the middle, in radii."""


def draw_marks(painter: QPainter, setter: Setter, marks: Marks, places: Pixels) -> None:
    zoom, colour = setter.theme.zoom, setter.colour(marks.tint)
    radius, width = (5.5 * zoom, 2.6 * zoom) if marks.bold else (3 * zoom, 1.0 * zoom)
    if marks.shape in ("arrow", "line", "ring") and not marks.bold:
        colour = setter.theme.faded(colour, 0.6)
    pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
    painter.setPen(QPen(setter.theme.paper, zoom) if marks.bold else Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    match marks.shape:
        case "dot" | "ring":
            if marks.shape == "ring":
                radius *= 1.35
                painter.setPen(pen)
                painter.setBrush(Qt.BrushStyle.NoBrush)
            for x, y in places:
                painter.drawEllipse(QPointF(x, y), radius, radius)
        case "triangle" | "star":
            shape = _pointed(POINTED[marks.shape], 1.15 * radius)
            for x, y in places:
                painter.drawPolygon(shape.translated(x, y))
        case "cross":
            painter.setPen(pen)
            arms = (-radius, radius)
            painter.drawLines(
                [QLineF(x - radius, y - arm, x + radius, y + arm) for x, y in places for arm in arms]
            )
        case "line":
            pen.setWidthF(max(1.5 * zoom, 0.7 * width))
            painter.setPen(pen)
            painter.drawLines([QLineF(*place) for place in places])
        case "arrow":
            _draw_arrows(painter, pen, places, 2.2 * radius)


def key(setter: Setter, marks: Iterable[Marks], width: float) -> Block:
    em = setter.size

    def sample(one: Marks, painter: QPainter, x: float, y: float) -> None:
        y -= 0.3 * em
        draw_marks(painter, setter, one, [[x + 0.6 * em, y] if one.ends is None else [x, y, x + 1.2 * em, y]])

    entries = (
        beside([Block(1.4 * em, draw=partial(sample, one)), setter.set(one.label), Block(0.7 * em)])
        for one in marks
        if one.label
    )
    return flowed(entries, width, (0.25 if width else 0.5) * em)


def _draw_arrows(painter: QPainter, pen: QPen, places: Pixels, longest_head: float) -> None:
    shafts, heads = [], []
    for x, y, end_x, end_y in places:
        if (length := math.hypot(end_x - x, end_y - y)) < 1:
            continue
        head = min(longest_head, 0.7 * length) / length
        dx, dy = head * (end_x - x), head * (end_y - y)
        neck, wing = QPointF(end_x - dx, end_y - dy), QPointF(0.42 * dy, -0.42 * dx)
        shafts.append(QLineF(QPointF(x, y), neck))
        heads.append([QPointF(end_x, end_y), neck + wing, neck - wing])
    painter.setPen(pen)
    painter.drawLines(shafts)
    painter.setPen(Qt.PenStyle.NoPen)
    for corners in heads:
        painter.drawPolygon(corners)


def _pointed(reaches: Sequence[float], radius: float) -> QPolygonF:
    turns = (2 * math.pi * corner / len(reaches) for corner in range(len(reaches)))
    corners = (
        QPointF(math.sin(a), -math.cos(a)) * radius * reach for reach, a in zip(reaches, turns, strict=True)
    )
    return QPolygonF(list(corners))
