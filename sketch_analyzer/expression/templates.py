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
from sketch_analyzer.expression.matching import features, variations
from sketch_analyzer.expression.measures import MEASURES, split_eye
from sketch_analyzer.expression.result import Control
from sketch_analyzer.expression.upright import KINDS, as_ink
from sketch_analyzer.ink import Array

# The x and the y of each stroke, in hundredths of the eye distance.
Drawing = list[tuple[list[float], list[float]]]
STRONG = 0.9  # The strength at the end of a template's span.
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
        return tanh(atanh(STRONG) * max((measured - rest) / (strong - rest), 0))


@dataclass(frozen=True)
class Match:
    """A part's `ink` read as one template, at a squared `distance` from that template's nearest drawing."""

    template: Template
    distance: float
    ink: Array
    gaze: tuple[float, float]
    flipped: bool

    @property
    def control(self) -> Control:
        template = self.template
        strength = template.strength(MEASURES[template.measure](self.ink)) if template.measure else 1.0
        return Control(template.name, strength, self.gaze, self.flipped)


def as_drawing(ink: Array) -> Drawing:
    """A part's ink as a template keeps it."""
    return [((100 * line.real).round(1).tolist(), (100 * line.imag).round(1).tolist()) for line in ink]


class Templates:
    """Templates ready for matching. Those of one kind and name share drawings, and the last's weights."""

    def __init__(self, templates: Iterable[Template]) -> None:
        self._templates: dict[tuple[str, str], Template] = {}
        for template in templates:
            first = self._templates.get((template.kind, template.name))
            merged = replace(template, drawings=first.drawings + template.drawings) if first else template
            self._templates[template.kind, template.name] = merged
        self._examples = {kind: self._examples_of(kind) for kind in set(KINDS.values())}

    def __len__(self) -> int:
        return len(self._templates)

    def of_kind(self, kind: str) -> dict[str, Template]:
        """Those of "mouth", "eye" or "brow", by name."""
        return {template.name: template for template in self._templates.values() if template.kind == kind}

    def match(self, kind: str, ink: Array) -> Control:
        """The template that this ink looks most like, at the strength that its measures give."""
        return min(self.matches(kind, ink).values(), key=lambda match: match.distance).control

    def matches(self, kind: str, ink: Array) -> dict[str, Match]:
        """The ink read as each template of its kind, by name. The latest come first, and so win a tie."""
        ink, gaze = _outline(kind, ink)
        known, flipped, rows_of = self._examples[kind]
        distances, found = ((known - features(ink, kind)) ** 2).sum(axis=1), {}
        for template, rows in rows_of:
            nearest = rows.start + int(distances[rows].argmin())
            distance = float(distances[nearest]) * (RARE if template.rare else 1)
            found[template.name] = Match(template, distance, ink, gaze, flipped[nearest])
        return found

    def _examples_of(self, kind: str) -> tuple[Array, list[bool], list[tuple[Template, slice]]]:
        """A row for each way to draw a template, whether that way is flipped, and each template's rows."""
        ways: list[tuple[Array, bool]] = []
        rows_of = []
        for template in reversed(self.of_kind(kind).values()):
            inks = (as_ink([np.transpose(stroke) / 100 for stroke in each]) for each in template.drawings)
            if own := [way for ink in inks for way in variations(_outline(kind, ink)[0], kind)]:
                rows_of.append((template, slice(len(ways), len(ways) + len(own))))
                ways += own
        return np.array([features(way, kind) for way, _ in ways]), [flipped for _, flipped in ways], rows_of


def _outline(kind: str, ink: Array) -> tuple[Array, tuple[float, float]]:
    return split_eye(ink) if kind == "eye" else (ink, (0.0, 0.0))


@cache
def bundled_templates() -> list[Template]:
    text = files(__package__).joinpath("templates.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, list[Template]])["template"]
