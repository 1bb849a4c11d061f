"""The take along a ruler: a playhead to scrub, the sound's loudness, and each pose's hold to drag."""

from dataclasses import replace
from functools import partial

import numpy as np

from sketch_analyzer.app.rig.player import LOUDNESS_RATE, Player
from sketch_analyzer.app.rig.stored_take import StoredTake
from sketch_analyzer.app.ui import Box, Painter, theme
from sketch_analyzer.app.ui.pointer import Drag, Point
from sketch_analyzer.expression import Animation
from sketch_analyzer.expression.poses import LONGEST_HOLD, SHORTEST_HOLD

RULER, LANE = 26, 16  # Heights.
AHEAD = 3  # Seconds of the sound that are shown after the last pose.
TICKS = (0.1, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800)  # Seconds between two marks.
CLOSEST_TICKS = 44  # Layout units.
BAR = 2  # The width of a bar of loudness.


class Timeline:
    def __init__(self, stored: StoredTake, player: Player) -> None:
        self._stored, self._player = stored, player
        self._retimed: Animation | None = None  # While a hold is dragged.

    def measure(self, painter: Painter, width: float) -> float:
        return RULER + LANE + 6

    def paint(self, painter: Painter, box: Box) -> None:
        player = self._player
        if not player.animation:
            return
        heard = len(player.loudness) / LOUDNESS_RATE
        seconds = max(1.04 * player.animation.seconds, min(heard, player.animation.seconds + AHEAD))
        ruler, pace = Box(box.left, box.top + 4, box.width, RULER), box.width / seconds
        hint = "Drag to scrub through the take. Draw, or click a pose, to go back to the canvas"
        painter.target(
            ruler, "Timeline", on_press=partial(self._scrub, ruler.left, pace, painter.scale), hint=hint
        )
        painter.box(ruler, theme.BACKGROUND, radius=5)
        self._paint_loudness(painter, ruler, pace)
        step = next((step for step in TICKS if step * pace >= CLOSEST_TICKS), TICKS[-1])
        for time in np.arange(0, seconds, step):
            left = ruler.left + time * pace
            painter.fill(Box(left, ruler.top, 1, 6), theme.FAINT)
            if left + 34 < ruler.right:
                painter.text(f"{time:g} s", Box(left + 4, ruler.top, 40, 14), theme.MUTED, 10)
        with painter.clipped(box.inflate(8, 0)):
            self._paint_poses(painter, Box(ruler.left, ruler.bottom + 2, ruler.width, LANE), pace)
        if player.time is not None:
            painter.fill(Box(ruler.left + player.time * pace - 1, ruler.top, 2, RULER + LANE + 2), theme.TEXT)

    def _paint_loudness(self, painter: Painter, ruler: Box, pace: float) -> None:
        loudness = self._player.loudness[: round(ruler.width / pace * LOUDNESS_RATE)]
        starts = (np.arange(0, ruler.width - BAR, BAR) / pace * LOUDNESS_RATE).astype(int)
        if len(starts := starts[starts < len(loudness)]):
            for index, height in enumerate(
                (np.maximum.reduceat(loudness, starts) * (RULER - 6) + 1).tolist()
            ):
                bar = Box(ruler.left + index * BAR, ruler.bottom - height, BAR, height)
                painter.fill(bar, theme.OUTLINE)

    def _paint_poses(self, painter: Painter, lane: Box, pace: float) -> None:
        animation = self._retimed or self._player.animation
        assert animation
        painter.fill(Box(lane.left, lane.centery - 1, animation.seconds * pace, 2), theme.ACCENT_SOFT)
        for index, (start, pose) in enumerate(zip(animation.starts, animation.poses, strict=True)):
            held = Box(lane.left + start * pace, lane.top, max(pose.hold * pace, 2), LANE)
            painter.box(held, theme.ACCENT if index == self._player.index else theme.ACCENT_SOFT, radius=4)
            if held.width > 26:
                painter.text(str(index + 1), held.move(6, 0), theme.CARD, 11, bold=True)
            grip = Box(held.right - 6, lane.top, 12, LANE)
            hint = f"Pose {index + 1} is held for {pose.hold:g} s. Drag to change that"
            retime = partial(self._retime, index, pace * painter.scale)
            if (
                painter.target(grip, f"End of pose {index + 1}", on_press=retime, hint=hint)
                or held.width > 12
            ):
                painter.box(Box(held.right - 4, lane.top, 4, LANE), theme.ACCENT_DARK, radius=2)

    def _scrub(self, left: float, pace: float, scale: float, start: Point, time: float) -> Drag:
        def move(at: Point) -> None:
            self._player.scrub((at[0] / scale - left) / pace)

        move(start)
        return Drag(move)

    def _retime(self, index: int, pixels_a_second: float, start: Point, time: float) -> Drag | None:
        ids, poses = list(self._stored.poses), list(self._stored.poses.values())
        if index >= len(ids):
            return None
        before = poses[index].hold

        def move(at: Point) -> None:
            hold = round(before + (at[0] - start[0]) / pixels_a_second, 2)
            poses[index] = replace(poses[index], hold=min(max(hold, SHORTEST_HOLD), LONGEST_HOLD))
            self._retimed = Animation(poses, loop=True)

        def end() -> None:
            self._retimed = None
            self._stored.update(ids[index], hold=poses[index].hold)

        return Drag(move, end)
