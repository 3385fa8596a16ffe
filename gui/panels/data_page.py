"""The Data page: the table at full size, beside what was read and what is left out."""

from engine.analysis.results import problem_notes
from gui.dialogs.files import Files
from gui.look.language import say
from gui.panels.data import Origin
from gui.panels.messages import Strip
from gui.panels.table import TablePanel
from gui.view import View
from gui.widgets import STRETCH, boxed, column, label, row
from gui.widgets.layouts import side_bar


class DataPage(View):
    def __init__(self, files: Files) -> None:
        super().__init__(state := files.state)
        self.trouble, self.notes, self.editor = Strip("alert"), label(wrap=True), TablePanel(state)
        self.table = self.editor.table
        about = column(Origin(state, files, "heading"), self.trouble, self.notes, STRETCH, spacing=10)
        self.setLayout(row(side_bar(about, self.theme), boxed(column(self.editor, margin=5), "card")))
        self.watch(self._refresh, self.player.prepared)

    def _refresh(self) -> None:
        problem, trouble = self.player.problem, self.player.trouble
        self.trouble.setVisible(trouble is not None)
        self.trouble.write(say(trouble) if trouble else "")
        notes = problem_notes(problem) if problem else self.document.experiment.table.notes
        self.notes.setText("\n\n".join(dict.fromkeys(map(say, notes))))
