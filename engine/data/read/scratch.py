"""Scratch numbers under a table: rows without names of their own, which are set off and unlike the rest."""

import numpy as np

from engine.core import Floats
from engine.data.read.grid import roughly
from engine.data.read.rows import VALUES, Row, Shape
from engine.data.read.runs import SAMPLE_ROWS, Runs
from engine.data.read.worked_out import CALCULATION, is_worked_out, restates

_FEW = 5
_FEW_COLUMNS = 3
_TIGHT = 0.95  # A correlation.
_FEWEST_FOR_A_LINE = 5


def start_of_scratch(runs: Runs, end: int) -> int:
    """The run from which all up to `end` is scratch. It lies under the widest gap so far, or near the end."""
    gaps = runs.gaps[:end]
    widest = np.flatnonzero(gaps[1:] > np.maximum.accumulate(gaps)[:-1]) + 1
    suspects = sorted({*map(int, widest[-_FEW:]), *range(max(1, end - _FEW), end)})
    return next((run for run in suspects if _are_scratch(runs, run, end)), end)


def _are_scratch(runs: Runs, run: int, end: int) -> bool:
    above = [row for row in runs.rows(0, run, SAMPLE_ROWS) if row.value_count]
    # From both ends, since the table may go on under a remark.
    below = runs.rows(run, end, SAMPLE_ROWS) + runs.rows(end - 1, end, SAMPLE_ROWS)
    usual = {
        column: column in runs.value_columns
        for column in range(len(runs.columns))
        if all(row.shape(column) is not Shape.BLANK for row in above)
    }
    is_double_spaced = runs.gaps[run] <= runs.gaps[:run].max() and runs.place(run) <= run + 1
    if len(above) < 3 or not usual or is_double_spaced:
        return False
    is_named = any(map(runs.grid.layout.repeats_headings, below))
    if not is_named and not any(_is_alike(row, usual) for row in below if row.line not in runs.stray_lines):
        # One malformed line is only that.
        return runs.place(end) > runs.place(run) or below[0].line != below[-1].line
    # Groups may each open with a title or a label, as the table itself did.
    opening = runs.rows(0, 1, 1)[0]
    if len(title := below[0].filled) == 1 and not below[0].value_count and CALCULATION.search(title[0]):
        return bool(opening.value_count)
    words = (
        Shape.WORD is opening.shape(column) is below[0].shape(column) for column in range(len(runs.columns))
    )
    has_labels = not all(usual.values()) or any(words)
    return not has_labels and _are_other_numbers(runs, run, end, list(usual), below, is_named)


def _is_alike(row: Row, usual: dict[int, bool]) -> bool:
    """`usual` has the columns that the table always fills, and whether it fills them with values."""
    fits = [
        row.shape(column)
        in ((*VALUES, Shape.MISSING) if has_values else (Shape.WORD, Shape.MISSING, *VALUES))
        for column, has_values in usual.items()
    ]
    return fits[0] and sum(fits) >= len(fits) / 2


