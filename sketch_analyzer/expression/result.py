"""What a sketched face says to a rig."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from sketch_analyzer.expression.arkit import NAMES, opposite
from sketch_analyzer.expression.emotions import name_emotion, name_feeling
from sketch_analyzer.expression.turns import Turn
from sketch_analyzer.wording import counted

# The ranges are checked when these are read from a file.
Share = Annotated[float, Meta(ge=0, le=1)]
Offset = Annotated[float, Meta(ge=-1, le=1)]
Degrees = Annotated[float, Meta(ge=-180, le=180)]


@dataclass(frozen=True, slots=True)
class Control:
    """How one part is posed: the name of a `template`, and its `strength` from 0 to 1."""

    template: str
    strength: Share = 1.0
    gaze: tuple[Offset, Offset] = (0.0, 0.0)  # An eye's: away from the nose, and downward.
    flipped: bool = False  # A mouth's: it leans the other way from its template.


@dataclass(frozen=True, slots=True)
class Expression:
    """All 52 ARKit `weights`, from 0 to 1, and how the head is turned.

    Angles are in degrees, as the viewer sees them: `roll` clockwise, `yaw` to the right and `pitch` upwards.
    `controls` has the template and strength of each posed part, by its label.
    """

    weights: dict[str, Share] = field(default_factory=lambda: dict.fromkeys(NAMES, 0.0))
    roll: Degrees = 0.0
    controls: dict[str, Control] = field(default_factory=dict)
    is_face: bool = True
    yaw: Degrees = 0.0
    pitch: Degrees = 0.0

    def __repr__(self) -> str:
        if not self.is_face:
            return "<Expression: no face>"
        angles = ", ".join(f"{name} {angle:z.0f}°" for name, angle in self.turn._asdict().items())
        moved = sum(weight > 0 for weight in self.weights.values())
        return f"<Expression {self.feeling!r}: {counted(moved, 'weight')} above 0, {angles}>"

    def _repr_png_(self) -> object:
        from sketch_analyzer.render import notebook

        return notebook.of_expression(self) if self.is_face else None

    @property
    def emotion(self) -> str | None:
        """happy, sad, angry, surprised or neutral; None for a drawing that is no face."""
        return name_emotion(self.weights) if self.is_face else None

    @property
    def feeling(self) -> str | None:
        """A finer name than `emotion`, such as afraid or crying, where one fits; else the same."""
        return name_feeling(self.weights) if self.is_face else None

    @property
    def turn(self) -> Turn:
        """The head's yaw, pitch and roll together, in degrees."""
        return Turn(self.yaw, self.pitch, self.roll)

    def mirrored(self) -> "Expression":
        """The same expression with the face's left and right swapped."""
        weights = {name: self.weights[opposite(name)] for name in NAMES}
        return replace(self, weights=weights, roll=0.0 - self.roll, yaw=0.0 - self.yaw)

    def towards(self, other: "Expression", share: float) -> "Expression":
        """The face that is this `share` of the way to another. Past 1 it overshoots."""
        if share == 1:
            return other
        weights = {
            name: min(max(value + (other.weights[name] - value) * share, 0.0), 1.0)
            for name, value in self.weights.items()
        }
        yaw, pitch, roll = (a + (b - a) * share for a, b in zip(self.turn, other.turn, strict=True))
        return Expression(weights, roll, yaw=yaw, pitch=pitch)
