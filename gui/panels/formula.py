"""A typed formula, with the start and the search bounds of each parameter."""

import html
from dataclasses import replace
from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from engine.core import InputError, Note, parse_number, readable
from engine.formula.notation import READABLE, write
from engine.formula.parser import PRESETS, Formula, FormulaError, parse
from gui.look.language import say, tr
from gui.state.state import State
from gui.view import View
from gui.widgets import STRETCH, Choice, Field, button, clear, column, label, row


class FormulaPanel(View):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        tip = tr(
            "Such as a*exp(-b*x) + c. x is the first ticked feature; a name with spaces goes in `backticks`."
        )
        self.text = Field(tr("Formula"), tip, self._set_formula)
        self.presets = Choice(tr("Presets"), tr("Common curves to start from."), self._choose_preset)
        self.presets.offer({"": tr("Presets")} | {text: say(title) for text, title in PRESETS.items()})
        self.error = label(style="danger", wrap=True)
        self.correction = ""
        self.correct = button(tr("Use that"), lambda: self._set_formula(self.correction))
        self.reading = label(wrap=True)
        self.reading.setTextFormat(Qt.TextFormat.RichText)
        self.reading.setAccessibleName(tr("The formula as understood"))
        self.grid = QGridLayout()
        self.grid.setSpacing(3)
        self.automatic = label(tr("Grey values are automatic."), "muted", wrap=True)
        self.fields: dict[str, tuple[Field, ...]] = {}
        """For each parameter: its start, and its lower and upper bound."""
        typing = (self.presets, self.text, self.error, row(self.correct, STRETCH))
        self.setLayout(column(*typing, self.reading, self.grid, self.automatic))
        self.watch(self._refresh, self.document.edited, self.player.prepared)

    def _refresh(self) -> None:
        spec, problem = self.document.experiment.model, self.player.problem
        typed, refusal = self.state.refused_formulas.get(spec.formula, (spec.formula, None))
        self.text.show_text(typed)
        self.presets.show_key(spec.formula)
        formula = self._read(spec.formula)
        self.reading.setVisible(formula is not None and not refusal)
        names = formula.parameters if formula else []
        if refusal:
            self._complain(refusal)
        elif formula and (trouble := self.player.trouble) and "correction" in trouble.values:
            self._complain(InputError(trouble.template, **trouble.values))
        if names != list(self.fields):
            self._lay_out(names)
        model = problem.model if problem and problem.model.names == names else None
        bounds = model.bounds if model else None
        for index, (name, fields) in enumerate(self.fields.items()):
            chosen = (spec.starts.get(name), *spec.bounds.get(name, (None, None)))
            in_use = (model.start[index], *bounds[:, index]) if model and bounds is not None else [None] * 3
            for field, value, usual in zip(fields, chosen, in_use, strict=True):
                field.show_text("" if value is None else f"{value:.12g}")
                field.setPlaceholderText("" if usual is None else readable(usual, 3))
        self.automatic.setVisible(
            any(f.placeholderText() and not f.text() for f in chain(*self.fields.values()))
        )

    def _lay_out(self, names: list[str]) -> None:
        clear(self.grid)
        headings = (tr("Start"), tr("Lowest"), tr("Highest"))
        tips = (
            tr("Where descent and Levenberg-Marquardt begin."),
            *[tr("A bound of the heuristics' search.")] * 2,
        )
        self.fields = {}
        for place, heading in enumerate(headings if names else (), 1):
            self.grid.addWidget(label(heading, "muted"), 0, place)
        for line, name in enumerate(names, 1):
            self.grid.addWidget(label(name[:8]), line, 0)
            self.fields[name] = tuple(
                Field(f"{name}: {h}", tip, self._set_values) for h, tip in zip(headings, tips, strict=True)
            )
            for place, field in enumerate(self.fields[name], 1):
                self.grid.addWidget(field, line, place)

    def _read(self, text: str) -> Formula | None:
        """Shows it as it is understood, or what is wrong with it."""
        try:
            formula = self._parse(text)
        except InputError as error:
            self._complain(error)
            return None
        self._complain(None)
        self.reading.setText(self._marked_up(formula))
        return formula

    def _parse(self, text: str) -> Formula:
        experiment = self.document.experiment
        return parse(text, experiment.table.names, experiment.model.target, experiment.model.features)

    def _marked_up(self, formula: Formula) -> str:
        def marked(name: str) -> str:
            """A parameter cannot have a column's name."""
            tag = f'b style="color: {self.theme.accent.name()}"' if name in formula.columns else "i"
            return f"<{tag}>{html.escape(name[:40])}</{tag[0]}>"

        notation = replace(READABLE, name=marked, power=lambda base, exponent: f"{base}<sup>{exponent}</sup>")
        names = {"columns": formula.columns, "parameters": formula.parameters}
        roles = Note(formula.roles.template, **{role: ", ".join(map(marked, names[role])) for role in names})
        muted = f'<span style="color: {self.theme.muted.name()}">{say(roles)}</span>'
        return f"= {write(formula.tree, notation)}<br>{muted}"

    def _choose_preset(self, text: str) -> None:
        if text:
            self.state.refused_formulas.clear()
            self.setup.edit_model(formula=text, starts={}, bounds={})
            self._refresh()

    def _set_formula(self, text: str) -> None:
        spec, refused = self.document.experiment.model, self.state.refused_formulas
        try:
            names = self._parse(text).parameters
        except InputError as error:
            refused[spec.formula] = text, error
            self._refresh()
            return
        refused.clear()
        self.setup.edit_model(
            formula=text,
            starts={name: value for name, value in spec.starts.items() if name in names},
            bounds={name: value for name, value in spec.bounds.items() if name in names},
        )
        self._refresh()

    def _set_values(self, text: str) -> None:
        starts, bounds = {}, {}
        try:
            for name, (start, low, high) in self.fields.items():
                if start.text().strip():
                    starts[name] = parse_number(start.text())
                if low.text().strip() or high.text().strip():
                    lowest, highest = (
                        parse_number(f.text().strip() or f.placeholderText() or "0") for f in (low, high)
                    )
                    bounds[name] = (lowest, highest)
            self.setup.edit_model(starts=starts, bounds=bounds)
        except InputError as error:
            self._complain(error)

    def _complain(self, error: InputError | None) -> None:
        self.error.setText(say(error.note) if error else "")
        self.error.setVisible(error is not None)
        self.correction = str(error.note.values.get("correction", "")) if error else ""
        self.correct.setVisible(bool(self.correction))
        if isinstance(error, FormulaError):
            self.text.setCursorPosition(error.position)
