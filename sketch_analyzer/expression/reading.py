"""From a sketch to its parts' controls, and from controls to weights."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from sketch_analyzer.expression.arkit import NAMES, SIDES, opposite
from sketch_analyzer.expression.faces import DrawnFace, drawn_face
from sketch_analyzer.expression.labeller import FaceLabeller
from sketch_analyzer.expression.overrides import Overrides, with_stroke_ids
from sketch_analyzer.expression.pairs import read_pair
from sketch_analyzer.expression.records import templates_with
from sketch_analyzer.expression.result import Control, Expression
from sketch_analyzer.expression.templates import Templates
from sketch_analyzer.expression.turns import MOST_PITCH, MOST_YAW, Turn
from sketch_analyzer.expression.upright import BROWS, EYES, KINDS, stand_upright
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling

CHUNK = 256  # Sketches labelled at once.


def read_expression(sketch: Sketch, mirror: bool = False, templates: Templates | None = None) -> Expression:
    """The expression of a sketched face, by the bundled templates unless given others."""
    return next(read_expressions([sketch], mirror, templates))


def read_expressions(
    sketches: Iterable[Sketch], mirror: bool = False, templates: Templates | None = None
) -> Iterator[Expression]:
    """The same for many sketches, faster."""
    labeller, templates, waiting = FaceLabeller(), templates or templates_with(), iter(sketches)
    while chunk := list(islice(waiting, CHUNK)):
        for sketch, labelling in zip(chunk, labeller.analyse_many(chunk), strict=True):
            expression = read_labelled(sketch, labelling, templates)
            yield expression.mirrored() if mirror else expression


def read_labelled(sketch: Sketch, labelling: Labelling, templates: Templates) -> Expression:
    """The expression of a picture whose parts are already named, with the overrides saved in it."""
    face, overrides = drawn_face(sketch, labelling), Overrides.of(with_stroke_ids(sketch))
    return overridden(read_face(face, templates), overrides.in_force(face), templates)


def read_face(face: DrawnFace, templates: Templates) -> Expression:
    """The expression of a face as it is drawn."""
    upright = stand_upright(face)
    controls: dict[str, Control] = {}
    for labels in (BROWS, EYES, ("mouth",)):
        drawn = [label for label in labels if label in upright.ink]
        kind, inks = KINDS[labels[0]], [upright.ink[label] for label in drawn]
        if len(inks) == 2:
            controls.update(zip(drawn, read_pair(kind, inks[0], inks[1], templates), strict=True))
        elif inks:
            controls[drawn[0]] = templates.match(kind, inks[0])
    # Under a smile, marks on the cheeks are far more often blushes or lashes than tears.
    if upright.tears and express(controls, upright.turn, templates).emotion != "happy":
        controls.update({label: Control("crying", gaze=controls[label].gaze) for label in EYES})
    return express(controls, upright.turn, templates)


def overridden(drawn: Expression, overrides: Overrides, templates: Templates) -> Expression:
    """The expression with the overrides that are in force. One whose template is gone sets nothing."""
    if not overrides.parts and not overrides.directions:
        return drawn
    by_hand = {label: override.control for label, override in overrides.parts.items()}
    controls = drawn.controls | {
        label: control
        for label, control in by_hand.items()
        if label in KINDS and control.template in templates.of_kind(KINDS[label])
    }
    turn = drawn.turn
    if head := overrides.directions.get("head"):
        turn = Turn(head.rightward * MOST_YAW, head.upward * MOST_PITCH, turn.roll)
    if gaze := overrides.directions.get("gaze"):
        for label, outward in zip(EYES, (-gaze.rightward, gaze.rightward), strict=True):
            controls[label] = replace(controls.get(label, Control("open")), gaze=(outward, -gaze.upward))
    return express(controls, turn, templates)


def express(controls: Mapping[str, Control], turn: Turn, templates: Templates) -> Expression:
    """The weights that these controls give. A part with no control stays neutral, and none is no face."""
    weights = dict.fromkeys(NAMES, 0.0)
    for label, control in controls.items():
        shapes = templates.of_kind(KINDS[label])[control.template].weights
        # Labels are as the viewer sees the face, ARKit's names as the face itself does.
        sides = SIDES if label == "mouth" else ("Right",) if label.startswith("left") else ("Left",)
        for shape, weight in shapes.items():
            if shape in weights:  # A shape that the two eyes or brows share takes half from each.
                name = opposite(shape) if control.flipped else shape
                weights[name] += weight * control.strength * len(sides) / 2
            else:
                for side in sides:
                    weights[shape + side] += weight * control.strength
        outward, downward = control.gaze
        for look, amount in {"Out": outward, "In": -outward, "Down": downward, "Up": -downward}.items():
            weights[f"eyeLook{look}{sides[0]}"] += max(0.0, amount)
    weights = {name: min(weight, 1.0) for name, weight in weights.items()}
    return Expression(weights, turn.roll, dict(controls), bool(controls), turn.yaw, turn.pitch)
