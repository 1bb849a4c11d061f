"""The menus in which a person says what some ink is, and which part or thing it belongs to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.services.messages import Messages
from sketch_analyzer.app.services.set_keeper import SetKeeper
from sketch_analyzer.app.services.subject import SubjectChoice
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.app.ui.menu import matching
from sketch_analyzer.app.workspace import Ink, Workspace, corrections
from sketch_analyzer.app.workspace.labels import as_shown
from sketch_analyzer.app.workspace.selection import (
    ids_of,
    indices_of,
    ink_of,
    ink_of_part,
    parts_under,
    things_under,
)
from sketch_analyzer.ink import Sketch, bounds
from sketch_analyzer.labelling import BUNDLED, OTHER, Labelling, Part, Thing
from sketch_analyzer.library.names import tidy
from sketch_analyzer.render.captions import name_of
from sketch_analyzer.render.colours import label_colour, part_colour
from sketch_analyzer.wording import key, spoken, with_article

MOST_OFFERED = 6  # Of likely labels, of subjects that match what is typed, and of parts or things to join.


@dataclass(frozen=True)
class _Question:
    """Some ink, and what the user saw when they asked about it."""

    ink: Ink
    sketch: Sketch
    labelling: Labelling

    @property
    def things(self) -> list[Thing]:
        return things_under(self.sketch, self.labelling, self.ink)

    @property
    def parts(self) -> list[Part]:
        return parts_under(self.sketch, self.labelling, self.ink)

    def is_all_of(self, thing: Thing) -> bool:
        return set(self.ink) >= set(ink_of(self.sketch, thing.strokes))

    def nearest(self, others: Iterable[Part | Thing]) -> list:
        """Those that have ink besides this, in order of the gap between their boxes and its own."""
        own = indices_of(self.sketch, self.ink)
        low, high = bounds([self.sketch.strokes[index] for index in own])

        def gap(other: Part | Thing) -> tuple[float, float]:
            first, last = bounds([self.sketch.strokes[index] for index in other.strokes])
            apart = np.maximum(np.maximum(first - high, low - last), 0)
            return float(np.hypot(*apart)), float(np.hypot(*(first + last - low - high)))

        return sorted((other for other in others if not set(other.strokes) <= set(own)), key=gap)[
            :MOST_OFFERED
        ]


class Naming:
    """`teach` takes the drawing to where new subjects are taught, with a name to suggest for its set."""

    def __init__(
        self, workspace: Workspace, ask: Ask, messages: Messages, sets: SetKeeper, subjects: SubjectChoice
    ) -> None:
        self._workspace = workspace
        self._ask = ask
        self._messages = messages
        self._sets = sets
        self._subjects = subjects
        self.teach: Callable[[Ink, str], object] = lambda ink, name: None

    def offer(self, ink: Ink, as_part: bool = False) -> None:
        """Asks what the ink is: a part of its thing or, if it is all of that and not `as_part`, a thing."""
        asked = _Question(ink, self._workspace.sketch, self._workspace.labelling)
        host = next(iter(asked.things), None)
        if host and (as_part or ((host.names or host.subject) and not asked.is_all_of(host))):
            self._offer_labels(asked, host)
        elif ink:
            self._ask.search("Type what it is", partial(self._subject_items, asked), ink)

    def offer_grouping(self, ink: Ink) -> None:
        asked = _Question(ink, self._workspace.sketch, self._workspace.labelling)
        sketch, labelling, parts, things = asked.sketch, asked.labelling, asked.parts, asked.things
        arguments = (sketch, labelling, ink)
        items = []
        if len(parts) > 1:
            largest = max(parts, key=lambda part: len(part.strokes))
            joined = corrections.as_one_part(corrections.labelled(*arguments, largest.label), labelling, ink)
            items.append(self._item(f"Join into one {largest.label}", lambda: joined))
        elif parts and not set(ink) >= set(ink_of_part(sketch, parts[0])):
            items.append(
                self._item(f"Split from this {parts[0].label}", partial(corrections.as_one_part, *arguments))
            )
        if len(things) > 1:
            items.append(self._item("Join into one thing", partial(corrections.as_one_thing, *arguments)))
        elif things and not asked.is_all_of(things[0]):
            items.append(
                self._item("Make it a thing of its own", partial(corrections.as_one_thing, *arguments))
            )
        if near := asked.nearest(labelling.parts):
            items.append(MenuItem("Join it to a part"))
            for part in near:
                colour = part_colour(labelling, part, self._sets.colours)
                join = self._item(part.label, partial(corrections.in_part, *arguments, part))
                items.append(replace(join, dot=colour, strokes=part.strokes))
        if near := asked.nearest(thing for thing in labelling.things if thing not in things):
            items.append(MenuItem("Join it to a thing"))
            for thing in near:
                join = self._item(name_of(thing), partial(corrections.in_thing, *arguments, thing))
                items.append(replace(join, strokes=thing.strokes))
        nothing = [MenuItem("There is nothing to split it from, or to join it to")]
        self._ask.menu([*items, *self._undo_items(asked)] or nothing, strokes=ink)

    def declare(self, ink: Ink, subject: str) -> None:
        """The ink is one thing of this subject."""
        workspace, subject = self._workspace, tidy(subject, "a thing")
        workspace.change(corrections.as_one_thing(workspace.sketch, workspace.labelling, ink, subject))
        if subject not in self._subjects.known:
            news = f"It does not know “{subject}” yet."
            self._messages.show(news, ("Teach it", partial(self.teach, ink, subject)))

    def set_for(self, subject: str) -> tuple[str, str | None]:
        """The set in which corrections to a thing of this subject are remembered, and that set's base."""
        if subject in BUNDLED and not self._sets.find(subject):
            return f"my {spoken(subject)}", subject
        return subject, None

    def remember(self, stroke_id: int) -> None:
        """Adds the thing that has this stroke, as it is now labelled, to its set."""
        sketch, labelling = self._workspace.sketch, self._workspace.labelling
        index = sketch.index_by_id().get(stroke_id)
        for thing in labelling.things:
            if index in thing.strokes and thing.subject:
                name, base = self.set_for(thing.subject)
                shown = replace(as_shown(sketch, labelling).select(thing.strokes), things=())
                self._sets.accept(name, base, shown, clear=False)
                self._sets.announce(f"Added to your set “{name}”.")
            elif index in thing.strokes:
                self.teach(ink_of(sketch, thing.strokes), "")

    def _item(self, text: str, correct: Callable[[], Sketch]) -> MenuItem:
        return MenuItem(text, lambda: self._workspace.change(correct()))

    def _undo_items(self, asked: _Question) -> list[MenuItem]:
        forget = self._item("Let it decide again", partial(corrections.uncorrected, asked.sketch, asked.ink))
        return [forget] if corrections.is_corrected(asked.sketch, asked.ink) else []

    def _closing_items(self, asked: _Question) -> list[MenuItem]:
        select = MenuItem("Select it", partial(self._workspace.select, asked.ink), "to move or split it")
        return [*self._undo_items(asked), *([select] if asked.ink != self._workspace.selection else [])]

    def _offer_labels(self, asked: _Question, host: Thing) -> None:
        self._ask.search("Type any name", partial(self._label_items, asked, host), asked.ink)

    def _label_items(self, asked: _Question, host: Thing, typed: str) -> list[MenuItem]:
        chosen = self._sets.colours.get(host.subject, {})

        def item(label: str, text: str = "") -> MenuItem:
            give = partial(self._give, asked, host, label)
            return MenuItem(text or label, give, dot=label_colour(label, host.names, chosen))

        strokes, probabilities = indices_of(asked.sketch, asked.ink), asked.labelling.probabilities
        support = {
            name: sum(probabilities[i].get(name, 0) for i in strokes) for name in host.names if probabilities
        }
        labels = sorted(
            (name for name in host.names if name != OTHER), key=lambda name: -support.get(name, 0)
        )
        if typed:
            new = [] if key(typed) in map(key, labels) else [item(typed, f"New label “{typed}”")]
            parts, things = (
                [*map(item, matching(typed, labels)), *new],
                self._matching_subjects(asked, typed, "a thing"),
            )
            return parts + things if labels else things + parts
        part = asked.parts[0] if len(asked.parts) == 1 else None
        items = [item(part.label, f"Yes, {part.label}")] if part and part.unsure else []
        items.append(MenuItem(f"Not {part.label}? It is:" if part else f"Which part of the {name_of(host)}?"))
        others = [item(label) for label in labels if not part or label != part.label]
        none = item(OTHER, "None of these" if labels else "No part of it")
        unlikely = [MenuItem("Less likely"), *others[MOST_OFFERED:]] if others[MOST_OFFERED:] else []
        return [*items, *others[:MOST_OFFERED], none, *self._closing_items(asked), *unlikely]

    def _subject_items(self, asked: _Question, typed: str) -> list[MenuItem]:
        things = asked.things
        hosts = asked.nearest(t for t in asked.labelling.things if t.names and not asked.is_all_of(t))[:1]
        if typed:
            known = key(typed) in (key(spoken(subject)) for subject in self._subjects.known)
            items = self._matching_subjects(asked, typed)
            items += (
                [] if known else [MenuItem(f"Call it “{typed}”", partial(self.declare, asked.ink, typed))]
            )
            return items + [
                MenuItem(f"Part of the {name_of(host)}: {typed}", partial(self._give, asked, host, typed))
                for host in hosts
            ]
        thing = things[0] if len(things) == 1 and asked.is_all_of(things[0]) else None
        named = thing.subject if thing else None
        guesses = [guess for guess in (thing.guesses if thing else []) if guess != named]
        return [
            MenuItem(f"Not {with_article(named)}? It is:" if named else "What is it?"),
            *(MenuItem(spoken(guess), partial(self.declare, asked.ink, guess)) for guess in guesses),
            *(
                MenuItem(f"Part of the {name_of(host)}…", partial(self._offer_labels, asked, host))
                for host in hosts
            ),
            MenuItem("Teach it something new…", partial(self.teach, asked.ink, "")),
            *self._closing_items(asked),
        ]

    def _matching_subjects(self, asked: _Question, typed: str, detail: str = "") -> list[MenuItem]:
        subjects = {spoken(subject): subject for subject in self._subjects.known}
        return [
            MenuItem(name, partial(self.declare, asked.ink, subjects[name]), detail)
            for name in matching(typed, subjects)[:MOST_OFFERED]
        ]

    def _give(self, asked: _Question, host: Thing, label: str) -> None:
        """Ink from outside the thing joins it."""
        label = next((name for name in host.names if key(name) == key(label)), tidy(label, "a label"))
        sketch = corrections.labelled(asked.sketch, asked.labelling, asked.ink, label)
        if asked.things != [host]:
            sketch = corrections.in_thing(sketch, asked.labelling, asked.ink, host)
        self._workspace.change(sketch)
        if label not in (*host.names, OTHER):
            remember = partial(self.remember, ids_of(asked.ink)[0])
            self._messages.show(f"“{label}” is a new label.", ("Remember it", remember))
