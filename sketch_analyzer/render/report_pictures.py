"""The pictures in a set's report, each as HTML that needs no other file."""

import io
from base64 import b64encode
from collections.abc import Sequence
from html import escape

import pygame
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from sketch_analyzer.formats.colouring import hex_colour
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.render.colours import ACCENT, LINE, MUTED, PAPER, Colour
from sketch_analyzer.render.pictures import draw_fitted
from sketch_analyzer.render.stretches import ColouredStretch

SIDE = 400  # Pixels: twice what is shown, for dense screens.


def sketch_picture(sketch: Sketch, stretches: Sequence[ColouredStretch], description: str) -> str:
    surface = pygame.Surface((SIDE, SIDE))
    surface.fill(PAPER)
    draw_fitted(surface, sketch, stretches)
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return _image(file.getvalue(), "png", description)


def curve_picture(curve: dict[int, float]) -> str:
    sizes = list(curve)
    figure = Figure(figsize=(9.4, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot(sizes, list(curve.values()), "o-", color=hex_colour(ACCENT), clip_on=False)
    for size, accuracy in curve.items():
        axes.annotate(f"{accuracy:.0%}", (size, accuracy), (0, 8), textcoords="offset points", ha="center")
    axes.set(xscale="log", ylim=(0, 1))
    axes.set_xlabel("Sketches learned from", color=hex_colour(MUTED))
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.minorticks_off()
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(length=0, pad=6, colors=hex_colour(MUTED))
    axes.grid(axis="y", color=hex_colour(LINE))
    axes.spines[:].set_visible(False)
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    in_words = ", ".join(f"{accuracy:.0%} from {size}" for size, accuracy in curve.items())
    return _image(file.getvalue(), "svg+xml", f"Accuracy by number of sketches: {in_words}")


def range_picture(percentiles: Array, colour: Colour) -> str:
    """A box plot of five percentiles, each given from 0 to 1 across the picture."""
    low, lower, median, upper, high = (f"{value:.1%}" for value in percentiles)
    return (
        f'<svg stroke="rgb{colour}" stroke-linecap="round"><line x1="{low}" x2="{high}" y1="6" y2="6"/>'
        f'<line x1="{lower}" x2="{upper}" y1="6" y2="6" stroke-width="8"/>'
        f'<circle cx="{median}" cy="6" r="2" fill="white" stroke="none"/></svg>'
    )


def _image(data: bytes, kind: str, description: str) -> str:
    return f'<img alt="{escape(description)}" src="data:image/{kind};base64,{b64encode(data).decode()}">'
