"""Runs are named by what differs: from the solver's other runs, or between then and now."""

from collections.abc import Iterable, Iterator

from engine.core import Note, Settings
from engine.models.spec import FAMILIES, ModelSpec

MOST_DEFAULTS_NAMED = 2


def distinctions(settings: Settings, others: Iterable[Settings]) -> list[Note]:
    """Of the settings that vary, those that were changed. A run with none changed is named by its defaults."""
    rivals = [other for other in others if other != settings]
    varying = [s for s in settings.describe() if any(s.of(other) != s.of(settings) for other in rivals)]
    if not any(map(settings.acts_like, rivals)):
        varying = [s for s in varying if s.applies(settings)]
    changed = [s for s in varying if s.of(settings) != s.default]
    if changed:  # The name must not fit a rival that has these changes and more.
        alike = [other for other in rivals if all(s.of(other) == s.of(settings) for s in changed)]
        named = [s for s in varying if s in changed or any(s.of(other) != s.of(settings) for other in alike)]
    else:
        named = [s for s in varying if s.choices] or varying
        if len(named) > MOST_DEFAULTS_NAMED:
            return [Note("defaults")]
    # "Start at 1, 2" says already that the start is typed.
    implied = {s.needs[0] for s in named if s.needs and s.kind is tuple and s.of(settings)}
    return [s.caption(settings) for s in sorted(named, key=lambda s: not s.choices) if s.name not in implied]


def model_then(then: ModelSpec, now: ModelSpec) -> Iterator[Note]:
    """What an earlier model had, where it is not the present one."""
    if then.family != now.family and then.family not in ("polynomial", "formula"):
        yield FAMILIES[then.family]
    if then.family == "polynomial" and (then.family, then.degree) != (now.family, now.degree):
        yield Note("degree {degree}", degree=then.degree)
    if then.family == "formula" and (then.family, then.formula) != (now.family, now.formula):
        yield Note("{value}", value=then.formula)
    elif then.family == "formula":
        yield from [Note("another start")] * (then.starts != now.starts)
        yield from [Note("other bounds")] * (then.bounds != now.bounds)
    if dropped := [name for name in then.features if name not in now.features]:
        yield Note("with {features}", features=dropped)
    if added := [name for name in now.features if name not in then.features]:
        yield Note("without {features}", features=added)
    if then.intercept != now.intercept:
        yield Note("with an intercept") if then.intercept else Note("no intercept")
    if then.holdout != now.holdout:
        share = Note("{percent}% held out", percent=round(100 * then.holdout))
        yield share if then.holdout else Note("no test rows")
