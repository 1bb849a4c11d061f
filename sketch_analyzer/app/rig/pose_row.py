"""The take's poses as a row of small pictures, to click, drag and scroll."""

from collections.abc import Callable
from functools import lru_cache, partial

import pygame

from sketch_analyzer.app.rig.character import ShownCharacter
from sketch_analyzer.app.rig.character_view import CharacterPicture
from sketch_analyzer.app.rig.player import Player
from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.app.ui.pointer import Drag, Point
from sketch_analyzer.ink import Sketch, Stroke
from sketch_analyzer.render.character import BACKDROP
from sketch_analyzer.render.pictures import thumbnail

WIDTH, HEIGHT, STEP = 98, 60, 104
ARROW = 22
SLACK = 6  # A press that moves less than this is a click.
PORTRAIT_ZOOM = 1.2


class PoseRow:
    def __init__(
        self,
        stored: StoredTake,
        player: Player,
        character: ShownCharacter,
        on_open: Callable[[int], object],
        on_more: Callable[[int], object],
    ) -> None:
        self._stored, self._player = stored, player
        self._on_open, self._on_more = on_open, on_more
        self._character = character
        self._portraits: dict[int, CharacterPicture] = {}  # By the pose's id.
        self.selected: int | None = None
        self.mirror = False
        self._first = 0  # The index of the first pose in sight.
        self._known: set[int] = set()  # The ids of the poses, at the last repaint.
        self._playing: int | None = None  # The index of the pose that was playing then.
        self._dragged: tuple[int, int] | None = None  # A pose's id, and where it would go.

    def tick(self) -> bool:
        """Whether a portrait has come."""
        self._portraits = {id: each for id, each in self._portraits.items() if id in self._stored.poses}
        return sum(portrait.tick() for portrait in self._portraits.values()) > 0

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT + 6

    def paint(self, painter: Painter, box: Box) -> None:
        ids = list(self._stored.poses)
        box = Box(box.left, box.top + 4, box.width, HEIGHT)
        if not ids:
            painter.box(box, theme.BACKGROUND)
            painter.text(
                "Add poses here, then play or export them.", box, theme.MUTED, theme.SMALL, align="centre"
            )
            return
        if self._dragged and self._dragged[0] in ids:
            ids.insert(self._dragged[1], ids.pop(ids.index(self._dragged[0])))
        crowded = len(ids) * STEP > box.width
        row = box.inflate(-2 * ARROW * crowded, 0)
        room = int((row.width + STEP - WIDTH) // STEP)
        self._follow(ids, room)
        painter.target(box, on_wheel=lambda notches: self._scroll(-round(notches)))
        if crowded:
            self._paint_arrow(painter, box.move_to(width=ARROW - 2), "‹", -room, self._first > 0)
            later = Box(box.right - ARROW + 2, box.top, ARROW - 2, HEIGHT)
            self._paint_arrow(painter, later, "›", room, self._first + room < len(ids))
        for index, id in list(enumerate(ids))[self._first : self._first + room]:
            self._paint_pose(
                painter, Box(row.left + (index - self._first) * STEP, row.top, WIDTH, HEIGHT), index, id
            )

    def _follow(self, ids: list[int], room: int) -> None:
        """Brings the first new pose into sight, or the one that has begun to play."""
        playing = self._player.index
        wanted = next((index for index, id in enumerate(ids) if id not in self._known), None)
        if playing not in (None, self._playing):
            wanted = playing
        if wanted is not None:
            self._first = min(max(self._first, wanted - room + 1), wanted)
        self._known, self._playing = set(ids), playing
        self._first = max(min(self._first, len(ids) - room), 0)

    def _scroll(self, poses: int) -> None:
        self._first += poses

    def _paint_arrow(self, painter: Painter, box: Box, sign: str, by: int, able: bool) -> None:
        name = "Later poses" if by > 0 else "Earlier poses"
        if able and painter.target(box, name, on_click=partial(self._scroll, by), hint=name):
            painter.box(box, theme.HOVER)
        painter.text(sign, box, theme.TEXT if able else theme.LINE, 26, align="centre")

    def _paint_pose(self, painter: Painter, box: Box, index: int, id: int) -> None:
        pose, playing, name = self._stored.poses[id], self._player.index, f"Pose {index + 1}"
        grab = partial(self._grab, id, index, painter.scale)
        hint = f"{name}: click to reopen it, drag to move it. To remove it, click the time under its sketch"
        pointed = painter.target(box, name, on_press=grab, hint=hint)
        lit = index == playing if playing is not None else id == (self._dragged or [self.selected])[0]
        painter.box(box, BACKDROP)
        self._paint_portrait(painter, Box(box.right - HEIGHT + 2, box.top + 2, HEIGHT - 4, HEIGHT - 4), id)
        paper = Box(box.left + 4, box.top + 4, 35, 33)
        painter.box(paper, theme.CARD, radius=5)
        painter.surface.blit(_sketch(pose.sketch.strokes, painter.pixels(paper).size), painter.pixels(paper))
        more = Box(box.left + 2, paper.bottom + 2, 41, 19)
        hint = (
            f"{name} is held for {pose.hold:g} s. Click to change its timing, or to copy, move or remove it"
        )
        if painter.target(more, f"More for {name}", on_click=partial(self._on_more, id), hint=hint):
            painter.box(more, theme.CARD, radius=5)
        painter.text(f"{pose.hold:g} s", more, theme.ACCENT, 12, align="centre")
        number = Box(0, 0, painter.width(str(index + 1), 10) + 6, 13).move_to(
            topright=box.inflate(-4, -4).topright
        )
        painter.box(number, theme.CARD, radius=5)
        painter.text(str(index + 1), number, theme.MUTED, 10, align="centre")
        if lit or pointed:
            painter.box(box, None, theme.ACCENT if lit else theme.ACCENT_SOFT, border_width=2)

    def _paint_portrait(self, painter: Painter, box: Box, id: int) -> None:
        """The head alone: the shoulders would waste a picture this small."""
        expression, rect = self._stored.poses[id].expression, painter.pixels(box)
        if id not in self._portraits:
            self._portraits[id] = CharacterPicture(self._character)
        portrait, side = self._portraits[id], round(rect.height * PORTRAIT_ZOOM)
        portrait.want(expression.mirrored() if self.mirror else expression, (side, side))
        if portrait.surface:
            painter.surface.blit(portrait.surface, rect, rect.move_to(midtop=(side // 2, side // 40)))

    def _grab(self, id: int, index: int, scale: float, start: Point, time: float) -> Drag:
        def move(at: Point) -> None:
            moved = (at[0] - start[0]) / scale
            if self._dragged or abs(moved) > SLACK:
                self._dragged = id, min(max(index + round(moved / STEP), 0), len(self._stored.poses) - 1)

        def end() -> None:
            dragged, self._dragged = self._dragged, None
            if dragged:
                self._stored.move(*dragged)
            elif id in self._stored.poses:
                self._on_open(id)

        return Drag(move, end)


@lru_cache(64)
def _sketch(strokes: tuple[Stroke, ...], size: tuple[int, int]) -> pygame.Surface:
    return thumbnail(Sketch(strokes), size, paper=None)
