"""Python source, joined from the pieces in `resources/scripts`.

A user's text enters it in two ways only: as a string literal, or as a name that `identifiers` has passed.
"""

import keyword
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from string import Template

from resources import FOLDER

RESERVED = {"np", "absolute"}
"""What a script's model calls, and so what a column must not hide."""
LINE_LENGTH = 100


class Code(str):
    """Text that goes into a script as it is. Any other value goes in as a literal."""


def piece(name: str, /, **values: object) -> str:
    return Template(_pieces()[name]).substitute({key: literal(value) for key, value in values.items()})


def has_piece(name: str) -> bool:
    return name in _pieces()


def joined(pieces: Iterable[str]) -> str:
    """With two empty lines around functions and one elsewhere."""
    text = "\n\n".join(filter(None, pieces)) + "\n"
    text = re.sub(r"\n+(?=def )", "\n\n\n", text)
    return re.sub(r"(?m)(^    return .*|^    \]|^    \))\n\n+(?=\S)", "\\1\n\n\n", text)


def literal(value: object) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
    return repr(value)


def listed(values: Iterable[object], indent: int = 0) -> Code:
    """The inside of a list: on one line if it is short, else on as few as it needs."""
    items = [literal(value) for value in values]
    if len(", ".join(items)) <= LINE_LENGTH - 30:
        return Code(", ".join(items))
    lines, margin = [""], "\n" + " " * indent
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > LINE_LENGTH - 10:
            lines.append("")
        lines[-1] += f" {item},"
    return Code("".join(f"{margin}   {line}" for line in lines) + margin)


def identifiers(names: Sequence[str]) -> dict[str, Code]:
    """A distinct Python name for each, as like it as may be."""
    taken, chosen = set(RESERVED), {}
    for name in names:
        # Python itself treats names that differ only in width as one.
        word = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name))[:40].strip("_")
        word = unicodedata.normalize("NFKC", word) if word.isidentifier() else "column"
        candidate, number = word, 1
        while candidate in taken or keyword.iskeyword(candidate):
            number += 1
            candidate = f"{word}_{number}"
        taken.add(candidate)
        chosen[name] = Code(candidate)
    return chosen


@cache
def _pieces() -> dict[str, str]:
    text = "\n".join(path.read_text("utf-8") for path in sorted((FOLDER / "scripts").glob("*.txt")))
    _, *parts = re.split(r"(?m)^## (.+)\n", text)
    return {name: body.rstrip() for name, body in zip(parts[::2], parts[1::2], strict=True)}
