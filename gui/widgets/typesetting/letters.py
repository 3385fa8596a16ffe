"""Runs of text: symbols with their italics, indices and bars, and plain words."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QApplication

from gui.widgets.typesetting.blocks import Block, beside, lowered

BOOK_FONTS = ["Times New Roman", "Liberation Serif", "Cambria Math", "DejaVu Serif", "DejaVu Sans"]
RAISED, LOWERED, BAR = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀᵗᵇ", "₀₁₂₃₄₅₆₇₈₉ᵢ", "\u0304"
LETTER = "[A-Za-zα-ωŷ]"
TOKENS = re.compile(
    f"(?P<raised>[{RAISED}]+)|(?P<lowered>[{LOWERED}]+)|(?P<word>exp|min)|(?P<letter>{LETTER}{BAR}?)"
    f"|(?P<other>(?:(?![{RAISED}{LOWERED}]|{LETTER}).)+)"
)
ABOVE, BELOW, AXIS = 0.8, 0.24, 0.27
"""In font sizes: a line's height, its depth, and the height of a minus sign."""


def symbols(text: str, size: float, colour: QColor) -> Block:
    return _symbols(text, round(size), colour.rgba())


def words(text: str, size: float, colour: QColor) -> Block:
    return _run(text, _font(round(size), family=QApplication.font().family()), colour)


def breakable(text: str) -> list[str]:
    """A line may break after a space, and before any Chinese character."""
    return re.findall(r"[^\s\u4e00-\u9fff]+\s*|[\u4e00-\u9fff][，。：；、）]*\s*|\s+", text)


def pen(colour: QColor, size: float) -> QPen:
    return QPen(colour, max(1, size / 17))


@lru_cache(maxsize=1024)
def _symbols(text: str, size: int, rgba: int) -> Block:
    return beside(_tokens(text, size, QColor.fromRgba(rgba)))


def _tokens(text: str, size: int, colour: QColor) -> Iterator[Block]:
    for token in TOKENS.finditer(text):
        if token.lastgroup in ("raised", "lowered"):
            plain = unicodedata.normalize("NFKC", token[0])
            index = _run(plain, _font(round(0.7 * size), italic=plain.islower()), colour)
            yield lowered(index, size * (-0.38 if token.lastgroup == "raised" else 0.18))
        elif token.lastgroup == "letter":
            letter = _run(token[0][0], _font(size, italic=True), colour)
            letter.width += 0.06 * size  # An italic leans into what follows.
            yield _barred(letter, size, colour) if token[0].endswith(BAR) else letter
        else:
            yield _run(token[0], _font(size), colour)


def _barred(letter: Block, size: int, colour: QColor) -> Block:
    """Fonts place a combining bar badly."""

    def draw(painter: QPainter, x: float, y: float) -> None:
        letter.draw(painter, x, y)
        painter.setPen(pen(colour, size))
        painter.drawLine(QLineF(x + 0.1 * size, y - 0.6 * size, x + letter.width, y - 0.6 * size))

    return Block(letter.width, letter.above, letter.below, draw)


def _run(text: str, font: QFont, colour: QColor) -> Block:
    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        painter.setPen(colour)
        painter.drawText(QPointF(x, y), text)

    size = font.pixelSize()
    return Block(QFontMetricsF(font).horizontalAdvance(text), ABOVE * size, BELOW * size, draw)


@cache
def _font(size: int, italic: bool = False, family: str = "") -> QFont:
    font = QApplication.font()
    if not family:
        font.setFamilies(BOOK_FONTS)
        font.setStyleHint(QFont.StyleHint.Serif)
    font.setPixelSize(max(size, 1))
    font.setItalic(italic)
    # So that its widths hold when a block is drawn smaller or larger.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font
