"""Numbers as people type them: 1.234,5 and $1,200 and (300) and 76.76平米."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import polars as pl

from engine.core import Note
from engine.data.values import units
from engine.data.values.units import Unit

_WITH_POINT = (
    r"(?:[1-9][0-9]{0,2}(?:[, '][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+"
)
_WITH_COMMA = r"(?:[1-9][0-9]{0,2}(?:[. '][0-9]{3})+|[0-9]+)(?:,[0-9]+)?"
_SPELLINGS = {".": f"^(?:{_WITH_POINT})$", ",": f"^(?:{_WITH_COMMA})$"}
AMBIGUOUS = r"^-?[1-9][0-9]{0,2}[.,][0-9]{3}$"  # Digits whose mark may be decimal or stand between thousands.
AMOUNT = (
    rf"^(?P<before>{units.BEFORE})(?P<digits>{_WITH_POINT}|{_WITH_COMMA})"
    rf"(?:(?:[eE]| ?[x×*] ?10\^)(?P<exponent>[-+]?[0-9]+))?(?P<after>{units.AFTER})$"
)
amount = re.compile(AMOUNT).match

MOST_VOTES = 1000
MOST_AFFIXES = 200  # A column with more ways of writing signs and units than this holds words, not amounts.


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
        if match["exponent"]:  # Nobody groups the thousands in 1.234E+05.
            marks = [mark for mark in marks if mark in match["digits"]]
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
    digits = parts["digits"].set(factors.is_null(), None)
    is_money = unit.is_money and unit.magnitude == 1 and bool((factors.abs() == 1).all())
    digits, mark_notes = _pointed_digits(digits, heading, decimal, is_money)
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
    is_forgotten = _magnitude_is_forgotten(parts, counts)
    shared = units.shared_unit(
        counts - Counter({Unit(): counts[Unit()]}) if is_forgotten else counts, heading
    )

    magnified = sum(count for unit, count in counts.items() if unit.magnitude > 1)
    factors, notes = {}, {}
    for affix, sign, unit, _, example in found:
        if (factor := units.conversion(unit, shared, heading)) is None:
            continue
        if is_forgotten and not unit.name:
            factor = 1.0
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
        elif not unit.name and shared.magnitude == 1 and counts[unit] < magnified:
            notes[unit] = Note(
                "In “{column}”, cells without a magnitude, such as “{example}”, are read as written.",
                column=heading,
                example=example,
            )
    affix_of_text = parts["before"] + "#" + parts["after"]
    return (
        shared,
        affix_of_text.replace_strict(factors, default=None, return_dtype=pl.Float64),
        [*notes.values()],
    )


def _magnitude_is_forgotten(parts: pl.DataFrame, counts: Counter[Unit]) -> bool:
    """Whether the bare numbers are of a size with the others' digits: 270 among 152万, but not 9000 among 1.2万."""
    magnitudes = {unit.magnitude for unit in counts if unit.name}
    if not counts[Unit()] or len(magnitudes) != 1 or magnitudes == {1}:
        return False
    size = pl.col("digits").str.replace(",", ".").cast(pl.Float64, strict=False)
    is_bare = pl.col("after").str.strip_chars("-) ") == ""
    ratios = parts.select(
        usual=size.filter(is_bare).median() / size.filter(~is_bare).median(),
        largest=size.filter(is_bare).max() / size.filter(~is_bare).max(),
    )
    return all(ratio is not None and 0.1 < ratio < 10 for ratio in ratios.row(0))


def _pointed_digits(
    digits: pl.Series, heading: str, decimal: DecimalMark, is_money: bool
) -> tuple[pl.Series, list[Note]]:
    """The digits with a decimal point and no grouping. Cells such as 1,234 follow their neighbours."""
    fits = {mark: digits.str.contains(spelling).fill_null(False) for mark, spelling in _SPELLINGS.items()}
    votes = {".": (fits["."] & ~fits[","]).sum(), ",": (fits[","] & ~fits["."]).sum()}
    mark = decimal.mark
    if not decimal.forced and votes["."] != votes[","]:
        mark = max(votes, key=votes.__getitem__)
    ambiguous = digits.filter(digits.str.contains(AMBIGUOUS))
    is_unsettled_money = is_money and not decimal.forced and not any(votes.values())
    # Money has no three decimals, except for small prices such as that of fuel.
    is_grouped = is_unsettled_money and ambiguous.str.contains(f"[0-9]{{2}}[{mark}]|[{mark}].00").any()
    if is_grouped:
        mark = "," if mark == "." else "."

    has_comma = fits[","] if mark == "," else ~fits["."]
    as_point = digits.str.replace_many({",": "", " ": "", "'": ""})
    as_comma = digits.str.replace_many({".": "", " ": "", "'": "", ",": "."})
    pointed = as_comma.zip_with(has_comma, as_point)
    if decimal.forced:
        return pointed.set(~fits[mark], None), []

    notes = []
    if all(votes.values()):
        notes.append(Note("“{column}” mixes decimal points and decimal commas.", column=heading))
    if decimal.known and not is_unsettled_money:
        ambiguous = ambiguous.filter(~ambiguous.str.contains(decimal.mark, literal=True))
    if len(ambiguous) and all(votes.values()) == any(votes.values()):
        if is_grouped:
            reason = Note("since money rarely has three decimals")
        elif decimal.known:
            reason = Note("since the rest of the file suggests “{mark}” as the decimal mark", mark=mark)
        else:
            reason = Note("as is usual in files of this kind")
        notes.append(_doubt(ambiguous[0], mark, heading, reason))
    return pointed, notes


def _doubt(example: str, mark: str, heading: str, reason: Note) -> Note:
    return Note(
        "In “{column}”, “{example}” is read as {value}, {reason}. If that is wrong, set the decimal mark.",
        column=heading,
        example=example,
        value=float(example.replace(mark, "#").replace(",", "").replace(".", "").replace("#", ".")),
        reason=reason,
    )
