"""Numbers as people type them: 1.234,5 and $1,200 and (300) and 76.76平米."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import polars as pl

from engine.data import units
from engine.data.units import Unit
from engine.notes import Note

_WITH_POINT = (
    r"(?:[1-9][0-9]{0,2}(?:[, '][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+"
)
_WITH_COMMA = r"(?:[1-9][0-9]{0,2}(?:[. '][0-9]{3})+|[0-9]+)(?:,[0-9]+)?"
_SPELLINGS = {".": f"^(?:{_WITH_POINT})$", ",": f"^(?:{_WITH_COMMA})$"}
AMBIGUOUS = r"^-?[1-9][0-9]{0,2}[.,][0-9]{3}$"
"""Digits whose mark may be decimal or stand between thousands."""
AMOUNT = (
    rf"^(?P<before>{units.BEFORE})(?P<digits>{_WITH_POINT}|{_WITH_COMMA})"
    rf"(?:(?:[eE]| ?[x×*] ?10\^)(?P<exponent>[-+]?[0-9]+))?(?P<after>{units.AFTER})$"
)
amount = re.compile(AMOUNT).match

MOST_VOTES = 1000
MOST_AFFIXES = 200
"""A column with more ways of writing signs and units than this holds words, not amounts."""


@dataclass(frozen=True)
class DecimalMark:
    """What is known about a whole file's decimal mark."""

    mark: str = "."
    known: bool = False
    """Otherwise it is only the custom for this kind of file."""
    forced: bool = False

    @property
    def doubtful_marks(self) -> list[str]:
        """The marks that a plain conversion to float might misread."""
        return [mark for mark in ".," if mark != self.mark or not self.known]


@dataclass(frozen=True)
class Numbers:
    values: pl.Series
    """Null where a text is no number in the shared unit."""
    unit: str = ""
    notes: tuple[Note, ...] = ()


def decimal_mark(texts: Iterable[str], separator: str | None, forced: str | None) -> DecimalMark:
    """The mark that most of these cells can only be read with."""
    if forced:
        return DecimalMark(forced, known=True, forced=True)
    votes: Counter[str] = Counter()
    marked = (text for text in texts if "." in text or "," in text)
    for match in islice(filter(None, map(amount, marked)), MOST_VOTES):
        marks = [mark for mark, spelling in _SPELLINGS.items() if re.match(spelling, match["digits"])]
        if len(marks) == 1:
            votes.update(marks)
    if votes:
        return DecimalMark(max(".,", key=votes.__getitem__), known=True)
    return DecimalMark("," if separator in (";", "；") else ".", known=separator == ",")


def plain_numbers(texts: pl.Series, decimal: DecimalMark) -> pl.Series | None:
    """The quick way, for columns with nothing but digits and the file's decimal mark."""
    if any(texts.str.contains(mark, literal=True).any() for mark in decimal.doubtful_marks):
        return None
    pointed = texts.str.replace(",", ".", literal=True) if decimal.mark == "," else texts
    values = pointed.cast(pl.Float64, strict=False)
    return values if values.null_count() == texts.null_count() else None


def read_numbers(texts: pl.Series, counts: pl.Series, heading: str, decimal: DecimalMark) -> Numbers:
    """Read a column's distinct texts, each of which fills `counts` cells."""
    parts = texts.str.extract_groups(AMOUNT).struct.unnest().with_columns(text=texts, count=counts)
    unit, factors, unit_notes = _factors(parts, heading)
    digits, mark_notes = _pointed_digits(parts["digits"].set(factors.is_null(), None), heading, decimal)
    values = (digits + "e" + parts["exponent"].fill_null("0")).cast(pl.Float64, strict=False)
    return Numbers(values * factors, unit.name, (*mark_notes, *unit_notes))


def _factors(parts: pl.DataFrame, heading: str) -> tuple[Unit, pl.Series, list[Note]]:
    """The shared unit, and for each text the signed factor that brings its digits to that unit."""
    affixes = (
        parts.drop_nulls("digits")
        .group_by("before", "after", maintain_order=True)
        .agg(pl.col("count").sum(), pl.col("text").first())
        .sort("count", descending=True, maintain_order=True)
        .head(MOST_AFFIXES)
    )
    found = [
        (f"{before}#{after}", sign, unit, count, example)
        for before, after, count, example in affixes.iter_rows()
        if (sign := units.sign_of(before, after)) and (unit := units.unit_of(before, after))
    ]
    counts: Counter[Unit] = Counter()
    for _, _, unit, count, _ in found:
        counts[unit] += count
    shared = units.shared_unit(counts, heading)

    factors, notes = {}, {}
    for affix, sign, unit, _, example in found:
        if (factor := units.conversion(unit, shared, heading)) is None:
            continue
        factors[affix] = sign * factor
        if factor != 1:
            notes[unit] = Note(
                "“{column}” mixes magnitudes, so cells such as “{example}” are multiplied by {factor}.",
                column=heading,
                example=example,
                factor=factor,
            )
        elif shared.name and not unit.name and not units.is_stated(shared, heading):
            notes[unit] = Note(
                "In “{column}”, cells without a unit, such as “{example}”, are taken to be in {unit}.",
                column=heading,
                example=example,
                unit=shared.name,
            )
    affix_of_text = parts["before"] + "#" + parts["after"]
    return (
        shared,
        affix_of_text.replace_strict(factors, default=None, return_dtype=pl.Float64),
        [*notes.values()],
    )


def _pointed_digits(digits: pl.Series, heading: str, decimal: DecimalMark) -> tuple[pl.Series, list[Note]]:
    """The digits with a decimal point and no grouping. Cells such as 1,234 follow their neighbours."""
    fits = {mark: digits.str.contains(spelling).fill_null(False) for mark, spelling in _SPELLINGS.items()}
    votes = {".": (fits["."] & ~fits[","]).sum(), ",": (fits[","] & ~fits["."]).sum()}
    mark = decimal.mark
    if not decimal.forced and votes["."] != votes[","]:
        mark = max(votes, key=votes.__getitem__)

    has_comma = fits[","] if mark == "," else ~fits["."]
    as_point = digits.str.replace_many({",": "", " ": "", "'": ""})
    as_comma = digits.str.replace_many({".": "", " ": "", "'": "", ",": "."})
    pointed = as_comma.zip_with(has_comma, as_point)
    if decimal.forced:
        return pointed.set(~fits[mark], None), []

    notes = []
    if all(votes.values()):
        notes.append(Note("“{column}” mixes decimal points and decimal commas.", column=heading))
    ambiguous = digits.filter(digits.str.contains(AMBIGUOUS))
    if decimal.known:
        ambiguous = ambiguous.filter(~ambiguous.str.contains(decimal.mark, literal=True))
    if len(ambiguous) and all(votes.values()) == any(votes.values()):
        notes.append(_doubt(ambiguous[0], mark, heading, by_custom=not decimal.known))
    return pointed, notes


def _doubt(example: str, mark: str, heading: str, by_custom: bool) -> Note:
    return Note(
        "In “{column}”, “{example}” is read as {value}, {reason}. If that is wrong, set the decimal mark.",
        column=heading,
        example=example,
        value=float(example.replace(mark, "#").replace(",", "").replace(".", "").replace("#", ".")),
        reason=Note("as is usual in files of this kind")
        if by_custom
        else Note("since the rest of the file suggests “{mark}” as the decimal mark", mark=mark),
    )
