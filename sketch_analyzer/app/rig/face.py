"""The expression of the drawing on the canvas, with whatever the user has set by hand."""

from dataclasses import replace
from functools import partial

from sketch_analyzer.app.rig.overrides import Overrides
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser, Lazy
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
from sketch_analyzer.labelling import bundled
from sketch_analyzer.library import Item


class Face:
    """`drawn` is the expression without the overrides, and `expression` with those that are `by_hand`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._overrides = Overrides()
        self._if_a_face, self._as_a_face = Lazy(face_labeller), Lazy(partial(bundled, "face"))
        self.drawn = self.expression = Expression(is_face=False)
        self.by_hand: dict[str, Control] = {}
        self.templates = Templates([])  # Until `load`.
        self.own_templates: list[Item] = []

    @property
    def labeller(self) -> Analyser:
        return self._as_a_face if self._overrides.is_face else self._if_a_face

    def refresh(self) -> None:
        before, self._overrides = self._overrides, Overrides.of(self._services.workspace.sketch)
        if before != self._overrides:
            self._express()

    def strokes_of(self, label: str) -> list[int]:
        return [
            index for index, given in enumerate(self._services.workspace.labelling.labels) if given == label
        ]

    def insist(self) -> None:
        """The user says that this is a face."""
        self._keep(replace(self._overrides, is_face=True))

    def try_out(self, label: str, control: Control | None) -> None:
        """Shows an override, which `keep` then makes one step of Undo. None is the part as it is drawn."""
        sketch = self._services.workspace.sketch
        self._overrides = self._overrides.setting(label, control, sketch, self._services.workspace.labelling)
        self._express()

    def keep(self) -> None:
        self._keep(self._overrides)

    def override(self, label: str, control: Control | None) -> None:
        self.try_out(label, control)
        self.keep()

    def reset(self) -> None:
        self._keep(replace(self._overrides, parts={}))

    def reopen(self, pose: Pose) -> None:
        """Puts the pose's sketch on the canvas. Where it now reads otherwise, the pose's controls stand."""
        sketch, overrides = pose.sketch, Overrides(is_face=True)
        labelling = bundled("face").analyse(sketch)
        drawn = read_labelled(sketch, labelling, self.templates).controls
        for label, control in pose.expression.controls.items():
            if not _alike(control, drawn.get(label)):
                overrides = overrides.setting(label, control, sketch, labelling)
        self._services.files.show(overrides.onto(sketch), enlarge=False)

    def drawing_of(self, label: str) -> Drawing:
        ink = lay_out(self._services.workspace.sketch, self._services.workspace.labelling).ink
        if label not in ink:  # A menu may outlast the part that it was opened for.
            raise SketchError(f"The drawing has no {label} now. Draw one first.")
        return as_drawing(ink[label])

    def load(self) -> None:
        """Reads the user's templates. If that fails, the bundled ones still serve."""

        def fall_back(error: Exception) -> None:
            self._take(([], templates_with()))
            self._services.messages.complain(error)

        self._services.background.store(object(), self._stored, self._take, fall_back)

    def add_template(self, label: str, template: Template) -> None:
        self._services.background.store(
            object(), partial(self._services.library.templates.add, template_record(template))
        )
        self.override(label, None)
        self.load()

    def remove_templates(self, items: list[Item]) -> None:
        for item in items:
            self._services.background.store(
                object(), partial(self._services.library.templates.remove, item.id)
            )
        self.load()

    def _stored(self) -> tuple[list[Item], Templates]:
        items = self._services.library.templates.all()
        return items, templates_with(item.data for item in items)

    def _take(self, stored: tuple[list[Item], Templates]) -> None:
        self.own_templates, self.templates = stored
        if self._services.workspace.analysed:
            self.read()

    def _keep(self, overrides: Overrides) -> None:
        workspace = self._services.workspace
        if overrides != Overrides.of(workspace.sketch):
            workspace.change(overrides.onto(workspace.sketch))

    def read(self) -> None:
        """Takes the expression from the workspace's analysis."""
        if not self.templates:
            return
        self.drawn = read_labelled(
            self._services.workspace.sketch, self._services.workspace.labelling, self.templates
        )
        self._express()

    def _express(self) -> None:
        known = self._with_template
        self.by_hand = known(
            self._overrides.in_force(self._services.workspace.sketch, self._services.workspace.labelling)
        )
        controls = known(self.drawn.controls) | self.by_hand
        self.expression = replace(express(controls, self.drawn.roll, self.templates), is_face=bool(controls))

    def _with_template(self, controls: dict[str, Control]) -> dict[str, Control]:
        """The user may have removed a control's template since."""
        return {
            label: control
            for label, control in controls.items()
            if label in KINDS and control.template in self.templates.of_kind(KINDS[label])
        }


def _alike(control: Control, other: Control | None) -> bool:
    return (
        other is not None
        and other.template == control.template
        and abs(other.strength - control.strength) < 0.01
    )
