"""The selected run in words: the working of this step, and what kind of solver it is."""

from engine.analysis.statistics import at_step
from engine.core import Note
from gui.look.language import say, tr
from gui.state.state import State
from gui.view import View
from gui.widgets import column, text_box


class TextPanel(View):
    def __init__(self, state: State, name: str) -> None:
        super().__init__(state)
        self.box = text_box(name)
        self.setLayout(column(self.box, margin=2))

    def write(self, lines: list[str]) -> None:
        text, bar = "\n".join(lines), self.box.verticalScrollBar()
        if text != self.box.toPlainText():
            position = bar.value()
            self.box.setPlainText(text)
            bar.setValue(position)


class StepPanel(TextPanel):
    def __init__(self, state: State) -> None:
        super().__init__(state, tr("This step"))
        self.watch(self._refresh, self.player.reported, self.setup.selection_changed)

    def _refresh(self) -> None:
        problem, history = self.player.problem, self.player.shown
        steps = history.until(self.player.cursor)[-2:] if history else []
        if not (problem and history and steps):
            self.write([say((history and history.refusal) or Note("Press Step to see the working."))])
            return
        step = steps[-1]
        losses = {"before": f"{steps[0].loss:.7g}", "after": f"{step.loss:.7g}"}
        change = Note("The loss J went from {before} to {after}.", **losses)
        if steps[0].number != step.number - 1:
            change = Note("The loss J is {loss}.", loss=losses["after"])
        notes = [*step.detail.explain(problem, step), change]
        heading = at_step(self.document.experiment.title(history.spec), step)
        self.write([*map(say, (heading, *notes))])


class AboutPanel(TextPanel):
    def __init__(self, state: State) -> None:
        super().__init__(state, tr("About the solver"))
        self.watch(self._refresh, self.setup.selection_changed)

    def _refresh(self) -> None:
        solver = self.setup.selected.kind
        rule, strengths, weaknesses = solver.about
        lines = [
            tr("{solver}: {text}", solver=solver.title, text=rule),
            "",
            tr("Strengths: {text}", text=strengths),
        ]
        self.write([*lines, tr("Weaknesses: {text}", text=weaknesses)])
