"""Opens data and lessons. What is loaded is never lost to a bad file, and unsaved work never without asking."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from engine.core import Note, Progress
from engine.data.generator import Recipe, generate
from engine.data.options import suggests_transposing
from engine.data.samples import SAMPLES
from engine.data.suffixes import DATA_SUFFIXES
from engine.lessons.file import SUFFIX, LessonFile
from engine.lessons.lesson import Lesson
from engine.running.experiment import USUAL_SOLVERS, fresh_experiment, sample_experiment
from gui.dialogs.drops import local_paths
from gui.dialogs.places import same_file
from gui.dialogs.questions import Then
from gui.dialogs.saving import Saving
from gui.look.language import tr
from gui.state.document import Source
from gui.state.state import Notice, State

DATA_PATTERNS = " ".join(f"*{suffix}" for suffix in DATA_SUFFIXES)


class Files(Saving):
    marking_asked = Signal(object)
    """Lesson files or folders to rerun into one table."""
    reading_asked = Signal(object)
    """A Source that the user wants to read in another way."""

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window, state)
        self.recipe = Recipe()
        state.cells_offered.connect(lambda text: self.read(Source(text)))

    def choose(self) -> None:
        if path := self.ask_to_open(f"{tr('Data and lessons')} ({DATA_PATTERNS} *{SUFFIX})"):
            self.open([path])

    def choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self.window, tr("Mark a folder"), str(self._folder())):
            self.marking_asked.emit([Path(folder)])

    def open(self, paths: Sequence[Path]) -> None:
        lessons = [path for path in paths if path.suffix.lower() == SUFFIX or path.is_dir()]
        if len(lessons) > 1 or (lessons and lessons[0].is_dir()):
            self.marking_asked.emit(lessons)
        elif lessons:
            self.open_lesson(lessons[0], then=partial(self._mention_others, lessons[0], paths))
        elif paths:
            self.read(Source(paths[0]), then=partial(self._mention_others, paths[0], paths))

    def paste(self) -> None:
        mime = QGuiApplication.clipboard().mimeData() or QMimeData()
        if paths := local_paths(mime):
            self.open(paths)
        elif self.state.staging.stage.page == "data":
            self.state.cells_pasted.emit(mime.text())
        else:
            self.read(Source(mime.text()))

    def open_sample(self, name: str) -> None:
        solvers = self._solvers()
        self.load(
            lambda _: Lesson(sample_experiment(name, solvers)),
            partial(self._start, scale=SAMPLES[name].scale),
        )

    def generate(self, recipe: Recipe) -> None:
        self.recipe, solvers, name = recipe, self._solvers(), tr("Generated data")

        def work(progress: Progress) -> Lesson:
            table = generate(recipe, name)
            return Lesson(fresh_experiment(table, solvers, table.names[:-1]))

        self.load(work, self._start)

    def open_lesson(self, path: Path, built_in: bool = False, then: Then = lambda: None) -> None:
        file = LessonFile(path)

        def done(lesson: Lesson) -> None:
            self.document.open(lesson, file=None if built_in else file)
            if not built_in:
                self.state.preferences.remember_file(path)
            then()

        # Saving may write this very file, so the question comes before the reading.
        if self.document.path and same_file(path, self.document.path):
            self.when_safe(partial(self.load, file.open, done, asks=False))
        else:
            self.load(file.open, done)

    def read(self, source: Source, then: Then = lambda: None) -> None:
        origin, solvers, pasted = source.origin, self._solvers(), tr("Pasted cells")
        again = bool(source.reading and self.document.source and self.document.source.origin == origin)

        def read_anew(progress: Progress) -> Source:
            from engine.data.read.reader import read_file, read_text  # Slow to import.

            if isinstance(origin, Path):
                return replace(source, reading=read_file(origin, source.options, progress))
            return replace(source, reading=read_text(origin, pasted, source.options, progress))

        def work(progress: Progress) -> tuple[Lesson, Source]:
            found = read_anew(progress)
            assert found.reading
            return Lesson(fresh_experiment(found.reading.table, solvers)), found

        def done(loaded: tuple[Lesson, Source]) -> None:
            self._start(*loaded)
            if isinstance(origin, Path):
                self.state.preferences.remember_file(origin)
            then()

        def failed(note: Note) -> None:
            if suggests_transposing(note):
                turn = partial(self.read, replace(source, options=source.options.transposed()))
                self.state.notify(Notice(note, button=Note("Transpose"), action=turn))
                return
            readable = isinstance(origin, str) or origin.is_file()
            otherwise = partial(self.reading_asked.emit, source) if readable else None
            self.state.notify(Notice(note, button=Note("Read it another way…"), action=otherwise))

        if again:
            self.load(read_anew, partial(self._carry_work_to, failed), failed, asks=False)
        else:
            self.load(work, done, failed)

    def read_sheet(self, name: str) -> None:
        """Another sheet has its own names row and its own columns."""
        if source := self.document.source:
            options = replace(source.options, sheet=name, header_row=None, kinds={})
            self.read(replace(source, options=replace(options, cell_range=None, transpose=False)))

    def load(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Note], object] | None = None,
        asks: bool = True,
    ) -> None:
        arrived = (lambda loaded: self.when_safe(partial(done, loaded))) if asks else done
        self.state.jobs.start("open", work, arrived, failed, Note("Reading"))

    def _carry_work_to(self, failed: Callable[[Note], object], source: Source) -> None:
        present = self.document.present
        assert present
        start = present.worked_on or present
        lesson, before, after = start.lesson, start.source, source.reading

        def work(progress: Progress) -> tuple[Lesson, bool]:
            from engine.lessons.rereading import reread  # Slow to import.

            assert before and before.reading and after  # noqa: PT018
            return reread(lesson, before.reading, after)

        def done(carried: tuple[Lesson, bool]) -> None:
            if self.document.present is not present:  # The user has worked on meanwhile.
                self._carry_work_to(failed, source)
                return
            self.document.reread(carried[0], source)
            self.state.player.run()
            if not carried[1]:
                note = Note("Some of your edits have no place in the table as it is read now.")
                self.state.notify(
                    Notice(note, button=Note("Undo"), action=partial(self.document.undo_to, present))
                )

        self.load(work, done, failed, asks=False)

    def _mention_others(self, opened: Path, paths: Sequence[Path]) -> None:
        if len(paths) > 1:
            note = Note("Fitscope shows one file at a time, so only “{name}” was opened.", name=opened.name)
            self.state.tell(note)

    def _start(self, lesson: Lesson, source: Source | None = None, scale: bool = True) -> None:
        self.document.open(lesson, source, scale=scale)
        self.state.player.run()

    def _solvers(self) -> Sequence[str]:
        """New data keep the solvers that are ticked, though not settings that suited the old data."""
        lesson = self.document.lesson
        ticked = [run.solver for run in lesson.experiment.runs] if lesson and not lesson.notes else []
        return list(dict.fromkeys(ticked)) or USUAL_SOLVERS
