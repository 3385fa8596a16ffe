"""Which of a file's first rows holds the column names, and which rows under it only describe them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from unicodedata import normalize

from engine.data.read.rows import VALUES, Row, Shape, repeats_data, shape_of
from engine.data.values import spelling

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|.{1,5}/.{1,5}|[%‰°$€£¥℃㎡].{0,2}|[kcmµμn]?(?:[mgslLVAWNJKΩ]|Pa|Hz|Wh|mol)[²³23]?"
    r"|h|min|sec|t|lbs?|ft|in|bar|ppm|dB|deg ?[CFT]?|rad|units?|USD|EUR|GBP|CNY|RMB|CHF"
    r"|years?|days?|yr|mo|dy|hr|mn|TS|RN"
    r"|[万亿千]?(?:元|人|吨|米|克|平米|平方米|公里|公斤|厘米|毫米)|[万亿个件岁年天分秒度次股]|小时|分钟|没有单位"
)
# What programs write under a name: its type or role in Orange and others, its JSON in a survey.
_ANNOTATION = re.compile(
    r"(?i:continuous|discrete|nominal|ordinal|categorical|numeric|string|str|float\d*|double|int(?:eger|\d*)"
    r'|class|meta|ignore)|Avg|Smp|Tot|Min|Max|Std|[cd]|<[a-z]{3,4}>|\{".*\}'
)
_FIELD_FORMATS = re.compile(r"(?=.*n)[0-9]+s(?: [0-9]+[sdn])+")  # The USGS's "5s 15s 14n".
_COLUMN_NUMBER = re.compile(r"[(\[]?([0-9]{1,3})[)\]]?(?: ?=.*)?")
_COLUMN_LETTER = re.compile(r"\(?[甲乙丙丁]\)?|栏 ?[次号]")
PROPERTY = re.compile(
    r"(?i)units?|comments?|description|frequency|source|f\(x\)=?"
    r"|单位|频率|(?:数据)?来源|注释|指标 ?ID|时间区间|更新时间"
)
"""Origin and statistical databases say in the first cell what each row under the names holds."""
_MOST_DESCRIPTIONS = 7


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
    for index in range(max(0, first - 1), first + 1):
        if _is_numbered_header(rows, index, usual) and not _numbers_columns(rows, index):
            return index
    lowest = next((index for index in reversed(range(first)) if _holds_names(rows, index, usual)), None)
    if lowest is None:
        return None
    higher = range(max(0, lowest - _MOST_DESCRIPTIONS), lowest)
    return next((index for index in higher if index + len(descriptions(rows, index)) >= lowest), lowest)


def descriptions(rows: Sequence[Row], index: int) -> Sequence[Row]:
    """The rows right under these names that give their units, types, questions or column numbers."""
    names, *below = rows[index : index + _MOST_DESCRIPTIONS + 2]
    wordy = list(
        takewhile(lambda row: not row.value_count or _are_questions(row, names) or _is_property(row), below)
    )
    first_data = below[len(wordy)] if len(wordy) < len(below) else None
    are_whole = first_data is not None and names.could_name(first_data) and not names.is_comment
    count = 0
    for depth, row in enumerate(wordy, 1):
        if row.line > names.line + depth + (count > 0):  # Orange may leave one of its rows blank.
            break
        data = rows[index + len(wordy) + 1 :]
        is_known = _is_property(row) or (holds_units(row, names) and (are_whole or depth == 1))
        if is_known or (are_whole and _describes(row, names, data)):
            count = depth
    end = index + 1 + count
    if end < len(rows) and (
        _numbers_columns(rows, end) or _FIELD_FORMATS.fullmatch(" ".join(rows[end].filled))
    ):
        count += 1
    return below[:count]


def _is_property(row: Row) -> bool:
    return bool(PROPERTY.fullmatch(row.texts[0])) and not row.numbers


def _numbers_columns(rows: Sequence[Row], index: int) -> bool:
    """As in a yearbook: "甲, 1, 2" or "(1), (2), (3)". A bare 1, 2, 3 is data, unless it stands over words."""
    row, data = rows[index], [row for row in rows[index + 1 : index + 21] if row.value_count]
    if not index or len(rows[index - 1].filled) < 2 or not data:
        return False
    texts = [text for text in row.filled if not _COLUMN_LETTER.fullmatch(normalize("NFKC", text))]
    matches = [_COLUMN_NUMBER.fullmatch(normalize("NFKC", text)) for text in texts]
    if len(texts) < 2 or [match and int(match[1]) for match in matches] != list(range(1, len(texts) + 1)):
        return False
    if len(texts) < len(row.filled):
        return not any(re.search("[甲乙丙丁]", other.filled[0]) for other in data[:3])
    is_over_words = row.texts[0] == "1" and all(other.shape(0) is Shape.WORD for other in data)
    return is_over_words or not any(text.isascii() and text.isdigit() for text in texts)


def holds_units(row: Row, names: Row) -> bool:
    if row.value_count or names.value_count:
        return False
    words = [text for text in row.filled if shape_of(text) is Shape.WORD]
    known = sum(bool(_UNIT.fullmatch(spelling.plain(word))) for word in words)
    return len(set(names.filled)) >= max(2, len(row.filled)) and known >= max(1, len(words) / 2)


def _describes(row: Row, names: Row, data: Sequence[Row]) -> bool:
    if repeats_data(row, data):
        return False
    is_annotated = sum(bool(_ANNOTATION.fullmatch(text)) for text in row.filled) > len(row.filled) / 2
    tells_few_apart = len(set(row.filled)) <= len(row.filled) / 2 and len(set(names.filled)) == len(
        names.filled
    )
    return is_annotated or tells_few_apart or _are_questions(row, names)


def _are_questions(row: Row, names: Row) -> bool:
    """As under the codes Q1, Q2 and so on of a survey."""
    pairs = [(code, text) for code, text in zip(names.texts, row.texts, strict=False) if code and text]
    asks = any(shape_of(text) is Shape.WORD and text.endswith(("?", "？")) for _, text in pairs)
    numbered = [text for code, text in pairs if re.fullmatch(r"[A-Za-z]{1,3}[0-9][\w.]*", code)]
    explains = len(numbered) > 1 and all(shape_of(text) is Shape.WORD and len(text) > 3 for text in numbered)
    is_wordy = row.value_count < len(row.filled) / 4
    return is_wordy and (explains or (asks and all(re.fullmatch(r"[\w.]+", code) for code, _ in pairs[-2:])))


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
    if any(not over.value_count and len(set(over.filled)) >= least_names for over in nearby):
        # There is another candidate further up, so this may be a remark or a spoilt row of data.
        is_spoilt = has_values or Shape.WORD not in shapes or repeats_data(row, rows[index + 1 :])
        return not (is_spoilt or len(row.filled) == 1)
    if not has_values:
        return Shape.WORD in row.shapes
    # Names such as 2020 or 1月 look like values, so they must be the table's top row and unlike the rest.
    is_top = not above or len(above.filled) == 1 or above.line < row.line - 1
    return is_top and (shapes.count(Shape.WORD) >= len(usual) / 2 or not _matches(row, usual))


def _is_numbered_header(rows: Sequence[Row], index: int, usual: dict[int, Shape]) -> bool:
    """Whether this row is names that are mostly numbers: years, hours, doses, or the 0, 1, 2 of pandas."""
    top, below = rows[index], [row for row in rows[index + 1 : index + 21] if row.value_count]
    numbers = top.numbers
    if len(numbers) < 2 or not below:
        return False
    if numbers == list(range(len(numbers))) and not top.texts[0]:
        return True
    is_named = any(over.could_name(top) and over.line >= top.line - 3 for over in rows[:index])
    are_all_years = len(numbers) == top.value_count and len(numbers) > 2 * is_named and _are_years(numbers)
    under = [number for row in below for number in row.numbers]
    if are_all_years and sum(_are_years([number]) for number in under) <= len(under) / 3:
        return True
    if is_named:
        return False
    if top.shapes[0] is Shape.WORD and 0 in usual:  # "date" above dates.
        return len(below) > 2 and all(row.shapes[0] is not Shape.WORD for row in below[:-1])
    if numbers == [0, 1] and len(below) > 4:  # Unless it is the first point of a series.
        return min(under, default=0) > 10 and not _is_ordered(
            [row.numbers[0] for row in below if row.numbers]
        )
    if not _is_ordered(numbers) or len(numbers) < 3 or len(below) < 2:
        return False
    # Any one of these happens by chance in a first row of data.
    signs = (
        top.shapes[0] not in VALUES,
        _counts_evenly(numbers) and not any(_counts_evenly(row.numbers) for row in below[:3]),
        len(numbers) > 3 and not any(_is_ordered(row.numbers) for row in below[:3]),
        numbers[:3] == [0, 1, 2] or (numbers[:3] == [1, 2, 3] and not top.texts[0]),
        _stand_apart(numbers, under),
    )
    return sum(signs) > 2 or (signs[3] and signs[4])


def _is_ordered(numbers: list[float]) -> bool:
    return sorted(set(numbers)) in (numbers, numbers[::-1])


def _are_years(numbers: list[float]) -> bool:
    return _is_ordered(numbers) and all(number.is_integer() and 1800 <= number < 2100 for number in numbers)


def _counts_evenly(numbers: list[float]) -> bool:
    return len({round(later - earlier, 9) for earlier, later in pairwise(numbers)}) == 1


def _stand_apart(numbers: list[float], data: list[float]) -> bool:
    """Whether they are whole among fractions, or of another size."""
    if not data:
        return True
    are_rounder = all(map(float.is_integer, numbers)) and sum(map(float.is_integer, data)) < len(data) / 2
    return are_rounder or min(numbers) > 3 * max(data) or 3 * max(numbers) < min(data)
