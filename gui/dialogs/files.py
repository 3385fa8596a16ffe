"""Opening and saving. Nothing that is loaded is lost to a bad file, and no unsaved edit without asking."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QObject, QStandardPaths, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from engine.core import Note, Progress
from engine.core.saving import is_read_only
from engine.data.generator import Recipe, generate
from engine.data.samples import SAMPLES
from engine.data.table import Kind
from engine.lessons.file import SUFFIX, open_lesson, save_lesson
from engine.lessons.lesson import Lesson
from engine.running.experiment import USUAL_SOLVERS, Experiment, fresh_experiment, sample_experiment
from gui.dialogs.drops import local_paths
from gui.look.language import tr
from gui.state.document import Source
from gui.state.jobs import SAVING
from gui.state.state import Notice, State
from gui.widgets.controls import commit_typing

DATA_PATTERNS = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods"
NOT_IN_FILE_NAMES = r'[\\/:*?"<>|]'  # On Windows.
Then = Callable[[], object]


class Files(QObject):
    marking_asked = Signal(object)
    """Lesson files or folders to rerun into one table."""
    reading_asked = Signal(object)
    """A Source that the user wants to read in another way."""

    def __init__(self, window: QWidget, state: State) -> None:
        super().__init__(window)
        self.window, self.state, self.document = window, state, state.document
        self.recipe = Recipe()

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
        else:
            self.read(Source(mime.text()))

    def open_sample(self, name: str) -> None:
        solvers = self._solvers()
        self._load(
            lambda _: Lesson(sample_experiment(name, solvers)),
            partial(self._start, scale=SAMPLES[name].scale),
        )

    def generate(self, recipe: Recipe) -> None:
        self.recipe, solvers, name = recipe, self._solvers(), tr("Generated data")

        def work(progress: Progress) -> Lesson:
            table = generate(recipe, name)
            return Lesson(fresh_experiment(table, solvers, table.names[:-1]))

        self._load(work, self._start)

    def open_lesson(self, path: Path, built_in: bool = False, then: Then = lambda: None) -> None:
        def done(lesson: Lesson) -> None:
            self.document.open(lesson, path=None if built_in else path)
            if not built_in:
                self.state.preferences.remember_file(path)
            then()

        self._load(partial(open_lesson, path), done)

    def read(self, source: Source, then: Then = lambda: None) -> None:
        origin, solvers, pasted = source.origin, self._solvers(), tr("Pasted cells")
        before = self.document.experiment if source.reading and self.document.lesson else None

        def work(progress: Progress) -> tuple[Experiment, Source]:
            from engine.data.read.reader import read_file, read_text  # Slow to import.

            if isinstance(origin, Path):
                reading = read_file(origin, source.options, progress)
            else:
                reading = read_text(origin, pasted, source.options, progress)
            table = reading.table
            # The same file read in another way keeps its model and settings, if their columns are still there.
            kinds = {column.name: column.kind for column in table.columns}
            same = (
                before
                and kinds.keys() >= {*before.model.features}
                and kinds.get(before.model.target, Kind.TEXT) is not Kind.TEXT
            )
            experiment = replace(before, table=table) if before and same else fresh_experiment(table, solvers)
            return experiment, replace(source, reading=reading)

        def done(loaded: tuple[Experiment, Source]) -> None:
            if before:
                self.document.reread(*loaded)
                self.state.player.run()
            else:
                self._start(Lesson(loaded[0]), source=loaded[1])
            if isinstance(origin, Path):
                self.state.preferences.remember_file(origin)
            then()

        def failed(note: Note) -> None:
            readable = isinstance(origin, str) or origin.is_file()
            again = partial(self.reading_asked.emit, source) if readable else None
            self.state.notify(Notice(note, button=Note("Read it another way…"), action=again))

        # Reading again keeps the notes and the settings, so only edited points are at stake.
        self._load(work, done, failed, ask=not before or bool(self.state.table_edits.past))

    def read_sheet(self, name: str) -> None:
        """Another sheet has its own names row and its own columns."""
        if source := self.document.source:
            self.read(replace(source, options=replace(source.options, sheet=name, header_row=None, kinds={})))

    def save(self, ask: bool = False, then: Then = lambda: None) -> None:
        commit_typing()
        lesson, path, serial = self.document.lesson, self.document.path, self.document.serial
        if lesson is None:
            return
        kinds = {SUFFIX: tr("Fitscope lesson")}
        if path and is_read_only(path):
            # As a file from WeChat is. It lies in a folder where nobody would look for their work.
            title = tr("“{name}” is read-only, so save a copy", name=path.name)
            path = self.ask_to_save(kinds, tr("-copy"), title=title, folder=_documents())
        elif ask or path is None:
            path = self.ask_to_save(kinds)
        if path is None:
            return

        def done(result: None) -> None:
            if self.document.serial == serial:  # Something else may have been opened meanwhile.
                self.document.mark_saved(lesson, path)
            self.state.preferences.remember_file(path)
            self.state.tell(Note("Saved “{name}”.", name=path.name))
            then()

        def failed(note: Note) -> None:
            elsewhere = partial(self.save, ask=True)
            self.state.notify(Notice(note, button=Note("Save lesson as…"), action=elsewhere))

        self.state.jobs.start(path, partial(save_lesson, lesson, path), done, failed, SAVING)

    def when_safe(self, proceed: Then) -> None:
        """Calls `proceed` once the edits are saved or given up, and not at all if the user cancels."""
        commit_typing()
        if not self.document.unsaved:
            proceed()
            return
        buttons = QMessageBox.StandardButton
        question = QMessageBox(
            self.window, textFormat=Qt.TextFormat.PlainText, icon=QMessageBox.Icon.Question
        )
        question.setWindowTitle("Fitscope")
        question.setText(tr("Save your changes as a lesson file first?"))
        question.setStandardButtons(buttons.Save | buttons.Discard | buttons.Cancel)
        question.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        answers: dict[int, Then] = {
            buttons.Save.value: partial(self.save, then=proceed),
            buttons.Discard.value: proceed,
        }
        question.finished.connect(lambda answer: answers.get(answer, lambda: None)())
        question.open()

    def ask_to_open(self, kinds: str) -> Path | None:
        name, _ = QFileDialog.getOpenFileName(
            self.window, tr("Open"), str(self._folder()), f"{kinds};;{tr('All files')} (*)"
        )
        return Path(name) if name else None

    def ask_to_save(
        self,
        kinds: dict[str, str],
        ending: str = "",
        spared: Path | None = None,
        title: str = "",
        folder: Path | None = None,
    ) -> Path | None:
        """`kinds` gives each suffix its description. A data file that was read is never written to."""
        filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}
        stem = self.document.path.stem if self.document.path else "fitscope"
        if self.document.lesson and not self.document.path:
            stem = self.document.experiment.table.name.rsplit(".", 1)[0]
            stem = re.sub(NOT_IN_FILE_NAMES, "-", stem)
        suggestion = (folder or self._folder()) / f"{stem}{ending}{next(iter(kinds))}"
        name, chosen = QFileDialog.getSaveFileName(
            self.window, title or tr("Save"), str(suggestion), ";;".join(filters)
        )
        if not name:
            return None
        path = Path(name)
        if path.suffix.lower() not in kinds:
            path = Path(name + filters.get(chosen, next(iter(kinds))))
            if path.exists():
                # The dialog asked about the name without its suffix.
                self.state.complain(
                    Note("“{name}” exists. To replace it, choose it by its full name.", name=path.name)
                )
                return None
        origins = (self.document.source.origin if self.document.source else None, spared)
        if path.exists() and any(
            isinstance(one, Path) and one.exists() and path.samefile(one) for one in origins
        ):
            self.state.complain(
                Note(
                    "“{name}” holds your data, so it is not written to. Choose another name.", name=path.name
                )
            )
            return None
        return path

    def _load(
        self,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object],
        failed: Callable[[Note], object] | None = None,
        ask: bool = True,
    ) -> None:
        arrived = (lambda loaded: self.when_safe(partial(done, loaded))) if ask else done
        self.state.jobs.start("open", work, arrived, failed, Note("Reading"))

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

    def _folder(self) -> Path:
        """The last one used, unless it has gone, as a USB stick's has."""
        recent = self.state.preferences.recent_files
        return recent[0].parent if recent and recent[0].parent.is_dir() else _documents()


def _documents() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
