"""Names that would be taken for a parameter, although a textbook means something else: bt, lnx, radio for Radio.

Each is replaced by what was probably meant, and marked, so that the parser refuses it and offers the correction.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import accumulate

from engine.core import Note
from engine.formula.expression import FUNCTIONS
from engine.formula.tokens import Token, plain

SPELLINGS = {"log": "ln", "lg": "log10", "asin": "arcsin", "acos": "arccos", "atan": "arctan"}
GREEK = "alpha|beta|gamma|delta|eps(?:ilon)?|eta|theta|kappa|lambda|mu|nu|xi|rho|sigma|tau|phi|chi|psi|omega"
SYMBOLS = r"K[admis]|[VK]m|[A-Za-z]m(?:ax|in)|[vNI]o|Ea|pH"
LETTER = re.compile(rf"(?:(?i:{GREEK})|{SYMBOLS}|[^\W\d_\u4e00-\u9fff])(?:_?\d+)?")
"""A parameter as a textbook writes it: b, b1, β₁, omega, Vmax."""
WELL_KNOWN = re.compile(rf"(?i:{GREEK}|pi|intercept|slope|offset|const(?:ant)?)|{SYMBOLS}|K[A-Z]")
FACTOR = re.compile("|".join(sorted({*FUNCTIONS, "log", "lg", "pi", "π"}, key=len, reverse=True)))
LONGEST_SPLIT = 40
ALIKE = 0.8  # The share of two names that must match for one to be a slip of the other.


def function_named(name: str) -> str | None:
    name = SPELLINGS.get(name.lower(), name.lower())
    return name if name in FUNCTIONS else None


class Slips:
    def __init__(self, text: str, tokens: list[Token], columns: Collection[str]) -> None:
        self.text, self.columns, self.factors = text, columns, cache(self._factors)
        self.tokens = [*self._with_whole_names(tokens)]
        self.words = {token.text.strip("`") for token in self.tokens}
        self.used = {name for name in columns if name in self.words}
        self.constants = self._constant_terms()

    def mended(self) -> list[Token]:
        mended: list[Token] = []
        for place, token in enumerate(self.tokens):
            before, after = self.tokens[place - 1], [later.text for later in self.tokens[place + 1 :]]
            mended += (token.kind == "name" and self._meant(token, before, after)) or [token]
        return mended

    def _constant_terms(self) -> list[str]:
        """The parameters that are a whole term of the formula."""
        texts = ["+", *(token.text or "+" for token in self.tokens)]
        depths = accumulate((text == "(") - (text == ")") for text in texts[1:])
        places = zip(self.tokens, depths, texts, texts[2:], strict=False)
        alone = (token for token, depth, *signs in places if not depth and set(signs) <= {"+", "-"})
        return [token.text for token in alone if token.kind == "name" and token.text not in self.columns]

    def _with_whole_names(self, tokens: list[Token]) -> Iterator[Token]:
        """Finds floor area, Sepal.Length and 1stFlrSF where their backticks are missing."""
        present = (name for name in self.columns if not name.isidentifier() and name in self.text)
        names = [name for name in present if re.fullmatch(r"[\w. -]*[^\W\d][\w. -]*(\(.*\))?", name)]
        names = sorted((name for name in names if not function_named(name.partition("(")[0])), key=len)
        end = 0
        for token in tokens:
            rest = self.text[token.position :]
            if token.position < end:
                continue
            if whole := [name for name in names if re.match(re.escape(name) + r"(?!\w)", rest)]:
                doubt = Note("The name “{name}” needs `backticks`.", name=whole[-1])
                token = Token("quoted", whole[-1], token.position, doubt)
                end = token.position + len(whole[-1])
            yield token

    def _meant(self, token: Token, before: Token, after: list[str]) -> list[Token]:
        name, called = token.text, after[0] == "("
        if name in self.columns or (
            WELL_KNOWN.fullmatch(name) and name.lower() not in map(_bare, self.columns)
        ):
            return []
        if function_named(name):
            if name.lower() not in ("asin", "acos") or before.text in ("*", "/"):
                return []
            doubt = Note(
                "“{name}” has two meanings. For the inverse, write arc{function}.",
                name=name,
                function=name[1:].lower(),
            )
            return [replace(token, text=name[0], doubt=doubt), replace(token, text=name[1:])]
        if not called and (column := self._same_column(name)):
            return [Token("quoted", column, token.position, Note("There is no column “{name}”.", name=name))]
        if pieces := self._product(name, before, after):
            renamed = "_".join(piece for piece in pieces if piece != "^")
            doubt = Note(
                "“{name}” would be one parameter. If that is meant, write {renamed}.",
                name=name,
                renamed=renamed,
            )
            kinds = ("sign" if piece == "^" else "number" if piece.isdigit() else "name" for piece in pieces)
            return [
                Token(kind, piece, token.position, doubt) for kind, piece in zip(kinds, pieces, strict=True)
            ]
        if not called and (column := self._misspelt_column(name)):
            return [Token("quoted", column, token.position, Note("There is no column “{name}”.", name=name))]
        return []

    def _same_column(self, name: str) -> str | None:
        """A single letter may well be a parameter, as T is beside the column t."""
        if len(name) == 1 and name != "X" and (self.used or name in "abc"):
            return None
        spare = (c for c in self.columns if len(name) not in (2, 3) or c not in self.used)
        return next((column for column in spare if _bare(column) == _bare(name)), None)

    def _misspelt_column(self, name: str) -> str | None:
        """b_area and area0 are named after their column on purpose."""
        spare = {_bare(c): c for c in self.columns if _bare(c) not in _bare(name)}
        alike = get_close_matches(_bare(name), spare, 1, ALIKE) if len(name) > 3 else []
        return spare[alike[0]] if alike else None

    def _product(self, name: str, before: Token, after: list[str]) -> list[str]:
        """One parameter at most, then columns or functions. So x0, tau, max and lnA stay whole."""
        # In (t − t0)/dt, it is a width.
        if len(name) > LONGEST_SPLIT or (before.text == "/" and name[0] == "d"):
            return []
        heads = [[name[:end]] for end in range(1, len(name)) if LETTER.fullmatch(name[:end])]
        # Two may follow a number, as in 2abx.
        heads += [[*name[:2]]] * (before.kind == "number" and name[:2].isalpha())
        for head in ([], *heads):
            factors = self.factors(name[len("".join(head)) :], after[0]) or []
            # x2 is the square of x only as a factor, and in bTV*TV the first is named after the second.
            is_subscript = "^" in factors and (before.text != "*" or name[:-1] + "1" in self.words)
            is_whole = not factors or after[:2] == ["*", factors[-1]] or (is_subscript and not head)
            if not is_whole and len(head + factors) > 1:
                return head + factors
        if name in self.constants and len(set(self.constants)) > 1:  # Nobody means two, so xb is x*b.
            for cut in range(1, len(name)):
                halves = [name[:cut], name[cut:]]
                if all(half.isalpha() for half in halves) and any(half in self.columns for half in halves):
                    return halves
        exponent = after[1:4] if after[1:2] == ["("] else after[1:2]
        is_base = after[0] == "^" and any(word in self.columns for word in exponent)  # As in ab^x.
        return (
            [*name] if is_base and len(name) == 2 and name.isalpha() and name[0] not in self.columns else []
        )

    def _factors(self, rest: str, following: str, is_argument: bool = False) -> list[str] | None:
        if not rest or (rest == "e" and following == "^"):
            return [rest] * bool(rest)
        for end in range(len(rest), 0, -1):
            piece, is_last = rest[:end], end == len(rest)
            if piece in self.columns or (piece == "X" and "x" in self.columns):
                piece = piece if piece in self.columns else "x"
                if re.fullmatch("[2-9]", rest[end:]) and not is_argument:
                    return [piece, "^", rest[end:]]
            elif FACTOR.fullmatch(piece):
                if is_last and following != "(" and function_named(piece):
                    continue
            elif is_last or not (is_argument and (LETTER.fullmatch(piece) or piece.isdigit())):
                continue
            # After sin or π there may be a parameter again, as in sinwt, or a number.
            if (others := self.factors(rest[end:], following, bool(FACTOR.fullmatch(piece)))) is not None:
                return [piece, *others]
        return None


@lru_cache(maxsize=2**14)
def _bare(name: str) -> str:
    """Without its unit, its spaces and its capitals."""
    return re.sub(r"[(\[].*|[\W_]", "", plain(name)).casefold()
