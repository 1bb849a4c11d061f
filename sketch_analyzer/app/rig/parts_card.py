"""The card that shows each part's template and strength, and lets the user set them."""

from dataclasses import replace
from functools import partial

from sketch_analyzer.app.rig import turn_sliders
from sketch_analyzer.app.rig.character_view import CharacterView
from sketch_analyzer.app.rig.face import CanvasFace
from sketch_analyzer.app.rig.template_chart import template_chart
from sketch_analyzer.app.rig.template_sheet import TemplateSheet
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Card, Columns, LinkButton, MenuItem, Picker, Row, Slider, Widget, theme
from sketch_analyzer.expression import Control
from sketch_analyzer.expression.templates import bundled_templates
from sketch_analyzer.expression.upright import KINDS
from sketch_analyzer.render.colours import Colour, part_colour

ROW = 44
HEIGHT = 54 + ROW * len(KINDS) + turn_sliders.HEIGHT
USUAL_STRENGTH = 0.8  # Of a template that is picked by hand.


class PartsCard:
    def __init__(self, services: Services, face: CanvasFace, preview: CharacterView) -> None:
        self._services, self._face, self._preview = services, face, preview

    def widget(self) -> Widget:
        reset = LinkButton("As drawn", self._face.reset, hint="Drop all that you set by hand")
        chart = LinkButton("What can I draw?", self._show_chart, hint="See the shapes that it knows")
        by_hand, rows = self._face.by_hand, [self._row(label) for label in KINDS]
        return Card(
            "Parts",
            [*rows, turn_sliders.head_and_gaze(self._face)],
            reset if by_hand.parts or by_hand.directions else chart,
        )

    def _show_chart(self) -> None:
        self._services.ask.sheet("What you can draw", lambda: template_chart(self._face.templates), 880)

    def _colour(self, label: str) -> Colour:
        """That of the part on the canvas, where a person's eyes are labelled with no side."""
        labelling, strokes = self._services.workspace.labelling, set(self._face.strokes_of(label))
        for part in labelling.parts:
            if label.endswith(part.label) and strokes.intersection(part.strokes):
                return part_colour(labelling, part, self._services.sets.colours)
        return theme.LINE

    def _row(self, label: str) -> Widget:
        face = self._face
        control = face.expression.controls.get(label)
        template = control and face.templates.of_kind(KINDS[label]).get(control.template)
        by_hand = label in face.by_hand.parts
        name = Row(
            label,
            dot=self._colour(label),
            strokes=face.strokes_of(label),
            colour=theme.ACCENT if by_hand else theme.TEXT,
            height=ROW,
        )
        hint = (
            "Set by hand, until you redraw it"
            if by_hand
            else f"Choose the {label}'s template, or add your own"
        )
        picker = Picker(control.template if control else "not drawn", partial(self._offer, label), hint)
        strength: Widget = Row("at rest", colour=theme.FAINT, height=ROW)
        if control and template and template.weights:

            def slide(value: float) -> None:
                face.try_out(label, replace(control, strength=value))

            strength = Slider("", control.strength, slide, on_release=face.keep, name=f"Strength of {label}")
        return Columns([name, picker, strength], [1.05, 1, 1.45], gap=12)

    def _offer(self, label: str) -> None:
        face, kind = self._face, KINDS[label]
        drawn, now = face.drawn.controls.get(label), face.expression.controls.get(label)
        own = [item for item in face.own_templates if item.data["kind"] == kind]
        own_names = {item.data["name"] for item in own}
        choices = [
            MenuItem(
                name,
                partial(self._choose, label, name),
                "as drawn" if drawn and name == drawn.template else "yours" if name in own_names else "",
                selected=now is not None and name == now.template,
            )
            for name in face.templates.of_kind(kind)
        ]
        items = []  # These come before the templates, which are too many to see at once.
        if now and not drawn:
            items.append(MenuItem("not drawn", partial(face.override, label, None)))
        if now and drawn:
            if now.template != drawn.template:
                items.append(
                    MenuItem(f"Always read this shape as {now.template}", partial(self._teach, label, now))
                )
            items.append(
                MenuItem(
                    "New template from this shape…",
                    lambda: TemplateSheet(self._services, face, label, self._preview).show(),
                )
            )
        if own_names:
            items.append(
                MenuItem("Remove one of yours…", partial(self._offer_removal, kind, sorted(own_names)))
            )
        self._services.ask.menu([*items, MenuItem("Templates"), *choices], strokes=face.strokes_of(label))

    def _choose(self, label: str, name: str) -> None:
        drawn = self._face.drawn.controls.get(label)
        if drawn and drawn.template == name:
            self._face.override(label, None)
        else:
            template = self._face.templates.of_kind(KINDS[label])[name]
            strength = USUAL_STRENGTH if template.measure else 1.0
            self._face.override(label, replace(drawn or Control(name), template=name, strength=strength))

    def _teach(self, label: str, control: Control) -> None:
        template = self._face.templates.of_kind(KINDS[label])[control.template]
        self._face.add_template(label, replace(template, drawings=[self._face.drawing_of(label)]))
        self._services.messages.show(f"Shapes like this are now read as {control.template}.")

    def _offer_removal(self, kind: str, names: list[str]) -> None:
        self._services.ask.menu(
            [MenuItem(name, partial(self._confirm_removal, kind, name)) for name in names]
        )

    def _confirm_removal(self, kind: str, name: str) -> None:
        items = [
            item
            for item in self._face.own_templates
            if (item.data["kind"], item.data["name"]) == (kind, name)
        ]
        built_in = any((template.kind, template.name) == (kind, name) for template in bundled_templates())
        title = (
            f"Remove the shapes that you added to {name}?" if built_in else f"Remove your template {name}?"
        )
        answers = {"Remove": partial(self._face.remove_templates, items)}
        self._services.ask.confirm(title, "Poses in the take stay as they are.", answers)
