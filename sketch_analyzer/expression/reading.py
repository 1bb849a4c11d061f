"""From a sketch to its parts' controls, and from controls to weights."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice

from sketch_analyzer.expression.arkit import NAMES, SIDES, opposite
from sketch_analyzer.expression.layout import KINDS, lay_out
from sketch_analyzer.expression.records import templates_with
from sketch_analyzer.expression.result import Control, Expression
from sketch_analyzer.expression.templates import Templates
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Auto, Labelling, bundled

CHUNK = 256  # Sketches labelled at once.


def face_labeller() -> Auto:
    """Names the parts of a face, and leaves any other drawing unlabelled."""
    return Auto([bundled("face")])


def read_expression(sketch: Sketch, mirror: bool = False, templates: Templates | None = None) -> Expression:
    """The expression of a sketched face, by the bundled templates unless given others."""
    return next(read_expressions([sketch], mirror, templates))


def read_expressions(
    sketches: Iterable[Sketch], mirror: bool = False, templates: Templates | None = None
) -> Iterator[Expression]:
    """The same for many sketches, faster."""
    labeller, templates, waiting = face_labeller(), templates or templates_with(), iter(sketches)
    while chunk := list(islice(waiting, CHUNK)):
        for sketch, labelling in zip(chunk, labeller.label_many(chunk), strict=True):
            expression = read_labelled(sketch, _corrected(labelling, sketch), templates)
            yield expression.mirrored() if mirror else expression


def _corrected(labelling: Labelling, sketch: Sketch) -> Labelling:
    """A face's own labels stand, as in the window, unless they are of some other scheme than ours."""
    if labelling.subject is None or not {*sketch.labels} <= {None, *labelling.names}:
        return labelling
    return replace(
        labelling, labels=[own or given for own, given in zip(sketch.labels, labelling.labels, strict=True)]
    )


def read_labelled(sketch: Sketch, labelling: Labelling, templates: Templates) -> Expression:
    """The expression of a sketch whose parts are already named."""
    layout = lay_out(sketch, labelling)
    if not layout.ink:
        return Expression(is_face=False)
    controls = {label: templates.match(KINDS[label], ink) for label, ink in layout.ink.items()}
    return express(controls, layout.roll, templates)


def express(controls: Mapping[str, Control], roll: float, templates: Templates) -> Expression:
    """The weights that these controls give. A part with no control stays neutral."""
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
    return Expression({name: min(weight, 1.0) for name, weight in weights.items()}, roll, dict(controls))
