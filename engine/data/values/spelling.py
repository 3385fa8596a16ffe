"""Characters and words that mean the same: full-width digits, minus signs, ways to write "missing"."""

import re

import polars as pl

PADDING = " \t\r\n\0\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"

# Not Unicode's own NFKC folding, which would turn 10² into 102.
PLAIN_TWINS = {
    **{chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)},
    **dict.fromkeys("−–—‐‑﹣", "-"),
    **dict.fromkeys("\xa0\u2009\u202f\u3000", " "),
    **{"。": ".", "’": "'", "￥": "¥", "￡": "£"},
}
_TRANSLATION = str.maketrans(PLAIN_TWINS)
_NO_CENTS = r"([0-9][,.])--?([^0-9]*)$"  # A round price: 50,- €.
_D_EXPONENT = r"^([-+]?[.,]?[0-9][.,0-9]*)[dD] ?([-+]?[0-9]+)$"
_FORTRAN = r"^[-+]?(?:(?:[0-9]+[.,][0-9]*|\.[0-9]+)[dD][-+ ]?[0-9]|[0-9]+[dD](?:\+[0-9]|-[0-9]{2}))[0-9]*$"
"""Fortran writes D for E. It takes a decimal mark or a full exponent to tell that from the flats 1D2 and 3D-1."""
_GUARDED = r'^="(.*)"$'  # How web pages keep Excel from changing a cell.
_is_fortran = re.compile(_FORTRAN).match

MISSING = (
    *("", "na", "n/a", "n.a.", "nan", "null", "<na>", "nat", "\\n", "?", "-", "--", "---", ".", "..", "..."),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "#nv", "#wert!", "…", "/"),
)
NO_AMOUNT = (
    *("none", "nil", "missing", "unknown", "n.d.", "nd", "k.a.", "*", ":"),
    *("无", "無", "空", "缺", "缺失", "缺考", "未知", "暂无", "暂无数据"),
)
"""Missing among numbers and dates, but fair labels in a text column."""


def plain(text: str) -> str:
    text = text.strip(PADDING).translate(_TRANSLATION)
    text = re.sub(_GUARDED, r"\1", text) if text.startswith("=") else text
    if _is_fortran(text):
        return re.sub(_D_EXPONENT, r"\1E\2", text)
    return re.sub(_NO_CENTS, r"\g<1>00\2", text) if "-" in text else text


def all_plain(texts: pl.Series) -> pl.Series:
    texts = with_plain_twins(texts).str.replace(_GUARDED, "${1}").str.replace(_NO_CENTS, "${1}00${2}")
    # Beside 1.5D2, even 1D2 is a number.
    return texts.str.replace(_D_EXPONENT, "${1}E${2}") if texts.str.contains(_FORTRAN).any() else texts


def with_plain_twins(texts: pl.Series) -> pl.Series:
    is_ascii = (texts.str.len_bytes() == texts.str.len_chars()).all()
    return texts if is_ascii else texts.str.replace_many(PLAIN_TWINS)


def tidy(texts: pl.Series) -> pl.Series:
    """Without padding, and with accents joined to their letters: macOS keeps them apart."""
    texts = texts.str.strip_chars(PADDING)
    return texts.str.normalize("NFC") if texts.str.contains("[\u0300-\u036f]").any() else texts
