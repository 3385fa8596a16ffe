"""Labels as categories. North, north and NORTH are one."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from engine.core import Floats, Note
from engine.data.table import Column, Kind
from engine.data.values import spelling
from engine.data.values.texts import Labels

_is_genotype = re.compile(r"(?i)(?:([a-z])\1)+").fullmatch


def category_column(name: str, cells: pl.Series, distinct: pl.DataFrame) -> Column:
    """`distinct` has each `text` that is a label, and its `count`. A category goes by its commonest spelling."""
    texts = distinct["text"]
    # In AA, Aa and aa, the case is all the difference.
    keys = texts if all(map(_is_genotype, Labels(texts))) else _keys(texts)
    spellings = (
        distinct.select("text", "count", key=keys)
        .sort("count", descending=True, maintain_order=True)
        .sort("key", maintain_order=True)
        .with_columns(code=pl.col("key").rle_id())
    )
    is_usual = spellings["code"].is_first_distinct()
    labels, others = spellings["text"].filter(is_usual), spellings.filter(~is_usual)
    notes = tuple(
        Note(
            "In “{column}”, spellings such as “{example}” and “{label}” are one category.",
            column=name,
            example=text,
            label=labels[code],
        )
        for text, code in others.head(1).select("text", "code").iter_rows()
    )
    codes = cells.replace_strict(spellings["text"], spellings["code"], default=None, return_dtype=pl.Float64)
    return Column(name, codes.to_numpy(), Kind.TEXT, labels=Labels(labels), notes=notes)


def positions_among(labels: Sequence[str], texts: Sequence[str]) -> Floats:
    """Which label each text stands for: itself, or else the only one that is spelled like it. NaN for none."""
    known, given = (pl.Series(list(some), dtype=pl.String) for some in (labels, texts))
    keys = _keys(known)
    exact = {label: place for place, label in enumerate(known)}
    alike = {
        key: place for place, (key, alone) in enumerate(zip(keys, keys.is_unique(), strict=True)) if alone
    }
    pairs = zip(given, _keys(spelling.tidy(given)), strict=True)
    return np.array([exact.get(text, alike.get(key, np.nan)) for text, key in pairs], dtype=float)


def _keys(texts: pl.Series) -> pl.Series:
    """The same for texts that differ only in letter case, character width, spacing or a closing full stop."""
    spaced = spelling.with_plain_twins(texts).str.replace_all(r"\s{2,}|[^\S ]", " ")
    return spaced.str.strip_suffix(".").str.to_lowercase()
