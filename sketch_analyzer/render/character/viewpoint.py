"""Turning a flat drawing of a head: each feature slides over a ball, and narrows towards the ball's edge."""

from math import asin, cos, radians, sin

from sketch_analyzer.expression.turns import MOST_PITCH, MOST_YAW

# Of the ball, in the drawing's units.
HALF_WIDTH = 142
HALF_HEIGHT = 190
EQUATOR = 20
# A drawing bears only this share of a real head's turn before its features leave it.
DAMPING = 0.62


class Viewpoint:
    """Gives the SVG transform of each feature, for a yaw and a pitch in degrees."""

    def __init__(self, yaw: float, pitch: float) -> None:
        self._yaw = DAMPING * radians(min(max(yaw, -MOST_YAW), MOST_YAW))
        self._pitch = -DAMPING * radians(min(max(pitch, -MOST_PITCH), MOST_PITCH))
        self.right, self.down = sin(self._yaw), sin(self._pitch)

    def on_face(self, x: float, y: float, depth: float = 1.0) -> str:
        """For a feature drawn about this point. At a `depth` of 1 it lies on the ball, and at 0 it stays."""
        longitude, latitude = asin(x / HALF_WIDTH), asin((y - EQUATOR) / HALF_HEIGHT)
        shift_x = depth * (HALF_WIDTH * sin(longitude + self._yaw) - x)
        shift_y = depth * 0.62 * (HALF_HEIGHT * sin(latitude + self._pitch) - y + EQUATOR)
        across = min(cos(longitude + self._yaw) / cos(longitude), 1.04)
        upright = min(cos(latitude + self._pitch) / cos(latitude), 1.02)
        moved = f"translate({x + shift_x:.1f} {y + shift_y:.1f})"
        return f"{moved} scale({across:.3f} {upright:.3f}) translate({-x} {-y})"

    def hair(self) -> str:
        """For the fringe, which goes a little way with the face."""
        return f"translate({8 * self.right:.1f} {8 * self.down:.1f}) " + self._squashed(-210, 0.3 * self.down)

    def behind(self) -> str:
        """For the hair at the back of the head, which goes the other way."""
        return f"translate({-14 * self.right:.1f} 0) " + self._squashed(-205, -0.1 * self.down)

    def _squashed(self, top: float, by: float) -> str:
        return f"translate(0 {top}) scale(1 {1 + by:.3f}) translate(0 {-top})"
