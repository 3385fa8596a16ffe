"""From what people type to an expression tree. Only what is listed here is understood; nothing is run."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from engine.core import InputError, Note
from engine.formula.expression import FUNCTIONS, Call, Node, Number, Parameter, Variable, leaves

LONGEST_FORMULA = 500
DEEPEST_NESTING = 30
MOST_PARAMETERS = 30

PRESETS = {
    "a*exp(b*x) + c": Note("Exponential"),
    "a*x^b": Note("Power"),
    "a / (1 + exp(-b*(x - c)))": Note("Logistic curve"),
    "a*sin(b*x + c) + d": Note("Sine"),
}

OTHER_SPELLINGS = {"ln": "log", "lg": "log10", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}
SIGNS = {
    "**": "^",
    "×": "*",
    "·": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    "[": "(",
    "]": ")",
    "【": "(",
    "】": ")",
    # A Chinese input method types these for the key ^.
    "……": "^",
    "…": "^",
}
POINTS = ".．。｡"  # A Chinese input method types any of them for the key with the dot.
TOKEN = re.compile(
    rf"""(?P<number>(?:\d+[{POINTS}]?\d*|[{POINTS}]\d+)(?:[eE][+-]?\d+)?)
      | (?P<quoted>`[^`]+`)
      | (?P<exponent>⁻?[⁰¹²³⁴-⁹]+)
      | (?:(?:np|numpy|math)[{POINTS}])?(?P<name>[^\W\d¼-¾][^\W⁰¹²³⁴-⁹]*)
      | (?P<sign>\*\*|……|\S)""",
    re.VERBOSE,
)


class FormulaError(InputError):
    def __init__(self, problem: Note, text: str, position: int) -> None:
        marked = f"{text[max(0, position - 20) : position]}▸{text[position : position + 20]}"
        super().__init__(
            "{problem} See character {place}: {marked}", problem=problem, place=position + 1, marked=marked
        )
        self.position = position


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    position: int


@dataclass(frozen=True)
class Formula:
    tree: Node
    parameters: list[str]
    columns: list[str]


def parse(text: str, columns: Sequence[str], target: str, features: Sequence[str]) -> Formula:
    """A name is a column if there is one; `x` is otherwise the first feature; the rest are parameters."""
    if len(text) > LONGEST_FORMULA:
        raise InputError("A formula may have {most} characters at most.", most=LONGEST_FORMULA)
    aliases = {"x": features[0]} if features else {}
    tree = _Parser(text, aliases | {_plain(name): name for name in columns}, target).formula()
    parameters = {leaf.name for leaf in leaves(tree) if isinstance(leaf, Parameter)}
    used = list(dict.fromkeys(leaf.column for leaf in leaves(tree) if isinstance(leaf, Variable)))
    if not 0 < len(parameters) <= MOST_PARAMETERS:
        raise InputError("A formula needs 1 to {most} parameters, such as a and b.", most=MOST_PARAMETERS)
    if not used:
        raise InputError("The formula uses no column. The columns are: {names}.", names=list(columns))
    in_natural_order = sorted(parameters, key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(9), name))
    return Formula(tree, in_natural_order, used)


def _plain(text: str) -> str:
    """Full-width letters, digits and signs as their ordinary selves."""
    return unicodedata.normalize("NFKC", text)


def _tokens(text: str) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(text):
        kind = str(match.lastgroup)
        word = _plain(match[kind])
        if kind == "exponent":
            power = word.replace("−", "-")
            tokens += [Token("sign", "^", match.start()), Token("number", power, match.start())]
        elif kind == "number":
            tokens.append(Token(kind, word.replace("。", "."), match.start()))
        else:
            tokens.append(Token(kind, SIGNS.get(match[kind]) or SIGNS.get(word, word), match.start()))
    return [*tokens, Token("end", "", len(text))]


class _Parser:
    """Recursive descent: one method for each level of precedence."""

    def __init__(self, text: str, columns: dict[str, str], target: str) -> None:
        self.text, self.columns, self.target = text, columns, target
        self.tokens = _tokens(text)
        self.depth = 0

    def formula(self) -> Node:
        self.skip_left_side()
        tree = self.sum()
        if self.tokens[0].kind != "end":
            raise self.unexpected(self.tokens[0])
        return tree

    def skip_left_side(self) -> None:
        words = [token.text for token in self.tokens]
        if "=" not in words:
            return
        left = "".join(words[: words.index("=")]).strip("`")
        if left.lower() not in ("y", "f(x)", "y(x)", _plain(self.target).replace(" ", "").lower()) and (
            left != _plain(self.target)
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
        tree = self.signed()
        while sign := self.take("*", "/"):
            tree = Call(sign, (tree, self.signed()))
        return tree

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > DEEPEST_NESTING:
            raise FormulaError(Note("The formula is nested too deeply."), self.text, self.tokens[0].position)
        if sign := self.take("+", "-"):
            tree = self.signed() if sign == "+" else Call("negate", (self.signed(),))
        else:
            tree = self.atom()
            if self.take("^"):
                tree = Call("^", (tree, self.signed()))
        self.depth -= 1
        return tree

    def atom(self) -> Node:
        if self.tokens[0].text == "(":
            return self.bracketed()
        token = self.tokens.pop(0)
        if token.kind == "number":
            return Number(float(token.text), token.text)
        if token.kind not in ("name", "quoted"):
            raise self.unexpected(token)
        if token.kind == "name" and self.tokens[0].text == "(":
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

    def call(self, token: Token) -> Node:
        name = OTHER_SPELLINGS.get(token.text.lower(), token.text.lower())
        if name not in FUNCTIONS:
            problem = Note(
                "“{name}” is not a function. Write * to multiply, or use one of: {functions}.",
                name=token.text,
                functions=" ".join(FUNCTIONS),
            )
            raise FormulaError(problem, self.text, token.position)
        return Call(name, (self.bracketed(),))

    def named(self, token: Token) -> Node:
        name = token.text.strip("`")
        if self.columns.get(name) == self.target:
            problem = Note("“{name}” is the target, so it cannot predict itself.", name=name)
        elif name in self.columns:
            return Variable(self.columns[name])
        elif token.kind == "quoted" or any("\u4e00" <= letter <= "\u9fff" for letter in name):
            problem = Note("There is no column “{name}”.", name=name)
        elif name in FUNCTIONS or name in OTHER_SPELLINGS:
            problem = Note("“{name}” needs brackets around its argument.", name=name)
        elif name.lower() in ("pi", "π"):
            return Number(math.pi, "pi")
        elif name == "e" and self.tokens[0].text == "^":
            return Number(math.e, "e")
        elif len(name) == 2 and name[0].isalpha() and name[1] == "x" and "x" in self.columns:
            problem = Note("Write {factor}*x to multiply.", factor=name[0])
        else:
            return Parameter(name)
        raise FormulaError(problem, self.text, token.position)

    def take(self, *signs: str) -> str | None:
        return self.tokens.pop(0).text if self.tokens[0].text in signs else None

    def unexpected(self, token: Token) -> FormulaError:
        if token.kind == "end":
            problem = Note("The formula ends too soon.")
        elif token.kind == "sign" and token.text != "(":
            problem = Note("“{sign}” does not belong here.", sign=token.text)
        else:
            problem = Note("A sign such as * is missing here. Names with spaces go in `backticks`.")
        return FormulaError(problem, self.text, token.position)
