"""Which coefficients the landscape shows."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame

from engine.objective.problem import Problem
from engine.views.landscape import usual_pair
from gui.look.language import say, tr
from gui.widgets import Choice, row


class Picker(QFrame):
    """The curve has a choice of its own; the map and the surface share two."""

    def __init__(self, picked: Callable[[], object]) -> None:
        super().__init__()
        horizontal = tr("The coefficient on the horizontal axis.")
        self.along, self.across, self.up = self.choices = [
            Choice(name, tip, lambda _: picked(), letters=5)
            for name, tip in (
                (tr("Coefficient"), horizontal),
                (tr("Across"), horizontal),
                (tr("Up"), tr("The coefficient on the vertical axis.")),
            )
        ]
        for choice in self.choices:
            choice.setMinimumWidth(36)
        self.setLayout(row(*self.choices))

    def shown(self, problem: Problem, dimensions: int) -> tuple[int, ...]:
        """Brings the choices up to date, and reads them."""
        self._offer(problem)
        if self.across.key == self.up.key:
            self.up.show_key(self.up.keys[self.across.currentIndex() - 1])
        wanted = [self.along] if dimensions == 1 else [self.across, self.up]
        for choice in self.choices:
            choice.setVisible(choice in wanted)
        return tuple(choice.currentIndex() for choice in wanted)

    def turn_to(self, problem: Problem, indices: Sequence[int]) -> None:
        self._offer(problem)
        for choice, index in zip(self.choices, (indices[-1], *indices), strict=False):
            choice.setCurrentIndex(index)

    def _offer(self, problem: Problem) -> None:
        names = problem.model.names
        options = dict(zip(names, map(say, problem.labels), strict=True))
        usual = (int(not problem.model.through_origin), *usual_pair(problem))
        for choice, index in zip(self.choices, usual, strict=True):
            choice.offer(options, choice.key if choice.keys == names else names[index % len(names)])
