"""The lessons that ship with the app, in teaching order. `scripts/make_lessons.py` writes their files."""

from dataclasses import dataclass
from pathlib import Path

from engine.core import Note
from resources import FOLDER


@dataclass(frozen=True)
class BuiltinLesson:
    name: str
    title: Note

    @property
    def path(self) -> Path:
        return FOLDER / "lessons" / f"{self.name}.fitscope"


LESSONS = [
    BuiltinLesson("by-hand", Note("Least squares by hand")),
    BuiltinLesson("learning-rate", Note("Choosing a learning rate")),
    BuiltinLesson("scaling", Note("Why scale the features")),
    BuiltinLesson("batches", Note("Batch, stochastic and mini-batch")),
    BuiltinLesson("three-families", Note("Exact, gradient and heuristic")),
    BuiltinLesson("pseudo-inverse", Note("More features than rows")),
    BuiltinLesson("cost", Note("When descent is cheaper")),
    BuiltinLesson("over-fitting", Note("Over-fitting")),
    BuiltinLesson("outlier", Note("An outlier and a robust loss")),
    BuiltinLesson("local-minimum", Note("Stuck in a local minimum")),
]
