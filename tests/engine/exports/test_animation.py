import pytest
from PIL import Image, ImageSequence

from engine.core import InputError
from engine.exports.animation import save_gif


def test_frames_keep_their_order_and_colours_and_the_last_lingers(tmp_path):
    colours = [(255, 255, 255), (0, 114, 178), (213, 94, 0)]
    sizes = [(5, 3), (5, 3), (10, 6)]
    frames = [(w, h, bytes([*colour, 0]) * w * h) for (w, h), colour in zip(sizes, colours, strict=True)]
    save_gif(frames, tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as gif:
        assert (gif.size, gif.info["loop"]) == ((5, 3), 0)
        shown = [(f.convert("RGB").getpixel((4, 2)), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    assert shown == list(zip(colours, [100, 100, 2000], strict=True))


def test_a_shorter_frame_is_filled_out_and_not_stretched(tmp_path):
    blue, white = bytes([0, 114, 178, 0]), bytes([255, 255, 255, 0])
    save_gif([(1, 2, blue + white), (1, 4, 3 * blue + white)], tmp_path / "run.gif")
    with Image.open(tmp_path / "run.gif") as gif:
        assert [gif.convert("RGB").getpixel((0, y))[0] for y in range(4)] == [0, 255, 255, 255]


def test_no_frames_make_no_file(tmp_path):
    with pytest.raises(InputError):
        save_gif([], tmp_path / "run.gif")
    assert not list(tmp_path.iterdir())
