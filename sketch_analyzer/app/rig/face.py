"""The expression of the face on the canvas, with whatever the user has set by hand."""

from functools import partial

from msgspec.structs import replace

from sketch_analyzer.app.services import Services
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Control, Expression, FaceLabeller, Pose, templates_with
from sketch_analyzer.expression.faces import DrawnFace, drawn_face
from sketch_analyzer.expression.overrides import Overrides
from sketch_analyzer.expression.reading import overridden, read_face
from sketch_analyzer.expression.records import template_record
from sketch_analyzer.expression.templates import Drawing, Template, Templates, as_drawing
from sketch_analyzer.expression.upright import stand_upright
from sketch_analyzer.library import Item

SAME_STRENGTH = 0.01  # Strengths that differ by less count as one.


class CanvasFace:
    """`drawn` is the expression without the overrides, and `expression` with those that are `by_hand`."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._overrides = self.by_hand = Overrides()
        self._ink = DrawnFace()
        self.labeller = FaceLabeller()
        self.drawn = self.expression = Expression(is_face=False)
        self.templates = Templates([])  # Until `load`.
        self.own_templates: list[Item] = []

    @property
    def found(self) -> bool:
        """Whether any of the drawing is taken for a face."""
        return bool(self._ink.lines)

    def refresh(self) -> None:
        before, self._overrides = self._overrides, Overrides.of(self._services.workspace.sketch)
        if before != self._overrides:
            self._express()

    def read(self) -> None:
        """Takes the expression from the workspace's analysis."""
        workspace = self._services.workspace
        if self.templates:
            self._ink = drawn_face(workspace.sketch, workspace.labelling)
            self.drawn = read_face(self._ink, self.templates)
            self._express()

    def strokes_of(self, label: str) -> list[int]:
        """The indices of a part's strokes."""
        ids = self._ink.ids_of(label)
        return [i for i, stroke in enumerate(self._services.workspace.sketch.strokes) if stroke.id in ids]

    def read_as_face(self) -> None:
        """Takes the user's word that the drawing is a face."""
        self._keep(replace(self._overrides, is_face=True))

    def try_out(self, label: str, control: Control | None) -> None:
        """Shows an override, which `keep` then makes one step of Undo. None is the part as it is drawn."""
        self._overrides = self._overrides.setting(label, control, self._ink)
        self._express()

    def try_direction(self, name: str, rightward: float, upward: float) -> None:
        """The same for where the "head" or the "gaze" points."""
        self._overrides = self._overrides.pointing(name, rightward, upward, self._ink)
        self._express()

    def keep(self) -> None:
        """Makes what is being tried one step of Undo."""
        self._keep(self._overrides)

    def override(self, label: str, control: Control | None) -> None:
        self.try_out(label, control)
        self.keep()

    def reset(self) -> None:
        self._keep(Overrides(is_face=self._overrides.is_face))

    def reopen(self, pose: Pose) -> None:
        """Puts the pose's sketch on the canvas, with overrides for any part that now reads differently."""
        sketch, overrides = pose.sketch, replace(Overrides.of(pose.sketch), parts={})
        ink = drawn_face(sketch, self.labeller.analyse(sketch))
        if not ink.lines:
            overrides = replace(overrides, is_face=True)
            ink = drawn_face(sketch, self.labeller.analyse(overrides.onto(sketch)))
        drawn = read_face(ink, self.templates).controls
        for label, control in pose.expression.controls.items():
            if not _alike(control, drawn.get(label)):
                overrides = overrides.setting(label, control, ink)
        self._services.files.show(overrides.onto(sketch), enlarge=False)

    def drawing_of(self, label: str) -> Drawing:
        ink = stand_upright(self._ink).ink
        if label not in ink:  # A menu may outlast the part that it was opened for.
            raise SketchError(f"The drawing has no {label} now. Draw one first.")
        return as_drawing(ink[label])

    def load(self) -> None:
        """Reads the user's templates. If that fails, the bundled ones still serve."""

        def fall_back(error: Exception) -> None:
            self._on_loaded(([], templates_with()))
            self._services.messages.show_error(error)

        self._services.background.store(object(), self._stored, self._on_loaded, fall_back)

    def add_template(self, label: str, template: Template) -> None:
        templates = self._services.library.templates
        self._services.background.store(object(), partial(templates.add, template_record(template)))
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

    def _on_loaded(self, stored: tuple[list[Item], Templates]) -> None:
        self.own_templates, self.templates = stored
        self.read()

    def _keep(self, overrides: Overrides) -> None:
        workspace = self._services.workspace
        if overrides != Overrides.of(workspace.sketch):
            workspace.change(overrides.onto(workspace.sketch))

    def _express(self) -> None:
        if self.templates:
            self.by_hand = self._overrides.in_force(self._ink)
            self.expression = overridden(self.drawn, self.by_hand, self.templates)


def _alike(control: Control, other: Control | None) -> bool:
    return (
        other is not None
        and other.template == control.template
        and abs(other.strength - control.strength) < SAME_STRENGTH
    )
