"""Where the table sits among a file's first rows: below any titles, under its names and units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from engine.data import dates, numerals, spelling, units
from engine.notes import InputError, Note

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{1,5}/.{1,5}|[%‰°$€£¥℃㎡].{0,2}|[kcmµμn]?(?:[mgslLVAWNJKΩ]|Pa|Hz|Wh|mol)[²³23]?"
    r"|h|min|sec|t|lbs?|ft|in|bar|ppm|dB|deg|rad|years?|days?|units?|USD|EUR|GBP|CNY|RMB|CHF"
    r"|[万亿千]?(?:元|人|吨|米|克|平米|平方米|公里|公斤|厘米|毫米)|[万亿个件岁年天分秒度次]|小时|分钟"
)


class Shape(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    AMOUNT = auto()
    """A number with a unit."""
    DATE = auto()
    WORD = auto()


VALUES = (Shape.NUMBER, Shape.AMOUNT, Shape.DATE)


@lru_cache(maxsize=4096)
def shape_of(cell: str) -> Shape:
    text = spelling.plain(cell)
    if not text:
        return Shape.BLANK
    if text.lower() in spelling.MISSING or text.lower() in spelling.NO_AMOUNT:
        return Shape.MISSING
    if match := numerals.amount(text):
        if not (match["before"].strip("-") or match["after"]):
            return Shape.NUMBER
        if unit := units.unit_of(match["before"], match["after"]):
            return Shape.AMOUNT if unit.name else Shape.NUMBER
    return Shape.DATE if dates.is_date(text) else Shape.WORD


@dataclass(frozen=True)
class Row:
    line: int
    """Where it begins, from 1."""
    cells: Sequence[str]

    @cached_property
    def shapes(self) -> list[Shape]:
        return [shape_of(cell) for cell in self.cells]

    @cached_property
    def value_count(self) -> int:
        return sum(shape in VALUES for shape in self.shapes)

    @cached_property
    def texts(self) -> list[str]:
        """The cells, without padding and without the blank ones at the end."""
        texts = [" ".join(cell.strip(spelling.PADDING).split()) for cell in self.cells]
        while texts and not texts[-1]:
            texts.pop()
        return texts

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]


@dataclass(frozen=True)
class Layout:
    header_line: int
    """From 1; 0 for none."""
    body: Sequence[Row]
    """The first rows of data."""
    names: Sequence[str]
    """One for each column; empty where the file gives none."""
    units: Sequence[str] = ()
    notes: tuple[Note, ...] = ()
    is_aligned: bool = True
    """False where the line above the data does not match its columns."""


def find_layout(rows: Sequence[Row], header_line: int | None) -> Layout:
    rows = [row for row in rows if row.filled]
    if not rows:
        raise InputError("There is no data: every cell is empty.")
    if header_line is None:
        return _detected(rows)
    header = next((row for row in rows if row.line == header_line), None)
    if header is None and header_line:
        raise InputError("There are no column names in row {row}: it is empty.", row=header_line)
    body = [row for row in rows if row.line > header_line]
    width = usual_width(body or rows)
    names = _names(header, body, width) if header else []
    return Layout(header_line, body, _padded(names, width))


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells in a row of data. Rows full of values count for more than prose."""
    votes: dict[int, float] = {}
    for row in rows:
        width = len(row.cells)
        votes[width] = votes.get(width, 0) + row.value_count**2 / width + 0.01
    return max(votes, key=votes.__getitem__)


def _detected(rows: Sequence[Row]) -> Layout:
    width = usual_width(rows)
    start = _first_data_row(rows, width)
    above, body = rows[:start], rows[start:]
    if not above:
        return Layout(0, body, _padded([], width))

    header, unit_row = above[-1], None
    if len(above) > 1 and _holds_units(header, above[-2]):
        header, unit_row, above = above[-2], header, above[:-1]
    names = _names(header, body, width)
    if len(above) > 1 and above[-2].line == header.line - 1 and len(above[-2].filled) > 1:
        # A name merged over two rows is stored in the upper one.
        upper = _padded(above[-2].texts, width)
        names = [name or over for name, over in zip(_padded(names, width), upper, strict=False)] + names[
            width:
        ]

    is_title = len(header.filled) == 1 and width > 1 and bool(names[0]) and len(header.texts) == 1
    unnamed = [row.shapes[max(len(names), len(header.cells)) :] for row in body]
    if is_title or sum(Shape.NUMBER in shapes for shapes in unnamed) > len(body) / 2:
        note = Note(
            "Line {line}, “{text}”, is not used for names, as the rows below it have more cells.",
            line=header.line,
            text=excerpt(header.filled),
        )
        return Layout(0, body, _padded([], width), notes=(note,), is_aligned=False)

    skipped = [row.line for row in above[:-1] if row.value_count]
    notes = (Note("These lines above the table are skipped: {lines}.", lines=skipped),) if skipped else ()
    stated = (
        [text.strip("()[]（）") if shape_of(text) is Shape.WORD else "" for text in unit_row.texts]
        if unit_row
        else []
    )
    return Layout(header.line, body, _padded(names, width), stated, notes, len(names) <= width)


