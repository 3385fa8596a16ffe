"""`lesson.json`: all of a lesson but its cells. These types are its schema, which msgspec enforces."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from string import Formatter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from engine.core import Indices, Note
from engine.data.table import Column, Kind, Table
from engine.lessons.lesson import Lesson, Notebook
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec
from engine.solvers.registry import SOLVERS

FORMAT_VERSION = 4
HEADING: dict[str, Any] = {"format": "fitscope-lesson", "version": FORMAT_VERSION}
MOST_REPEATS = 4


class StoredNote(Struct):
    template: str
    values: "dict[str, str | StoredNote]"
    """A value may be a phrase that is translated too. Its own values are then plain text."""

    @classmethod
    def of(cls, note: Note, outermost: bool = True) -> "StoredNote":
        def stored(value: object) -> "str | StoredNote":
            if outermost and isinstance(value, Note):
                return cls.of(value, outermost=False)
            return Note("{value}", value=value).render()

        return cls(note.template, {name: stored(value) for name, value in note.values.items()})

    def __post_init__(self) -> None:
        """A template is later formatted, so it may hold nothing but a few plain {names} of its own values."""
        fields = Counter(field[1:] for field in Formatter().parse(self.template) if field[1] is not None)
        allowed = {(name, "", None) for name in self.values if name.isidentifier()}
        if not fields.keys() <= allowed or max(fields.values(), default=0) > MOST_REPEATS:
            raise ValueError("A note does not match its values")
        if any(phrase.phrases() for phrase in self.phrases().values()):
            raise ValueError("A note is nested too deeply")

    def phrases(self) -> "dict[str, StoredNote]":
        return {name: value for name, value in self.values.items() if isinstance(value, StoredNote)}

    def note(self) -> Note:
        return Note(self.template, **self.values | {name: p.note() for name, p in self.phrases().items()})


class StoredColumn(Struct):
    name: str
    kind: Kind = Kind.NUMBER
    unit: str = ""
    identifier: bool = False
    labels: int = 0
    unreadable: int = 0
    """These two are counts, by which a lost part of the file is noticed."""
    notes: tuple[StoredNote, ...] = ()

    @classmethod
    def of(cls, column: Column) -> "StoredColumn":
        notes = tuple(map(StoredNote.of, column.notes))
        counts = len(column.labels), len(column.unreadable)
        return cls(column.name, column.kind, column.unit, bool(column.identifier), *counts, notes)


class StoredTable(Struct):
    name: str
    rows: Annotated[int, Meta(ge=0)]
    columns: Annotated[tuple[StoredColumn, ...], Meta(min_length=1)]
    notes: tuple[StoredNote, ...] = ()
    keyed: bool = False
    malformed: Annotated[int, Meta(ge=0)] = 0

    @classmethod
    def of(cls, table: Table) -> "StoredTable":
        columns, notes = map(StoredColumn.of, table.columns), map(StoredNote.of, table.notes)
        keyed = table.keys is not None
        return cls(table.name, table.row_count, tuple(columns), tuple(notes), keyed, table.malformed)


class StoredRun(Struct):
    solver: str
    settings: dict[str, Any]
    """All of them, so that a later change of a default does not change a saved run."""

    @classmethod
    def of(cls, run: RunSpec) -> "StoredRun":
        return cls(run.solver, asdict(run.settings))

    def spec(self) -> RunSpec:
        if self.solver not in SOLVERS:
            raise ValueError(f"Unknown solver {self.solver[:40]!r}")
        settings = msgspec.convert(self.settings, SOLVERS[self.solver].Settings)
        if unknown := self.settings.keys() - vars(settings).keys():
            raise ValueError(f"Unknown setting {min(unknown)[:40]!r}")
        return RunSpec(self.solver, settings)


@dataclass(frozen=True)
class Heading:
    """What every version of the format begins with."""

    format: Literal["fitscope-lesson"]
    version: Annotated[int, Meta(ge=1)]


@dataclass(frozen=True, kw_only=True)
class Manifest(Notebook, Heading):
    seed: int = 0
    model: ModelSpec
    runs: tuple[StoredRun, ...]
    highlighted: StoredRun | None = None
    table: StoredTable

    @classmethod
    def of(cls, lesson: Lesson) -> "Manifest":
        experiment = lesson.experiment
        return cls(
            seed=experiment.seed,
            model=experiment.model,
            runs=tuple(map(StoredRun.of, experiment.runs)),
            highlighted=StoredRun.of(lesson.highlighted) if lesson.highlighted else None,
            table=StoredTable.of(experiment.table),
            **lesson.notebook() | HEADING,
        )

    def encoded(self) -> bytes:
        # A start that was clicked on the landscape holds NumPy's numbers.
        plain = msgspec.to_builtins(self, enc_hook=lambda number: number.item())
        return json.dumps(plain, ensure_ascii=False, indent=1).encode(errors="replace")

    def lesson(self, columns: tuple[Column, ...], keys: Indices | None) -> Lesson:
        notes = tuple(stored.note() for stored in self.table.notes)
        table = Table(self.table.name, columns, notes, keys, self.table.malformed)
        if len(set(table.names)) < len(columns):
            raise ValueError("Two columns have the same name")
        if not {self.model.target, *self.model.features} <= set(table.names):
            raise ValueError("The model names a column that the table lacks")
        self.model.check()
        experiment = Experiment(table, self.model, tuple(run.spec() for run in self.runs), self.seed)
        return Lesson(experiment, self.highlighted.spec() if self.highlighted else None, **self.notebook())
