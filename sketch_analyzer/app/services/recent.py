"""The sheet of earlier drawings."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.services.draft import DraftKeeper
from sketch_analyzer.app.services.gallery import Gallery
from sketch_analyzer.app.ui import Box, Columns, Gap, Grid, LinkButton, Painter, Text, Widget, theme
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Recent

PAGE = 40
COLUMNS = 5


def show_recent(draft: DraftKeeper, ask: Ask, on_pick: Callable[[Sketch], object], start: int = 0) -> None:
    """`on_pick` gets the drawing that the user chooses."""
    draft.recent(start, PAGE + 1, partial(_show, draft, ask, on_pick, start))


def _show(
    draft: DraftKeeper, ask: Ask, on_pick: Callable[[Sketch], object], start: int, found: list[Recent]
) -> None:
    turn_to = partial(show_recent, draft, ask, on_pick)
    # Undoing Clear, or reopening a drawing, leaves two copies of it: they show, and are deleted, as one.
    copies: dict[object, list[Recent]] = {}
    for recent in found[:PAGE]:
        copies.setdefault(recent.sketch.strokes, []).append(recent)
    groups = list(copies.values())

    def reopen(place: int) -> None:
        ask.close()
        on_pick(groups[place][0].sketch)

    def delete(place: int) -> None:
        def discard() -> None:
            for recent in groups[place]:
                draft.discard(recent)
            turn_to(start)

        ask.confirm("Delete this drawing?", "This cannot be undone.", {"Delete": discard})

    pictures = Gallery(range(len(groups)), lambda place: groups[place][0].sketch, reopen).grid(COLUMNS)

    def cell(place: int) -> Widget:
        time = datetime.fromtimestamp(groups[place][0].time)
        return _Cell(
            pictures.cell(place), f"{time.day} {time:%b, %H:%M}", LinkButton("Delete", partial(delete, place))
        )

    content: list[Widget] = [Grid(len(groups), cell, COLUMNS, gap=10)]
    if not groups:
        content = [Text("None yet. A drawing is kept here when you clear it or open another.")]
    if start or len(found) > PAGE:
        newer = LinkButton("Newer", partial(turn_to, start - PAGE), "left") if start else Gap()
        older = LinkButton("Older", partial(turn_to, start + PAGE)) if len(found) > PAGE else Gap()
        content.append(Columns([newer, older]))
    ask.sheet("Recent drawings", lambda: content, width=900)


@dataclass
class _Cell:
    picture: Widget
    caption: str
    link: LinkButton

    def measure(self, painter: Painter, width: float) -> float:
        return width

    def paint(self, painter: Painter, box: Box) -> None:
        self.picture.paint(painter, box.move_to(height=box.height - 28))
        foot = Box(box.left + 6, box.bottom - 27, box.width - 12, 26)
        painter.text(self.caption, foot, theme.MUTED, theme.SMALL)
        self.link.paint(painter, foot)
