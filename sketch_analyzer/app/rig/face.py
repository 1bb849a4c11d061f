"""The expression of the drawing on the canvas, with whatever the user has set by hand."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sketch_analyzer.app.document import shares
from sketch_analyzer.app.live_labels import Labels, LiveLabels
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import (
    Control,
    Expression,
    Pose,
    express,
    face_labeller,
    read_labelled,
    templates_with,
)
from sketch_analyzer.expression.layout import KINDS, lay_out
from sketch_analyzer.expression.records import template_record
from sketch_analyzer.expression.templates import Drawing, Template, Templates, as_drawing
from sketch_analyzer.ink import Stroke
from sketch_analyzer.labelling import bundled
from sketch_analyzer.library import Item

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


class Face:
    """An override lasts until its part is redrawn, or another drawing takes the canvas."""

    def __init__(self, window: "Window") -> None:
        self._window = window
        self.labels = LiveLabels(window, self._labeller, self._read)
        self.drawn = self.expression = Expression(is_face=False)  # Without the overrides, and with them.
        self.overrides: dict[str, Control] = {}
        self.templates = Templates([])  # Until `load`.
        self.own_templates: list[Item] = []
        self._insisted = False  # Whether the user has said that this is a face.
        self._strokes = window.document.sketch.strokes
        self._ink: dict[str, list[Stroke]] | None = {}  # Each part's as last read; None for a reopened pose.

    def refresh(self, wanted: bool) -> None:
        strokes = self._window.document.sketch.strokes
        if self._strokes and not shares(strokes, self._strokes):
            self.overrides, self._insisted = {}, False
        self._strokes = strokes
        self.labels.refresh(ask=wanted and bool(self.templates))

    def strokes_of(self, label: str) -> list[int]:
        return [index for index, given in enumerate(self.labels.labelling.labels) if given == label]

    def insist(self) -> None:
        self._insisted = True
        self.labels.restart()

    def override(self, label: str, control: Control | None) -> None:
        """None goes back to the part as it is drawn."""
        self.overrides.pop(label, None)
        if control:
            self.overrides[label] = control
        self._express()

    def reset(self) -> None:
        self.overrides = {}
        self._express()

    def reopen(self, pose: Pose) -> None:
        """Puts the pose's sketch on the canvas. Where it now reads otherwise, the pose's controls stand."""
        self._window.files.show(pose.sketch, enlarge=False)
        self._strokes, self._ink = self._window.document.sketch.strokes, None
        self.overrides, self._insisted = dict(pose.expression.controls), True
        self.expression = pose.expression
        self.labels.restart()

    def drawing_of(self, label: str) -> Drawing:
        ink = lay_out(self._window.document.sketch, self.labels.labelling).ink
        if label not in ink:  # A menu may outlast the part that it was opened for.
            raise SketchError(f"The drawing has no {label} now. Draw one first.")
        return as_drawing(ink[label])

    def load(self) -> None:
        """Reads the user's templates. If that fails, the bundled ones still serve."""

        def fall_back(error: Exception) -> None:
            self._take(([], templates_with()))
            self._window.messages.complain(error)

        self._window.background.store(object(), self._stored, self._take, fall_back)

    def add_template(self, label: str, template: Template) -> None:
        self._window.background.store(
            object(), partial(self._window.library.templates.add, template_record(template))
        )
        self.overrides.pop(label, None)
        self.load()

    def remove_templates(self, items: list[Item]) -> None:
        for item in items:
            self._window.background.store(object(), partial(self._window.library.templates.remove, item.id))
        self.load()

    def _stored(self) -> tuple[list[Item], Templates]:
        items = self._window.library.templates.all()
        return items, templates_with(item.data for item in items)

    def _take(self, stored: tuple[list[Item], Templates]) -> None:
        self.own_templates, self.templates = stored
        self.labels.refresh()
        if self.labels.current:
            self._read()

    def _labeller(self) -> Labels:
        return bundled("face") if self._insisted else face_labeller()

    def _read(self) -> None:
        sketch = self._window.document.sketch
        self.drawn = read_labelled(sketch, self.labels.labelling, self.templates)
        ink = {label: [sketch.strokes[index] for index in self.strokes_of(label)] for label in KINDS}
        for label, control in list(self.overrides.items()):
            if self._ink is None:
                spent = _alike(control, self.drawn.controls.get(label))
            else:
                spent = ink[label] != self._ink.get(label, [])
            if spent or control.template not in self.templates.of_kind(KINDS[label]):
                del self.overrides[label]
        self._ink = ink
        self._express()

    def _express(self) -> None:
        controls = self.drawn.controls | self.overrides
        self.expression = replace(express(controls, self.drawn.roll, self.templates), is_face=bool(controls))


def _alike(control: Control, other: Control | None) -> bool:
    return (
        other is not None
        and other.template == control.template
        and abs(other.strength - control.strength) < 0.01
    )
