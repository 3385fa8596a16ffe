"""Numbers and columns' names in LaTeX that compiles."""

import re
import unicodedata

from engine.core import Note

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξοπρςστυφχψωΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
        # LaTeX has no command for a letter that looks like a Latin one.
        r"""\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi o \pi \rho
        \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi
        O \Pi P \Sigma T \Upsilon \Phi X \Psi \Omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
_SIGNS = {"<": "<", ">": ">", "|": "|", "≤": r"\le", "≥": r"\ge", "−": "-", "∆": r"\Delta"}
"""In text, LaTeX refuses these or prints others in their place."""
_IN_TEXT = {
    **{sign: "\\" + sign for sign in "{}$&#%_"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    **{"℃": "°C", "℉": "°F"},
}
_LOW, _HIGH = "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"
_GREEK_LETTER = "\u00b5\u0386-\u03ff\u2126"
_PIECE = re.compile(f"([{_LOW}{_HIGH}]+|[{_GREEK_LETTER}{''.join(_SIGNS)}])")
_ANY_LATEX_READS = re.compile("[ -~¡-ª¬-º¼-ÏÑ-Ýß-ïñ-ýÿ–—‘’“”‰€…]")


def latex_number(digits: str) -> str:
    return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", digits)


def latex_name(name: str) -> str:
    """Words as text; Greek letters, signs, and raised or lowered digits as mathematics."""
    name = re.sub(r"[\s\x00-\x1f]", " ", name).replace("㎡", "m²")
    pieces = _PIECE.split(name)
    return " ".join(
        _mathematics(piece) if place % 2 else _text(piece) for place, piece in enumerate(pieces) if piece
    )


def latex_needs(latex: str) -> Note | None:
    """What a document must have beyond amsmath."""
    others = _ANY_LATEX_READS.sub("", latex)
    if any(unicodedata.east_asian_width(letter) in "WF" for letter in others):
        return Note("Chinese names need XeLaTeX and {line}.", line=r"\usepackage{ctex}")
    if others:
        return Note(
            "These letters need XeLaTeX and a font that has them: {letters}.", letters=sorted(set(others))
        )
    return None


def _text(words: str) -> str:
    if re.fullmatch("[A-Za-z]", words):
        return words
    return r"\text{" + words.translate(str.maketrans(_IN_TEXT)) + "}"


def _mathematics(piece: str) -> str:
    if piece[0] in _LOW + _HIGH:
        scripts = {"_": [c for c in piece if c in _LOW], "^": [c for c in piece if c in _HIGH]}
        return "".join(f"{mark}{{{_plain(''.join(run))}}}" for mark, run in scripts.items() if run)
    if piece in _SIGNS:
        return f"{{{_SIGNS[piece]}}}"
    plain = _plain(piece)
    command = _GREEK.get(plain[0]) or _text(piece)
    return rf"\acute{{{command}}}" if "\u0301" in plain else command


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKD", text).replace("−", "-")
