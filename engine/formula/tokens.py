"""A formula's text, cut into numbers, names and signs."""

import re
import unicodedata
from dataclasses import dataclass

from engine.core import Note

SIGNS = {
    **{"**": "^", "×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "[": "(", "]": ")", "【": "(", "】": ")"},
    # A Chinese input method types these for the key ^.
    **{"……": "^", "…": "^"},
}
POINTS = ".．。｡"  # A Chinese input method types any of them for the key with the dot.
TOKEN = re.compile(
    rf"""(?P<number>(?:\d+[{POINTS}]?\d*|[{POINTS}]\d+)(?:[eE][+-]?\d+)?)
      | (?P<quoted>`[^`]+`)
      | (?P<exponent>⁻?[⁰¹²³⁴-⁹]+)
      | (?P<library>(?:np|numpy|math)[{POINTS}])?(?P<name>[^\W\d¼-¾][^\W⁰¹²³⁴-⁹]*)
      | (?P<sign>\*\*|……|\S)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    kind: str
    text: str
    position: int
    doubt: Note | None = None
    """Why this is a guess at what was meant, and not what was typed."""


def plain(text: str) -> str:
    """Full-width letters, digits and signs as their ordinary selves."""
    return unicodedata.normalize("NFKC", text)


def tokens_of(text: str) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(text):
        kind, at = str(match.lastgroup), match.start()
        word = plain(match[kind])
        if kind == "exponent":
            tokens += [Token("sign", "^", at), Token("number", word.replace("−", "-"), at)]
        elif kind == "number":
            tokens.append(Token(kind, word.replace("。", "."), at))
        elif match["library"] and word in ("asin", "acos"):
            tokens.append(Token(kind, "arc" + word[1:], at))
        elif word == "√":
            tokens.append(Token("name", "sqrt", at))
        else:
            tokens.append(Token(kind, SIGNS.get(match[kind]) or SIGNS.get(word, word), at))
    return [*tokens, Token("end", "", len(text))]
