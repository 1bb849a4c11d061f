"""The library of templates: what each shape of a mouth, an eye or a brow looks like, and does to a rig."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from math import atanh, tanh
from typing import NamedTuple

import msgspec
import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.expression.matching import describe, variations
from sketch_analyzer.expression.measures import MEASURES, split_eye
from sketch_analyzer.expression.result import Control
from sketch_analyzer.expression.upright import KINDS, as_ink
from sketch_analyzer.ink import Array

Drawing = list[tuple[list[float], list[float]]]  # The x and the y of each stroke, in hundredths of the unit.
RARE = 2.0  # A rare template must be this many times nearer than a common one, in squared distance.


@dataclass(frozen=True)
class Template:
    """One shape of a part. `templates.toml` explains the fields."""

    kind: str
    name: str
    drawings: list[Drawing]
    weights: dict[str, float] = field(default_factory=dict)
    measure: str | None = None
    span: tuple[float, float] = (0.0, 1.0)
    rare: bool = False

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

    def strength(self, measured: float) -> float:
        """Rises smoothly with the value of the measure, and never quite stops rising."""
        rest, strong = self.span
        return tanh(atanh(0.9) * max((measured - rest) / (strong - rest), 0))


class Match(NamedTuple):
    """A part read as one template, and its squared distance from that template's nearest drawing."""

    control: Control
    distance: float


def as_drawing(ink: Array) -> Drawing:
    """A part's ink as a template keeps it."""
    return [((100 * line.real).round(1).tolist(), (100 * line.imag).round(1).tolist()) for line in ink]


class Templates:
    """Templates ready for matching. Those of one kind and name are one, with the last one's weights."""

    def __init__(self, templates: Iterable[Template]) -> None:
        self._templates: dict[tuple[str, str], Template] = {}
        for template in templates:
            first = self._templates.get((template.kind, template.name))
            merged = replace(template, drawings=first.drawings + template.drawings) if first else template
            self._templates[template.kind, template.name] = merged
        self._examples = {kind: self._describe_all(kind) for kind in set(KINDS.values())}

    def __len__(self) -> int:
        return len(self._templates)

    def of_kind(self, kind: str) -> dict[str, Template]:
        return {template.name: template for template in self._templates.values() if template.kind == kind}

    def match(self, kind: str, ink: Array) -> Control:
        """The template that this ink looks most like, at the strength that its measures give."""
        return min(self.matches(kind, ink).values(), key=lambda match: match.distance).control

    def matches(self, kind: str, ink: Array) -> dict[str, Match]:
        """The ink read as each template of its kind, by name. The latest come first, and so win a tie."""
        ink, gaze = _outline(kind, ink)
        description, found = describe(ink, kind), {}
        measured = cache(lambda measure: MEASURES[measure](ink))
        for template, descriptions, flipped in self._examples[kind]:
            distances = ((descriptions - description) ** 2).sum(axis=1)
            nearest = distances.argmin()
            strength = template.strength(measured(template.measure)) if template.measure else 1.0
            control = Control(template.name, strength, gaze, flipped[nearest])
            found[template.name] = Match(control, float(distances[nearest]) * (RARE if template.rare else 1))
        return found

    def _describe_all(self, kind: str) -> list[tuple[Template, Array, list[bool]]]:
        examples = []
        for template in reversed(self.of_kind(kind).values()):
            inks = (as_ink([np.transpose(stroke) / 100 for stroke in each]) for each in template.drawings)
            ways = [way for ink in inks for way in variations(_outline(kind, ink)[0], kind)]
            if ways:
                descriptions = np.array([describe(way, kind) for way, _ in ways])
                examples.append((template, descriptions, [flipped for _, flipped in ways]))
        return examples


def _outline(kind: str, ink: Array) -> tuple[Array, tuple[float, float]]:
    return split_eye(ink) if kind == "eye" else (ink, (0.0, 0.0))


@cache
def bundled_templates() -> list[Template]:
    text = files(__package__).joinpath("templates.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Template]])["template"]
