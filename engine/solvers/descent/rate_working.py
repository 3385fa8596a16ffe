"""Why a step's α is not the rate in the settings."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.core import Note
from engine.solvers.descent.rates import MOST_FADING, Fading, Schedule
from engine.solvers.showing.maths import Fraction, Line, Piece, number

SEARCHED = Note("Each step tries a tenth more than the last, and halves it until the loss falls by enough.")
RETUNED = Note("The automatic rate is tuned again as the run goes.")


class RateOrigin(NamedTuple):
    schedule: Schedule | None
    """None where each step searches for its rate."""
    retuned: bool
    earlier_steps: int

    def working(self, rate: float) -> Iterator[Line]:
        schedule, result = self.schedule, f" = {number(rate)}      "
        remarks = [RETUNED] * self.retuned
        if schedule is None:
            yield Line(Note("Rate"), ("α", result), SEARCHED)
        elif rate != schedule.rate:
            terms = Note(
                "k is the rate decay, and t counts the steps after step {number}.", number=schedule.hold + 1
            )
            yield Line(Note("Rate"), *self._decay(schedule), result, terms, *remarks)
        elif remarks:
            yield Line(Note("Rate"), ("α", result), *remarks)

    def _decay(self, schedule: Schedule) -> tuple[Piece, Piece]:
        first, t = number(schedule.rate), self.earlier_steps - schedule.hold
        product = f"{number(schedule.decay)} × {t}"
        if isinstance(schedule, Fading):
            power = product if schedule.decay * t < MOST_FADING else MOST_FADING
            return "α = α₀ exp(−k t)", f" = {first} exp(−{power})"
        return ("α = ", Fraction("α₀", "1 + k t")), (" = ", Fraction(first, f"1 + {product}"))
