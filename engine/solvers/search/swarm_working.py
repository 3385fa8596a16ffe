"""A step of the swarm: how the three pulls on one particle add up."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.core import Floats, Note
from engine.objective.problem import Problem
from engine.solvers.search.working import Round, SearchDetail
from engine.solvers.showing.maths import Line, Tint, Tinted, number, told_apart
from engine.solvers.showing.sketch import Focus, Marks, Sketch

FRAMED = 0.75  # The share of the particles that the picture holds. A few strays would shrink it to nothing.
PULLS = (
    (Note("inertia"), Tint.FIRST),
    (Note("pull to its own best"), Tint.SECOND),
    (Note("pull to the swarm's best"), Tint.THIRD),
)


@dataclass(frozen=True, eq=False)
class Flock:
    """The particles on show, as they were before the step."""

    places: Floats
    velocities: Floats
    own_bests: Floats
    own_losses: Floats
    best: Floats


class SwarmDetail(SearchDetail):
    member_title = Note("Particle")

    def __init__(self, round: Round, before: Flock, weights: tuple[float, float, float], count: int) -> None:
        """`weights` are w, c₁ and c₂, and `count` is of all the particles."""
        super().__init__(round, before.velocities, before.own_bests)
        self.before, self.weights, self.count, self.members = before, weights, count, len(round.tried)

    def draws(self, particle: int) -> tuple[Floats, Floats]:
        """r₁ and r₂."""
        drawn = self.round.random().rand(2, self.count, len(self.before.best))
        r1, r2 = drawn[:, particle - self.members]
        return r1, r2

    def pulls(self, particle: int) -> Floats:
        (w, c1, c2), (r1, r2), flock = self.weights, self.draws(particle), self.before
        x, v, own = flock.places[particle], flock.velocities[particle], flock.own_bests[particle]
        return np.array([w * v, c1 * r1 * (own - x), c2 * r2 * (flock.best - x)])

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        particle, flock = focus.member, self.before
        x, moved, pulls = flock.places[particle], self.round.tried[particle], self.pulls(particle)
        (w, c1, c2), velocity = map(number, self.weights), pulls.sum(axis=0)
        gaps = flock.own_bests[particle] - x, flock.best - x
        v, r1, r2, own, best = (
            self.shown(a, focus) for a in (flock.velocities[particle], *self.draws(particle), *gaps)
        )

        symbols = ["w v", "c₁ r₁ ∘ (p − x)", "c₂ r₂ ∘ (g − x)"]
        numbers = [(f"{w} ", v), (f"{c1} ", r1, " ∘ ", own), (f"{c2} ", r2, " ∘ ", best)]
        signs, tints = (" = ", " + ", " + "), [tint for _, tint in PULLS]
        named = [Tinted(term, tint, label) for term, (label, tint) in zip(symbols, PULLS, strict=True)]
        results = [Tinted(self.shown(pull, focus), tint) for pull, tint in zip(pulls, tints, strict=True)]
        yield Line(
            Note("Velocity"),
            ("v ← ", named[0], " + ", named[1], " + ", named[2]),
            *zip(signs, map(Tinted, numbers, tints), strict=True),
            tuple(zip(signs, results, strict=True)),
            (" = ", self.shown(velocity, focus)),
        )
        bounced = not np.allclose(x + velocity, moved, 1e-9, 1e-12 * (self.space.walls or 1))
        yield Line(
            Note("Position"),
            "x ← x + v",
            (
                " = ",
                self.shown(x, focus),
                " + ",
                self.shown(velocity, focus),
                " = ",
                self.shown(x + velocity, focus),
            ),
            *[("  ", Note("stopped by a wall at"), "  ", self.shown(moved, focus))] * bounced,
            self.round.meaning(problem, moved, focus),
        )
        loss, record = self.round.losses[particle], flock.own_losses[particle]
        now, before = told_apart(loss, record)
        verdict = Note("This is its new own best p.") if loss < record else Note("Its own best p stays.")
        comparison = f"J(x) = {now} {'<' if loss < record else '≥'} J(p) = {before}    "
        yield Line(Note("Loss"), comparison, verdict, self.round.progress())
        note = Note(
            "x is measured in the search box, g is the swarm's best, and r₁ and r₂ are random from 0 to 1. "
            "∘ multiplies row by row."
        )
        yield Line(None, note)

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        particle, flock = focus.member, self.before
        x = flock.places[particle]
        tips = x + np.cumsum([np.zeros_like(x), *self.pulls(particle)], axis=0)
        distances = np.linalg.norm(flock.places - flock.best, axis=1)
        marks = [
            Marks("ring", Tint.FAINT, Note("own bests"), flock.own_bests, framed=False),
            Marks("arrow", Tint.RUN, Note("velocities"), flock.places, self.round.tried, framed=False),
            Marks("dot", Tint.RUN, Note("particles"), flock.places, framed=False),
            Marks("room", Tint.RUN, None, flock.places[distances <= np.quantile(distances, FRAMED)]),
            Marks("arrow", Tint.INK, Note("their sum"), x, tips[-1], bold=True),
            *(
                Marks("arrow", tint, label, tips[at], tips[at + 1], bold=True)
                for at, (label, tint) in enumerate(PULLS)
            ),
            Marks("ring", Tint.SECOND, Note("its own best p"), flock.own_bests[particle], bold=True),
            Marks("star", Tint.THIRD, Note("swarm's best g"), flock.best, bold=True),
            Marks("dot", Tint.INK, None, x, bold=True),
        ]
        return Sketch(self.space, flock.best, marks, choices=flock.places)
