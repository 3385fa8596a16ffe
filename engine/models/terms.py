"""The columns of a model that is linear in its coefficients: x, its powers, 1/x and indicators."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

import numpy as np

from engine.core import Floats, InputError, Note
from engine.core.notes import RAISED
from engine.data.table import Column, Kind
from engine.formula.notation import TEXT, Notation
from engine.models.rows import Inputs, Rows
from engine.models.spec import ModelSpec

N = TypeVar("N", float, Fraction)
INTERCEPT = "intercept"
MOST_COEFFICIENTS = 3000
MOST_CATEGORIES = 500
LARGEST_DESIGN = 300_000_000
LARGEST_VALUE = 1e100


@dataclass(frozen=True)
class Term:
    """One column, held as ((x - centre) / spread) ** power so that its powers stay distinct and finite."""

    name: str
    feature: str
    power: int = 1
    reciprocal: bool = False
    level: int | None = None
    """The category that this column indicates."""
    centre: float = 0.0
    spread: float = 1.0
    """A power of two, so that dividing by it loses nothing."""

    def variable(self, inputs: Inputs) -> Floats:
        values = inputs[self.feature]
        if self.level is not None:
            return np.where(values == self.level, 1.0, 0.0)
        return 1 / values if self.reciprocal else values

    def meaning(self, alone: bool) -> Note:
        """A coefficient is a slope only where its feature has no other term."""
        if self.level is not None:
            return Note("shift for {name}", name=self.name)
        if alone and not self.reciprocal:
            return Note("slope of {name}", name=self.feature)
        power = self.feature + str(self.power).translate(RAISED)
        return Note("coefficient of {name}", name=power if self.power > 1 else self.name)

    def as_factor(self, notation: Notation) -> str:
        if self.level is not None:
            return notation.times + notation.name(self.name if notation is TEXT else f"[{self.name}]")
        name = notation.name(self.feature)
        if self.reciprocal:
            return f" / {name}"
        return notation.times + (notation.power(name, str(self.power)) if self.power > 1 else name)


@dataclass(frozen=True)
class Basis:
    terms: tuple[Term, ...]
    """Each feature's powers stand together, in rising order."""
    intercept: bool

    @property
    def names(self) -> list[str]:
        return [INTERCEPT] * self.intercept + [term.name for term in self.terms]

    def meanings(self) -> list[Note]:
        """What each term's coefficient is."""
        terms_of = Counter(term.feature for term in self.terms)
        return [term.meaning(alone=terms_of[term.feature] == 1) for term in self.terms]

    @property
    def size(self) -> int:
        return self.intercept + len(self.terms)

    @property
    def block_size(self) -> int:
        return max(4096, 2**17 // self.size)

    def columns(self, inputs: Inputs, out: Floats | None = None) -> Floats:
        """The shifted columns, one to a row of the result."""
        if out is None:
            out = np.empty((self.size, len(next(iter(inputs.values())))))
        out[: int(self.intercept)] = 1
        for index, term in enumerate(self.terms, self.intercept):
            column = out[index]
            if term.power == 1:
                np.subtract(term.variable(inputs), term.centre, out=column)
                column *= 1 / term.spread
            else:
                np.multiply(out[index - 1], out[index - term.power + 1], out=column)
        return out

    def unshifted(self) -> "Basis":
        """The same columns in the data's own units."""
        return Basis(tuple(replace(term, centre=0.0, spread=1.0) for term in self.terms), self.intercept)

    def expansion(self, number: type[N]) -> Iterator[tuple[int, int, N]]:
        """(i, j, c): by the binomial theorem, shifted column j holds c times the data's column i."""
        if self.intercept:
            yield 0, 0, number(1)
        for index, term in enumerate(self.terms, self.intercept):
            shift, spread = -number(term.centre), number(term.spread) ** term.power
            for power in range(0 if self.intercept else 1, term.power + 1):
                share = math.comb(term.power, power) * shift ** (term.power - power) / spread
                yield (index - term.power + power if power else 0), index, share


def make_basis(spec: ModelSpec, features: Sequence[Column], rows: Rows) -> tuple[Basis, list[Note]]:
    sample = rows.sample(512).inputs
    terms: list[Term] = []
    notes: list[Note] = []
    needs_baseline = spec.intercept
    for feature in features:
        values = rows.inputs[feature.name]
        varies = not _constant(sample[feature.name])
        if (spec.intercept or not values[0]) and not varies and _constant(values):
            notes.append(Note("“{name}” is constant, so it is left out.", name=feature.name))
        elif feature.kind is Kind.TEXT:
            terms += _indicators(feature, values, needs_baseline, notes)
            needs_baseline = True
        else:
            powers = _powers(spec, feature.name, sample if varies else rows.inputs)
            if len(powers) > 1 and _is_switch(values, spec.intercept):
                notes.append(
                    Note("“{name}” takes only two values, so its powers are left out.", name=feature.name)
                )
                del powers[1:]
            terms += powers
    basis = Basis(_named_apart(terms, spec.intercept), spec.intercept)
    if not terms:
        raise InputError("Every chosen feature is constant, so there is nothing to fit.")
    if basis.size > MOST_COEFFICIENTS or basis.size * len(rows) > LARGEST_DESIGN:
        raise InputError(
            "{count} coefficients on {rows} rows is too much: the limits are {most} coefficients "
            "and {cells} rows × coefficients.",
            count=basis.size,
            rows=len(rows),
            most=MOST_COEFFICIENTS,
            cells=LARGEST_DESIGN,
        )
    return basis, notes


def check_size(name: str, size: float, power: int = 1) -> None:
    """Beyond these limits, squares overflow or vanish."""
    if not LARGEST_VALUE ** (-1 / power) < size < LARGEST_VALUE ** (1 / power):
        raise InputError("The values of “{name}” are too large or too small: change their unit.", name=name)


def _constant(values: Floats) -> bool:
    low, high = values.min(), values.max()
    # A spreadsheet's 0.1 + 0.2 is the same constant as its 0.3.
    return bool(high - low <= 4e-16 * abs(high))


def _is_switch(values: Floats, intercept: bool) -> bool:
    """Whether every power of it says the same as the column itself, as with 0 and 1."""
    low, high = values.min(), values.max()
    return bool((intercept or not low or not high) and ((values == low) | (values == high)).all())


def _powers(spec: ModelSpec, name: str, sample: Inputs) -> list[Term]:
    reciprocal = spec.family == "hyperbola"
    degree = spec.degree if spec.family == "polynomial" else 1
    values = 1 / sample[name] if reciprocal else sample[name]
    centre = float(values.sum()) / len(values) if spec.intercept else 0.0
    spread = float(np.abs(values - centre).max())
    check_size(name, spread + abs(centre), degree)
    unit = 2.0 ** math.floor(math.log2(spread))
    term = Term(f"1/{name}" if reciprocal else name, name, reciprocal=reciprocal, centre=centre, spread=unit)
    return [term] + [replace(term, name=f"{name}^{power}", power=power) for power in range(2, degree + 1)]


def _indicators(feature: Column, values: Floats, needs_baseline: bool, notes: list[Note]) -> list[Term]:
    counts = np.bincount(values.astype(np.intp))
    if np.count_nonzero(counts) > MOST_CATEGORIES:
        raise InputError(
            "“{name}” holds more than {most} different texts, too many for categories.",
            name=feature.name,
            most=MOST_CATEGORIES,
        )
    levels = sorted(map(int, np.flatnonzero(counts)), key=lambda level: feature.labels[level])
    if needs_baseline:
        label = feature.labels[levels.pop(0)]
        notes.append(Note("The baseline of “{name}” is “{label}”.", name=feature.name, label=label))
    return [Term(f"{feature.name}={feature.labels[level]}", feature.name, level=level) for level in levels]


def _named_apart(terms: list[Term], intercept: bool) -> tuple[Term, ...]:
    """A column called "x^2" must not hide the square of the column x."""
    taken = {INTERCEPT} if intercept else set()
    for index, term in enumerate(terms):
        while terms[index].name in taken:
            terms[index] = replace(term, name=terms[index].name + "'")
        taken.add(terms[index].name)
    return tuple(terms)
