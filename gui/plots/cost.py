"""The multiplications that an answer costs, as the features grow in number."""

from functools import partial
from itertools import chain

from engine.core import Note
from engine.solvers.registry import SOLVERS
from engine.views.cloud import box_around
from engine.views.cost import COMPARED, Costs, costs
from gui.look.language import say, tr
from gui.look.styles import Style
from gui.plots.plot import Plot, draw
from gui.state.state import State
from gui.widgets import label


class CostPlot(Plot):
    title = Note("Cost")
    tip = Note(
        "Multiplications to come within 0.1% of the least MSE, using the first few of the chosen features."
    )

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.x_axis.describe(tr("Features"))
        self.y_axis.describe(tr("Multiplications"), log=True)
        styles = {solver: self.theme.solver_style(solver) for solver in COMPARED}
        self.items = {
            solver: (
                self.curve(self.styled_pen(style), 1),
                self.dots(style.colour, 8, 2, symbol=style.marker),
            )
            for solver, style in styles.items()
        }
        names = [label(f"● {name}") for name, _ in self.key()]
        for name, style in zip(names, styles.values(), strict=True):
            name.setStyleSheet(f"color: {style.code}")
        self.add_controls(*names, None)
        self.remark = label(style="muted", wrap=True)
        self.body.addWidget(self.remark)
        self.watch(self._request, self.player.prepared)

    def key(self) -> list[tuple[str, Style]]:
        return [(say(SOLVERS[solver].title), self.theme.solver_style(solver)) for solver in COMPARED]

    def _request(self) -> None:
        self._explain(Note("Counting…"))
        experiment = self.document.experiment
        self.jobs.start(self, partial(costs, experiment), self._show, self._explain, Note("Counting…"))

    def _explain(self, note: Note) -> None:
        self.remark.setText(say(note))
        for item in chain(*self.items.values()):
            item.hide()

    def _show(self, counted: Costs) -> None:
        for solver, items in self.items.items():
            for item in items:
                draw(item, counted.curves[solver])
        self.reframe(box_around(*counted.curves.values()))
        if counted.overtakes_at:
            self.remark.setText(
                tr("Descent is the cheaper from about {count} features on.", count=counted.overtakes_at)
            )
        else:
            self.remark.setText(tr("With these features, the normal equation is the cheaper."))
