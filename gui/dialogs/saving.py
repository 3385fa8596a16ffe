"""Saves the lesson, and asks before unsaved work is given up or another window's is written over."""

from functools import partial

from engine.core import Note, Progress
from engine.core.saving import is_read_only
from engine.lessons.file import SUFFIX, ChangedOnDiskError, LessonFile
from engine.lessons.lesson import Lesson
from gui.dialogs.places import Places, documents, same_file
from gui.dialogs.questions import Answer, Then, ask
from gui.look.language import say, tr
from gui.state.jobs import SAVING
from gui.state.state import Notice
from gui.widgets.controls import commit_typing


class Saving(Places):
    def save(self, elsewhere: bool = False, then: Then = lambda: None) -> None:
        commit_typing()
        file, kinds = self.document.file, {SUFFIX: tr("Fitscope lesson")}
        if file and is_read_only(file.path):
            # As a file from WeChat is. It lies in a folder where nobody would look for their work.
            title = tr("“{name}” is read-only, so save a copy", name=file.path.name)
            path = self.ask_to_save(kinds, tr("-copy"), title=title, folder=documents())
        else:
            path = self.ask_to_save(kinds) if elsewhere or not file else file.path
        if path and self.document.lesson:
            file = file if file and same_file(file.path, path) else LessonFile(path)
            self._write(self.document.lesson, self.document.serial, then, file)

    def when_safe(self, proceed: Then) -> None:
        """Calls `proceed` once the work is saved or given up, and not at all if the user cancels."""
        commit_typing()
        if self.document.unsaved:
            # More may be done while a large lesson is being saved.
            save = partial(self.save, then=partial(self.when_safe, proceed))
            answers: dict[Answer, Then] = {Answer.Save: save, Answer.Discard: proceed}
            ask(self.window, tr("Save your changes as a lesson file first?"), answers)
        else:
            proceed()

    def _write(self, lesson: Lesson, serial: int, then: Then, file: LessonFile) -> None:
        write = partial(self._write, lesson, serial, then)

        def save_copy() -> None:
            if path := self.ask_to_save({SUFFIX: tr("Fitscope lesson")}, tr("-copy")):
                write(LessonFile(path))

        def work(progress: Progress) -> Note | None:
            try:
                file.save(lesson, progress)
            except ChangedOnDiskError as conflict:
                return conflict.note
            return None

        def done(conflict: Note | None) -> None:
            if conflict:
                answers: dict[Answer, Then] = {
                    Answer.Save: save_copy,
                    Answer.Yes: partial(write, LessonFile(file.path)),
                }
                names = {Answer.Save: tr("Save a copy…"), Answer.Yes: tr("Replace it")}
                ask(self.window, say(conflict), answers, names)
                return
            if self.document.serial == serial:  # Something else may have been opened meanwhile.
                self.document.mark_saved(lesson, file)
            self.state.preferences.remember_file(file.path)
            self.state.tell(Note("Saved “{name}”.", name=file.path.name))
            then()

        def failed(note: Note) -> None:
            elsewhere = partial(self.save, elsewhere=True)
            self.state.notify(Notice(note, button=Note("Save lesson as…"), action=elsewhere))

        self.state.jobs.start(file.path, work, done, failed, SAVING)
