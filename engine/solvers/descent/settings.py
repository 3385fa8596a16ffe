"""What can be set on gradient descent."""

from dataclasses import dataclass, fields

from engine.core import Note, Settings, setting
from engine.solvers.base import step_limit_setting
from engine.solvers.descent.rules import RULES, Plain


@dataclass(frozen=True)
class DescentSettings(Settings):
    rate: float | None = setting(
        None,
        Note("Learning rate"),
        Note("Each step moves the coefficients by this number times the gradient of J = Σ residual² / 2m."),
        low=1e-300,
        high=1e300,
        brief=Note("rate"),
    )
    scale: bool = setting(
        True,
        Note("Scale the features"),
        Note("Descend on features with mean 0 and deviation 1. Results are still in the data's units."),
        brief=Note("scaling"),
    )
    steps: int | None = step_limit_setting(None)
    rule: str = setting(
        "plain",
        Note("Update rule"),
        Note("How the gradient becomes a step."),
        choices={name: rule.title for name, rule in RULES.items()},
    )
    momentum: float = setting(
        0.9,
        Note("Momentum β"),
        Note("The share of the earlier direction that each step keeps."),
        low=0,
        high=0.9999,
        brief=Note("β"),
        needs=("rule", ("momentum", "adam")),
    )
    memory: float | None = setting(
        None,
        Note("Memory ρ"),
        Note("The share of the earlier squared gradients that is kept: usually 0.9, and 0.999 for Adam."),
        low=0,
        high=0.99999,
        advanced=True,
        needs=("rule", ("rmsprop", "adam")),
    )
    decay: float | None = setting(
        None,
        Note("Rate decay"),
        Note(
            "After t steps the rate is divided by 1 + decay × t. A typed rate stays constant unless this is set."
        ),
        low=0,
        advanced=True,
    )
    begin: str = setting(
        "zero",
        Note("Start"),
        Note("Where descent begins. For a formula, “Zero start” means its starting values."),
        choices={"zero": Note("Zero start"), "random": Note("Random start"), "typed": Note("Typed start")},
        advanced=True,
    )
    begin_at: tuple[float, ...] = setting(
        (),
        Note("Start at"),
        Note("The coefficients in the data's units, intercept first. Or click the loss landscape."),
        blank=Note("Zero"),
        advanced=True,
        needs=("begin", ("typed",)),
    )
    threshold: float | None = setting(
        None,
        Note("Stop at loss"),
        Note("Stop once the loss J falls below this. Noisy data cannot go below their least loss."),
        low=0,
        high=1e300,
        blank=Note("off"),
        advanced=True,
    )
    epsilon: float | None = setting(
        None,
        Note("Stop at change"),
        Note("Stop once no coefficient changes by this much in a step. 0 turns this rule off."),
        low=0,
        advanced=True,
    )

    def make_rule(self) -> Plain:
        """Each rule takes the settings that it has a field for."""
        values = {part.name: getattr(self, part.name, None) for part in fields(RULES[self.rule])}
        return RULES[self.rule](**{name: value for name, value in values.items() if value is not None})


@dataclass(frozen=True)
class MiniBatchSettings(DescentSettings):
    batch_size: int | None = setting(
        None,
        Note("Batch size"),
        Note("The rows read for each step: 32 unless the data are few."),
        low=1,
        high=10**8,
        brief=Note("batch"),
    )
