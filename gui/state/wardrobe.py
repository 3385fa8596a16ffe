"""Which style each run wears. A run keeps it while others come and go, and hands it on when it is edited."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

from engine.running.experiment import RunSpec
from gui.look.theme import LENT_COLOURS, own_colour


class Outfit(NamedTuple):
    colour: int
    """Its place in the palette."""
    rank: int = 0
    """Among the runs of its solver. The first is solid, and has the solver's own colour."""


class Wardrobe:
    def __init__(self) -> None:
        self.worn: dict[RunSpec, Outfit] = {}
        self.remembered: dict[RunSpec, Outfit] = {}
        """Also of runs that have gone, which an undo may bring back."""

    def outfit(self, run: RunSpec, earlier: bool = False) -> Outfit:
        return (self.remembered if earlier else self.worn).get(run) or Outfit(own_colour(run.solver))

    def forget(self) -> None:
        self.worn, self.remembered = {}, {}

    def dress(self, runs: Sequence[RunSpec]) -> None:
        before, self.worn = self.worn, {}
        # Those who stay choose first.
        for run in sorted(runs, key=lambda run: run not in before):
            left = [worn for gone, worn in before.items() if gone.solver == run.solver and gone not in runs]
            wishes = filter(None, (before.get(run), *left, self.remembered.get(run)))
            self.worn[run] = self._first_free(run, wishes, runs)
        self.worn = {run: self.worn[run] for run in runs}
        self.remembered |= self.worn

    def _first_free(self, run: RunSpec, wishes: Iterable[Outfit], runs: Sequence[RunSpec]) -> Outfit:
        own = Outfit(own_colour(run.solver))
        if sum(other.solver == run.solver for other in runs) == 1:
            return own
        ranks = {worn.rank for other, worn in self.worn.items() if other.solver == run.solver}
        fresh = (Outfit(own.colour, rank) for rank in count())
        wish = next(wish for wish in chain(wishes, fresh) if wish.rank not in ranks)
        if wish.rank == 0:
            return own
        taken = [own_colour(other.solver) for other in runs]
        taken += [worn.colour for worn in self.worn.values() if worn.rank]
        lent = [colour for colour in (wish.colour, *LENT_COLOURS) if colour != own.colour]
        return Outfit(min(lent, key=taken.count), wish.rank)
