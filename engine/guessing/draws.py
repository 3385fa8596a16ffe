"""Random parameters at which a formula does something within reach of the data.

Each draw looks at just two rows. Working inwards through the formula, it gives each parameter the value that makes
an exponent change by about 1 between them, puts a peak on the first, or makes the parts of a sum alike in size.
So it does not matter whether x is in nanometres or calendar years, or a parameter is 10⁻¹² or 10¹⁵.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Mask
from engine.formula.expression import OPERATIONS, Call, Node, Parameter, columns_in, evaluate, parameters_in
from engine.guessing.waves import WAVES, strong_frequencies
from engine.models.rows import Rows

INVERSES: dict[str, Callable[[Floats], Floats]] = {
    "negate": np.negative,
    "exp": lambda value: np.log(np.abs(value)),
    "ln": np.exp,
    "log10": lambda value: 10**value,
    "log2": np.exp2,
    "sqrt": np.square,
}
OPPOSITES = {"+": "-", "-": "+", "*": "/", "/": "*"}
BENDS = ("exp", "tanh", "arctan", "sinh", "cosh", *WAVES)
"""Their shape shows while their argument changes by about 1."""


@dataclass
class Draws:
    rows: Rows
    residuals: Floats
    """What is not explained yet. Peaks and waves are put where it is large."""
    known: dict[str, Floats]
    """Parameter to its value in each draw. The rest are added here."""
    linear: Collection[str]
    count: int
    random: np.random.Generator
    pace: float

    def fill(self, tree: Node) -> None:
        self.known |= dict.fromkeys(self.linear, np.ones(self.count))
        self.term(tree, alone=True)
        self.value(tree, self.pair(tree))

    def term(self, node: Node, alone: bool = False) -> None:
        """A linear parameter brings its term to the size of y. A term without one must get there by itself."""
        if not (self.is_open(node) and columns_in(node)):
            return  # A constant is left to the last, as g is in a*g^2/(x^2 + g^2).
        if not parameters_in(node) & {*self.linear}:
            pair = self.pair(node)
            self.aim(node, pair, pair.y if alone else self.sizes() * (self.rows.y.std() or 1))
        elif isinstance(node, Call):
            for part in node.arguments:
                if node.operation in ("+", "-", "negate") or parameters_in(part) & {*self.linear}:
                    self.term(part)
                elif columns_in(part):
                    self.loose(part, self.pair(part))

    def loose(self, node: Node, pair: Rows) -> None:
        """Where no value is asked of it."""
        if not self.is_open(node):
            return
        if not isinstance(node, Call) or not columns_in(node):
            self.aim(node, pair, self.sizes() * self.signs(0.8))
        elif node.operation in BENDS:
            pair = self.pair(node)
            self.vary(node.arguments[0], pair, self.change(node, pair))
        elif node.operation == "^":
            self.power(node.arguments[0], node.arguments[1], pair)
        elif node.operation in "+-":
            self.balance(node, pair)
        else:
            for part in sorted(node.arguments, key=_has_no_columns):
                self.loose(part, pair)

    def power(self, base: Node, exponent: Node, pair: Rows) -> None:
        change = self.sizes()[0] * self.signs(0.5)
        if not columns_in(exponent):
            self.loose(base, pair)
            steep = change / _rise(np.log(np.abs(self.value(base, pair))))
            usual = self.sizes(0.8)[0] * self.signs(0.7)
            self.aim(exponent, pair, np.where(self.chance(0.25) & np.isfinite(steep), steep, usual))
        elif self.is_open(base):
            self.loose(exponent, pair)
            self.aim(base, pair, np.exp(change / _rise(self.value(exponent, pair))))
        else:
            self.vary(exponent, pair, change / np.log(np.abs(self.value(base, pair)[1])))

    def balance(self, total: Call, pair: Rows) -> None:
        """One part cancels the other at the first row (x − m), beyond the data (ln(x − c)) or never (K + x)."""
        settled, other = sorted(total.arguments, key=lambda part: (self.is_open(part), not columns_in(part)))
        self.loose(settled, pair)
        there, sign = self.value(settled, pair), 1 if total.operation == "+" else -1
        beyond = there[0] + _rise(there) * self.sizes()[0] * self.signs(0.5) * 3
        cancels = np.where(self.chance(0.6), there[0], beyond) * self.sizes() ** (not columns_in(settled))
        adds = self.chance(0.5 + 0.2 * sign)
        self.aim(other, pair, sign * np.where(adds, there[1] * self.sizes(), -cancels))

    def vary(self, node: Node, pair: Rows, change: Floats) -> None:
        """So that it changes by this much from the first row to the second, and if it can, is near 0 at the first."""
        if not (self.is_open(node) and isinstance(node, Call) and columns_in(node)):
            return
        operation, parts = node.operation, sorted(node.arguments, key=_has_columns)
        other, varying, is_left = parts[0], parts[-1], parts[0] is node.arguments[0]
        if operation == "negate":
            self.vary(varying, pair, -change)
        elif operation in "+-":
            self.vary(varying, pair, change)
            self.vary(other, pair, change * self.signs(0.5))
            near_zero = self.random.normal(0, 0.7, self.count)
            self.aim(other, pair, _needed(operation, near_zero, self.value(varying, pair)[0], is_left))
        elif operation in "*/" and not columns_in(other) and self.is_open(other):
            self.loose(varying, pair)
            values = self.value(varying, pair)
            factor = change / _rise(1 / values if operation == "/" and is_left else values)
            self.aim(other, pair, 1 / factor if operation == "/" and not is_left else factor)
        elif not columns_in(other) and (operation == "*" or (operation == "/" and not is_left)):
            self.vary(varying, pair, _needed(operation, change, self.value(other, pair)[0], is_left=True))
        else:
            self.aim(node, pair, change * self.sizes(0.5))

    def aim(self, node: Node, pair: Rows, target: Floats) -> None:
        """So that it has this value at the second row, and if it can, at the first."""
        target = np.broadcast_to(target, pair.y.shape)
        match node:
            case Parameter(name):
                self.known.setdefault(name, target[1])
            case Call(operation, (argument,)) if operation in INVERSES:
                self.aim(argument, pair, INVERSES[operation](target))
            case Call(operation, (left, right)) if self.is_open(node):
                # The part that is solved for comes last: a constant if possible, and a power's base.
                parts = (right, left) if operation == "^" else sorted((left, right), key=_has_no_columns)
                first, last = sorted(parts, key=self.is_open)
                if operation not in "+-":
                    self.loose(first, pair)
                elif columns_in(first) and not columns_in(last):
                    self.vary(first, pair, _rise(target) * (-1 if operation == "-" and first is right else 1))
                else:
                    self.aim(first, pair, target * self.sizes() / 2)
                self.aim(last, pair, _needed(operation, target, self.value(first, pair), last is left))
            case Call(_, (argument,)):
                self.loose(node if columns_in(node) else argument, pair)

    def change(self, bend: Call, pair: Rows) -> Floats:
        if bend.operation not in WAVES:
            return np.asarray(self.sizes()[0] * self.signs(0.5))
        column = columns_in(bend)[0]
        frequencies, chances = strong_frequencies(self.rows.inputs[column], self.residuals, self.pace)
        # A squared wave shows twice its own frequency, and a harmonic may be stronger than its fundamental.
        drawn = self.random.choice(frequencies, self.count, p=chances) / np.where(self.chance(0.2), 2, 1)
        return np.asarray(np.where(self.chance(0.8), drawn * _rise(pair.inputs[column]), self.sizes()[0]))

    def pair(self, node: Node) -> Rows:
        """Two rows for each draw. In the order of x, they are from one row to all of them apart."""
        size, columns = len(self.rows), columns_in(node)
        order = np.argsort(self.rows.inputs[columns[0]]) if columns else np.arange(size)
        weights = np.nan_to_num((self.residuals[order] / np.abs(self.residuals).max()) ** 4) + 1e-30
        first = self.random.choice(size, self.count, p=(weights / weights.sum() + 1 / size) / 2)
        apart = (size ** np.sqrt(self.random.random(self.count)) * self.signs(0.5)).astype(np.intp)
        second = np.where((first + apart >= 0) & (first + apart < size), first + apart, first - apart)
        return self.rows[order[np.array([first, second.clip(0, size - 1)])]]

    def is_open(self, node: Node) -> bool:
        return not parameters_in(node) <= self.known.keys()

    def value(self, node: Node, pair: Rows) -> Floats:
        for name in sorted(parameters_in(node) - self.known.keys()):
            self.known[name] = self.sizes()[0]
        return np.broadcast_to(evaluate(node, pair.inputs, self.known), pair.y.shape)

    def sizes(self, spread: float = 1.2) -> Floats:
        """Around 1, for both rows."""
        return self.random.lognormal(0, spread, (2, self.count))

    def signs(self, positive: float) -> Floats:
        return np.where(self.chance(positive), 1.0, -1.0)

    def chance(self, share: float) -> Mask:
        return self.random.random(self.count) < share


def _needed(operation: str, result: Floats, other: Floats, is_left: bool) -> Floats:
    """What one argument must be, given the other."""
    if operation == "^":
        return np.abs(result) ** (1 / other) if is_left else np.log(np.abs(result)) / np.log(np.abs(other))
    if is_left or operation in "+*":
        return np.asarray(OPERATIONS[OPPOSITES[operation]].apply(result, other))
    return np.asarray(OPERATIONS[operation].apply(other, result))


def _rise(values: Floats) -> Floats:
    return np.asarray(values[1] - values[0])


def _has_columns(node: Node) -> bool:
    return bool(columns_in(node))


def _has_no_columns(node: Node) -> bool:
    return not columns_in(node)
