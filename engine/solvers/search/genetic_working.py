"""A generation in its three stages, following one child."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from engine.core import Floats, Note
from engine.objective.problem import Problem
from engine.solvers.search.generation import Ancestors, Bits, Generation, places_in_box, whole_numbers
from engine.solvers.search.working import MOST_SHOWN, Round, SearchDetail
from engine.solvers.showing.maths import (
    Fraction,
    Grid,
    Line,
    Matrix,
    Piece,
    Strand,
    Tint,
    Tinted,
    number,
    told_apart,
)
from engine.solvers.showing.sketch import Focus, Marks, Sketch

STAGES = SELECTION, CROSSOVER, MUTATION = Note("Selection"), Note("Crossover"), Note("Mutation")
PARENTS = ((Note("parent A"), Tint.FIRST), (Note("parent B"), Tint.SECOND))
CHILD = Note("child")
ELITE = Note("It is one of the elite: the best of the last generation, kept unchanged.")


class GeneticDetail(SearchDetail):
    member_title = Note("Child")

    def __init__(self, round: Round, ancestors: Ancestors) -> None:
        super().__init__(round, ancestors.losses, ancestors.packed[:, ::8])
        self.ancestors, self.members = ancestors, len(round.tried)

    @property
    def generation(self) -> Generation:
        return _told_again(self)

    def child(self, focus: Focus) -> int:
        """Among all of them: those on show are the last."""
        return len(self.ancestors.losses) - self.members + focus.member

    def places(self, chromosomes: Bits) -> Floats:
        return places_in_box(chromosomes, self.ancestors.bits, self.space.walls or 1)

    def moments(self) -> Sequence[Note]:
        return STAGES

    def working(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        """As far as the stage on show."""
        child, stage = self.child(focus), focus.moment or 0
        if self.generation.elite[child]:
            yield Line(SELECTION, ELITE)
        else:
            yield from self._tournaments(child)
            later = [Line(CROSSOVER, *self._crossing(child)), Line(MUTATION, *self._flipping(child))]
            yield from later[:stage]
        if STAGES[stage] is MUTATION:
            yield from self._decoding(problem, focus)

    def board(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        told, child, rules, stage = self.generation, self.child(focus), self.ancestors, focus.moment or 0
        genes = focus.parts(rules.length // rules.bits)
        kept = np.concatenate([np.arange(rules.bits) + gene * rules.bits for gene in genes])
        cuts = np.searchsorted(kept, told.cuts[child]).tolist() if told.crosses[child] and stage else []

        def strand(bits: Bits, tints: Sequence[Tint], cuts: Sequence[int] = ()) -> Strand:
            return Strand(bits[kept].tolist(), [tints[bit] for bit in kept], rules.bits, cuts)

        def title(at: int) -> Piece:
            return Tinted((f"{at + 1}  ", STAGES[at]), Tint.INK if at <= stage else Tint.FAINT)

        slots = (child,) if told.elite[child] else (child, told.mates[child])
        rows: list[list[Piece]] = [[title(0), ELITE if told.elite[child] else ""]]
        for slot, (label, tint) in zip(slots, PARENTS, strict=False):
            parent = told.parents[child] if slot == child else told.breeders[slot]
            rivals = [parent] if told.elite[child] else told.rivals[slot].tolist()
            losses = told_apart(*rules.losses[rivals])
            entries = [
                Tinted(
                    f"  J = {loss}  ",
                    tint if rival == parent else Tint.FAINT,
                    Note("no. {number}", number=rival + 1),
                )
                for rival, loss in zip(rivals, losses, strict=True)
            ]
            rows += [[Tinted(Note("tournament"), Tint.FAINT), tuple(entries)]] * (not told.elite[child])
            rows += [[Tinted(label, tint), strand(told.old[parent], [tint] * rules.length, cuts)]]
        origins = [Tint.SECOND if swapped else Tint.FIRST for swapped in told.swapped[child]]
        flips = [
            Tint.THIRD if flip else tint for flip, tint in zip(told.flipped[child], origins, strict=True)
        ]
        later = [strand(told.crossed[child], origins, cuts), strand(told.children[child], flips)]
        rows += [
            [title(at), piece if at <= stage else Tinted(piece, Tint.HIDDEN)]
            for at, piece in enumerate(later, 1)
        ]
        decoded = self._decoded(problem, focus)
        rows += [
            [Tinted(Note("decodes to"), Tint.FAINT), decoded if stage == 2 else Tinted(decoded, Tint.HIDDEN)]
        ]
        yield Line(None, Grid(rows))

    def sketch(self, problem: Problem, focus: Focus) -> Sketch:
        told, child, shown = self.generation, self.child(focus), slice(-MOST_SHOWN, None)
        old, crossed, children = (
            self.places(told.old[shown]),
            self.places(told.crossed[shown]),
            self.round.tried,
        )
        a, b = self.places(told.old[[told.parents[child], told.breeders[told.mates[child]]]])
        chosen = np.isin(np.arange(len(told.old)), told.parents)[shown]
        parents = [
            Marks("ring", tint, label, place, bold=True)
            for (label, tint), place in zip(PARENTS, (a, b), strict=True)
        ]
        parents, half_way = parents[: 1 if told.elite[child] else 2], crossed[focus.member]
        stages = [
            [
                Marks("cross", Tint.FAINT, Note("dies out"), old[~chosen]),
                Marks("dot", Tint.RUN, Note("selected"), old[chosen]),
            ],
            [
                Marks("dot", Tint.RUN, Note("children"), crossed),
                *(Marks("line", parent.tint, None, parent.points, half_way, bold=True) for parent in parents),
                Marks("dot", Tint.INK, CHILD, half_way, bold=True),
            ],
            [
                Marks("arrow", Tint.THIRD, Note("mutations"), crossed, children),
                Marks("dot", Tint.RUN, Note("children"), children),
                Marks("arrow", Tint.THIRD, None, half_way, children[focus.member], bold=True),
                Marks("dot", Tint.INK, CHILD, children[focus.member], bold=True),
            ],
        ]
        stage, room = focus.moment or 0, Marks("room", Tint.FAINT, None, np.vstack([old, crossed, children]))
        choices = (self.places(told.old[told.parents[shown]]), crossed, children)[stage]
        return Sketch(self.space, self.round.best, [room, *stages[stage], *parents], choices)

    def _tournaments(self, child: int) -> Iterator[Line]:
        told = self.generation
        for letter, (_, tint), slot in zip("AB", PARENTS, (child, told.mates[child]), strict=True):
            losses = self.ancestors.losses[told.rivals[slot]]
            *rivals, last = written = told_apart(*losses)
            pieces = f"J({letter}) = min(", *(f"{loss}, " for loss in rivals), f"{last}) "
            least = Tinted(written[losses.argmin()], tint)
            yield Line(Note("Parent {letter}", letter=letter), *pieces, ("= ", least))

    def _crossing(self, child: int) -> Iterator[Piece]:
        told, chance = self.generation, self.ancestors.crossover
        if chance < 1:
            sign = "<" if told.crosses[child] else "≥"
            yield Note("drawn"), f" {number(told.drawn[child], 4)} {sign} {number(chance)}   ⇒  "
        first, last = map(int, told.cuts[child])
        if not told.crosses[child]:
            yield Note("This pair does not cross, so the child is a copy of A.")
        elif first == last:
            yield Note("Both cuts fell in one place, so the child is a copy of A.")
        else:
            yield Note("Bits {first} to {last} come from B, and the rest from A.", first=first + 1, last=last)

    def _flipping(self, child: int) -> Iterator[Piece]:
        rules, flips = self.ancestors, np.flatnonzero(self.generation.flipped[child]) + 1
        yield Note(
            "Each of the {count} bits flips with chance {chance}.", count=rules.length, chance=rules.mutation
        )
        flipped = Note("Flipped: bit {bits}.", bits=flips.tolist()) if flips.size else Note("None flipped.")
        yield Tinted(flipped, Tint.THIRD)

    def _decoding(self, problem: Problem, focus: Focus) -> Iterator[Line]:
        told, child, rules = self.generation, self.child(focus), self.ancestors
        x, reach = self.round.tried[focus.member], number(self.space.walls or 1)
        spelt = whole_numbers(told.children[child], rules.bits)[focus.parts(len(x))]
        before, after = ("", "") if reach == "1" else (f"{reach} (", ")")
        yield Line(
            Note("Decoding"),
            (f"x = {before}", Fraction("2 n", "2ᵇ − 1"), f" − 1{after}"),
            (
                f" = {before}",
                Fraction("2", str(2**rules.bits - 1)),
                " ",
                Matrix([[str(n)] for n in spelt]),
                f" − 1{after}",
            ),
            (" = ", self.shown(x, focus)),
            self.round.meaning(problem, x, focus),
            f"      J = {number(self.round.losses[focus.member], 5)}",
        )
        gray = Note(
            "Each gene's b bits spell a whole number n in Gray code, and x is its place in the search box."
        )
        yield Line(None, gray, self.round.progress())

    def _decoded(self, problem: Problem, focus: Focus) -> Piece:
        coefficients = self.round.coefficients(problem, self.round.tried[focus.member])
        parts = focus.parts(len(coefficients))
        named = (
            Tinted(f"  {number(coefficients[p], 5)}  ", Tint.INK, _brief(problem.labels[p])) for p in parts
        )
        return *named, Tinted(f"  {number(self.round.losses[focus.member], 5)}", Tint.INK, Note("loss J"))


def _brief(label: Note) -> Note:
    """A long name would shrink the whole board. In bytes, as a Chinese character is wide."""
    text = str(label).encode()
    return label if len(text) <= 18 else Note("{value}", value=text[:15].decode(errors="ignore") + "…")


@lru_cache(maxsize=2)
def _told_again(detail: GeneticDetail) -> Generation:
    return Generation(detail.ancestors, detail.round.random())