def _first_data_row(rows: Sequence[Row], width: int) -> int:
    """Find a row that is surely data, then go up from it to the names."""
    usual = _value_columns([row for row in rows if len(row.cells) == width])
    if not usual:
        return 1 + next(index for index, row in enumerate(rows) if len(row.cells) == width)

    def shapes(row: Row) -> list[Shape]:
        return [row.shapes[column] for column in usual if column < len(row.cells)]

    def matches(row: Row) -> int:
        return sum(found is expected for found, expected in zip(shapes(row), usual.values(), strict=False))

    def is_typical(row: Row) -> bool:
        return len(row.texts) <= width and Shape.WORD not in shapes(row) and matches(row) > len(usual) / 2

    first = next((index for index, row in enumerate(rows) if is_typical(row)), None)
    if first is None:
        first = max(range(len(rows)), key=lambda index: matches(rows[index]))
    if _is_numbered_header(rows[first : first + 4]):
        return first + 1
    for index in reversed(range(first)):
        row = rows[index]
        is_prose = Shape.WORD in row.shapes and not any(shape in VALUES for shape in shapes(row))
        # Names such as 2020 or 1月 look like values. They can only be the table's top row.
        is_top = index == 0 or len(rows[index - 1].filled) == 1 or rows[index - 1].line < row.line - 1
        is_unlike = shapes(row).count(Shape.WORD) >= len(usual) / 2 or (row.value_count and not matches(row))
        has_names_above = any(
            not over.value_count and len(over.filled) >= len(row.filled) for over in rows[:index]
        )
        if is_prose or (is_top and is_unlike and not has_names_above):
            # A remark between the names and the data is passed over.
            if len(row.filled) > 1 or not any(len(over.filled) == width for over in rows[:index]):
                return index + 1
    return 0


def _value_columns(rows: Sequence[Row]) -> dict[int, Shape]:
    """The columns that mostly hold values, and the usual shape of each."""
    usual = {}
    for column, shapes in enumerate(zip(*(row.shapes for row in rows if row.value_count), strict=True)):
        # From the bottom, so that a tie does not go to the names.
        counts = Counter(reversed(shapes))
        if sum(counts[shape] for shape in VALUES) >= len(shapes) / 2:
            usual[column] = next(shape for shape, _ in counts.most_common() if shape in VALUES)
    return usual


def _is_numbered_header(rows: Sequence[Row]) -> bool:
    """Whether the first row is names that count up, such as years or the 0, 1, 2 that pandas writes."""

    def whole_numbers(row: Row) -> list[int]:
        return [int(text) for text in row.texts if text.isdecimal() and len(text) < 5]

    top, *below = rows
    numbers = whole_numbers(top)
    if len(numbers) < 2 or len(numbers) < top.value_count or not below:
        return False
    if numbers[0] == 0 and numbers == list(range(len(numbers))):
        return not top.texts[0] or (len(numbers) > 2 and not any(map(whole_numbers, below)))
    years = range(1900, 2100)
    are_years = numbers == sorted(set(numbers)) and numbers[0] in years and numbers[-1] in years
    return are_years and not any(number in years for row in below for number in whole_numbers(row))


def _holds_units(row: Row, above: Row) -> bool:
    words = [text for text in row.filled if shape_of(text) is not Shape.MISSING]
    has_names_above = len(set(above.filled)) >= max(2, len(row.filled)) and not above.value_count
    known = sum(bool(_UNIT.fullmatch(spelling.plain(word))) for word in words)
    return has_names_above and row.line == above.line + 1 and known >= len(words) / 2


def _names(header: Row, body: Sequence[Row], width: int) -> list[str]:
    names = list(header.texts)
    if len(names) == width + 1 and (names[0] in ("#", "%", "//") or names[0].endswith(":")):
        return names[1:]  # "# x y"
    names[0] = re.sub(r"^# ?(?=\w)(?!of )", "", names[0])
    if 1 < len(header.cells) == width - 1 and all(row.texts[-1:] == row.texts[width - 1 :] for row in body):
        # R writes no name over its row names.
        firsts = [row.texts[0] for row in body]
        are_words = all(row.shapes[0] is Shape.WORD and row.shapes[-1] in VALUES for row in body)
        if are_words or firsts == [str(number + 1) for number in range(len(body))]:
            return ["", *names]
    return names


def _padded(texts: Sequence[str], width: int) -> list[str]:
    return [*texts, *[""] * (width - len(texts))]


def excerpt(cells: Sequence[str], length: int = 40) -> str:
    text = " ".join(cells)
    return text if len(text) <= length else text[:length] + "…"
