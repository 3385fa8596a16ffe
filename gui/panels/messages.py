"""What the window says inline: errors, advice with its remedy, notes, and the progress of long work."""

import time
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from engine.analysis.results import problem_notes
from engine.core import Note
from engine.running.experiment import RunSpec
from engine.running.history import History
from engine.solvers.outcome import Finding
from gui.look.language import say, tr
from gui.state.state import Notice, State
from gui.view import View
from gui.widgets import Line, boxed, button, clear, column, label, row, tool_button
from gui.widgets.controls import tooltip

LONGEST_NOTES = 420
LONGEST_MESSAGE = 900
PATIENCE_SECONDS = 0.3
GOOD_NEWS_MILLISECONDS = 8000


class Strip(QFrame):
    def __init__(self, style: str, *buttons: QWidget, text: str = "") -> None:
        super().__init__()
        self.setObjectName(style)
        self.words = label(wrap=True)
        self.write(text)
        layout = row(self.words, *buttons)
        layout.setStretch(0, 1)
        layout.setContentsMargins(10, 3, 4, 3)
        self.setLayout(layout)

    def write(self, text: str) -> None:
        self.words.setText(text[:LONGEST_MESSAGE])


class Notices(View):
    """Floats over the foot of the window, so that the plots do not jump when it comes and goes."""

    needs_data = False

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.notices = column()
        self.shown: Notice | None = None
        self.strip: Strip
        self.activity, self.bar = Line(), QProgressBar(maximum=100, textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self.cancel = button(tr("Cancel"), self._cancel)
        self.progress = boxed(row(self.activity, self.bar, self.cancel, margin=6), "news")
        self.setLayout(column(self.notices, self.progress, spacing=0))
        self.progress.hide()
        self._fade = QTimer(self, singleShot=True, interval=GOOD_NEWS_MILLISECONDS)
        self._fade.timeout.connect(state.dismiss)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        self.watch(self._show_notice, state.noticed)
        self.watch(self._show_progress, state.jobs.changed)

    def _show_notice(self) -> None:
        before, notice = self.shown, self.state.notice
        self.shown = notice
        self._fade.stop()
        if notice and not notice.bad:
            self._fade.start()
        if before and notice and notice.action and notice.action == before.action:
            # The same button must stay under the mouse while the words count up.
            self.strip.write(say(notice.note))
            return
        clear(self.notices)
        if notice:
            buttons: list[QWidget] = (
                [button(say(notice.button), notice.action)] if notice.button and notice.action else []
            )
            buttons.append(tool_button(tr("Dismiss"), self.state.dismiss))
            self.strip = Strip("alert" if notice.bad else "news", *buttons, text=say(notice.note))
            self.notices.addWidget(self.strip)

    def _show_progress(self) -> None:
        jobs = self.jobs.titled
        slow = [job for job in jobs if time.monotonic() - job.started > PATIENCE_SECONDS]
        self.progress.setVisible(bool(slow))
        if slow and slow[0].title:
            self.activity.set_text(say(slow[0].title))
            self.bar.setValue(round(100 * slow[0].share))
        if not jobs:
            self._poll.stop()
        elif not self._poll.isActive():
            self._poll.start()

    def _cancel(self) -> None:
        for job in self.jobs.titled:
            self.jobs.abandon(job)
        self._show_progress()


class Advice(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.shown: list[tuple[RunSpec, str]] = []
        self.findings: list[tuple[History, Finding]] = []
        self.remedies = state.remedies
        self.strips = column(spacing=3)
        self.advice: list[Strip] = []
        self.trouble = Strip("alert")
        self.notes = label(style="muted", wrap=True)
        self.notes.setContentsMargins(4, 0, 4, 0)
        self.setLayout(column(self.trouble, self.strips, self.notes, spacing=3))
        signals = (
            self.player.reported,
            self.player.prepared,
            self.setup.selection_changed,
            self.remedies.proven,
        )
        self.watch(self._refresh, *signals)

    def _refresh(self) -> None:
        player = self.player
        self.trouble.setVisible(player.trouble is not None)
        if player.trouble:
            self.trouble.write(say(player.trouble))
        selected_first = sorted(player.histories.values(), key=lambda history: history is not player.shown)
        findings = [(history, finding) for history in selected_first for finding in history.findings]
        self.findings = findings[: 1 if self.theme.projector else 2]
        shown = [(h.spec, say(f.remedy) if self.remedies.is_proven(h, f) else "") for h, f in self.findings]
        if shown != self.shown:
            self.shown = shown
            clear(self.strips)
            self.advice = [
                Strip("advice", *([button(remedy, partial(self._mend, at))] if remedy else []))
                for at, (_, remedy) in enumerate(shown)
            ]
            for strip in self.advice:
                self.strips.addWidget(strip)
        for strip, (history, finding) in zip(self.advice, self.findings, strict=True):
            strip.write(tr("{solver}: {text}", solver=self.state.title(history.spec), text=finding.note))
        text = " ".join(dict.fromkeys(map(say, self._notes())))
        self.notes.setText(text if len(text) <= LONGEST_NOTES else text[:LONGEST_NOTES] + "…")
        self.notes.setToolTip(tooltip(text))
        self.notes.setVisible(bool(text))

    def _notes(self) -> list[Note]:
        notes = problem_notes(self.player.problem) if self.player.problem else []
        if not self.document.experiment.runs:
            notes.append(Note("Tick a solver to run."))
        for history in self.player.histories.values():
            notes += [history.refusal] if history.refusal else []
        if (shown := self.player.shown) and shown.outcome:
            remarks = [note for note in shown.outcome.notes if note not in (f.note for _, f in self.findings)]
            notes += [Note("{solver}: {text}", solver=shown.spec.kind.title, text=note) for note in remarks]
        return notes

    def _mend(self, place: int) -> None:
        history, finding = self.findings[place]
        if finding.drops_starts:
            self.setup.edit_model(starts={})
        else:
            self.setup.replace_run(history.spec, [history.spec.changed(**finding.changes)])
        if not self.player.playing and (finding.drops_starts or not self.player.finished):
            self.player.run()
