"""The frequencies that data show."""

import numpy as np

from engine.core import Floats

WAVES = ("sin", "cos", "tan")
PEAKS = 12
FINENESS = 8  # Cells to a usual gap in x, and frequencies to one more turn over all of x.
MOST_CELLS = 2**15


def highest_frequency(x: Floats, pace: float = 1.0) -> float:
    """Half a turn between usual neighbours, times `pace`. On a grid, a faster wave is only an alias of a slower."""
    gaps = np.diff(np.unique(x))
    return float(np.pi / max(np.median(gaps) / pace, gaps.min())) if gaps.size else 1.0


def strong_frequencies(x: Floats, y: Floats, pace: float) -> tuple[Floats, Floats]:
    """The periodogram's peaks in radians per unit of x, with and without a trend, and each one's share of power."""
    span, highest = float(np.ptp(x)) or 1.0, highest_frequency(x, pace)
    cells, place = int(min(FINENESS * span * highest / np.pi, MOST_CELLS)) + 1, (x - x.min()) / span
    length = 2 ** int(np.log2(FINENESS * cells) + 1)
    frequencies = 2 * np.pi * np.fft.rfftfreq(length, span / cells)
    frequencies = frequencies[frequencies <= highest]
    peaks, powers = [np.array([1 / span])], [np.array([0.02])]
    for degree in (0, 3):
        trend = np.vander(2 * place - 1, degree + 1)
        rest = y - trend @ np.linalg.lstsq(trend, y)[0]
        binned = np.bincount(np.rint(place * cells).astype(np.intp), rest / (np.abs(rest).max() or 1))
        power = np.abs(np.fft.rfft(binned, length)[: len(frequencies)]) ** 2
        tops = 1 + np.flatnonzero((power[1:-1] > power[:-2]) & (power[1:-1] >= power[2:]))
        tops = tops[np.argsort(-power[tops])[:PEAKS]]
        peaks, powers = [*peaks, frequencies[tops]], [*powers, power[tops] / power[tops].sum()]
    shares = np.concatenate(powers)
    return np.concatenate(peaks), shares / shares.sum()