def _are_other_numbers(
    runs: Runs, run: int, end: int, columns: list[int], below: list[Row], is_named: bool
) -> bool:
    """`is_named` says that the table's own names stand over them again."""
    start, stop, gap = runs.place(run), runs.place(end), runs.gaps[run]
    old = [roughly(runs.columns[column][:start]) for column in columns]
    new = [roughly(runs.columns[column][start:stop]) for column in columns]
    is_few = stop - start <= min(_FEW, start - 1)
    first = [values[0] for values in new]
    is_plain = np.isfinite(first).sum() == sum(
        below[0].shape(column) is not Shape.BLANK for column in columns
    )
    if is_few and is_plain and is_worked_out(first, old):
        return True
    titles = int(not below[0].value_count)
    if not _carries_on(old[0], new[0]) and restates(old, [values[titles:] for values in new]):
        return True

    filled = [place for place, values in enumerate(new) if np.isfinite(values).any()] or [0]
    x, y = filled[0], filled[-1]
    on_line = _follows_line((old[x], old[y]), (new[x], new[y])) if 1 < len(filled) <= _FEW_COLUMNS else None
    if on_line is not None:
        is_curve = _carries_on(old[x], new[x]) and (_stays_in_order(old[y], new[y]) or _joins(old[y], new[y]))
        # A line through the origin passes near any pair of small numbers.
        is_stray = is_few and gap > 1 and bool(np.all(np.abs(new[x]) < np.nanmin(np.abs(old[x])) / 5))
        return not ((on_line and not is_stray) or is_curve)
    is_second_trial = len(new[0]) > 2 and bool(np.isin(new[0], old[0]).all())
    if is_named or is_second_trial or _carries_on(old[0], new[0]):
        return False

    # With no line to judge by, they must be placed apart and also differ.
    is_first_of_groups = gap in runs.gaps[run + 1 : end] and stop > 2 * start
    is_set_off = gap > runs.gaps[:run].max() and not is_first_of_groups
    is_apart = (is_few and stop - start <= start / 2) or (
        is_set_off and (gap > 1 or not below[0].value_count)
    )
    is_far = sum(map(_jumps, old, new)) >= len(columns) / 2
    width = sum(any(row.shape(column) is not Shape.BLANK for row in below) for column in columns)
    is_sparse = stop > start + 1 and width < min(2, len(columns))
    return bool((is_apart and (is_far or is_sparse)) or (is_set_off and is_far and width < len(columns)))


def are_unlike(old: list[Floats], new: list[Floats], is_named: bool) -> bool:
    """Whether the numbers below lie off the line of those above or, under other names, far outside them."""
    on_line = _follows_line((old[0], old[-1]), (new[0], new[-1])) if len(old) <= _FEW_COLUMNS else None
    if on_line or _carries_on(old[0], new[0]):
        return False
    return on_line is False or (not is_named and sum(map(_jumps, old, new)) >= len(old) / 2)


def _jumps(above: Floats, below: Floats) -> bool:
    """Whether all the numbers below lie far outside those above."""
    above, below = above[np.isfinite(above)], below[np.isfinite(below)]
    if not len(above) or not len(below):
        return False
    low, high = float(above.min()), float(above.max())
    return low < high and bool(np.all((below < low - 2 * (high - low)) | (below > high + 2 * (high - low))))


def _carries_on(above: Floats, below: Floats) -> bool:
    """As times do."""
    return _stays_in_order(above, below) and not _jumps(above, below)


def _joins(above: Floats, below: Floats) -> bool:
    """Whether the step across the blank row is like those above it."""
    return not abs(below[0] - above[-1]) > 3 * np.nanmax(np.abs(np.diff(above)), initial=0)


def _stays_in_order(above: Floats, below: Floats) -> bool:
    both = np.concatenate([above, below])
    both = both[np.isfinite(both)]
    return bool(np.all(both[1:] >= both[:-1]) or np.all(both[1:] <= both[:-1]))


@np.errstate(all="ignore")
def _follows_line(above: tuple[Floats, Floats], below: tuple[Floats, Floats]) -> bool | None:
    """Whether the points below lie near the line through those above. None where that settles nothing."""
    (x, y), (new_x, new_y) = (np.array(points)[:, np.isfinite(sum(points))] for points in (above, below))
    if len(x) < _FEWEST_FOR_A_LINE or not len(new_x):
        return None
    x, y, new_x, new_y = ((v - old.mean()) / old.std() for v, old in ((x, x), (y, y), (new_x, x), (new_y, y)))
    correlation = np.mean(x * y)
    if not abs(correlation) > _TIGHT:
        return None
    # In deviations of y, with more leeway far from the middle.
    misses = np.abs(new_y - correlation * new_x) / (1 + np.abs(new_x) / 5)
    miss = np.median(misses)
    return False if miss > 1 or np.mean(misses > 2) > 1 / 3 else True if miss < 0.4 else None
