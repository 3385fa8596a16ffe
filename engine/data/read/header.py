"""Which of a file's first rows holds the column names."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.data.read.rows import VALUES, Row, Shape, shape_of
from engine.data.values import spelling

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{1,5}/.{1,5}|[%‰°$€£¥℃㎡].{0,2}|[kcmµμn]?(?:[mgslLVAWNJKΩ]|Pa|Hz|Wh|mol)[²³23]?"
    r"|h|min|sec|t|lbs?|ft|in|bar|ppm|dB|deg|rad|years?|days?|units?|USD|EUR|GBP|CNY|RMB|CHF"
    r"|[万亿千]?(?:元|人|吨|米|克|平米|平方米|公里|公斤|厘米|毫米)|[万亿个件岁年天分秒度次]|小时|分钟"
)


def find_header(rows: Sequence[Row], width: int) -> int | None:
    """Find a row that is surely data, then go up from it to the names."""
    usual = _value_columns([row for row in rows if len(row.cells) == width])
    if not usual:
        return next(index for index, row in enumerate(rows) if len(row.cells) == width)

    def is_typical(row: Row) -> bool:
        has_words = Shape.WORD in _shapes_in(row, usual)
        return len(row.texts) <= width and not has_words and _matches(row, usual) > len(usual) / 2

    first = next((index for index, row in enumerate(rows) if is_typical(row)), None)
    if first is None:
        first = max(range(len(rows)), key=lambda index: _matches(rows[index], usual))
    if _is_numbered_header(rows[first : first + 4]):
        return first
    return next((index for index in reversed(range(first)) if _holds_names(rows, index, usual)), None)


def holds_units(row: Row, names: Row) -> bool:
    if row.value_count or names.value_count or row.line != names.line + 1:
        return False
    words = [text for text in row.filled if shape_of(text) is Shape.WORD]
    known = sum(bool(_UNIT.fullmatch(spelling.plain(word))) for word in words)
    return len(set(names.filled)) >= max(2, len(row.filled)) and known >= max(1, len(words) / 2)


def _value_columns(rows: Sequence[Row]) -> dict[int, Shape]:
    """The columns that mostly hold values, and the usual shape of each."""
    usual = {}
    for column, shapes in enumerate(zip(*(row.shapes for row in rows if row.value_count), strict=True)):
        # From the bottom, so that a tie does not go to the names.
        counts = Counter(reversed(shapes))
        if sum(counts[shape] for shape in VALUES) >= len(shapes) / 2:
            usual[column] = next(shape for shape, _ in counts.most_common() if shape in VALUES)
    return usual


def _shapes_in(row: Row, usual: dict[int, Shape]) -> list[Shape]:
    return [row.shapes[column] for column in usual if column < len(row.cells)]


def _matches(row: Row, usual: dict[int, Shape]) -> int:
    return sum(found is shape for found, shape in zip(_shapes_in(row, usual), usual.values(), strict=False))


def _holds_names(rows: Sequence[Row], index: int, usual: dict[int, Shape]) -> bool:
    row, above = rows[index], rows[index - 1] if index else None
    shapes = _shapes_in(row, usual)
    has_values = any(shape in VALUES for shape in shapes)
    least_names = max(2, len(row.filled), len(usual))
    nearby = [over for over in rows[:index] if over.line >= row.line - 3]
    if above and any(not over.value_count and len(set(over.filled)) >= least_names for over in nearby):
        # There is another candidate further up, so this may be its units, a remark or a spoilt row of data.
        is_spoilt = has_values or Shape.WORD not in shapes or _repeats_data(row, rows[index + 1 :])
        return not (is_spoilt or holds_units(row, above) or len(row.filled) == 1)
    if not has_values:
        return Shape.WORD in row.shapes
    # Names such as 2020 or 1月 look like values, so they must be the table's top row and unlike the rest.
    is_top = not above or len(above.filled) == 1 or above.line < row.line - 1
    return is_top and (shapes.count(Shape.WORD) >= len(usual) / 2 or not _matches(row, usual))


def _repeats_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of words has a mark of missing data, or a word that is also found under it."""
    recurs = any(
        text and text == under for other in below for text, under in zip(row.texts, other.texts, strict=False)
    )
    return recurs or Shape.MISSING in row.shapes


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
