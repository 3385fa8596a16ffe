"""Which columns name or count the rows instead of measuring them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from engine.data.table import Column, Kind

_CODE = re.compile(
    r"(?i:(?:.*[ _.-])?(?:id|uuid|zip|zip ?code|post(?:al)?[ _]?code|plz|fips|phone|qq|stkcd|rownames)"
    r"|id[ _].*|matrikel.*|(?:.*[ _])?rank(?:ing)?|rang|platz)"
    r"|.*[a-z](?:Id|ID)|.*(?:编号|編號|学号|學號|序号|序號|工号|考号|代码|编码|邮编|区号|电话|手机号?|身份证号?码?|QQ号|排名|名次|ID)"
)
# These may also be measurements (a price index, nitric oxide), so they must count upwards as well.
_COUNTER = re.compile(
    r"(?i)#|№|n°|no\.?|nr\.?|lfd\.? ?nr\.?|num(?:ber)?|s/?n|index|idx|row.*|obs.*|case|order|unnamed: ?0"
    r"|sample|subject|student|serial.*|.* (?:no|nr)\.?|trial|run|行号|(?:测量|实验)次数"
)
_TURN = re.compile(r"[ijk]|次数|次序|组[别号次数]?")
_KEPT_DIGITS = re.compile(r"0[0-9]+|[0-9]{16,}")
_AXIS = re.compile(r"(?i)[xtn]\d*|.*(?:year|month|week|day|hour|time|period|age|jahr|tag|[年月周日天时期]).*")
LONG_COUNT = 30
"""So many rows that count 1, 2, 3... are row numbers, unless their name says that they are an axis."""
MOST_CATEGORIES = 50


def is_written_code(heading: str, first_cells: Iterable[str | None]) -> bool:
    """As a number, it would lose its leading zeros or its last digits."""
    return bool(_CODE.fullmatch(heading)) and any(_KEPT_DIGITS.fullmatch(cell or "") for cell in first_cells)


def count_repeats(headings: Sequence[str]) -> int:
    """How many columns stand to the right of a block of names that they repeat in full, as in x, y, x, y."""
    width = headings.index(headings[0], 2) if headings[0] in headings[2:] else len(headings)
    return len(headings) - width if all(headings) and headings[width:] == headings[:-width] else 0


@np.errstate(over="ignore")
def is_identifier(column: Column, heading: str | None, position: int, column_count: int) -> bool:
    """`heading` is the name in the file, which may be empty. It is None in a file without names."""
    values, is_unnamed, heading = column.values, heading == "", heading or ""
    if column.kind is Kind.TEXT:
        return len(column.labels) > min(MOST_CATEGORIES, max(2, len(values) * 0.8))
    if column.kind is Kind.DATE or column_count <= 2:
        return False
    if _CODE.fullmatch(heading):
        return bool(np.array_equal(values, np.round(values), equal_nan=True))
    if position and not (is_unnamed or _COUNTER.fullmatch(heading)):
        return False
    # A row of dashes has no number, and does not break the count.
    values = values[~np.isnan(values)] if column.has_gaps else values
    if _COUNTER.fullmatch(heading):
        return bool(np.all(values == np.round(values)) and np.all(np.diff(values) > 0))
    if is_unnamed and not position and not np.any(values % 1) and len(np.unique(values)) == len(values):
        return not np.all(
            (values >= 1800) & (values <= 2100)
        )  # R's and pandas' row names, unless they are years.
    counts_rows = len(values) > 0 and values[0] in (0, 1) and bool(np.all(np.diff(values) == 1))
    return counts_rows and (
        not heading
        or bool(_TURN.fullmatch(heading))
        or (len(values) >= LONG_COUNT and not _AXIS.fullmatch(heading))
    )
