"""Words on a plot, and where the value of each contour is written."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.core import Floats
from engine.views.cloud import Box, Cloud
from engine.views.paths import in_shares
from engine.views.relief import Relief

TRIES = 40  # Places along one piece of a contour.
ALONG = np.linspace(-0.5, 0.5, 5)


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    """Of its middle, in pixels from the plot's lower left corner."""
    angle: float = 0.0
    """In degrees, anticlockwise."""
    shade: int | None = None
    """Of the map beneath it."""
    strong: bool = False


@dataclass(frozen=True)
class Sheet:
    """The plot's size, and that of its text, in pixels."""

    width: float
    height: float
    line: float
    length: Callable[[str], float]

    def pixels(self, cloud: Cloud, box: Box) -> Floats:
        """As complex numbers, which makes distances and angles short to write. `box` is what is on show."""
        shares = in_shares(cloud, box)
        return shares.real * self.width + 1j * (shares.imag * self.height)


def upright(direction: complex) -> float:
    """The angle for text along this direction, which is never upside down."""
    return float((np.degrees(np.angle(direction)) + 90) % 180 - 90)


@np.errstate(all="ignore")
def contour_labels(relief: Relief, box: Box, sheet: Sheet, avoid: Cloud | None = None) -> list[Label]:
    """A value for each contour that has room, on a straight and level stretch of it. `box` is the part on show."""
    labels = []
    taken = sheet.pixels(avoid, box) if avoid else np.zeros(0)
    for level in relief.levels:
        length = sheet.length(level.text)
        pieces = sorted(level.pieces, key=len)[-3:]
        if not pieces:
            continue
        spots = np.vstack([_spots(sheet.pixels(Cloud(*piece.T), box), length) for piece in pieces])
        middle, chord = spots[:, 2], spots[:, -1] - spots[:, 0]
        text = middle[:, None] + (chord / abs(chord))[:, None] * length * ALONG
        bend = abs(text - spots).max(axis=1) / sheet.line
        from_edge = np.minimum(
            np.minimum(text.real, sheet.width - text.real), np.minimum(text.imag, sheet.height - text.imag)
        ).min(axis=1)
        from_others = abs(text[:, :, None] - taken).min(axis=(1, 2), initial=np.inf)
        fits = (bend < 0.45) & (from_edge > 0.7 * sheet.line) & (from_others > 1.15 * sheet.line)
        if fits.any():
            tilt, crowding = abs(chord.imag / abs(chord)), sheet.line / np.minimum(from_others, 2 * from_edge)
            best = int(np.where(fits, bend + 0.6 * tilt + crowding, np.inf).argmin())
            place = middle[best]
            labels.append(Label(level.text, place.real, place.imag, upright(chord[best]), level.shade))
            taken = np.append(taken, np.linspace(text[best, 0], text[best, -1], 9))
    return labels


def _spots(line: Floats, length: float) -> Floats:
    """For each place that is tried, a row of points along a stretch of this length."""
    walked = np.append(0, np.cumsum(abs(np.diff(line))))
    middles = np.linspace(length / 2, walked[-1] - length / 2, TRIES)
    return np.asarray(np.interp(middles[:, None] + length * ALONG, walked, line))
