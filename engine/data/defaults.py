"""What to fit when the user has not said."""

import re

import numpy as np

from engine.core import Floats, InputError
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


def default_target(table: Table) -> Column:
    """A column named or written like a target, else the last numeric one."""
    numeric = [column for column in table.columns if column.kind is Kind.NUMBER and _usable(column)]
    if not numeric:
        raise InputError("No column holds two or more numbers, so there is nothing to predict.")
    candidates = [column for column in numeric if not column.identifier] or numeric
    has_z = "z" in map(str.lower, table.names)

    def likeness(column: Column) -> tuple[bool, ...]:
        stated, is_y, total, price = (bool(pattern.search(column.name)) for pattern in TARGET_NAMES)
        money = price or bool(CURRENCY.search(column.unit))
        whole = money and not PER_UNIT.search(column.title)
        # Beside a z, y is a coordinate.
        return (
            stated,
            is_y and not has_z,
            total,
            whole and price,
            whole,
            money,
            _is_filled(column, candidates[0]),
        )

    return max(reversed(candidates), key=likeness)


def numeric_features(table: Table, target: Column) -> list[Column]:
    """What "Use all" chooses."""
    return [
        c
        for c in table.columns
        if c.kind is Kind.NUMBER and c is not target and not c.identifier and _usable(c)
    ]


def default_features(table: Table, target: Column) -> list[Column]:
    features = numeric_features(table, target)
    if len(features) > MOST_DEFAULT_FEATURES:
        return [max(features, key=lambda column: _correlation(column.values, target.values))]
    features = [column for column in features if _is_filled(column, target)] or features
    others = [column for column in table.columns if column is not target and _usable(column)]
    stand_ins = (
        [c for c in others if c.kind is Kind.DATE]
        + [
            c
            for c in others
            if c.kind is Kind.TEXT and len(c.labels) <= MOST_DEFAULT_CATEGORIES and not c.identifier
        ]
        + [c for c in others if c.kind is Kind.NUMBER]
    )
    if not features and not stand_ins:
        if text := next((c for c in others if c.kind is Kind.TEXT), None):
            raise InputError(
                "Only “{name}” holds numbers, and a fit needs a second such column."
                " In “{other}”, cells such as “{example}” are neither numbers nor dates.",
                name=target.name,
                other=text.name,
                example=text.labels[0][:40],
            )
        raise InputError(
            "Only “{name}” holds numbers, and a fit needs a second such column.", name=target.name
        )
    return features or stand_ins[:1]


def _is_filled(column: Column, beside: Column) -> bool:
    """Whether it has values in at least half of the other's rows, as side calculations do not."""
    if not column.has_gaps:
        return True
    present = ~np.isnan(beside.values)
    return bool(np.count_nonzero(present & ~np.isnan(column.values)) >= np.count_nonzero(present) / 2)


def _usable(column: Column) -> bool:
    return not column.has_gaps or int(np.count_nonzero(~np.isnan(column.values))) >= 2


@np.errstate(all="ignore")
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
