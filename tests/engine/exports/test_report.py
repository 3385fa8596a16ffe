from base64 import b64decode
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from engine.analysis.statistics import fit_of
from engine.data.table import Table
from engine.exports.report import save_report
from engine.lessons.builtin import LESSONS
from engine.lessons.file import open_lesson
from engine.lessons.lesson import Lesson
from engine.models.spec import ModelSpec
from engine.running.experiment import Experiment, RunSpec, sample_experiment
from engine.running.history import History
from tests.engine.problems import run_experiment

MARKUP = "\"'><script>{x}&amp;</script>面"


class Reader(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = {}, []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags[tag] = dict(attrs)

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_holds_the_work_and_all_text_stays_text(tmp_path):
    x, y = sample_experiment("seven").table.columns
    table = Table(MARKUP, (replace(x, name=MARKUP, unit=MARKUP), y))
    runs = (RunSpec.of("least-squares"), RunSpec.of("batch-gd", rate=3.0))
    words = dict.fromkeys(("title", "notes", "student", "answer"), MARKUP)
    lesson = Lesson(Experiment(table, ModelSpec("y", (MARKUP,)), runs), **words)
    problem, histories = run_experiment(lesson.experiment)
    histories.append(History(RunSpec.of("pso")))
    path, chinese = tmp_path / "r.html", {"Results": "结果"}
    save_report(
        lesson,
        problem,
        histories,
        fit_of(histories[0]),
        [(MARKUP, b"png")],
        path,
        lambda t: chinese.get(t, t),
        "zh_CN",
    )

    page = Reader(path)
    assert not page.tags.keys() & {"script", "link", "a"}
    assert page.tags["html"] == {"lang": "zh-CN"}
    assert page.tags["img"]["alt"] == MARKUP
    assert b64decode(page.tags["img"]["src"].removeprefix("data:image/png;base64,")) == b"png"
    assert {"结果", MARKUP, f"Student: {MARKUP}", "94.1071", "6.53571", "7.2449", "diverged"} <= set(
        page.texts
    )
    assert any("Learning rate: 3" in text for text in page.texts)


@pytest.mark.parametrize("entry", LESSONS, ids=lambda entry: entry.name)
def test_every_lesson_has_a_report(tmp_path, entry):
    lesson = open_lesson(entry.path)
    save_report(lesson, *run_experiment(lesson.experiment), None, [], tmp_path / "r.html")
    assert {str(entry.title), "Results", "Model", "Data"} <= set(Reader(tmp_path / "r.html").texts)
