"""Everything that outlives the widgets: views observe this, and are rebuilt when the look changes."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QColor, QIcon

from engine.analysis.prediction import Predictions
from engine.core import InputError, Note
from engine.running.experiment import RunSpec
from engine.solvers.base import Step
from engine.solvers.showing.detail import Detail
from engine.views.hand import HandLine
from gui.look.language import say, tr
from gui.look.styles import Style, swatch
from gui.state.document import Document
from gui.state.earlier import Earlier
from gui.state.following import Following
from gui.state.jobs import Jobs
from gui.state.player import Player
from gui.state.preferences import Preferences
from gui.state.recovery import Recovery
from gui.state.remedies import Remedies
from gui.state.repeats import Repeats
from gui.state.setup import Setup
from gui.state.staging import Staging
from gui.state.wardrobe import Wardrobe


@dataclass(frozen=True)
class Notice:
    """Something to tell the user inline, perhaps with a button."""

    note: Note
    bad: bool = True
    button: Note | None = None
    action: Callable[[], object] | None = None


class State(QObject):
    noticed = Signal()
    predicted = Signal()
    hand_moved = Signal()
    new_rows_offered = Signal(object)
    """A file to predict for, or None to ask for one."""
    cells_pasted = Signal(str)
    """Into the table of the Data page."""
    cells_offered = Signal(str)
    """As new data."""

    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.theme = self.preferences.theme
        self.jobs = Jobs()
        self.document, self.wardrobe = Document(), Wardrobe()
        # Before anything that draws hears of the change.
        self.document.opening.connect(self.wardrobe.forget)
        self.document.opening.connect(self._dress)
        self.document.edited.connect(self._dress)
        self.setup, self.staging = Setup(self.document), Staging(self.document)
        self.player, self.recovery = Player(self.setup, self.jobs), Recovery(self.document, self.jobs)
        self.remedies, self.repeats = Remedies(self.player), Repeats(self.player)
        self.earlier = Earlier(self.player)
        self.following = Following(self.player)
        self.notice: Notice | None = None
        self.typed_values: dict[str, str] = {}
        self.refused_formulas: dict[str, tuple[str, InputError]] = {}
        """By the formula in use: what was typed in its place, and why that cannot be used."""
        self.prediction: Predictions | None = None
        self.hand_line: HandLine | None = None
        for failure in (self.jobs.refused, self.document.refused, self.recovery.failed):
            failure.connect(self.complain)
        self.setup.explained.connect(self.tell)
        self.document.opened.connect(self.typed_values.clear)
        self.document.opened.connect(self.refused_formulas.clear)
        self.document.edited.connect(self.dismiss)
        self.player.prepared.connect(self._forget_marks)
        self.player.fit_changed.connect(self._forget_prediction)

    def notify(self, notice: Notice | None) -> None:
        self.notice = notice
        self.noticed.emit()

    @Slot(object)
    def tell(self, note: Note) -> None:
        self.notify(Notice(note, bad=False))

    @Slot(object)
    def complain(self, note: Note) -> None:
        self.notify(Notice(note))

    @Slot()
    def dismiss(self) -> None:
        if self.notice:
            self.notify(None)

    @Slot()
    def _forget_marks(self) -> None:
        """The views that made these may be out of sight, and so cannot renew them."""
        self.set_prediction(None)
        if "fit" not in self.staging.stage.plots:
            self.set_hand_line(None)

    @Slot()
    def _forget_prediction(self) -> None:
        if self.prediction and self.staging.tab != "predict":
            self.set_prediction(None)

    def set_prediction(self, prediction: Predictions | None) -> None:
        self.prediction = prediction
        self.predicted.emit()

    def set_hand_line(self, line: HandLine | None) -> None:
        if line is not self.hand_line:
            self.hand_line = line
            self.hand_moved.emit()

    @Slot()
    def _dress(self) -> None:
        self.wardrobe.dress(self.document.experiment.runs)

    def style(self, run: RunSpec, earlier: bool = False) -> Style:
        """An earlier run has the style that it had last."""
        return self.theme.style(*self.wardrobe.outfit(run, earlier))

    def colour(self, run: RunSpec) -> QColor:
        return self.style(run).colour

    def swatch(self, run: RunSpec) -> QIcon:
        return swatch(self.style(run))

    def title(self, run: RunSpec) -> str:
        return say(self.document.experiment.title(run))

    def showing(self, part: Callable[[Detail], object]) -> tuple[RunSpec, Step] | None:
        """The highlighted run if its step on show has this part, or else the first run whose step has."""
        player = self.player
        for history in sorted(player.histories.values(), key=lambda history: history is not player.shown):
            if (step := history.at(player.cursor)) and part(step.detail) is not None:
                return history.spec, step
        return None

    def key(self) -> list[tuple[str, Style]]:
        """Each style on the plots, with its name."""
        experiment = self.document.experiment
        named = [(self.title(run), self.style(run)) for run in experiment.runs]
        named += [(tr("Your line"), self.theme.hand_style)] * self.staging.stage.by_hand
        return named + [(tr("Test rows"), self.theme.held_out_style)] * bool(experiment.model.holdout)

    def shut_down(self) -> None:
        self.repeats.set_watched(False)
        self.jobs.shut_down()
        self.player.shut_down()
        self.recovery.shut_down()
