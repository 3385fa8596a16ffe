"""Offers the unsaved work that a crash has left behind."""

from functools import partial

from PySide6.QtCore import QDateTime, QObject

from engine.core import Note
from engine.lessons.lesson import Lesson
from gui.dialogs.files import Files
from gui.dialogs.questions import Answer, ask
from gui.look.language import tr
from gui.state.recovery import HeldDraft, orphans


class Leftovers(QObject):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self.files, self.state = files, files.state

    def look(self) -> None:
        self.state.jobs.start(self, orphans, self._offer)

    def _offer(self, drafts: list[HeldDraft]) -> None:
        """One at a time, since a window holds one. The others wait for the next start."""
        if not drafts:
            return
        draft, *others = drafts
        when = QDateTime.fromSecsSinceEpoch(round(draft.written)).toString("yyyy-MM-dd HH:mm")
        text = tr(
            "Fitscope closed before your work on “{name}” was saved. It was kept as it stood at {when}.",
            name=draft.label.name[:80],
            when=when,
        )

        def recover() -> None:
            self.files.load(draft.read, partial(self._open, draft, others), failed)

        def failed(why: Note) -> None:
            name = draft.label.name[:80]
            self.state.complain(
                Note("Your work on “{name}” could not be recovered. {why}", name=name, why=why)
            )
            later()

        def discard() -> None:
            self.state.jobs.start(self, lambda _: draft.drop(), lambda _: self._offer(others))

        def later() -> None:
            _let_go([draft])
            self._offer(others)

        answers = {Answer.Open: recover, Answer.Discard: discard, Answer.Cancel: later}
        ask(self.files.window, text, answers, {Answer.Open: tr("Recover"), Answer.Cancel: tr("Not now")})

    def _open(self, draft: HeldDraft, others: list[HeldDraft], lesson: Lesson) -> None:
        _let_go(others)
        self.state.recovery.take_over(draft)
        self.state.document.open(lesson, file=draft.label.file, recovered=True)
        if others:
            self.state.tell(Note("Recovered. More unsaved work is offered when you next start Fitscope."))
        else:
            self.state.tell(Note("Recovered. Save it to keep it."))


def _let_go(drafts: list[HeldDraft]) -> None:
    for draft in drafts:
        draft.lock.unlock()
