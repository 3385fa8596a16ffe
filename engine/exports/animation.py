"""A run as an animated GIF, for slides."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.core import InputError, Progress, atomic_write, unwatched

Frame = tuple[int, int, bytes]
"""Width, height, and rows of RGBX pixels."""
FRAME_MILLISECONDS = 100
LAST_FRAME_MILLISECONDS = 2000


def save_gif(
    frames: Sequence[Frame],
    path: Path,
    progress: Progress = unwatched,
    milliseconds: int = FRAME_MILLISECONDS,
) -> None:
    from PIL import Image  # Slow to import.

    if not frames:
        raise InputError("There is no run to animate yet.")

    # A step's working may need more lines than the last one's.
    heights = [height * frames[0][0] // width for width, height, _ in frames]
    size = frames[0][0], max(heights)

    def pictures() -> Iterator[Image.Image]:
        for index, (width, height, pixels) in enumerate(frames):
            progress(index / len(frames))
            picture = Image.new("RGB", size, tuple(pixels[-4:-1]))
            picture.paste(
                Image.frombytes("RGB", (width, height), pixels, "raw", "RGBX").resize(
                    (size[0], heights[index])
                )
            )
            # Of Pillow's quick methods, this one keeps flat colours as they are.
            yield picture.quantize(255, Image.Quantize.FASTOCTREE)

    durations = [milliseconds] * (len(frames) - 1) + [LAST_FRAME_MILLISECONDS]
    waiting = pictures()
    with atomic_write(path) as stream:
        # Optimising holds up every other thread for a frame at a time, and saves little on plots.
        next(waiting).save(
            stream, "GIF", save_all=True, append_images=waiting, duration=durations, loop=0, optimize=False
        )
