"""Values as Python source.

A user's text enters a script in two ways only: as a string literal, or as a name that `identifiers` has passed.
"""

import keyword
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from engine.core import Floats
from engine.exports.script import standalone
from engine.objective.objective import Objective

RESERVED = {"np", "absolute"}  # What a script's model calls, and so what a column must not hide.
LINE_LENGTH = 100
MOST_LISTED = 25


class Code(str):
    """Text that goes into a script as it is. Any other value goes in as a literal."""


class Writer:
    """Writes values as the code that makes them, and notes whose source that code needs."""

    def __init__(self, save: Callable[[str, Floats], str]) -> None:
        self.save = save
        """Puts a long array beside the script, and gives the name of its file."""
        self.needed: dict[Any, None] = {}
        self.field_types: dict[str, str] = {}

    def use(self, thing: Any) -> str:
        self.needed[thing] = None
        return str(thing.__name__)

    def code(self, value: Any, name: str = "") -> str:
        if isinstance(value, Objective):
            return "objective"
        if isinstance(value, np.ndarray):
            return self._array(value, name)
        if isinstance(value, np.random.Generator):
            seed, state = getattr(value.bit_generator.seed_seq, "entropy", None), value.bit_generator.state
            fresh = state == np.random.default_rng(seed).bit_generator.state
            return f"np.random.default_rng({seed})" if fresh else f"{self.use(standalone.resumed)}({state})"
        if isinstance(value, list | tuple):
            inside = listed(Code(self.code(item, name)) for item in value)
            return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
        if not is_dataclass(value):
            return literal(value.item() if isinstance(value, np.generic) else value)
        arguments, named = [], False
        for part in (part for part in fields(value) if part.init):
            held = getattr(value, part.name)
            named |= isinstance(held, int | float)
            if not (isinstance(held, int | float) and held == part.default):
                self.field_types[part.name] = _type_of(held)
                arguments.append(Code(f"{part.name}=" * named + self.code(held, part.name)))
        return f"{self.use(type(value))}({listed(arguments)})"

    def _array(self, array: Floats, name: str) -> str:
        if not array.any() and array.dtype == float:
            return f"np.zeros({array.shape if array.ndim > 1 else len(array)})"
        if array.size <= MOST_LISTED or array.dtype != float:
            return f"np.array({self.code(array.tolist())})"
        file = f"Path(__file__).parent / {self.save(name, array)!r}"
        return f'np.loadtxt({file}, delimiter=",", skiprows=1, ndmin={array.ndim}, encoding="utf-8-sig")'


def _type_of(value: object) -> str:
    kind = type(value.item() if isinstance(value, np.generic) else value).__name__
    return {"ndarray": "np.ndarray", "Generator": "np.random.Generator", "NoneType": "None"}.get(kind, kind)


def literal(value: object) -> str:
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"float('{value}')"
    return value if isinstance(value, Code) else repr(value)


def listed(values: Iterable[object], indent: int = 0) -> Code:
    """The inside of a list: on one line if it is short, else on as few as it needs."""
    items = [literal(value) for value in values]
    if len(", ".join(items)) <= LINE_LENGTH - 10:
        return Code(", ".join(items))
    lines, margin = [""], "\n" + " " * indent
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > LINE_LENGTH - 10:
            lines.append("")
        lines[-1] += f" {item},".replace("\n", margin + "    ")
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
