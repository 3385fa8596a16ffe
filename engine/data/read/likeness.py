"""Whether the numbers under a gap go on from those above it. Cells that are no numbers are NaN."""

import numpy as np

from engine.core import Floats

_TIGHT = 0.95  # A correlation.
_FEWEST_FOR_A_LINE = 5


def jumps(above: Floats, below: Floats) -> bool:
    """Whether all the numbers below lie far outside those above."""
    above, below = above[np.isfinite(above)], below[np.isfinite(below)]
    if not len(above) or not len(below):
        return False
    low, high = float(above.min()), float(above.max())
    return low < high and bool(np.all((below < low - 2 * (high - low)) | (below > high + 2 * (high - low))))


def carries_on(above: Floats, below: Floats) -> bool:
    """Whether a column stays in order, as times do, or goes through its values again, as in a second trial."""
    both = np.concatenate([above, below])
    both = both[np.isfinite(both)]
    is_ordered = np.all(both[1:] >= both[:-1]) or np.all(both[1:] <= both[:-1])
    return bool(is_ordered and not jumps(above, below)) or (
        len(below) > 2 and bool(np.isin(below, above).all())
    )


@np.errstate(all="ignore")
def follows_line(above: tuple[Floats, Floats], below: tuple[Floats, Floats]) -> bool | None:
    """Whether the points below lie near the line through those above. None where that settles nothing."""
    (x, y), (new_x, new_y) = (np.array(points)[:, np.isfinite(sum(points))] for points in (above, below))
    if len(x) < _FEWEST_FOR_A_LINE or not len(new_x):
        return None
    x, y, new_x, new_y = ((v - old.mean()) / old.std() for v, old in ((x, x), (y, y), (new_x, x), (new_y, y)))
    correlation = np.mean(x * y)
    if not abs(correlation) > _TIGHT:
        return None
    # In deviations of y, with more leeway far from the middle.
    miss = np.median(np.abs(new_y - correlation * new_x) / (1 + np.abs(new_x) / 5))
    return True if miss < 0.4 else False if miss > 1 else None
