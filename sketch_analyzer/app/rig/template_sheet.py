"""The sheet on which the user says what a shape of their own does to the face."""

from functools import partial

from sketch_analyzer.app.rig.character_view import CharacterView
from sketch_analyzer.app.rig.face import CanvasFace
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Button, Columns, Gap, Slider, Text, Widget
from sketch_analyzer.app.ui.layout import Stack
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression import Control, express
from sketch_analyzer.expression.templates import Template, Templates
from sketch_analyzer.expression.turns import Turn
from sketch_analyzer.expression.upright import KINDS

# Left and right are the viewer's here, as everywhere in the window.
SLIDERS = {
    "mouth": {
        "Smile, left": "mouthSmileRight",
        "Smile, right": "mouthSmileLeft",
        "Frown, left": "mouthFrownRight",
        "Frown, right": "mouthFrownLeft",
        "Open the jaw": "jawOpen",
        "Stretch": "mouthStretch",
        "Upper teeth": "mouthUpperUp",
        "Lower teeth": "mouthLowerDown",
        "Pucker": "mouthPucker",
        "Tongue": "tongueOut",
        "Raise the cheeks": "cheekSquint",
        "Puff the cheeks": "cheekPuff",
    },
    "eye": {
        "Lower the lid": "eyeBlink",
        "Widen": "eyeWide",
        "Squint": "eyeSquint",
        "Raise the cheek": "cheekSquint",
        "Look up": "eyeLookUp",
        "Look down": "eyeLookDown",
    },
    "brow": {
        "Lower": "browDown",
        "Raise": "browOuterUp",
        "Raise the inner end": "browInnerUp",
        "Sneer": "noseSneer",
    },
}


class TemplateSheet:
    def __init__(self, services: Services, face: CanvasFace, label: str, preview: CharacterView) -> None:
        self._services, self._face, self._label, self._kind = services, face, label, KINDS[label]
        self._drawing = face.drawing_of(label)
        self._view = preview
        now = face.expression.controls[label]
        shapes = face.templates.of_kind(self._kind)[now.template].weights
        self._weights = {
            shape: now.strength
            * shapes.get(shape, shapes.get(shape.removesuffix("Left").removesuffix("Right"), 0))
            for shape in SLIDERS[self._kind].values()
        }

    def show(self) -> None:
        self._preview()
        self._services.ask.sheet(f"A new {self._kind} template", self._content, width=820)

    def _content(self) -> list[Widget]:
        sliders = [
            Slider(text, self._weights[shape], partial(self._set, shape))
            for text, shape in SLIDERS[self._kind].items()
        ]
        pairs = [Columns(sliders[index : index + 2], gap=20) for index in range(0, len(sliders), 2)]
        save = Button("Name and save…", self._ask_name, primary=True)
        note = Text("Set what the character does when you draw this shape.")
        return [Columns([Stack([note, Gap(), *pairs, Gap(), save]), self._view], [1.05, 1], gap=24)]

    def _template(self, name: str) -> Template:
        weights = {shape: round(weight, 2) for shape, weight in self._weights.items() if weight >= 0.01}
        return Template(self._kind, name, [self._drawing], weights)

    def _set(self, shape: str, weight: float) -> None:
        self._weights[shape] = weight
        self._preview()

    def _preview(self) -> None:
        self._view.shown = express({self._label: Control("new")}, Turn(), Templates([self._template("new")]))

    def _ask_name(self) -> None:
        self._services.ask.text("Name the template", self._save, ok="Save")

    def _save(self, name: str) -> None:
        if name in self._face.templates.of_kind(self._kind):
            raise SketchError(f"there is already a template called {name}")
        self._face.add_template(self._label, self._template(name))
        self._services.ask.close()
        self._services.messages.show(f"Shapes like this are now read as {name}.")
