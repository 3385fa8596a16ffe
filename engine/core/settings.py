"""Typed settings that describe themselves, so that forms, options and checks all follow from them."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, get_args, get_origin

from engine.core.notes import InputError, Note, readable

T = TypeVar("T")
AUTOMATIC = Note("automatic")


class Mention(Note):
    """A label as it reads within a name, without its capital and its symbol: "Inertia w" is "inertia"."""

    def __init__(self, label: Note) -> None:
        super().__init__(label.template, **label.values)

    def render(self, translate: Callable[[str], str] = str, typeset: bool = False) -> str:
        words = re.sub(r" [A-Za-zα-ω][₀-₉]?$", "", super().render(translate, typeset))
        return words[:1].lower() + words[1:]


@dataclass(frozen=True)
class Setting:
    name: str
    kind: type
    """bool, int, float, str (one of `choices`) or tuple (of floats)."""
    default: Any
    label: Note
    tip: Note
    low: float = -1e100
    high: float = 1e100
    choices: dict[str, Note] = field(default_factory=dict)
    blank: Note = AUTOMATIC
    """What None means, where that is the default."""
    brief: Note | None = None
    """A shorter label, for the name of a run."""
    advanced: bool = False
    routine: bool = False
    """In plain sight, though it says nothing of how the method works."""
    needs: tuple[str, tuple[str, ...]] | None = None
    """Another setting, and the values of it under which this one matters."""

    @property
    def essential(self) -> bool:
        return not (self.advanced or self.routine)

    def of(self, settings: "Settings") -> Any:
        return getattr(settings, self.name)

    def parse(self, text: str) -> Any:
        if not text.strip():
            return self.default
        if self.kind is str:
            return self.checked(text)
        if self.kind is tuple:
            return self.checked(parse_numbers(text))
        number = parse_number(text)
        return self.checked(int(number) if self.kind is int and number.is_integer() else number)

    def show(self, value: Any) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(self.show, value))
        return "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)

    def caption(self, settings: "Settings") -> Note:
        """Its value in a few words that make sense alone: "Adam", "inertia 0.4", "scaling: off"."""
        value, name = self.of(settings), self.brief or Mention(self.label)
        if self.choices:
            return self.choices[value]
        if self.kind is bool or value in (None, ()):
            return self.stated(settings, name)
        shown = [readable(number, 4) for number in value] if self.kind is tuple else self.show(value)
        return Note("{name} {value}", name=name, value=shown)

    def stated(self, settings: "Settings", label: Note | None = None) -> Note:
        value = self.of(settings)
        on = Note("on") if value else Note("off")
        state = on if self.kind is bool else self.choices.get(value) or self.show(value) or self.blank
        return Note("{label}: {state}", label=label or self.label, state=state)

    def checked(self, value: Any) -> Any:
        if value is None or self.kind is bool:
            return value
        if self.kind is str:
            if value not in self.choices:
                raise InputError(
                    "{label}: choose one of {choices}.", label=self.label, choices=[*self.choices]
                )
        elif self.kind is int and not isinstance(value, int):
            raise InputError("{label}: a whole number is needed.", label=self.label)
        elif not all(self.low <= n <= self.high for n in (value if self.kind is tuple else [value])):
            limits = {"low": float(self.low), "high": float(self.high)}
            raise InputError("{label}: the value must be from {low} to {high}.", label=self.label, **limits)
        return value

    def applies(self, settings: "Settings") -> bool:
        return self.needs is None or getattr(settings, self.needs[0]) in self.needs[1]


def setting(default: T, label: Note, tip: Note, **details: Any) -> T:
    """A dataclass field that carries the rest of its `Setting`."""
    return field(default=default, metadata={"label": label, "tip": tip, **details})


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for described in self.describe():
            described.checked(getattr(self, described.name))

    @classmethod
    def describe(cls) -> list[Setting]:
        return [Setting(f.name, _kind(f.type), f.default, **f.metadata) for f in fields(cls)]

    def acts_like(self, other: "Settings") -> bool:
        """Whether they agree in every setting that has an effect."""
        return all(s.of(self) == s.of(other) for s in self.describe() if s.applies(self))

    def changes(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        return {s.name: getattr(self, s.name) for s in self.describe() if getattr(self, s.name) != s.default}


def parse_number(text: str) -> float:
    try:
        plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("。", ".")
        number = float(re.sub(r"^\s*(-?)0,", r"\g<1>0.", plain))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError("“{text}” is not a number.", text=text.strip())
    return number


def parse_numbers(text: str) -> tuple[float, ...]:
    return tuple(parse_number(word) for word in re.split(r"[\s,;，；、]+", text) if word)


def _kind(annotation: Any) -> type:
    if get_origin(annotation) is tuple:
        return tuple
    kind: type = next(iter(get_args(annotation)), annotation)
    return kind
