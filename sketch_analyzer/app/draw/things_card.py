"""The tree of things and their parts."""

from collections import Counter
from functools import partial

from sketch_analyzer.app.services import Naming, SetKeeper
from sketch_analyzer.app.ui import Card, LinkButton, Row, Widget, theme
from sketch_analyzer.app.workspace import Ink, Workspace
from sketch_analyzer.app.workspace.selection import ink_of, ink_of_part
from sketch_analyzer.labelling import Part, Thing
from sketch_analyzer.render.annotation import in_focus
from sketch_analyzer.render.captions import name_of
from sketch_analyzer.render.colours import part_colour, thing_colour
from sketch_analyzer.wording import counted, probability, with_article

FOLDED = 12  # Things, and parts of one, shown until all are asked for, so that the cards below stay in reach.
GUESSES = 3
INDENT = 18


class ThingsCard:
    """The thing in focus is open: it shows its parts or, if it has no name, its best guesses."""

    def __init__(self, workspace: Workspace, naming: Naming, sets: SetKeeper) -> None:
        self._workspace = workspace
        self._naming = naming
        self._sets = sets
        self._unfolded = False
        self._cached: tuple[object, list[Widget]] = None, []

    def card(self, foot: list[Widget]) -> Card:
        workspace = self._workspace
        shown = workspace.labelling, workspace.sketch, workspace.selection, self._sets.colours
        state = shown, workspace.thing_in_focus, self._unfolded
        if state != self._cached[0]:  # A large picture's rows take longer to make than a frame has.
            self._cached = state, self._rows()
        return Card("In the picture", [*self._cached[1], *foot])

    def _rows(self) -> list[Widget]:
        labelling, focus = self._workspace.labelling, self._workspace.thing_in_focus
        rows: list[Widget] = []
        shown, counts = in_focus(labelling, focus), Counter(part.thing for part in labelling.parts)
        for index, thing in enumerate(labelling.things):
            if self._unfolded or index < FOLDED or index == focus:
                parts = [self._part_row(part, count) for part, count in shown if part.thing == index]
                guesses = self._guesses(thing) if index == focus else []
                rows.append(self._thing_row(thing, 0 if parts else counts[index], asking=bool(guesses)))
                rows += [*parts[: None if self._unfolded else FOLDED], *guesses]
        longest = max(len(labelling.things), len(shown))
        if longest > FOLDED:
            rows.append(LinkButton("Show fewer" if self._unfolded else "Show all", self._fold, align="left"))
        return rows

    def _fold(self) -> None:
        self._unfolded = not self._unfolded

    def _thing_row(self, thing: Thing, closed_parts: int, asking: bool) -> Row:
        sketch = self._workspace.sketch
        ink = ink_of(sketch, thing.strokes)
        given = any(group.subject and ink[0].stroke_id in group.stroke_ids for group in sketch.things)
        size = counted(closed_parts, "part") if closed_parts else ""
        share = "your choice" if given else probability(thing.confidence) if thing.subject else ""
        named = bool(thing.subject or thing.writing)
        row = self._row("Not sure" if asking else name_of(thing), ink, as_part=False)
        row.detail, row.bold = " · ".join(filter(None, [size, share])), named
        row.dot = thing_colour(thing) if thing.subject and not thing.names else theme.FAINT
        row.colour = theme.TEXT if named else theme.MUTED
        return row

    def _guesses(self, thing: Thing) -> list[Row]:
        if thing.subject or thing.writing:
            return []
        ink = ink_of(self._workspace.sketch, thing.strokes)
        answer = partial(Row, colour=theme.ACCENT, indent=INDENT, strokes=ink)
        return [
            *(
                answer(f"Is it {with_article(guess)}?", on_click=partial(self._naming.declare, ink, guess))
                for guess in thing.guesses[:GUESSES]
            ),
            answer("Something else…", on_click=partial(self._naming.offer, ink)),
        ]

    def _part_row(self, part: Part, count: int) -> Row:
        sketch, labelling = self._workspace.sketch, self._workspace.labelling
        given = any(sketch.labels[index] for index in part.strokes)
        size = f"{count} of them" if count > 1 else "unsure" if part.unsure else ""
        row = self._row(part.label, ink_of_part(sketch, part), as_part=True)
        row.detail = " · ".join(filter(None, [size, "your label" if given else probability(part.confidence)]))
        row.dot, row.indent = part_colour(labelling, part, self._sets.colours), INDENT
        return row

    def _row(self, text: str, ink: Ink, as_part: bool) -> Row:
        selection = self._workspace.selection
        selected = len(ink) == len(selection) and set(ink) == set(selection)
        return Row(
            text,
            on_click=partial(self._workspace.select, () if selected else ink),
            on_more=partial(self._naming.offer, ink, as_part),
            selected=selected,
            strokes=ink,
            hint="Click to select it, or ••• to change its name",
        )
