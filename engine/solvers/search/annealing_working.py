"""A temperature of annealing, a trial at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Mask, Note
from engine.objective.problem import Problem
from engine.solvers.search.working import Round, SearchDetail
from engine.solvers.showing.maths import Line, Tint, Tinted, number, told_apart
from engine.solvers.showing.sketch import Focus, Marks, Shape, Sketch

Fate = tuple[Shape, Tint, Note]
DOWNHILL: Fate = ("dot", Tint.SECOND, Note("accepted, downhill"))
UPHILL: Fate = ("triangle", Tint.THIRD, Note("accepted, uphill"))
REJECTED: Fate = ("cross", Tint.FAINT, Note("rejected"))

FIRST_HEAT = Note("T began at the first temperature times the loss at the start.")
MOVES = Note("The moves shrink as it cools, so many are accepted even when it is cold.")


@dataclass(frozen=True, eq=False)
class Trials:
    """Losses and the temperature are in `unit`s, just as the library compared them."""

    unit: float
    temperature: float
    old_losses: Floats
    new_losses: Floats
    taken: Mask
    origins: Floats
    """Where the walker stood before each of the trials on show, which are the last."""


class AnnealingDetail(SearchDetail):
    def __init__(self, round: Round, trials: Trials) -> None:
        super().__init__(round, trials.old_losses, trials.new_losses)
        self.trials, self.count = trials, len(trials.taken)
        self.first = self.count - len(round.tried)
        """The first trial on show."""

    @property
    def rises(self) -> Floats:
        with np.errstate(invalid="ignore"):
            return self.trials.new_losses - self.trials.old_losses

    def drawn(self, trial: int) -> float:
        """The number that decided a move that was not downhill."""
        random, drawn = self.round.random(), np.nan
        for rise in self.rises[: trial + 1]:
            random.normal(size=len(self.round.best))
            drawn = np.nan if rise < 0 else random.rand()
        return drawn

    def fates(self) -> list[tuple[Fate, Mask]]:
        taken, downhill = self.trials.taken, self.rises < 0
        return [(REJECTED, ~taken), (DOWNHILL, taken & downhill), (UPHILL, taken & ~downhill)]

    def moments(self) -> Sequence[Note]:
        numbers = range(self.first + 1, self.count + 1)
        return [Note("Trial {number} of {count}", number=trial, count=self.count) for trial in numbers]

    def gauges(self) -> Sequence[tuple[Note, float, bool]]:
        heat, accepted = self.trials.temperature * self.trials.unit, 100 * float(self.trials.taken.mean())
        return [(Note("Temperature T"), heat, True), (Note("Accepted, %"), accepted, False)]

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        shown, trials = focus.moment or 0, self.trials
        trial, origin, move = self.first + shown, trials.origins[shown], self.round.tried[shown]
        yield Line(
            Note("Trial"),
            ("x′ = x + ", Note("a random move")),
            (
                " = ",
                self.shown(origin, focus),
                " + ",
                self.shown(move - origin, focus),
                " = ",
                self.shown(move, focus),
            ),
            *[("  ", Note("stopped by a wall"))] * bool((np.abs(move) == self.space.walls).any()),
            self.round.meaning(problem, move, focus),
        )
        rise = self.rises[trial]
        new, old = told_apart(trials.unit * trials.new_losses[trial], trials.unit * trials.old_losses[trial])
        _, tint, fate = next(fate for fate, met in self.fates() if met[trial])
        verdict = ("   ⇒  ", Tinted(fate, Tint.INK if tint is Tint.FAINT else tint))
        change = ["Δ = J(x′) − J(x)", f" = {new} − {old}", f" = {number(trials.unit * rise, 5)}"]
        if rise < 0:
            yield Line(Note("Change"), *change, " < 0", verdict)
        else:
            chance = np.nan_to_num(np.exp(-rise / trials.temperature))
            ratio = f"{number(trials.unit * rise, 5)} / {number(trials.unit * trials.temperature, 5)}"
            yield Line(Note("Change"), *change)
            yield Line(
                Note("Chance"),
                "exp(−Δ / T)",
                f" = exp(−{ratio}) = {number(chance, 4)}",
                (
                    " > " if trials.taken[trial] else " ≤ ",
                    Tinted(number(self.drawn(trial), 4), Tint.FIRST, Note("drawn")),
                ),
                verdict,
            )
        rejected, downhill, uphill = (int(met.sum()) for _, met in self.fates())
        counts = Note(
            "At this temperature: {downhill} accepted downhill, {uphill} accepted uphill, {rejected} rejected.",
            downhill=downhill,
            uphill=uphill,
            rejected=rejected,
        )
        yield Line(None, counts, self.round.progress(), FIRST_HEAT, MOVES)

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        shown, tried, origins = focus.moment or 0, self.round.tried, self.trials.origins
        so_far = np.arange(len(tried)) <= shown
        walked = self.trials.taken[self.first :] & so_far
        marks = [
            # The picture holds still while the trials are gone through.
            Marks("room", Tint.FAINT, None, np.vstack([tried, origins])),
            Marks("line", Tint.RUN, Note("trail"), origins[walked], tried[walked]),
            *(Marks(*fate, tried[met[self.first :] & so_far]) for fate, met in self.fates()),
            Marks("arrow", Tint.INK, Note("this trial"), origins[shown], tried[shown], bold=True),
            Marks("ring", Tint.INK, Note("walker x"), origins[shown], bold=True),
        ]
        return Sketch(self.space, self.round.best, marks, choices=tried[so_far])
