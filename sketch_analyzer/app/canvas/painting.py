"""Paints the drawing's ink and finds places for its words. It runs on the painting thread."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pygame

from sketch_analyzer.app.tab import Look
from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.workspace import Ink
from sketch_analyzer.app.workspace.camera import View
from sketch_analyzer.app.workspace.selection import by_stroke, is_whole
from sketch_analyzer.formats.colouring import filled_shapes
from sketch_analyzer.formats.raster import FAR
from sketch_analyzer.ink import Array, Sketch, Span
from sketch_analyzer.ink.provenance import Similarity
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.render.annotation import Annotation, annotate, in_focus
from sketch_analyzer.render.colours import INK, PAPER, ChosenColours, tint
from sketch_analyzer.render.ink import draw_fills, draw_strokes
from sketch_analyzer.render.stretches import ColouredStretch, as_inked, by_part, by_run

THINNEST, WIDEST = 1.2, 90.0  # Pixels.
HALO = 9.5  # Layout units that a highlight is wider than its ink.
HALO_STRENGTH = 0.24  # The share of its ink's colour that a highlight has.
MOST_NAMES = 60  # Of things. More would hide the ink, and slow each frame.
MOST_HALOS = 150  # More would be slow to paint, and the selection's frame says enough.


@dataclass(frozen=True)
class PaintJob:
    """All that decides what the canvas shows."""

    sketch: Sketch = field(default_factory=Sketch)
    look: Look = field(default_factory=Look)
    view: View = field(default_factory=lambda: View((1, 1), 1))
    scale: float = 1  # Pixels for each layout unit.
    pen_width: float = 1  # The plain pen's, in pixels.
    own_colours: bool = False
    chosen: ChosenColours = field(default_factory=dict)
    focus: int | None = None  # The index of a thing.
    pointed: Ink = ()
    selection: Ink = ()
    move: Similarity | None = None  # Where the selection is being dragged to.


@dataclass(frozen=True)
class Painting:
    job: PaintJob = field(default_factory=PaintJob)
    surface: pygame.Surface = field(default_factory=lambda: pygame.Surface((0, 0)))
    words: Annotation = field(default_factory=Annotation)


@dataclass(frozen=True, slots=True)
class _PaintedLine:
    stretch: ColouredStretch
    pixels: Array
    width: float
    rect: pygame.Rect  # Holds its ink, however the smoothing bends it.


class InkPainter:
    """Keeps the ink from one painting to the next, and repaints only where it has changed."""

    def __init__(self) -> None:
        self._last: Painting | None = None
        self._ink = pygame.Surface((1, 1))
        self._has_fills = False
        self._lines: dict[Hashable, _PaintedLine] = {}

    def paint(self, job: PaintJob) -> Painting:
        last, self._last = self._last or Painting(), None  # After a failure, start again from nothing.
        old = last.job
        if (old.view, old.pen_width) != (job.view, job.pen_width):
            self._lines, self._ink = {}, pygame.Surface(job.view.size)
            self._ink.fill(PAPER)
        words = last.words
        if replace(old, pointed=job.pointed) != job:
            self._update_ink(job)
            words = Annotation() if job.move else _words(job, last)
        surface = self._ink.copy()
        self._highlight(surface, job, job.pointed, accent=False)
        self._highlight(surface, job, job.selection, accent=True)
        self._last = Painting(job, surface, words)
        return self._last

    def _update_ink(self, job: PaintJob) -> None:
        old, moving = self._lines, by_stroke(job.selection if job.move else ())
        self._lines, changed = {}, []
        for stretch in _cut_at(_stretches(job), job.selection):
            move = job.move if moving and _among(stretch, moving) else None
            key = stretch.stroke.id, stretch.start, stretch.end, stretch.colour, move
            if key in old and old[key].stretch.stroke is stretch.stroke:
                self._lines[key] = old.pop(key)
            else:
                self._lines[key] = line = _line(stretch, move, job)
                changed.append(line.rect)
        changed += [line.rect for line in old.values()]
        fills, had_fills = filled_shapes(job.sketch) if _is_as_inked(job) else [], self._has_fills
        self._has_fills = bool(fills)
        if changed := [self._ink.get_rect()] if fills or had_fills else changed:
            damage = changed[0].unionall(changed[1:]).clip(self._ink.get_rect())
            touched = [line for line in self._lines.values() if line.rect.colliderect(damage)]
            self._ink.set_clip(damage)
            self._ink.fill(PAPER)
            draw_fills(self._ink, [(colour, job.view.to_pixels(outline)) for colour, outline in fills])
            _draw(self._ink, touched)
            self._ink.set_clip(None)

    def _highlight(self, surface: pygame.Surface, job: PaintJob, ink: Ink, accent: bool) -> None:
        if not 0 < len(ink) <= MOST_HALOS:
            return
        spans = by_stroke(ink)
        lines = [line for line in self._lines.values() if _among(line.stretch, spans)]
        colours = [
            theme.ACCENT if accent or line.stretch.colour == INK else line.stretch.colour for line in lines
        ]
        widths = [line.width + HALO * job.scale for line in lines]
        draw_strokes(
            surface, [line.pixels for line in lines], [tint(c, HALO_STRENGTH) for c in colours], widths
        )
        _draw(surface, lines)


def ink_width(width: float | None, job: PaintJob) -> float:
    """The pixels across a stroke whose width, in the drawing's units, is this."""
    return round(min(max(width * job.view.zoom if width else job.pen_width, THINNEST), WIDEST), 1)


