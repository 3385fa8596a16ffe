"""Where to mark an axis, and what to write there."""

import math
from collections.abc import Sequence
from datetime import datetime, timedelta

from engine.core.notes import RAISED
from engine.data.table import EPOCH, FIRST_DAY, LAST_DAY

Ticks = dict[float, str]


def round_up(number: float, multiples: Sequence[float] = (1, 2, 5, 10)) -> float:
    unit = 10.0 ** math.floor(math.log10(number))
    return unit * next(multiple for multiple in multiples if unit * multiple >= number * (1 - 1e-12))


def plain_ticks(low: float, high: float, most: int) -> Ticks:
    # Past this, floats cannot tell the marks apart.
    if not max(1e-300, 1e-15 * abs(high)) < high - low < 1e300:
        return {}
    spacing = round_up((high - low) / most)
    places = math.floor(math.log10(spacing))
    largest = max(abs(low), abs(high))
    if largest < 1e8 and places > -6:
        style = f",.{max(0, -places)}f" if largest >= 10_000 else f".{max(0, -places)}f"
    else:
        style = f".{min(17, 1 + math.floor(math.log10(largest)) - places)}g"
    return {value: _tidy(format(value, style)) for value in _multiples(low, high, spacing)}


def log_ticks(low: float, high: float, most: int, zero_at: float | None = None) -> Ticks:
    """On an axis of powers of ten. With `zero_at` it holds counts: none below 1, and a place for 0."""
    low, high = max(low, -300), min(high, 300)
    zero = {zero_at: "0"} if zero_at is not None and low <= zero_at else {}
    if zero_at is not None:
        low = max(low, 0)
    if high <= low:
        return zero
    if high - low < 0.7:
        return zero | {
            math.log10(v): text
            for v, text in plain_ticks(10**low, 10**high, max(2, most - 2)).items()
            if v > 0
        }
    powers = range(math.floor(low), math.ceil(high) + 1)
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        marks = [(m, p) for p in powers for m in multiples if low <= p + math.log10(m) <= high]
        if len(marks) <= most:
            break
    stride = math.ceil(len(marks) / most) or 1
    return zero | {p + math.log10(m): _power_text(m, p) for m, p in marks if p % stride == 0}


def set_apart(ticks: Ticks, gap: float) -> Ticks:
    """Without those that lie within `gap` of the one before, where their texts would collide."""
    kept: Ticks = {}
    for place in sorted(ticks):
        if not kept or place - max(kept) >= gap:
            kept[place] = ticks[place]
    return kept


def category_ticks(low: float, high: float, most: int, labels: Sequence[str]) -> Ticks:
    low, high = max(low, 0), min(high, len(labels) - 1)
    if high < low:
        return {}
    spacing = max(1.0, round_up(max(high - low, 1) / most))
    return {code: labels[int(code)][:12] for code in _multiples(low, high, spacing)}


def date_ticks(low: float, high: float, most: int) -> Ticks:
    low, high = max(low, FIRST_DAY), min(high, LAST_DAY)
    days = (high - low) / most
    if days <= 0:
        return {}
    if days < 20:
        minutes = next(
            m for m in (1, 5, 15, 60, 180, 360, 720, 1440, 2880, 10_080, 28_800) if m >= days * 1440
        )
        style = "%m-%d %H:%M" if minutes < 1440 else "%Y-%m-%d"
        return {day: _moment(day).strftime(style) for day in _multiples(low, high, minutes / 1440)}
    months = next((m for m in (1, 2, 3, 6) if m >= days / 30.5), 0) or 12 * max(1, round_up(days / 366))
    first, last = (12 * moment.year + moment.month - 1 for moment in map(_moment, (low, high)))
    starts = [datetime(int(m // 12), int(m % 12) + 1, 1) for m in _multiples(first + 1, last, months)]
    return {(start - EPOCH).days: start.strftime("%Y-%m" if months < 12 else "%Y") for start in starts}


def _multiples(low: float, high: float, spacing: float) -> list[float]:
    return [count * spacing for count in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]


def _moment(day: float) -> datetime:
    return EPOCH + timedelta(seconds=round(day * 86400))


def _tidy(text: str) -> str:
    multiple, _, power = text.partition("e")
    return (multiple + (f"×10{str(int(power)).translate(RAISED)}" if power else "")).replace("-", "−")


def _power_text(multiple: int, power: int) -> str:
    if -3 <= power <= 4:
        return f"{multiple * 10.0**power:,g}"
    return _tidy(f"{multiple}e{power}").removeprefix("1×")
