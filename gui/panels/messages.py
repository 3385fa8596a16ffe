"""What the window says inline: errors, news, and the progress of long work."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from gui.look.language import say, tr
from gui.state.state import Notice, State
from gui.view import View
from gui.widgets import Line, boxed, button, clear, column, label, row, tool_button

LONGEST_MESSAGE = 900
PATIENCE_SECONDS = 0.3
GOOD_NEWS_MILLISECONDS = 8000


class Strip(QFrame):
    def __init__(self, style: str, *buttons: QWidget, text: str = "") -> None:
        super().__init__()
        self.setObjectName(style)
        self.words = label(wrap=True)
        self.write(text)
        self.row = row(self.words, *buttons)
        self.row.setStretch(0, 1)
        self.row.setContentsMargins(10, 3, 4, 3)
        self.setLayout(self.row)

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