def _is_as_inked(job: PaintJob) -> bool:
    return job.look.runs is None and (job.own_colours or job.look.labelling is None)


def _stretches(job: PaintJob) -> list[ColouredStretch]:
    if job.look.runs is not None:
        return by_run(job.sketch, job.look.runs)
    if job.own_colours or job.look.labelling is None:
        return as_inked(job.sketch)
    return by_part(job.sketch, job.look.labelling, job.chosen)


def _cut_at(stretches: list[ColouredStretch], ink: Ink) -> list[ColouredStretch]:
    """The stretches, cut where a piece of this ink starts or ends within one."""
    pieces, cut = by_stroke(span for span in ink if not is_whole(span)), []
    if not pieces:
        return stretches
    for stretch in stretches:
        ends = {share for span in pieces.get(stretch.stroke.id, ()) for share in (span.start, span.end)}
        within = sorted(share for share in ends if stretch.start < share < stretch.end)
        bounds = pairwise([stretch.start, *within, stretch.end])
        cut += [stretch._replace(start=start, end=end) for start, end in bounds] if within else [stretch]
    return cut


def _among(stretch: ColouredStretch, spans: Mapping[int, list[Span]]) -> bool:
    return any(
        span.start <= stretch.start and stretch.end <= span.end for span in spans.get(stretch.stroke.id, ())
    )


def _line(stretch: ColouredStretch, move: Similarity | None, job: PaintJob) -> _PaintedLine:
    points = stretch.points
    pixels, width = (
        job.view.to_pixels(move(points) if move else points),
        ink_width(stretch.stroke.width, job),
    )
    margin = 2 * width + np.abs(np.diff(pixels, axis=0)).max(initial=0) / 4
    low, high = np.clip([pixels.min(axis=0) - margin, pixels.max(axis=0) + margin], -FAR, FAR)
    return _PaintedLine(stretch, pixels, width, pygame.Rect(*low, *(high - low + 2)))


def _draw(surface: pygame.Surface, lines: Sequence[_PaintedLine]) -> None:
    pixels, colours = [line.pixels for line in lines], [line.stretch.colour for line in lines]
    draw_strokes(surface, pixels, colours, [line.width for line in lines])


def _words(job: PaintJob, last: Painting) -> Annotation:
    labelling = job.look.labelling
    if labelling is None or not job.look.tags:
        return Annotation()
    lines = [job.view.to_pixels(stroke.points) for stroke in job.sketch.strokes]
    area = pygame.Rect((0, 0), job.view.size).inflate(-8, -8)
    named = _things_to_name(labelling, job.focus, lines, area) if job.look.things else []
    previous = last.words.following(job.view.after(last.job.view).of).tags
    parts = (
        labelling.parts if job.look.single_strokes else [part for part, _ in in_focus(labelling, job.focus)]
    )
    return annotate(labelling, named, parts, lines, area, job.scale, job.chosen, previous)


def _things_to_name(
    labelling: Labelling, focus: int | None, lines: Sequence[Array], area: pygame.Rect
) -> list[int]:
    """Their indices. In a crowd, only the one in focus and the largest of those in sight."""
    things = labelling.things
    named = [index for index, thing in enumerate(things) if thing.subject or thing.writing or index == focus]
    if len(named) <= MOST_NAMES:
        return named
    seen = [i for i in named if area.collidepoint(lines[things[i].strokes[0]][0].clip(-1, FAR)) or i == focus]
    return sorted(sorted(seen, key=lambda i: (i != focus, -len(things[i].strokes)))[:MOST_NAMES])
