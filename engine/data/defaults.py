"""What to fit when the user has not said."""

import re

import numpy as np

from engine.core import Floats, InputError, Mask
from engine.data import roles
from engine.data.copies import Copies
from engine.data.table import Column, Kind, Table

MOST_DEFAULT_FEATURES = 12
MOST_DEFAULT_CATEGORIES = 12
PER_UNIT = re.compile(r"unit|per[ _]|/|单价|單價|均价", re.IGNORECASE)
CURRENCY = re.compile(r"[$€£¥￥₹₩元万萬亿億]|usd|eur|rmb|cny|gbp", re.IGNORECASE)
PRICE = (
    r"price|[价價]|preis|prix|precio|preço|prezzo|prijs|medv"
    r"|租金|房租|月租|miete\b|(?<![a-z])rent(?![a-z])|loyer|alquiler"
)
TARGET_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^(target|label|response|outcome|目标值?|因变量|标签)$",
        r"^y(\b|_|值)",
        r"(total|sale)[ _]?price|[总總售房][价價]|成交价",
        PRICE,
    )
]


@np.errstate(all="ignore")
def default_target(table: Table) -> Column:
    """A column named or written like a target, else the last measurement."""
    numeric = [column for column in table.columns if column.kind is Kind.NUMBER and _usable(column)]
    if not numeric:
        raise InputError("No column holds two or more numbers, so there is nothing to predict.")
    candidates = roles.without_workings([column for column in numeric if not column.identifier] or numeric)
    codes = set()
    if len(table.columns) > 2:  # Of just two columns, either may be anything.
        candidates = [column for column in candidates if not roles.is_constant(column)] or candidates
        codes = {column for column in candidates if _is_code(column, among=len(candidates))}
    has_z = "z" in map(str.lower, table.names)

    def likeness(column: Column) -> tuple[bool, ...]:
        stated, is_y, total, price = (bool(pattern.search(column.name)) for pattern in TARGET_NAMES)
        money = price or bool(CURRENCY.search(column.unit))
        whole = money and not PER_UNIT.search(column.title)
        is_y = is_y and not has_z  # Beside a z, y is a coordinate.
        is_filled = _is_filled(column, candidates[0])
        return stated, is_y, column not in codes, total, whole and price, whole, money, is_filled

    best = max(map(likeness, candidates))
    if len(candidates) > 2:
        likeliest = [column for column in candidates if likeness(column) == best]
        candidates = _without_closing_copies(candidates, likeliest)
    likeliest = [column for column in candidates if likeness(column) == best]
    if candidates[-1] not in codes:
        return likeliest[-1]
    # A table that ends with a code does not put its target last. Statisticians put it first.
    return max(likeliest, key=_likeness_of_a_measurement)


def _likeness_of_a_measurement(column: Column) -> tuple[bool, ...]:
    return not roles.is_setting(column), roles.is_named_as_result(column), not roles.labels_blocks(column)


def _is_code(column: Column, among: int) -> bool:
    """Of two columns of numbers, the second is y however small its values, unless its name says otherwise."""
    return roles.is_named_as_code(column) or (among > 2 and roles.looks_like_code(column))


def _without_closing_copies(columns: list[Column], likeliest: list[Column]) -> list[Column]:
    """A copy stands after the column that it was worked out from. The likeliest are checked from the last."""
    copies, waiting, dropped = Copies(columns), dict.fromkeys(likeliest), set()
    while waiting:
        last, _ = waiting.popitem()
        originals = (copy for copy in copies.of(last, _is_outcome(last)) if copy in waiting)
        if all(last.name in copy.name for copy in originals):  # Even after logwage, wage is the original.
            break
        dropped.add(last)
    return [column for column in columns if column not in dropped]


def _is_outcome(column: Column) -> bool:
    return roles.is_named_as_result(column) or any(pattern.search(column.name) for pattern in TARGET_NAMES)


def numeric_features(table: Table, target: Column) -> list[Column]:
    """What "Use all" chooses."""
    return [
        c
        for c in table.columns
        if c.kind is Kind.NUMBER and c is not target and not c.identifier and _usable(c)
    ]


