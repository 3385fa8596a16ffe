"""A lesson's data, settings, plots and results as one HTML file that needs no network."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from html import escape
from pathlib import Path

import numpy as np

from engine import VERSION
from engine.analysis.equation import readable_equation
from engine.analysis.results import problem_notes, run_notes
from engine.analysis.statistics import best_fit, statistics_of
from engine.core.notes import Note, readable
from engine.core.saving import save_text
from engine.data.table import Column, Kind
from engine.exports.spreadsheet import Cell, Translate
from engine.exports.tables import figure_headings, figures, outcome_of
from engine.lessons.fingerprint import fingerprint
from engine.lessons.lesson import Lesson
from engine.models.spec import FAMILIES
from engine.objective.problem import Problem
from engine.running.experiment import RunSpec
from engine.running.history import History, Status

PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
<footer>Fitscope {version}</footer>
</body>
</html>
"""
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2530; background: #fff;
       max-width: 60rem; margin: 2.5rem auto; padding: 0 1.25rem; overflow-wrap: break-word }
h1 { font-size: 1.9rem; margin-bottom: .5rem }
h2 { font-size: 1.25rem; margin-top: 2.25rem; padding-bottom: .25rem; border-bottom: 2px solid #0072b2 }
h3 { font-size: 1rem; margin: 1.25rem 0 .25rem }
p { margin: .4rem 0; white-space: pre-wrap }
blockquote { margin: .75rem 0; padding: .75rem 1rem; background: #f1f6fa; border-radius: 6px; white-space: pre-wrap }
ul, footer, figcaption { color: #55606e; font-size: .9rem }
footer { margin-top: 3rem }
.table { overflow-x: auto; margin: .75rem 0 }
table { border-collapse: collapse; font-size: .92rem; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; border-bottom: 1px solid #dde3ea; text-align: right }
th { background: #f1f6fa }
th:first-child, td:first-child { text-align: left }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1rem }
figure { margin: 0; text-align: center; break-inside: avoid }
img { max-width: 100%; box-sizing: border-box; border: 1px solid #dde3ea; border-radius: 6px }
"""


class Page:
    """Collects HTML. All text enters through `text`, which escapes it."""

    def __init__(self, translate: Translate) -> None:
        self.translate = translate
        self.parts: list[str] = []

    def text(self, cell: Cell) -> str:
        if isinstance(cell, Note):
            return escape(cell.render(self.translate))
        return escape(readable(cell) if cell is None or isinstance(cell, float) else str(cell))

    def element(self, tag: str, cell: Cell) -> str:
        return f"<{tag}>{self.text(cell)}</{tag}>"

    def add(self, tag: str, cell: Cell) -> None:
        self.parts.append(self.element(tag, cell))

    def add_notes(self, notes: Iterable[Note]) -> None:
        if items := "".join(self.element("li", note) for note in notes):
            self.parts.append(f"<ul>{items}</ul>")

    def add_table(self, headings: Sequence[Cell], rows: Iterable[Sequence[Cell]]) -> None:
        lines = [[self.element("th", cell) for cell in headings]]
        lines += [[self.element("td", cell) for cell in row] for row in rows]
        body = "\n".join(f"<tr>{''.join(line)}</tr>" for line in lines if line)
        self.parts.append(f'<div class="table"><table>{body}</table></div>')

    def add_pictures(self, pictures: Sequence[tuple[str, bytes]]) -> None:
        shown = "".join(
            f'<figure><img alt="{self.text(caption)}" src="data:image/png;base64,{b64encode(png).decode()}">'
            f"{self.element('figcaption', caption)}</figure>"
            for caption, png in pictures
        )
        self.parts.append(f'<div class="plots">{shown}</div>')


def save_report(
    lesson: Lesson,
    problem: Problem,
    histories: Sequence[History],
    pictures: Sequence[tuple[str, bytes]],
    path: Path,
    translate: Translate = str,
    language: str = "en",
) -> None:
    """`pictures` are captions and PNG images. The lesson's title and notes are translated as whole texts."""
    lesson = lesson.translated(translate)
    page = Page(translate)
    if lesson.student:
        page.add("p", Note("Student: {name}", name=lesson.student))
    if lesson.notes:
        page.add("blockquote", lesson.notes)
    if lesson.answer:
        page.add("h2", Note("Answer"))
        page.add("p", lesson.answer)
    if pictures:
        page.add("h2", Note("Plots"))
        page.add_pictures(pictures)
    _add_results(page, lesson, problem, histories)
    _add_statistics(page, problem, histories)
    _add_model(page, problem, lesson.experiment.seed)
    _add_data(page, problem)
    html = PAGE.format(
        language=escape(language.replace("_", "-")),
        title=page.text(lesson.title or problem.table.name),
        style=STYLE,
        body="\n".join(page.parts),
        version=VERSION,
    )
    save_text(html, path)


def _add_results(page: Page, lesson: Lesson, problem: Problem, histories: Sequence[History]) -> None:
    """Runs stand side by side, as there are usually fewer of them than figures."""
    if not histories:
        return
    page.add("h2", Note("Results"))
    title = lesson.experiment.title
    if begun := [history for history in histories if history.steps]:
        labels = [Note("Outcome"), Note("Steps"), *figure_headings(problem)]
        runs = ([outcome_of(h), h.steps[-1].number, *figures(problem, h, h.steps[-1])] for h in begun)
        page.add_table(["", *(title(h.spec) for h in begun)], zip(labels, *runs, strict=True))
    for history in histories:
        page.add("h3", title(history.spec))
        if history.steps and not (history.outcome and history.outcome.status is Status.DIVERGED):
            page.add("p", readable_equation(problem, history.steps[-1].coefficients))
        page.add_notes(run_notes(history))
        if settings := [note.render(page.translate) for note in _settings(history.spec)]:
            page.add("small", " · ".join(settings))


def _settings(run: RunSpec) -> Iterable[Note]:
    for setting in run.settings.describe():
        if setting.applies(run.settings):
            caption = setting.caption(getattr(run.settings, setting.name))
            if setting.kind is bool and isinstance(caption, Note):
                yield caption  # A switch's caption names it already.
            else:
                yield Note("{label}: {state}", label=setting.label, state=caption)


def _add_statistics(page: Page, problem: Problem, histories: Sequence[History]) -> None:
    if fit := best_fit(problem, histories):
        statistics = statistics_of(problem, fit)
        page.add("h2", Note("Statistics"))
        page.add("p", fit.source)
        page.add_table(
            ["", Note("Estimate"), Note("Std. error"), "t", "p", Note("95% low"), Note("95% high")],
            map(astuple, statistics.estimates),
        )
        page.add_table(
            [Note("R²"), Note("Adjusted R²"), Note("RMSE"), Note("MAE")],
            [[statistics.r2, statistics.adjusted_r2, statistics.rmse, statistics.mae]],
        )
        page.add_notes([statistics.uncertainty] if isinstance(statistics.uncertainty, Note) else [])


def _add_model(page: Page, problem: Problem, seed: int) -> None:
    spec = problem.spec
    rows: list[Sequence[Cell]] = [
        (Note("Target"), problem.target.title),
        (Note("Model"), FAMILIES[spec.family]),
    ]
    if spec.family == "polynomial":
        rows.append((Note("Degree"), spec.degree))
    if spec.family == "formula":
        starts = zip(problem.model.names, problem.model.start.tolist(), strict=True)
        rows.append((Note("Formula"), spec.formula))
        rows.append((Note("Start"), ", ".join(f"{name} = {readable(value)}" for name, value in starts)))
    else:
        rows.append((Note("Intercept"), Note("yes") if spec.intercept else Note("no")))
    page.add("h2", Note("Model"))
    page.add_table([], [*rows, (Note("Loss"), problem.loss.title), (Note("Seed"), seed)])


def _add_data(page: Page, problem: Problem) -> None:
    page.add("h2", Note("Data"))
    page.add(
        "p",
        Note(
            "{name}. Rows fitted: {used}. Held out: {held}. Left out: {left}. Fingerprint: {fingerprint}.",
            name=problem.table.name,
            used=problem.rows_used,
            held=problem.rows_held_out,
            left=problem.rows_left_out,
            fingerprint=fingerprint(problem.table),
        ),
    )
    page.add_table(
        [Note("Column"), Note("Minimum"), Note("Maximum"), Note("Mean"), Note("Std. deviation")],
        (_summary(column, problem) for column in (problem.target, *problem.features)),
    )
    page.add_notes(problem_notes(problem))


def _summary(column: Column, problem: Problem) -> list[Cell]:
    """Over the fitted rows."""
    values = column.values[problem.train.positions]
    if column.kind is Kind.TEXT:
        title = Note("{name} (categories: {count})", name=column.title, count=len(np.unique(values)))
        return [title, None, None, None, None]
    places = [float(values.min()), float(values.max()), float(values.mean())]
    shown: Iterable[Cell] = map(column.show, places) if column.kind is Kind.DATE else places
    return [column.title, *shown, float(values.std(ddof=1))]
