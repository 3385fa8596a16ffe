"""What a column of numbers is for, as far as its name and values tell."""

import re

import numpy as np

from engine.core import Floats
from engine.data.table import Column

SAMPLE_ROWS = 500
HIGHEST_CODE = 9


def _words(english: str, chinese: str) -> re.Pattern[str]:
    """Finds a name that ends in one of these words, as `region`, `car_type` and `carType` do."""
    return re.compile(rf"(?:(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{english})|{chinese})[\W\d_]*$")


_GROUP = _words(
    "type|kind|class|category|group|origin|region|district|zone|state|country|city|site|sex|gender|race"
    "|species|status|treatment|block|batch|trial|run|rep|replicate|^month|^quarter|weekday|season",
    "[类類][别別型]|[种種][类類]|性[别別]|[组組][别別]?|班[级級]?|[区區]域?|[产產]地|月份|季度|民族|学院|专业|行业|职业|省份?|城市",
)
_CODE = _words("code|timestamp", "时间戳|[代编編][码碼]|[号號]")
_YEAR = re.compile("(?i)year|yr|年")
_YEARS = ((1800, 2100), (60, 99))
_RATE = re.compile("(?i)per[ _.]|/|每")
_COORDINATE = _words("latt?itude|longt?itude|lat|lon|lng", "[经經纬緯]度")
_RESULT = _words(
    "cost|charges|value|sales|revenue|profit|salary|wages?|income|yield|strength|score|result|output",
    "[额額]|[费費]用?|成本|[销銷产產]量|收入|利[润潤]|工[资資]|[月年]薪|薪[资資水]|成[绩績]|得分|[结結]果",
)
_FROM_A_FIT = _words(
    "resid|residuals?|fitted|predicted|prediction|y_?hat|y_?pred", "残差|[预預][测測]值|[拟擬]合值"
)
_PRODUCT = re.compile(r"(?i)xi? ?[*·×]? ?yi?")
_SQUARE = re.compile(r"(?i)[xy]i?(?:²|\^2)")
_MEASURE = _words(
    "quality|score|rating|grade|marks?|points|stars|satisfaction|count|visits|gpa",
    "分|绩点|[数數]量?|成[绩績]|[质質]量|度",
)


def is_constant(column: Column) -> bool:
    # The sample settles nearly every column.
    return not any(np.ptp(_present(values)) for values in _ever_more_of(column) if len(_present(values)))


def is_named_as_code(column: Column) -> bool:
    """Such as a region's number, a year or a latitude: it says where a row belongs, not how much it has."""
    name, head = column.name, _present(column.values[:SAMPLE_ROWS])
    if _COORDINATE.search(name):
        return True
    if not _is_whole(column) or _RATE.search(name):
        return False
    is_year = _YEAR.search(name) and any(((head >= low) & (head <= high)).all() for low, high in _YEARS)
    is_group = _GROUP.search(name) and len(np.unique(head)) < 0.7 * len(head)
    return bool(is_year or is_group or _CODE.search(name))


def looks_like_code(column: Column) -> bool:
    """It switches between two values, numbers a few groups from 0 or 1, or numbers rows or groups as they come."""
    if column.unit or _MEASURE.search(column.name) or not _is_whole(column):
        return False
    head = column.values[:SAMPLE_ROWS]
    arrivals = head[np.sort(np.unique(head, return_index=True)[1])]
    if len(arrivals) > HIGHEST_CODE and head[0] in (0, 1) and (np.diff(arrivals) == 1).all():
        return True
    for values in map(_present, _ever_more_of(column)):
        distinct = np.unique(values)
        if len(distinct) > 2 and not (distinct[0] >= 0 and distinct[-1] <= HIGHEST_CODE):
            return False
    is_repeated = len(values) >= 2 * len(distinct)
    return is_repeated and (len(distinct) == 2 or (distinct[0] <= 1 and all(np.diff(distinct) == 1)))


def without_workings(columns: list[Column]) -> list[Column]:
    """Without those of an earlier fit: its predictions and residuals, or the xy and x² of one done by hand."""
    by_hand = any(_PRODUCT.fullmatch(column.name) for column in columns)
    workings = (_FROM_A_FIT.search, *[_PRODUCT.fullmatch, _SQUARE.fullmatch] * by_hand)
    rest = [column for column in columns if not any(matches(column.name) for matches in workings)]
    return rest if len(rest) > 1 else columns


def is_stepped_evenly(column: Column) -> bool:
    steps = np.diff(column.values[:SAMPLE_ROWS])
    return len(steps) > 1 and bool(steps[0]) and np.allclose(steps, steps[0], rtol=1e-9, atol=0)


def is_named_as_result(column: Column) -> bool:
    return bool(_RESULT.search(column.name))


def is_setting(column: Column) -> bool:
    """Like loads or doses that someone chose: each is used equally often, and they repeat or rise evenly."""
    levels, counts = np.unique(_present(column.values[:SAMPLE_ROWS]), return_counts=True)
    if len(levels) < 3 or np.ptp(counts):
        return False
    return bool(counts[0] > 1 or np.allclose(np.diff(levels), levels[1] - levels[0], rtol=1e-3, atol=0))


def labels_blocks(column: Column) -> bool:
    """Like an animal's number beside its weighings: whole, and the same for several rows on end."""
    head = column.values[:SAMPLE_ROWS]
    return _is_whole(column) and int(np.count_nonzero(np.diff(head))) < len(head) / 4


def _ever_more_of(column: Column) -> tuple[Floats, Floats]:
    return column.values[:SAMPLE_ROWS], column.values


def _is_whole(column: Column) -> bool:
    return not np.any(_present(column.values[:SAMPLE_ROWS]) % 1)


def _present(values: Floats) -> Floats:
    return values[~np.isnan(values)]
