"""A take as a GIF or an MP4."""

import shutil
from collections.abc import Callable, Iterator
from itertools import groupby
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from PIL import GifImagePlugin, Image

from sketch_analyzer.expression import Expression, Take
from sketch_analyzer.expression.ffmpeg import run_ffmpeg
from sketch_analyzer.expression.sound import SAMPLE_RATE

Size = tuple[int, int]
Draw = Callable[[Expression, Size], Image.Image]  # An RGB picture of a character.

GIF_RATE = 25  # A GIF counts time in hundredths of a second, which 30 and 60 frames do not divide.
PALETTE_SAMPLE = 240  # Pixels a side, of each of up to four poses.


def write_gif(take: Take, draw: Draw, size: Size, file: BinaryIO) -> None:
    """Writes a loop, frame by frame: Pillow's `save` would hold them all, which is 200 MB for a long take."""
    palette = _palette(take, draw)
    header, _ = GifImagePlugin.getheader(palette.resize(size), info={"loop": 0})
    file.writelines(header)
    for face, alike in groupby(take.animation(loop=True).frames(GIF_RATE)):
        frame = draw(face, size).quantize(palette=palette)
        file.writelines(GifImagePlugin.getdata(frame, duration=len(list(alike)) * 1000 // GIF_RATE))
    file.write(b";")


def _palette(take: Take, draw: Draw) -> Image.Image:
    """One for all frames, so that what does not move does not flicker. More poses are sampled smaller."""
    side = round(PALETTE_SAMPLE / sqrt(max(len(take.poses) / 4, 1)))
    samples = Image.new("RGB", (side, side * len(take.poses)))
    for index, pose in enumerate(take.poses):
        samples.paste(draw(pose.expression, (side, side)), (0, side * index))
    return samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)


def write_mp4(take: Take, draw: Draw, size: Size, rate: int, file: BinaryIO) -> None:
    """Writes H.264, with the take's sound for as long as its poses last. An odd side gains a pixel."""
    width, height = (side + side % 2 for side in size)
    faces = list(take.animation().frames(rate))

    def frames() -> Iterator[bytes]:
        for face, alike in groupby(faces):
            yield from [draw(face, (width, height)).tobytes()] * len(list(alike))

    with TemporaryDirectory() as folder:
        movie, sound = Path(folder, "take.mp4"), Path(folder, "sound")
        arguments = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i -".split()
        if take.sound:
            take.sound.samples(len(faces) / rate).tofile(sound)
            arguments += [*f"-f s16le -ar {SAMPLE_RATE} -ac 2 -i".split(), str(sound)]
        # Players guess the colour matrix from the picture's size unless they are told it.
        colours = "-vf scale=out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p"
        coding = f"-c:v libx264 -preset veryfast -crf 18 {colours} -movflags +faststart"
        run_ffmpeg([*arguments, *coding.split(), movie], frames())
        with movie.open("rb") as made:
            shutil.copyfileobj(made, file)
