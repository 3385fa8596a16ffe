"""Draws the first screen's pictures from real data and real runs. Run `python -m scripts.make_thumbnails`.

A lesson with no drawing of its own gets its points and its best fit.
"""

import json

from engine.data.samples import SAMPLES
from engine.lessons.builtin import LESSONS
from engine.lessons.file import open_lesson
from engine.running.experiment import sample_experiment
from resources import THUMBNAILS
from scripts.thumbnails import lessons, samples
from scripts.thumbnails.sketch import HEIGHT


def thumbnails() -> dict[str, dict[str, object]]:
    sketches = {name: samples.DRAWINGS[name](sample_experiment(name)) for name in SAMPLES}
    for lesson in LESSONS:
        draw = lessons.DRAWINGS.get(lesson.name, lessons.plain_fit)
        sketches[lesson.name] = draw(open_lesson(lesson.path).experiment)
    return {name: {"size": [s.width, HEIGHT], "marks": s.marks} for name, s in sketches.items()}


if __name__ == "__main__":
    lines = (f'"{name}":{json.dumps(one, separators=(",", ":"))}' for name, one in thumbnails().items())
    THUMBNAILS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