@np.errstate(all="ignore")
def default_features(table: Table, target: Column) -> list[Column]:
    """The numbers that can explain the target, as far as they leave nine tenths of its rows."""
    numbers = [column for column in numeric_features(table, target) if not roles.is_constant(column)]
    measured = roles.without_workings([target, *numbers])
    numbers = _without_counter([column for column in numbers if column in measured])
    copies = set(Copies([target, *numbers]).of(target, _is_outcome(target)))
    numbers = [column for column in numbers if column not in copies] or numbers
    rows = ~np.isnan(target.values)
    spare = int(np.count_nonzero(rows)) // 10
    if len(numbers) <= min(MOST_DEFAULT_FEATURES, int(np.count_nonzero(rows)) - 1):
        if features := _affordable(numbers, rows, spare):
            return features
    elif filled := [column for column in numbers if _cost(column, rows) <= spare]:
        return [max(filled, key=lambda column: _correlation(column.values, target.values))]
    return [_stand_in(table, target, numbers, rows, spare)]


def _without_counter(columns: list[Column]) -> list[Column]:
    """Beside settings in even steps, a column that counts 1, 2, 3 says the same, and would halve their slope."""
    stepped = [column for column in columns if roles.is_stepped_evenly(column)]
    counters = [column for column in stepped if list(column.values[:2]) in ([0, 1], [1, 2])]
    return [column for column in columns if column not in counters[: len(stepped) - 1]]


def _affordable(columns: list[Column], rows: Mask, spare: int) -> list[Column]:
    """The fullest first, for as long as they cost no more than the spare rows between them."""
    chosen = set()
    for column in sorted(columns, key=lambda column: _cost(column, rows)):
        if (cost := _cost(column, rows)) <= spare:
            chosen.add(column)
            rows, spare = rows & ~np.isnan(column.values) if cost else rows, spare - cost
    return [column for column in columns if column in chosen]


def _cost(column: Column, rows: Mask) -> int:
    """How many of these rows it has no value for."""
    return int(np.count_nonzero(rows & np.isnan(column.values))) if column.has_gaps else 0


def _stand_in(table: Table, target: Column, numbers: list[Column], rows: Mask, spare: int) -> Column:
    """A date or a category, where all the numbers have too many gaps. Failing that, whatever there is."""
    others = [column for column in table.columns if column is not target and _usable(column)]
    dates = [c for c in others if c.kind is Kind.DATE]
    categories = [
        c
        for c in others
        if c.kind is Kind.TEXT and len(c.labels) <= MOST_DEFAULT_CATEGORIES and not c.identifier
    ]
    if varying := [c for c in (*numbers, *dates, *categories) if not roles.is_constant(c)]:
        # In a table of a few rows, one gap is no reason to give up the only x.
        return min(varying, key=lambda column: max(_cost(column, rows), spare, 1))
    if last_resorts := [c for c in others if c.kind is Kind.NUMBER] + dates + categories:
        return min(last_resorts, key=roles.is_constant)
    if text := next((c for c in others if c.kind is Kind.TEXT), None):
        raise InputError(
            "Only “{name}” holds numbers, and a fit needs a second such column."
            " In “{other}”, cells such as “{example}” are neither numbers nor dates.",
            name=target.name,
            other=text.name,
            example=text.labels[0][:40],
        )
    raise InputError("Only “{name}” holds numbers, and a fit needs a second such column.", name=target.name)


def _is_filled(column: Column, beside: Column) -> bool:
    """Whether it has values in at least half of the other's rows, as side calculations do not."""
    if not column.has_gaps:
        return True
    present = ~np.isnan(beside.values)
    return bool(np.count_nonzero(present & ~np.isnan(column.values)) >= np.count_nonzero(present) / 2)


def _usable(column: Column) -> bool:
    return not column.has_gaps or int(np.count_nonzero(~np.isnan(column.values))) >= 2


def _correlation(x: Floats, y: Floats) -> float:
    """Its size, over the rows that have both. A column that most rows lack cannot win on the few that it has."""
    both = ~np.isnan(x + y)
    share = np.count_nonzero(both) / len(both)
    if share < 1:
        x, y = x[both], y[both]
    if len(x) < 2:
        return 0.0
    x, y = x - x.mean(), y - y.mean()
    return float(np.nan_to_num(abs(x @ y) / np.sqrt(x @ x) / np.sqrt(y @ y))) * min(1.0, 2 * share)
