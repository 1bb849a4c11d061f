"""What the user has set by hand. It is a field of the sketch, so Undo, the draft and saved files keep it."""

from dataclasses import dataclass, field, replace

import msgspec

from sketch_analyzer.expression import Control
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling
from sketch_analyzer.library.packing import digest

FIELD = "face_rig"


@dataclass(frozen=True)
class Override:
    control: Control
    ink: str  # The digest of the part's strokes when it was set.


@dataclass(frozen=True)
class Overrides:
    """`parts` are by label. `is_face` says that the drawing is a face, whatever the labeller thinks."""

    parts: dict[str, Override] = field(default_factory=dict)
    is_face: bool = False

    @classmethod
    def of(cls, sketch: Sketch) -> "Overrides":
        """A field of the same name that some other program wrote sets nothing."""
        try:
            return msgspec.convert(sketch.extra.get(FIELD, {}), cls)
        except msgspec.ValidationError:
            return cls()

    def onto(self, sketch: Sketch) -> Sketch:
        others = {name: value for name, value in sketch.extra.items() if name != FIELD}
        return replace(
            sketch, extra=others if self == Overrides() else {**others, FIELD: msgspec.to_builtins(self)}
        )

    def setting(
        self, label: str, control: Control | None, sketch: Sketch, labelling: Labelling
    ) -> "Overrides":
        """None goes back to the part as it is drawn."""
        parts = {other: override for other, override in self.parts.items() if other != label}
        if control:
            parts[label] = Override(control, _ink(label, sketch, labelling))
        return replace(self, parts=parts)

    def in_force(self, sketch: Sketch, labelling: Labelling) -> dict[str, Control]:
        """The controls of those parts that have not been redrawn since."""
        return {
            label: override.control
            for label, override in self.parts.items()
            if override.ink == _ink(label, sketch, labelling)
        }


def _ink(label: str, sketch: Sketch, labelling: Labelling) -> str:
    return digest(
        [stroke for stroke, given in zip(sketch.strokes, labelling.labels, strict=False) if given == label]
    )
