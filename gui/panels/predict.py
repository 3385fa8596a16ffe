"""A prediction for typed values, or for a file of new rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from engine.analysis.prediction import Predictions, predict, typed_inputs
from engine.analysis.results import finite
from engine.analysis.statistics import Fit
from engine.core import InputError, Note, printed
from engine.data.table import Column, Kind
from engine.objective.problem import Problem
from engine.views.fit import typical_value
from gui.dialogs.drops import accept_copy, take_drop
from gui.look.language import say, tr
from gui.panels.read_out import ReadOut
from gui.state.state import State
from gui.widgets import STRETCH, Choice, Field, boxed, button, column, form, label, row, scrolling
from gui.widgets.layouts import add_field

MOST_FIELDS = 40


class PredictPanel(ReadOut):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.features: tuple[Column, ...] = ()
        self.fields: dict[str, Field | Choice] = {}
        self.area = scrolling(boxed(form()))
        self.value, self.remarks = label(style="large", wrap=True), label(wrap=True)
        ask = partial(state.new_rows_offered.emit, None)
        from_file = button(tr("Predict for a file…"), ask, tr("Or drop a file of new rows here."))
        tools = row(self.run, from_file, STRETCH)
        if not self.theme.projector:
            tools.insertWidget(2, label(tr("or drop it here"), "muted"))
        answer = column(self.value, self.remarks, STRETCH, tools)
        layout = row(self.area, answer, margin=8, spacing=18)
        layout.setStretch(0, 2)
        layout.setStretch(1, 3)
        self.setLayout(layout)
        self.setAcceptDrops(True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        accept_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := take_drop(event, self.state):
            # Not from inside the drop: the file manager would wait for the save dialog.
            QTimer.singleShot(0, self, partial(self.state.new_rows_offered.emit, paths[0]))

    def request(self) -> None:
        problem = self.player.problem
        features = problem.features if problem and len(problem.features) <= MOST_FIELDS else ()
        if problem and features != self.features:
            self.features, self.fields, fields = features, {}, form()
            for feature in features:
                typical = typical_value(problem, feature)
                usual = feature.show(float(f"{typical:.4g}") if feature.kind is Kind.NUMBER else typical // 1)
                self.fields[feature.name] = self._field(
                    feature, self.state.typed_values.get(feature.name, usual)
                )
                add_field(fields, self.fields[feature.name])
            self.area.setWidget(content := boxed(fields))
            content.setAutoFillBackground(False)
        super().request()

    def _field(self, feature: Column, text: str) -> Field | Choice:
        typed = partial(self._typed, feature.name)
        if feature.kind is Kind.TEXT:
            return Choice(feature.title, "", typed).offer({name: name for name in feature.labels}, text)
        field = Field(feature.title, "", lambda text: None)
        field.show_text(text)
        field.textEdited.connect(typed)
        return field

    def _typed(self, name: str, text: str) -> None:
        self.state.typed_values[name] = text
        self.jobs.cancel(self)
        self.request()

    def work(self, problem: Problem, fit: Fit) -> Callable[[], Predictions]:
        if not self.features:
            raise InputError("There are too many features to type: use a file.")
        texts = {name: f.text() if isinstance(f, Field) else f.key for name, f in self.fields.items()}
        return lambda: predict(problem, fit, typed_inputs(problem, texts))

    def explain(self, note: Note) -> None:
        self.state.set_prediction(None)
        self.value.clear()
        self.remarks.setText(say(note))

    def present(self, problem: Problem, fit: Fit, prediction: Predictions) -> None:
        target = problem.target
        figures = [finite(column[0]) for column in (prediction.values, prediction.low, prediction.high)]
        dated = target.kind is Kind.DATE
        value, low, high = (target.show(f) if dated and f is not None else printed(f, 6) for f in figures)
        self.value.setText(f"{target.title[:60]} ≈ {value}")
        lines = [tr("By {source}.", source=fit.source)]
        if figures[1] is not None:
            lines[0] += " " + tr("95% of new rows like this lie from {low} to {high}.", low=low, high=high)
        self.remarks.setText("\n".join([*lines, *(f"⚠ {say(note)}" for note in prediction.notes)]))
        self.state.set_prediction(prediction)
