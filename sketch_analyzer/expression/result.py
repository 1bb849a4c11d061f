"""What a sketched face says to a rig."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from msgspec import Meta

from sketch_analyzer.expression.arkit import NAMES, opposite
from sketch_analyzer.expression.emotions import name_emotion

# The ranges are checked when a control is read from a file.
_Share = Annotated[float, Meta(ge=0, le=1)]
_Offset = Annotated[float, Meta(ge=-1, le=1)]


@dataclass(frozen=True, slots=True)
class Control:
    """How one part is posed: a template, and how much of it."""

    template: str
    strength: _Share = 1.0
    gaze: tuple[_Offset, _Offset] = (0.0, 0.0)  # An eye's: away from the nose, and downward.
    flipped: bool = False  # A mouth's: it leans the other way from its template.


@dataclass(frozen=True, slots=True)
class Expression:
    """All 52 ARKit `weights`, from 0 to 1, and the head's `roll` in degrees, clockwise as the viewer sees it.

    `controls` has the template and strength of each posed part, by its label.
    """

    weights: dict[str, float] = field(default_factory=lambda: dict.fromkeys(NAMES, 0.0))
    roll: float = 0.0
    controls: dict[str, Control] = field(default_factory=dict)
    is_face: bool = True

    @property
    def emotion(self) -> str | None:
        """happy, sad, angry, surprised or neutral; None for a drawing that is no face."""
        return name_emotion(self.weights) if self.is_face else None

    def mirrored(self) -> "Expression":
        """The same expression with the face's left and right swapped."""
        return replace(
            self, weights={name: self.weights[opposite(name)] for name in NAMES}, roll=0.0 - self.roll
        )

    def towards(self, other: "Expression", share: float) -> "Expression":
        """The face that is this `share` of the way to another."""
        if share >= 1:
            return other
        weights = {
            name: value + (other.weights[name] - value) * share for name, value in self.weights.items()
        }
        return Expression(weights, self.roll + (other.roll - self.roll) * share)
