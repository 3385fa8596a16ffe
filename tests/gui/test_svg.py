"""Each exported plot is drawn by librsvg, which shares no code with Qt, and compared with the PNG."""

import subprocess
import sys
from typing import get_args

import numpy as np
import pytest
from PIL import Image, ImageFilter

from engine.lessons.builtin import LESSONS
from engine.lessons.lesson import PlotName

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="scripts/setup installs librsvg on Linux.")


def blurred(image):
    """The two renderers smooth edges and letters in their own ways."""
    return np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(4)), dtype=float)


def assert_alike(user, name=None, shades=20):
    """Of 255 shades, a missing dashed line is about 30 off, and a missing curve about 90."""
    for suffix in ("png", "svg"):  # In one turn of the event loop, so that the plot cannot change.
        path = user.will_save_as(f"plot.{suffix}")
        user.window.export.picture(name)
    user.settle()
    with Image.open(user.folder / "plot.png") as ours:
        size = [f"--width={ours.width}", f"--height={ours.height}"]
        subprocess.run(["rsvg-convert", *size, "--output", user.folder / "theirs.png", path], check=True)
        with Image.open(user.folder / "theirs.png") as theirs:
            expected, difference = blurred(ours), np.abs(blurred(ours) - blurred(theirs))
    assert expected.std() > 5
    assert difference.max() < shades, name
    assert difference.mean() < 1.5, name


@pytest.mark.parametrize("name", get_args(PlotName))
def test_each_plot_of_the_house_prices(user, name):
    user.open_sample("houses")
    user.setup.edit_model(features=("area", "quality"), holdout=0.2)
    user.plot(name)
    user.press("Run")
    user.finish()
    user.staging.fill_with(name)
    user.settle()
    # The white outline of the star is finer in the PNG.
    assert_alike(user, name, shades=70 if name == "landscape" else 20)


@pytest.mark.parametrize("lesson", LESSONS[:2], ids=["a line by hand", "a run that diverges"])
def test_a_lesson_on_a_dark_projector_in_chinese(user, lesson):
    user.window.files.open_lesson(lesson.path, built_in=True)
    user.settle()
    for keys in ("F5", "Ctrl+D", "Ctrl+L", "F11"):
        user.keys(keys)
    user.finish()
    assert_alike(user, shades=60)  # Large letters differ more.


@pytest.mark.parametrize("rows", [30, 5000], ids=["dots", "density"])
def test_numbers_that_differ_only_in_their_last_digits(user, rows):
    lines = (f"{1e9 + row},{5e8 + row + row * 7 % 11 * rows / 20}\n" for row in range(rows))
    user.drop(user.write("far.csv", "x,y\n" + "".join(lines)))
    user.finish()
    assert_alike(user)


@pytest.mark.parametrize("form", ["surface", "curve"])
def test_the_landscapes_other_forms(user, form):
    user.window.files.open_lesson(LESSONS[1].path, built_in=True)
    user.settle()
    user.choose("Form", form)
    user.player.run()
    user.finish()
    assert_alike(user, "landscape", shades=40)
