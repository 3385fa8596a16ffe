"""Mathematics as a small tree, which the window typesets and which also reads as plain text.

A string is symbols, with Unicode's raised and lowered letters for its indices. Words and users' names are Notes.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

import numpy as np

from engine.core import Floats, Note, printed

MOST_CELLS = 6  # Across or down a matrix.
Piece: TypeAlias = "str | Note | Fraction | Root | Grid | Tinted | Strand | tuple[Piece, ...]"


class Tint(Enum):
    """What has a tint in the working has the same one in the picture."""

    RUN = auto()
    INK = auto()
    FAINT = auto()
    HIDDEN = auto()
    """Yet to come. It keeps its room."""
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()


@dataclass(frozen=True)
class Fraction:
    top: Piece
    bottom: Piece


@dataclass(frozen=True)
class Root:
    inside: Piece


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[Piece]]


class Matrix(Grid):
    """In brackets."""


class Sums(Grid):
    """A table that is ruled under its headings and above its totals."""


@dataclass(frozen=True)
class Tinted:
    inside: Piece
    tint: Tint
    caption: "Piece | None" = None
    """Written under it."""


@dataclass(frozen=True)
class Strand:
    """A chromosome."""

    bits: Sequence[int]
    tints: Sequence[Tint]
    gene: int
    """Bits to a gene."""
    cuts: Sequence[int] = ()
    """Each lies before this bit."""


class Line:
    """A line of working under a short label. Where it is too long, it breaks between its pieces."""

    def __init__(self, label: Note | None, *pieces: Piece) -> None:
        self.label, self.pieces = label, pieces


def number(value: float, digits: int = 6) -> str:
    return printed(float(value), digits)


def told_apart(*values: float, digits: int = 5) -> list[str]:
    """With as many more digits as show that they differ."""
    while digits < 12 and len({number(value, digits) for value in values}) < len({*values}):
        digits += 1
    return [number(value, digits) for value in values]


def factor(value: float, digits: int = 6) -> str:
    """A number that follows a sign."""
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def matrix(values: Floats, digits: int = 6, shape: tuple[int, int] | None = None) -> Matrix:
    """A vector stands as a column. `shape` is that of the whole, where `values` is only its top left corner."""
    values = np.asarray(values).reshape(len(values), -1)
    height, width = shape or values.shape
    down, across = min(len(values), MOST_CELLS + 2), min(values.shape[1], MOST_CELLS)
    rows = [
        [number(value, digits) for value in row[:across]] + ["⋯"] * (width > across) for row in values[:down]
    ]
    return Matrix(rows + [["⋮"] * across + ["⋱"] * (width > across)] * (height > down))


def spelled(lines: Iterable[Line], translate: Callable[[str], str] = str) -> str:
    """For the clipboard and for screen readers."""

    def spell(piece: Piece) -> str:
        match piece:
            case str():
                return piece
            case Note():
                return piece.render(translate)
            case Fraction(top, bottom):
                return f"{grouped(top)}/{grouped(bottom)}"
            case Root(inside):
                return f"√{grouped(inside)}"
            case Matrix(rows):
                return f"[{'; '.join(', '.join(map(spell, row)) for row in rows)}]"
            case Grid(rows):
                return "\n".join("\t".join(map(spell, row)) for row in rows)
            case Tinted(inside):
                return spell(inside)
            case Strand(bits, _, gene):
                return " ".join("".join(map(str, bits[at : at + gene])) for at in range(0, len(bits), gene))
        return "".join(map(spell, piece))

    def grouped(piece: Piece) -> str:
        return f"({text})" if " " in (text := spell(piece).strip()) else text

    def whole(line: Line) -> str:
        text = "".join(spell(piece) + " " * isinstance(piece, Note) for piece in line.pieces).rstrip()
        return f"{spell(line.label)}: {text}" if line.label else text

    return "\n".join(map(whole, lines))
