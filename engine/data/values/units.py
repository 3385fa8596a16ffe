"""What stands around a number's digits: a sign, a currency, a unit, a magnitude such as 万."""

import re
from collections import Counter
from dataclasses import dataclass

CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺]|USD|EUR|GBP|CNY|RMB|CHF|JPY|HKD|Fr\.|kr\.?)"
_CAPTION = r"[\u4e00-\u9fff]{1,6}:?"  # 单价 in 单价39035元/平米
_UNIT_START = r"[A-Za-z%$/\u00a3-\u00b0\u00b5\u00c0-\u2030\u20a0-\u214f\u3300-\u9fff]"
# The only digits in a unit are powers, so that 3室2厅 is not 3 of something.
_UNIT = rf"(?:m\^?[23]|{_UNIT_START})(?:[ms]\^?[23]|/10+|[^-0-9(),;|\t]){{0,14}}"
BEFORE = rf"[-+(]? ?(?:(?:{CURRENCY}|{_CAPTION}) *[-+(]?)?"
AFTER = rf"[-)]? ?(?:{_UNIT}\)?)?"

_MAGNITUDES = {"万亿": 1e12, "千万": 1e7, "百万": 1e6, "亿": 1e8, "億": 1e8, "万": 1e4, "萬": 1e4}
_SHORT_MAGNITUDES = {"k": 1e3, "千": 1e3, "千元": 1e3, "million": 1e6, "billion": 1e9}
_MONEY_MAGNITUDES = {"K": 1e3, "M": 1e6, "m": 1e6, "B": 1e9, "bn": 1e9}
_SYNONYMS = {"平方米": "m²", "平米": "m²", "平": "m²", "㎡": "m²", "m2": "m²", "m^2": "m²", "℃": "°C"}
# Beside these, a bare number could be on either scale: is 0.5 beside 40% a half, or half a percent?
_SCALE_LIKE = re.compile(r"[%‰KMBwW]|.*(?:Mio|Mrd|Tsd|mn|bn|百|千).*")


@dataclass(frozen=True)
class Unit:
    name: str = ""
    """As written, such as 万元."""
    base: str = ""
    """Without the magnitude: 元."""
    magnitude: float = 1.0
    caption: str = ""

    @property
    def measures(self) -> tuple[str, str]:
        return self.caption, _SYNONYMS.get(self.base, self.base)

    @property
    def is_money(self) -> bool:
        return self.base == "元" or bool(re.fullmatch(CURRENCY, self.base))


def sign_of(before: str, after: str) -> int | None:
    """-1 for -5, 5- and the accountant's (5). None where the signs make no sense."""
    minuses = (before + after).count("-") + before.count("(")
    if minuses > 1 or before.count("(") != after.count(")"):
        return None
    return -1 if minuses else 1


def unit_of(before: str, after: str) -> Unit | None:
    """None for labels that merely hold a number, such as 样本3 and 第3组."""
    prefix, suffix = before.strip("-+( :"), after.strip("-) ")
    currency = prefix if re.fullmatch(CURRENCY, prefix) else ""
    caption = "" if currency else prefix
    if caption and (not suffix or caption.endswith("第")):
        return None
    name = currency + suffix
    for word, magnitude in _MAGNITUDES.items():
        if suffix.startswith(word):
            return Unit(name, currency + suffix.removeprefix(word), magnitude, caption)
    short = _SHORT_MAGNITUDES | (_MONEY_MAGNITUDES if currency else {})
    if suffix in short:
        return Unit(name, currency, short[suffix], caption)
    return Unit(name, name, 1.0, caption)


def unit_named(name: str) -> Unit:
    """The unit that a column already has."""
    currency = re.match(CURRENCY, name)
    split = currency.end() if currency else 0
    return unit_of(name[:split], name[split:]) or Unit()


def shared_unit(counts: Counter[Unit], heading: str) -> Unit:
    """The unit in which to express a column, given how many of its cells are in each."""
    written = [unit for unit, _ in counts.most_common() if unit.name]
    if not written:
        return Unit()
    usual = written[0]
    if is_stated(usual, heading):
        return usual
    if counts[Unit()] > counts.total() / 2 and not usual.is_money:
        return Unit()
    magnitudes = {unit.magnitude for unit in counts if not unit.base or unit.measures == usual.measures}
    return usual if len(magnitudes) == 1 else Unit(usual.base, usual.base, 1.0, usual.caption)


def is_stated(unit: Unit, heading: str) -> bool:
    """Whether a heading such as "mass (kg)" says that its bare numbers are in this unit."""
    alone = rf"(?<![A-Za-z万亿千]){re.escape(unit.name)}(?![A-Za-z])"
    return bool(unit.name and re.search(alone, heading))


def conversion(unit: Unit, target: Unit, heading: str = "") -> float | None:
    """The factor from a cell's unit to its column's, or None where they do not match."""
    if unit == Unit() and is_stated(target, heading):
        return 1.0
    is_bare = not unit.base and not unit.caption
    if unit.base == "元" and unit.magnitude > 1 and not target.base:
        return unit.magnitude / target.magnitude  # 万 is short for 万元.
    if unit.measures == target.measures or (is_bare and not _SCALE_LIKE.fullmatch(target.base)):
        return unit.magnitude / target.magnitude
    return None
