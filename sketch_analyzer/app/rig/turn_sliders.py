"""The sliders that turn the head and the eyes."""

from collections.abc import Callable
from dataclasses import dataclass

from sketch_analyzer.app.rig.face import CanvasFace
from sketch_analyzer.app.ui import Box, Columns, Painter, Widget, theme
from sketch_analyzer.app.ui.pointer import Action, Drag, Point
from sketch_analyzer.expression.arkit import SIDES
from sketch_analyzer.expression.turns import MOST_PITCH, MOST_YAW, gaze_of

HEIGHT = 46
SNAP = 0.04  # A value nearer to the middle than this becomes 0.


@dataclass
class CentredSlider:
    """A value from -1 to 1, which rests in the middle."""

    text: str
    value: float
    detail: str
    by_hand: bool
    hint: str
    on_change: Callable[[float], object]
    on_release: Action

    def measure(self, painter: Painter, width: float) -> float:
        return HEIGHT

    def paint(self, painter: Painter, box: Box) -> None:
        line, rail = (
            Box(box.left, box.top + 4, box.width, 22),
            Box(box.left + 8, box.top + 32, box.width - 16, 6),
        )
        name = painter.text(self.text, line, theme.ACCENT if self.by_hand else theme.TEXT, theme.SMALL)
        painter.text(self.detail, Box(line.left + name + 6, line.top, line.width - name, 22), theme.MUTED, 12)
        span = painter.pixels(rail)

        def slide(at: Point) -> None:
            value = min(max(2 * (at[0] - span.centerx) / span.w, -1), 1)
            self.on_change(value if abs(value) > SNAP else 0.0)

        def grab(at: Point, time: float) -> Drag:
            slide(at)
            return Drag(slide, self.on_release)

        painter.target(rail.inflate(16, 18), self.text, on_press=grab, hint=self.hint)
        knob = rail.centerx + self.value * rail.width / 2
        painter.box(rail, theme.TRACK)
        painter.fill(
            Box(min(knob, rail.centerx), rail.top, abs(knob - rail.centerx), rail.height), theme.ACCENT
        )
        painter.disc((knob, rail.centery), 8, theme.ACCENT)
        painter.disc((knob, rail.centery), 6, theme.CARD)


def head_and_gaze(face: CanvasFace) -> Widget:
    """Yaw, pitch, and the gaze across and up."""
    expression = face.expression
    head = expression.yaw / MOST_YAW, expression.pitch / MOST_PITCH
    gazes = [gaze_of(expression.weights, side) for side in SIDES]
    gaze = (gazes[0][0] + gazes[1][0]) / 2, (gazes[0][1] + gazes[1][1]) / 2

    def slider(
        text: str, name: str, direction: tuple[float, float], axis: int, detail: str, hint: str
    ) -> Widget:
        def change(value: float) -> None:
            face.try_direction(name, *((direction[0], value) if axis else (value, direction[1])))

        return CentredSlider(
            text, direction[axis], detail, name in face.by_hand.directions, hint, change, face.keep
        )

    sliders = [
        slider("Yaw", "head", head, 0, f"{expression.yaw:z.0f}°", "Turn the head left or right"),
        slider("Pitch", "head", head, 1, f"{expression.pitch:z.0f}°", "Nod the head down or up"),
        slider("Look aside", "gaze", gaze, 0, f"{gaze[0]:z.0%}", "Turn the eyes left or right"),
        slider("Look up", "gaze", gaze, 1, f"{gaze[1]:z.0%}", "Turn the eyes down or up"),
    ]
    return Columns(sliders, [1, 1, 1.15, 1.05], gap=14)
