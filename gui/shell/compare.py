"""The Compare page: each random run over many seeds, as a picture and then as a table."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QToolButton

from engine.running.study import SEEDS
from engine.solvers.registry import SOLVERS
from gui.look.language import say, tr
from gui.panels.compare import SpreadTable
from gui.plots.spread import SpreadDeck
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, Line, boxed, button, column, describe, label, row

USUAL_SOLVER = "pso"


class ComparePage(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.repeats = state.repeats
        self.deck, self.spread = SpreadDeck(state), SpreadTable(state)
        self.remark = Line("muted")
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName(tr("Seeds run so far"))
        self.progress.setFixedSize(round(120 * self.theme.zoom), 8)
        self.add = QToolButton()
        self.add.setText(tr("Add a solver") + " ▾")
        self.add.setObjectName("link")
        describe(self.add, tr("Add a solver"), tr("Repeat another random solver too."))
        self.others = QMenu(self.add)
        self.add.setMenu(self.others)
        self.add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        title = tr("The same solver, {count} seeds", count=SEEDS)
        heading = row(label(title, "large"), STRETCH, self.progress, self.add, spacing=12)
        heading.setContentsMargins(4, 0, 4, 0)
        parts = column(heading, row(self.remark, margin=4), self.deck, self.spread, spacing=4)
        parts.setStretch(2, 1)
        self.study = boxed(parts)

        self.purpose = label(style="muted", wrap=True)
        name = tr("Try it with {solver}", solver=SOLVERS[USUAL_SOLVER].title)
        self.offer = button(name, lambda: self.setup.tick(self.setup.drafts[USUAL_SOLVER], True))
        texts = (label(tr("Was it luck?"), "title"), self.purpose)
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        offer = row(STRETCH, self.offer, STRETCH)
        self.empty = boxed(column(STRETCH, *texts, offer, STRETCH, margin=40, spacing=14), "card")
        self.study.hide()
        self.setLayout(column(self.study, self.empty))
        self.watch(self._refresh, self.repeats.listed, self.repeats.grew)
        self.watch(self._offer_others, self.repeats.listed)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.repeats.set_watched(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.repeats.set_watched(False)

    def _offer_others(self) -> None:
        listed = {run.solver for run in self.repeats.of}
        others = [run for run in self.setup.drafts.values() if run.is_random and run.solver not in listed]
        for action in self.others.actions():
            # Later, as one of them may have brought this about.
            self.others.removeAction(action)
            action.deleteLater()
        for run in others:
            self.others.addAction(say(run.kind.title), partial(self.setup.tick, run, True))
        self.add.setEnabled(bool(others))

    def _refresh(self) -> None:
        total, left, trouble = SEEDS * len(self.repeats.of), self.repeats.left, self.player.trouble
        self.empty.setVisible(not total)
        self.study.setVisible(total > 0)
        purpose = tr(
            "This page repeats each random solver with {count} seeds, to show how much its answer owes to chance.",
            count=SEEDS,
        )
        self.purpose.setText(say(trouble) if trouble else purpose)
        self.offer.setVisible(self.player.problem is not None)
        self.progress.setVisible(left > 0)
        self.progress.setRange(0, total)
        self.progress.setValue(total - left)
        refusal = next((repeat.refusal for repeat in self.repeats.of.values() if repeat.refusal), None)
        if left:
            self.remark.set_text(tr("Run {number} of {count}…", number=total - left + 1, count=total))
        else:
            self.remark.set_text(
                say(refusal) if refusal else tr("Only chance differs. The data stay the same.")
            )
