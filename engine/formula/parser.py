"""From what people type to an expression tree. Only what is listed here is understood; nothing is run."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from engine.core import InputError, Note
from engine.formula.expression import (
    FUNCTIONS,
    Call,
    Node,
    Number,
    Parameter,
    Variable,
    columns_in,
    is_linear_in,
    parameters_in,
)
from engine.formula.notation import AS_TYPED, write
from engine.formula.slips import LETTER, Slips, function_named
from engine.formula.tokens import Token, plain, tokens_of

LONGEST_FORMULA = 500
DEEPEST_NESTING = 30
MOST_PARAMETERS = 30

PRESETS = {
    "a*exp(b*x) + c": Note("Exponential"),
    "a*x^b": Note("Power"),
    "a / (1 + exp(-b*(x - c)))": Note("Logistic curve"),
    "a*sin(b*x + c) + d": Note("Sine"),
}

E, PI = Number(math.e, "e"), Number(math.pi, "pi")
SEVERAL_PARTS = Note("An exponent of several parts needs brackets.")
SIGN_MISSING = Note("A sign such as * is missing here.")


class FormulaError(InputError):
    def __init__(self, problem: Note, text: str, position: int, correction: str = "") -> None:
        marked = f"{text[max(0, position - 20) : position]}▸{text[position : position + 20]}"
        advice = Note("See character {place}: {marked}", place=position + 1, marked=marked)
        if correction:
            advice = Note("Did you mean {correction} ?", correction=correction)
        super().__init__("{problem} {advice}", problem=problem, advice=advice, correction=correction)
        self.position, self.correction = position, correction


@dataclass(frozen=True)
class Formula:
    tree: Node
    parameters: list[str]
    columns: list[str]

    @property
    def is_linear(self) -> bool:
        return is_linear_in(self.tree, self.parameters)

    @property
    def text(self) -> str:
        """As it was understood."""
        return write(self.tree, AS_TYPED)

    @property
    def roles(self) -> Note:
        names = {"columns": ", ".join(self.columns), "parameters": ", ".join(self.parameters)}
        return Note("Columns: {columns}. Parameters: {parameters}.", **names)


def parse(
    text: str, columns: Sequence[str], target: str, features: Sequence[str], literally: bool = False
) -> Formula:
    """A name is a column if there is one; `x` is otherwise the first feature; the rest are parameters.

    Shorthand is refused, unless it is taken `literally`, as a lesson of format 1 took it.
    """
    if len(text) > LONGEST_FORMULA:
        raise InputError("A formula may have {most} characters at most.", most=LONGEST_FORMULA)
    aliases = {"x": features[0]} if features else {}
    tree = _Parser(text, aliases | {plain(name): name for name in columns}, target).formula(literally)
    parameters, used = parameters_in(tree), columns_in(tree)
    if not 0 < len(parameters) <= MOST_PARAMETERS:
        raise InputError("A formula needs 1 to {most} parameters, such as a and b.", most=MOST_PARAMETERS)
    if not used:
        raise InputError("The formula uses no column. The columns are: {names}.", names=list(columns))
    in_natural_order = sorted(parameters, key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(9), name))
    return Formula(tree, in_natural_order, used)


class _Parser:
    """Recursive descent: one method for each level of precedence.

    Where a textbook's shorthand leaves a doubt, it reads on as the textbook would, and ends by offering that reading.
    """

    def __init__(self, text: str, columns: dict[str, str], target: str) -> None:
        self.text, self.columns, self.target = text, columns, target
        self.tokens = tokens_of(text)
        self.depth = 0
        self.doubts: list[tuple[int, Note]] = []

    def formula(self, literally: bool) -> Node:
        self.skip_left_side()
        usable = [name for name, column in self.columns.items() if column != self.target]
        if not literally:
            self.tokens = Slips(self.text, self.tokens, dict.fromkeys(usable)).mended()
        self.doubts = [(token.position, token.doubt) for token in self.tokens if token.doubt]
        tree = self.sum()
        if self.tokens[0].kind != "end":
            raise self.unexpected(self.tokens[0])
        if self.doubts and not literally:
            position, doubt = self.doubts[0]
            raise FormulaError(doubt, self.text, position, write(tree, AS_TYPED))
        return tree

    def skip_left_side(self) -> None:
        words = [token.text for token in self.tokens]
        if "=" not in words:
            return
        left = "".join(words[: words.index("=")]).strip("`")
        if left.lower() not in ("y", "f(x)", "y(x)", plain(self.target).replace(" ", "").lower()) and (
            left != plain(self.target)
        ):
            problem = Note("Only y or the target, “{target}”, may stand left of “=”.", target=self.target)
            raise FormulaError(problem, self.text, 0)
        del self.tokens[: words.index("=") + 1]

    def sum(self) -> Node:
        tree = self.product()
        while sign := self.take("+", "-"):
            tree = Call(sign, (tree, self.product()))
        return tree

    def product(self) -> Node:
        tree = _multiplied(self.factors())
        while sign := self.take("*", "/"):
            factors = self.factors(doubtful=sign == "/")
            # 1/2gt is half of gt, but x/2s and 1/2πf have the whole product below the line.
            numbers = [part for part in (tree, *factors) if _is_digits(part) or part == PI]
            if sign == "/" and numbers != [tree, factors[0]]:
                factors = [_multiplied(factors)]
            tree = _multiplied([Call(sign, (tree, factors[0])), *factors[1:]])
        return tree

    def factors(self, doubtful: bool = False, as_argument: bool = False) -> list[Node]:
        """What stands side by side with no sign between. Only 2x and (a + b)(c + d) leave no doubt."""
        factors = [self.signed()]
        while (token := self.tokens[0]).kind in ("name", "quoted") or token.text == "(":
            if as_argument and function_named(token.text):
                break
            if doubtful or not (_is_digits(factors[-1]) or self.text[: token.position].rstrip()[-1:] == ")"):
                self.doubts.append((token.position, SIGN_MISSING))
            factors.append(self.signed())
        return factors

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise FormulaError(Note("The formula is nested too deeply."), self.text, self.tokens[0].position)
        if sign := self.take("+", "-"):
            tree = self.signed() if sign == "+" else Call("negate", (self.signed(),))
        else:
            tree = self.atom()
            if self.take("^"):
                tree = Call("^", (tree, self.exponent(of_e=tree == E)))
        self.depth -= 1
        return tree

    def exponent(self, of_e: bool) -> Node:
        """x^2y ends at the 2, but e^2x and 2^kx run on."""
        first = self.tokens[0]
        if [token.text for token in self.tokens[:2]] == ["1", "/"] and self.tokens[2].kind == "number":
            self.doubts.append((first.position, SEVERAL_PARTS))
            del self.tokens[:2]
            return Call("/", (Number(1, "1"), self.atom()))
        if first.text == "(" or (first.kind == "number" and not of_e):
            return self.signed()
        tree = _multiplied(self.factors(doubtful=True, as_argument=True))
        # Nobody means e^-k*x as a constant times x.
        while of_e and parameters_in(tree) and not columns_in(tree) and (sign := self.take("*", "/")):
            self.doubts.append((first.position, SEVERAL_PARTS))
            tree = Call(sign, (tree, self.signed()))
        return tree

    def atom(self) -> Node:
        if self.tokens[0].text == "(":
            return self.bracketed()
        token = self.tokens.pop(0)
        if token.kind == "number":
            return Number(float(token.text), token.text)
        if token.kind not in ("name", "quoted"):
            raise self.unexpected(token)
        if token.kind == "name" and self.is_call(token.text):
            return self.call(token)
        return self.named(token)

    def bracketed(self) -> Node:
        opening = self.tokens.pop(0)
        tree = self.sum()
        if self.take(")"):
            return tree
        if self.tokens[0].kind == "end":
            raise FormulaError(Note("This bracket is never closed."), self.text, opening.position)
        raise self.unexpected(self.tokens[0])

    def is_call(self, name: str) -> bool:
        following, is_column = self.tokens[0], name in self.columns
        if following.text == "(":
            return bool(function_named(name)) or not (is_column or LETTER.fullmatch(name) or name == "pi")
        return not is_column and name.islower() and bool(function_named(name))

    def call(self, token: Token) -> Node:
        if not (name := function_named(token.text)):
            problem = Note(
                "“{name}” is not a function. Write * to multiply, or use one of: {functions}.",
                name=token.text,
                functions=" ".join(FUNCTIONS),
            )
            raise FormulaError(problem, self.text, token.position)
        if self.tokens[0].text == "(":
            return Call(name, (self.bracketed(),))
        problem = Note("“{name}” needs brackets around its argument.", name=token.text)
        self.doubts.append((token.position, problem))
        # sin²x is the square of sin x, but sin⁻¹x is no power at all.
        power = self.atom() if self.tokens[1:] and self.tokens[1].text.isdigit() and self.take("^") else None
        if self.tokens[0].kind in ("sign", "end") and self.tokens[0].text != "(":
            raise FormulaError(problem, self.text, token.position)
        bracketed = self.tokens[0].text == "("
        tree = Call(name, (self.bracketed() if bracketed else _multiplied(self.factors(as_argument=True)),))
        return Call("^", (tree, power)) if power else tree

    def named(self, token: Token) -> Node:
        name = token.text.strip("`")
        if self.columns.get(name) == self.target:
            problem = Note("“{name}” is the target, so it cannot predict itself.", name=name)
        elif name in self.columns:
            return Variable(self.columns[name])
        elif token.kind == "quoted" or any("\u4e00" <= letter <= "\u9fff" for letter in name):
            problem = Note("There is no column “{name}”.", name=name)
        elif name.lower() in ("pi", "π"):
            return PI
        else:
            return E if name == "e" and self.tokens[0].text == "^" else Parameter(name)
        raise FormulaError(problem, self.text, token.position)

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop(0).text if self.tokens[0].text in signs else None

    def unexpected(self, token: Token) -> FormulaError:
        if token.kind == "end":
            problem = Note("The formula ends too soon.")
        elif token.kind == "sign" and token.text != "(":
            problem = Note("“{sign}” does not belong here.", sign=token.text)
        else:
            problem = SIGN_MISSING
        return FormulaError(problem, self.text, token.position)


def _multiplied(factors: list[Node]) -> Node:
    return reduce(lambda left, right: Call("*", (left, right)), factors)


def _is_digits(node: Node) -> bool:
    """With or without a minus."""
    if isinstance(node, Call) and node.operation == "negate":
        node = node.arguments[0]
    return isinstance(node, Number) and not node.text.isalpha()
