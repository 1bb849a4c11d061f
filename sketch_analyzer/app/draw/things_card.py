"""The tree of things and their parts."""

from functools import partial

from sketch_analyzer.app.services import Naming, SetKeeper
from sketch_analyzer.app.ui import Card, Gap, Link, Row, Widget, theme
from sketch_analyzer.app.workspace import Ink, Workspace
from sketch_analyzer.app.workspace.selection import ink_of, ink_of_part
from sketch_analyzer.labelling import Part, Thing
from sketch_analyzer.render.annotation import gathered
from sketch_analyzer.render.captions import name_of
from sketch_analyzer.render.colours import part_colour, thing_colour
from sketch_analyzer.wording import counted, probability, with_article

FOLDED = 10  # Things, and parts of one, shown until all are asked for, so that the cards below stay in reach.
GUESSES = 3
INDENT = 18


class ThingsCard:
    """The thing in focus is open: it shows its parts or, if it has no name, its best guesses."""

    def __init__(self, workspace: Workspace, naming: Naming, sets: SetKeeper) -> None:
        self._workspace = workspace
        self._naming = naming
        self._sets = sets
        self._unfolded = False

    def card(self, foot: list[Widget]) -> Card:
        labelling, focus = self._workspace.labelling, self._workspace.thing_in_focus
        rows: list[Widget] = []
        for index, thing in enumerate(labelling.things):
            if self._unfolded or index < FOLDED or index == focus:
                parts = [part for part in labelling.parts if part.thing == index]
                rows.append(self._thing_row(thing, parts, is_open=index == focus))
                rows += self._contents(thing, parts) if index == focus else []
        longest = max(len(labelling.things), sum(p.thing == focus for p, _ in gathered(labelling.parts)))
        if longest > FOLDED:
            rows.append(Link("Show fewer" if self._unfolded else "Show all", self._fold, align="left"))
        return Card("In the picture", [*rows, *foot])

    def _fold(self) -> None:
        self._unfolded = not self._unfolded

    def _thing_row(self, thing: Thing, parts: list[Part], is_open: bool) -> Row:
        sketch = self._workspace.sketch
        ink = ink_of(sketch, thing.strokes)
        given = any(group.subject and ink[0].stroke_id in group.stroke_ids for group in sketch.things)
        size = counted(len(parts), "part") if parts and not is_open else ""
        share = "your name" if given else probability(thing.confidence) if thing.subject else ""
        named = bool(thing.subject or thing.writing)
        row = self._row(name_of(thing) if named else "Not sure", ink, as_part=False)
        row.detail, row.bold = " · ".join(filter(None, [size, share])), named
        row.dot = thing_colour(thing) if thing.subject and not thing.names else theme.FAINT
        if not (named or is_open):
            row.text, row.colour = name_of(thing), theme.MUTED
        return row

    def _contents(self, thing: Thing, parts: list[Part]) -> list[Widget]:
        rows: list[Widget] = [
            self._part_row(*alike) for alike in gathered(parts)[: None if self._unfolded else FOLDED]
        ]
        if not (thing.subject or thing.writing):
            ink = ink_of(self._workspace.sketch, thing.strokes)
            answer = partial(Row, colour=theme.ACCENT, indent=INDENT, strokes=ink)
            rows += [
                answer(
                    f"Is it {with_article(guess)}?",
                    on_click=partial(self._naming.declare, ink, guess),
                )
                for guess in thing.guesses[:GUESSES]
            ]
            rows.append(answer("Something else…", on_click=partial(self._naming.offer, ink)))
        return [*rows, Gap(4)] if rows else []

    def _part_row(self, part: Part, count: int) -> Row:
        sketch, labelling = self._workspace.sketch, self._workspace.labelling
        given = any(sketch.labels[index] for index in part.strokes)
        size = f"{count} of them" if count > 1 else "unsure" if part.unsure else ""
        row = self._row(part.label, ink_of_part(sketch, part), as_part=True)
        row.detail = " · ".join(filter(None, [size, "your label" if given else probability(part.confidence)]))
        row.dot, row.indent = part_colour(labelling, part, self._sets.colours), INDENT
        return row

    def _row(self, text: str, ink: Ink, as_part: bool) -> Row:
        selected = set(ink) == set(self._workspace.selection)
        return Row(
            text,
            on_click=partial(self._workspace.select, () if selected else ink),
            on_more=partial(self._naming.offer, ink, as_part),
            selected=selected,
            strokes=ink,
            hint="Click to select it, or ••• to change its name",
        )
