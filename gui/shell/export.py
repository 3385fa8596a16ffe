"""What the Export menu does."""

from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

from PySide6.QtCore import QObject, QPoint, Qt, Slot
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from engine.analysis.equation import equation
from engine.analysis.prediction import predict, table_inputs
from engine.analysis.statistics import Fit, at_step
from engine.core import Note, Progress
from engine.core.saving import save_bytes
from engine.data.options import ReadOptions
from engine.exports.animation import FRAME_MILLISECONDS, Frame, save_gif
from engine.exports.tables import save_history, save_predictions, save_results
from engine.formula.latex import latex_needs
from engine.formula.notation import LATEX, TEXT
from engine.lessons.file import SUFFIX
from engine.running.history import History
from gui.dialogs.files import DATA_PATTERNS, Files
from gui.look.language import say, tr, translate
from gui.plots.deck import Deck
from gui.plots.pictures import Gallery, Picture, png
from gui.plots.spread import SpreadDeck
from gui.plots.svg import svg
from gui.shell.film import Film, Pose, through_the_run, through_the_step
from gui.state.jobs import SAVING
from gui.state.player import NOTHING_YET
from gui.state.state import State

SHORTEST_FILM_MILLISECONDS = 4500


class Export(QObject):
    def __init__(self, files: Files, deck: Callable[[], Deck]) -> None:
        super().__init__(files)
        self.files, self.deck, self.state = files, deck, files.state
        self.document, self.player = files.document, files.state.player
        self.state.new_rows_offered.connect(self.predictions)

    @property
    def writing(self) -> bool:
        filming = any(film.rolling for film in self.state.findChildren(Film))
        return filming or any(job.title is SAVING for job in self.state.jobs.titled)

    @property
    def on_show(self) -> Gallery:
        """The Compare page's plots, or else the Fit page's."""
        return next((d for d in self.files.window.findChildren(SpreadDeck) if d.isVisible()), self.deck())

    @Slot(str, QPoint)
    def offer_for_plot(self, name: str, place: QPoint) -> None:
        menu = QMenu(self.deck())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy this plot"), partial(self.copy_picture, name))
        menu.addAction(tr("Save this plot as PNG or SVG…"), partial(self.picture, name))
        if name == "inside" and self.state.following.detail.moments():
            menu.addAction(
                tr("Save this step as an animated GIF…"), partial(self.animation, through_the_step)
            )
        menu.popup(place)

    def copy_picture(self, name: str | None = None) -> None:
        QGuiApplication.clipboard().setImage(Picture(self.on_show, name).image())
        self.state.tell(Note("Copied."))

    def picture(self, name: str | None = None) -> None:
        path = self.files.ask_to_save({".png": "PNG", ".svg": "SVG"}, f"-{name or 'plots'}")
        if path:
            picture = Picture(self.on_show, name)
            if path.suffix.lower() == ".svg":
                encode = partial(svg, picture.recording(), picture.size)
            else:
                encode = partial(png, picture.image())
            self._save(path, lambda _: save_bytes(encode(), path))

    def animation(self, poses: Callable[[State], list[Pose]] = through_the_run) -> None:
        if not self.player.last_step:
            self.state.complain(NOTHING_YET)
        elif path := self.files.ask_to_save({".gif": "GIF"}):

            def save(frames: list[Frame]) -> None:
                # A few frames, such as the stages of a generation, each stay longer.
                each = max(FRAME_MILLISECONDS, SHORTEST_FILM_MILLISECONDS // max(len(frames), 3))
                self._save(path, partial(save_gif, frames, path, milliseconds=each))

            Film(self.state, self.deck(), poses(self.state), save)

    def copy_equation(self, latex: bool = False) -> None:
        if (fit := self._fit()) and (problem := self.player.problem):
            text = equation(problem, fit.step.coefficients, LATEX if latex else TEXT)
            told = Note("Copied the equation of {solver}.", solver=fit.source)
            if latex and (needs := latex_needs(text)):
                # As a comment too, which is there when the document fails to compile.
                text, told = f"% {needs}\n{text}", Note("{saved} {notes}", saved=told, notes=needs)
            QGuiApplication.clipboard().setText(text)
            self.state.tell(told)

    def results(self) -> None:
        self._table(save_results, "-results")

    def history(self) -> None:
        self._table(save_history, "-steps")

    def report(self) -> None:
        path = self._has_run() and self.files.ask_to_save({".html": "HTML"}, "-report")
        lesson, problem, histories = self.document.lesson, self.player.problem, self._histories()
        if not (path and lesson and problem):
            return
        language, fit = self.state.preferences.language, self.player.shown_fit
        deck = self.deck()
        images = [(say(deck.plot(name).tip), Picture(deck, name).image()) for name in deck.wanted]

        def write(progress: Progress) -> None:
            from engine.exports.report import save_report  # Slow to import.

            pictures = [(caption, png(image)) for caption, image in images]
            save_report(lesson, problem, histories, fit, pictures, path, translate, language)

        self._save(path, write)

    def script(self) -> None:
        experiment, problem, history = self.document.experiment, self.player.problem, self.player.shown
        if not (problem and history):
            self.state.complain(NOTHING_YET)
        elif path := self.files.ask_to_save({".py": "Python"}, f"-{history.spec.solver}"):
            # A run that has not begun has no step on show, so its script is all of it.
            step, title = self.player.shown_step, experiment.title(history.spec)
            until = step.number if step and not (history.outcome and step is history.steps[-1]) else None
            source = at_step(title, step) if step else title

            def write(progress: Progress) -> tuple[Note, ...]:
                from engine.exports.script.saving import save_script  # Slow to import.

                save_script(experiment, problem, history.spec, path, progress, until)
                return (Note("It is from {source}.", source=source),)

            self._save(path, write)

    def predictions(self, source: Path | None = None) -> None:
        if source and (source.suffix.lower() == SUFFIX or source.is_dir()):
            self.files.open([source])
            return
        problem, fit = self.player.problem, self._fit()
        if not (problem and fit):
            return
        source = source or self.files.ask_to_open(f"{tr('New rows')} ({DATA_PATTERNS})")
        path = source and self.files.ask_to_save({".csv": "CSV"}, "-predictions", spared=source)
        if not (source and path):
            return
        options = self.document.source.options if self.document.source else ReadOptions()

        def write(progress: Progress) -> tuple[Note, ...]:
            from engine.analysis.new_rows import read_new_rows

            table = read_new_rows(source, problem, options, progress)
            predictions = predict(problem, fit, table_inputs(problem, table))
            save_predictions(table, predictions, problem, path, translate, progress)
            return (Note("It is from {source}.", source=fit.source), *table.notes, *predictions.notes)

        self._save(path, write)

    def _fit(self) -> Fit | None:
        if not (fit := self.player.shown_fit):
            self.state.complain(self.player.why_no_fit)
        return fit

    def _has_run(self) -> bool:
        if not any(history.steps for history in self.player.histories.values()):
            self.state.complain(NOTHING_YET)
            return False
        return True

    def _histories(self) -> list[History]:
        """As they are on show. Copies, since the runs may go on while these are written."""
        return [history.as_at(self.player.cursor) for history in self.player.histories.values()]

    def _table(self, save: Callable[..., None], ending: str) -> None:
        if self._has_run() and (path := self.files.ask_to_save({".csv": "CSV"}, ending)):
            results, histories = self.player.results, self._histories()
            self._save(path, lambda progress: save(results, histories, path, translate))

    def _save(self, path: Path, write: Callable[[Progress], tuple[Note, ...] | None]) -> None:
        def done(notes: tuple[Note, ...] | None) -> None:
            saved = Note("Saved “{name}”.", name=path.name)
            self.state.tell(
                reduce(lambda told, note: Note("{saved} {notes}", saved=told, notes=note), notes or (), saved)
            )

        self.state.jobs.start(path, write, done, title=SAVING)
