"""Where the table ends: at another table's names, or at blank rows with scratch numbers under them.

Blank rows alone end nothing. People also put them between groups, and some programs after every row.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

import numpy as np
import polars as pl

from engine.core import Note
from engine.data.read.grid import Grid, roughly, row_of
from engine.data.read.neighbours import OPENING_ROWS
from engine.data.read.rows import VALUES, Row, Shape, excerpt, repeats_data
from engine.data.read.runs import SAMPLE_ROWS, Runs, value_columns
from engine.data.read.scratch import are_unlike, start_of_scratch
from engine.data.values import dates, numerals, spelling, times

_MOST_TRIED = 200
_WITH_UNIT = re.compile(r"\w ?(?:/ ?[A-Za-zΩ℃°%]+|[(（\[][A-Za-zΩ℃°%㎡²/万元平方米]+[)）\]])$")


def up_to_end(grid: Grid, for_prediction: bool) -> Grid:
    """Without whatever stands below the table, which a note then quotes.

    Rows to predict for may well be unlike each other, so only other names end them.
    """
    if not len(grid.lines):
        return grid
    grid = _up_to_blank_rows(grid, for_prediction)
    if names := next(_names_among_rows(grid), None):
        note = Note(
            "Another table begins at line {line}, “{text}”. It and all below it are left out.",
            line=names.line,
            text=excerpt(names.filled),
        )
        return replace(grid.above(names.line), notes=(*grid.notes, note))
    return grid


def _up_to_blank_rows(grid: Grid, for_prediction: bool) -> Grid:
    last = max([grid.lines[-1], *grid.malformed_lines[-1:]])
    if not np.any((grid.lines[0] < grid.blank_lines) & (grid.blank_lines < last)):
        return grid
    runs = Runs(grid)
    end = next(_with_new_names(runs), len(runs.starts))
    end = end if for_prediction else start_of_scratch(runs, end)
    notes = list(grid.notes)
    if end > 1 and runs.gaps[end - 1] > max(1, runs.gaps[: end - 1].max()):
        notes.append(
            Note(
                "The rows from line {line} on stand apart, but are read as part of the table."
                " If they do not belong to it, choose a range.",
                line=int(runs.starts[end - 1]),
            )
        )
    if end < len(runs.starts):
        first = runs.rows(end, end + 1, 1)[0]
        grid = grid.above(first.line)
        notes.append(end_note(first))
    return replace(grid, notes=tuple(notes))


def end_note(first_left_out: Row) -> Note:
    return Note(
        "The table ends at a blank row. Line {line}, “{text}”, and all below it are left out.",
        line=first_left_out.line,
        text=excerpt(first_left_out.filled),
    )


def _with_new_names(runs: Runs) -> Iterator[int]:
    """The runs that open with words where the table has values, and not with its own names again."""
    layout = runs.grid.layout
    for run in _opening_with_words(runs)[:_MOST_TRIED]:
        rows = runs.rows(run, len(runs.starts), OPENING_ROWS + 1)
        opening = list(takewhile(lambda row: not _is_data(runs, row), rows))
        if any(
            row.repeats(names)
            for row in opening
            for names in layout.headings
            if names.line == layout.header_line
        ):
            continue
        for index, row in enumerate(opening):
            data = next((under for under in rows[index + 1 :] if under.value_count), None)
            if data and not layout.repeats_headings(row) and _are_names(runs, row, data, run):
                yield run


def _names_among_rows(grid: Grid) -> Iterator[Row]:
    """With no blank row above them, words may be a pupil's "absent" and "ill". So there must be another sign."""
    places = value_columns(grid)
    if len(places) < 2 or any(grid.columns[place].dtype != pl.String for place in places[:2]):
        return
    columns = [grid.columns[place] for place in places]
    suspects = columns[0].str.contains(r"^\s*\p{L}").arg_true()
    for cells in columns[:2]:
        suspects = suspects.filter(_are_words(cells.gather(suspects)))
    for index in suspects.filter(suspects.is_between(2, max(0, len(grid.lines) - 3))).head(_MOST_TRIED):
        row, data = (row_of(grid.columns, at, int(grid.lines[at])) for at in (index, index + 1))
        words = [row.cells[place].strip() for place in places if row.shape(place) is Shape.WORD]
        if len(set(words)) == len(words) and data.value_count > 1 and row.could_name(data):
            old = [roughly(cells[max(0, index - SAMPLE_ROWS) : index]) for cells in columns]
            new = [roughly(cells[index + 1 : index + SAMPLE_ROWS]) for cells in columns]
            are_same = grid.layout.repeats_headings(row)
            are_names = any(word in grid.layout.names or _WITH_UNIT.search(word) for word in words)
            if (are_names and not are_same) or are_unlike(old, new, are_same):
                title = row_of(grid.columns, index - 1, int(grid.lines[index - 1]))
                yield row if title.value_count or len(title.filled) > 1 else title


def _is_data(runs: Runs, row: Row) -> bool:
    shapes = [row.shape(column) for column in runs.value_columns]
    return row.value_count > 0 and Shape.WORD not in shapes


def _opening_with_words(runs: Runs) -> list[int]:
    """A first sieve, in polars, as a long file may have a blank line after every row."""
    places = np.searchsorted(runs.grid.lines, runs.starts[1:])[:, None] + np.arange(OPENING_ROWS)
    places = np.minimum(places, len(runs.grid.lines) - 1)
    found = np.isin(runs.starts[1:], runs.stray_lines)
    for column in runs.value_columns:
        if (cells := runs.columns[column]).dtype == pl.String:
            is_name = cells.str.strip_chars() == runs.grid.layout.names[column]
            is_word = (_are_words(cells) & ~is_name).fill_null(False).to_numpy()
            found |= is_word[places].any(axis=1)
    return [int(run) + 1 for run in np.flatnonzero(found)]


def _are_names(runs: Runs, row: Row, data: Row, run: int) -> bool:
    if not row.could_name(data) or row.is_comment or runs.place(run) < 2:
        return False
    if repeats_data(row, runs.grid.layout.body):
        return False
    words = {column: row.cells[column] for column in runs.value_columns if row.shape(column) is Shape.WORD}
    if len(set(words.values())) > 1 or data.line in runs.stray_lines:
        return True
    # One word may be a pupil's "absent", which would leave the other columns as they were.
    is_unique = all(
        (runs.columns[column].cast(pl.String) == word).sum() <= 1 for column, word in words.items()
    )
    changes = any(
        (data.shape(column) in VALUES) != (column in runs.value_columns)
        for column in range(min(len(data.cells), len(runs.columns)))
        if data.shape(column) is not Shape.BLANK
    )
    is_set_off = runs.gaps[run] > runs.gaps[:run].max()
    return changes or (len(words) == 1 == len(runs.value_columns) and is_unique and bool(is_set_off))


def _are_words(cells: pl.Series) -> pl.Series:
    texts = spelling.all_plain(cells.str.strip_chars(spelling.PADDING))
    is_word = ~texts.str.to_lowercase().is_in([*spelling.MISSING, *spelling.NO_AMOUNT])
    for value in (numerals.AMOUNT, dates.DATE, times.TIME):
        is_word &= ~texts.str.contains(value)
    return is_word
