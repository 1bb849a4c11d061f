"""The library of templates: what each shape of a mouth, an eye or a brow looks like, and does to a rig."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from math import atanh, tanh

import msgspec
import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.layout import KINDS, as_ink
from sketch_analyzer.expression.matching import describe, variations
from sketch_analyzer.expression.measures import MEASURES, split_eye
from sketch_analyzer.expression.result import Control
from sketch_analyzer.ink import Array

Drawing = list[tuple[list[float], list[float]]]  # The x and the y of each stroke, in hundredths of the unit.


@dataclass(frozen=True)
class Template:
    """One shape of a part. `templates.toml` explains the fields."""

    kind: str
    name: str
    drawings: list[Drawing]
    weights: dict[str, float] = field(default_factory=dict)
    measure: str | None = None
    span: tuple[float, float] = (0.0, 1.0)

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise SketchError("a template needs a name")
        if self.kind not in KINDS.values():
            raise SketchError(f"template {self.name!r}: its kind must be mouth, eye or brow")
        if self.measure not in (None, *MEASURES) or self.span[0] == self.span[1]:
            raise SketchError(
                f"template {self.name!r}: it needs one of {', '.join(MEASURES)} and a span of it"
            )
        for shape, weight in self.weights.items():
            if (shape not in NAMES and shape + "Left" not in NAMES) or not 0 <= weight <= 1:
                raise SketchError(
                    f"template {self.name!r}: {shape} = {weight} is no ARKit weight from 0 to 1"
                )

    def strength(self, ink: Array) -> float:
        """Rises smoothly with the measure, and never quite stops rising."""
        if self.measure is None:
            return 1.0
        rest, strong = self.span
        return tanh(atanh(0.9) * max((MEASURES[self.measure](ink) - rest) / (strong - rest), 0))


def as_drawing(ink: Array) -> Drawing:
    """A part's ink as a template keeps it."""
    return [((100 * line.real).round(1).tolist(), (100 * line.imag).round(1).tolist()) for line in ink]


class Templates:
    """Templates ready for matching. Those of one kind and name are one template, with all their drawings."""

    def __init__(self, templates: Iterable[Template]) -> None:
        self._templates: dict[tuple[str, str], Template] = {}
        for template in templates:
            first = self._templates.get((template.kind, template.name))
            merged = replace(first, drawings=first.drawings + template.drawings) if first else template
            self._templates[template.kind, template.name] = merged
        self._examples = {kind: self._describe_all(kind) for kind in set(KINDS.values())}

    def __len__(self) -> int:
        return len(self._templates)

    def of_kind(self, kind: str) -> dict[str, Template]:
        return {template.name: template for template in self._templates.values() if template.kind == kind}

    def match(self, kind: str, ink: Array) -> Control:
        """The template that this ink looks most like, at the strength that its measures give."""
        ink, gaze = _outline(kind, ink)
        descriptions, owners = self._examples[kind]
        template, flipped = owners[((descriptions - describe(ink, kind)) ** 2).sum(axis=1).argmin()]
        return Control(template.name, template.strength(ink), gaze, flipped)

    def _describe_all(self, kind: str) -> tuple[Array, list[tuple[Template, bool]]]:
        descriptions, owners = [], []
        # The latest come first and so win a tie: the user's word stands against ours.
        for template in reversed(self.of_kind(kind).values()):
            for drawing in template.drawings:
                ink, _ = _outline(kind, as_ink([np.transpose(stroke) / 100 for stroke in drawing]))
                for way, flipped in variations(ink, kind):
                    descriptions.append(describe(way, kind))
                    owners.append((template, flipped))
        return np.array(descriptions), owners


def _outline(kind: str, ink: Array) -> tuple[Array, tuple[float, float]]:
    return split_eye(ink) if kind == "eye" else (ink, (0.0, 0.0))


@cache
def bundled_templates() -> list[Template]:
    text = files(__package__).joinpath("templates.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Template]])["template"]
