"""One pupil's drawing, to replay, overrule and comment on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from sketch_analyzer.app.lessons.class_page import ClassPage
from sketch_analyzer.app.lessons.page import LessonsPage
from sketch_analyzer.app.lessons.pictures import blank, marked_picture
from sketch_analyzer.app.lessons.widgets import VERDICT_COLOURS, CheckRow, full_height
from sketch_analyzer.app.services import Ask
from sketch_analyzer.app.ui import (
    Box,
    Button,
    Card,
    Columns,
    LinkButton,
    MenuItem,
    Painter,
    Picture,
    PictureCache,
    Slider,
    Text,
    Widget,
    theme,
)
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Size
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.lessons.colouring import finding_colours
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.lessons.marks import LessonVerdict, Mark, Presence
from sketch_analyzer.lessons.replay import Replay
from sketch_analyzer.lessons.table import PupilRow, shortfall
from sketch_analyzer.library.names import tidy
from sketch_analyzer.render.pictures import draw_fitted
from sketch_analyzer.render.stretches import ColouredStretch, as_inked

SHORTCUTS = [
    ("Left, Right", "Previous or next pupil"),
    ("1, 2", "Mark as complete or incomplete"),
    ("Enter", "Write a comment"),
    ("Space", "Replay the drawing"),
    ("Esc", "Go back"),
]


class DrawingPage(LessonsPage):
    """Goes through `rows` in an order that stays put, however their verdicts are changed.

    `on_copy` is given a drawing that the teacher wants on the canvas.
    """

    def __init__(
        self,
        ask: Ask,
        on_copy: Callable[[Sketch], object],
        class_page: ClassPage,
        rows: list[PupilRow],
        place: int,
        on_back: Action,
    ) -> None:
        self._ask, self._on_copy, self._class_page, self._on_back = ask, on_copy, class_page, on_back
        self._rows = list(rows)
        self._shown, self._playing = 1.0, False  # The share of the replay that is shown, and whether it runs.
        self._replay: Replay
        self._go(place)

    @property
    def row(self) -> PupilRow:
        return self._rows[self._place]

    def key(self, name: str) -> None:
        actions: dict[str, Action] = {
            "Left": partial(self._step, -1),
            "Right": partial(self._step, 1),
            "1": partial(self._rule, LessonVerdict.COMPLETE),
            "2": partial(self._rule, LessonVerdict.INCOMPLETE),
            "Enter": self._ask_comment,
            "Space": self._play,
        }
        if name in actions:
            actions[name]()

    def tick(self, seconds: float) -> bool:
        if not self._playing:
            return False
        self._shown = min(self._shown + seconds / self._replay.seconds, 1)
        self._playing = self._shown < 1
        return True

    def cover(self) -> Widget:
        if self._shown < 1:
            picture = Picture(self._so_far)
        else:
            picture = self._pictures.picture(
                self.row.mark.findings, partial(marked_picture, self.row.sketch, self.row.mark)
            )
        if self.row.sketch.traced:
            return _Viewer(
                picture, Text("This came from a picture, so there is nothing to replay.", align="centre")
            )
        play = Button("Pause" if self._playing else "Replay", self._play)
        return _Viewer(
            picture,
            Columns(
                [play, Slider("", self._shown, self._seek, name="Replay position")], gap=16, widths=[104, 0]
            ),
        )

    def header(self) -> Widget:
        steps = [
            Button("Previous", partial(self._step, -1), enabled=self._place > 0),
            Button("Next", partial(self._step, 1), enabled=self._place < len(self._rows) - 1),
        ]
        return Card(self.row.name, [Columns(steps)], LinkButton("More", self._offer))

    def cards(self) -> list[Widget]:
        mark = self.row.mark
        rows: list[Widget] = [
            CheckRow(
                str(finding.required),
                finding.presence,
                shortfall(finding),
                on_click=partial(self._toggle, index),
                hint="Click to say that it is "
                + ("missing" if finding.presence is Presence.THERE else "there"),
                dot=colour,
            )
            for index, (finding, colour) in enumerate(zip(mark.findings, finding_colours(mark), strict=True))
        ]
        verdicts = [
            Button(verdict.capitalize(), partial(self._rule, verdict), selected=verdict is mark.verdict)
            for verdict in (LessonVerdict.COMPLETE, LessonVerdict.INCOMPLETE)
        ]
        words = mark.verdict.capitalize() + (", by your ruling" if mark.overruled else "")
        if mark.doubt and mark.verdict is LessonVerdict.UNSURE:
            words = f"Unsure: it {mark.doubt}"
        marking = [
            Text(words, VERDICT_COLOURS[mark.verdict], theme.TITLE, bold=True),
            *rows,
            Columns(verdicts),
        ]
        if mark.overruled:
            marking.append(LinkButton("Take my ruling back", partial(self._rule, None), "left"))
        comment: list[Widget] = [Text(mark.comment, theme.TEXT, theme.BODY)] if mark.comment else []
        write = Button("Change the comment…" if mark.comment else "Write a comment…", self._ask_comment)
        return [Card("", marking), Card("", [*comment, write])]

    def marks_into(self) -> Markbook:
        return self._class_page.book

    def status(self) -> str:
        return (
            f"{self._place + 1} of {len(self._rows)} · Arrow keys turn the page · 1 is complete, 2 incomplete"
        )

    def _go(self, place: int) -> None:
        self._place, self._shown, self._playing = place, 1.0, False
        self._replay, self._pictures = Replay(self.row.sketch), PictureCache()
        self._finished: tuple[int, pygame.Surface] = 0, blank((0, 0))  # So many strokes, and their picture.

    def _step(self, step: int) -> None:
        self._go(min(max(self._place + step, 0), len(self._rows) - 1))

    def _play(self) -> None:
        self._playing = not (self._playing or self.row.sketch.traced)
        if self._playing and self._shown == 1:
            self._shown = 0

    def _seek(self, share: float) -> None:
        self._shown, self._playing = share, False

    def _so_far(self, size: Size) -> pygame.Surface:
        """Finished strokes are drawn once, so that a frame costs no more than the stroke under way."""
        (done, paper), sketch = self._finished, self.row.sketch
        strokes, points = self._replay.drawn_by(self._shown)
        if paper.size != size or strokes < done:
            done, paper = 0, blank(size)
        if strokes > done:
            draw_fitted(paper, sketch, as_inked(sketch)[done:strokes])
        self._finished, surface = (strokes, paper), paper.copy()
        if points:
            begun = Stroke(sketch.strokes[strokes].points[:points])
            draw_fitted(surface, sketch, [ColouredStretch(begun, 0, 1, theme.ACCENT)])
        return surface

    def _change(self, row: PupilRow) -> None:
        self._class_page.save(row)
        self._rows[self._place] = next(
            kept for kept in self._class_page.table.rows if kept.token == row.token
        )

    def _mark(self, mark: Mark) -> None:
        self._change(replace(self.row, mark=mark))

    def _toggle(self, index: int) -> None:
        mark = self.row.mark
        self._mark(mark.with_finding_ruled(index, mark.findings[index].presence is not Presence.THERE))

    def _rule(self, verdict: LessonVerdict | None) -> None:
        self._mark(self.row.mark.with_verdict(verdict))

    def _ask_comment(self) -> None:
        def write(comment: str) -> None:
            self._mark(replace(self.row.mark, comment=comment))

        self._ask.text(f"A comment for {self.row.name}", write, self.row.mark.comment, ok="Save")

    def _offer(self) -> None:
        row = self.row

        def rename(name: str) -> None:
            self._change(replace(self.row, given_name=tidy(name, "a pupil")))

        def remove() -> None:
            self._class_page.remove(row)
            self._on_back()

        note = "The drawing, the mark and the comment are erased from this computer for good."
        self._ask.menu(
            [
                MenuItem(
                    "Change the name…", partial(self._ask.text, "The pupil's name", rename, row.given_name)
                ),
                MenuItem("Copy to the canvas", partial(self._on_copy, row.sketch), "to teach from it"),
                MenuItem(
                    "Remove from the class…",
                    partial(self._ask.confirm, f"Remove {row.name}?", note, {"Remove": remove}),
                ),
            ]
        )


class _Viewer:
    """A picture as large as fits, over a strip of controls."""

    STRIP = 52

    def __init__(self, picture: Widget, strip: Widget) -> None:
        self._picture, self._strip = picture, strip

    def measure(self, painter: Painter, width: float) -> float:
        return full_height(painter)

    def paint(self, painter: Painter, box: Box) -> None:
        painter.box(box, theme.CARD, theme.LINE, theme.CARD_RADIUS)
        inner = box.inflate(-2 * theme.PADDING, -8)
        self._picture.paint(painter, inner.move_to(height=inner.height - self.STRIP))
        self._strip.paint(painter, Box(inner.left, inner.bottom - self.STRIP + 4, inner.width, 44))
