"""The cards that follow the pen: who is drawing, and their stroke style."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from sketch_analyzer.app.authors.enrolled import Enrolled, People
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Bar, Button, Card, Histogram, Switch, Text, Widget, theme
from sketch_analyzer.app.workspace import Page
from sketch_analyzer.authorship import Identification
from sketch_analyzer.authorship.dictionary import ELEMENTS
from sketch_analyzer.authorship.style import Style, StyleReader
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.colours import Run
from sketch_analyzer.render.style import ELEMENT_COLOURS, ELEMENT_ORDER, element_runs
from sketch_analyzer.wording import counted, probability

NAMES_SHOWN = 3


@dataclass(frozen=True)
class StyleReading:
    """What was made of one state of the drawing."""

    sketch: Sketch
    style: Style
    found: Identification | None
    runs: list[Run] | None


class LiveGuess:
    """`answered` is called after each new `reading`, which is None while the canvas is empty."""

    def __init__(self, services: Services, enrolled: Enrolled, answered: Callable[[], object]) -> None:
        self._services = services
        self._enrolled = enrolled
        self._answered = answered
        self._reader = StyleReader()
        self._page: Page | None = None  # Of the `reading`.
        self.reading: StyleReading | None = None
        self.colouring = False

    def refresh(self, ask: bool = True) -> None:
        sketch = self._services.workspace.sketch
        if self._page is not self._services.workspace.page:
            self._page, self.reading = self._services.workspace.page, None
        if ask and sketch.strokes:
            job = partial(self._read, sketch, self._enrolled.people, self.colouring)
            self._services.background.analyse(self, job, self._receive)

    def runs(self) -> list[Run] | None:
        """The ink's colours, for as long as the strokes that they were made for keep their places."""
        if not (self.colouring and self.reading):
            return None
        read = self.reading.sketch.strokes
        return self.reading.runs if self._services.workspace.sketch.strokes[: len(read)] == read else []

    def who_card(self, enrol: Callable[[], object] | None = None) -> Card:
        return Card("Who is drawing?", self._who(enrol))

    def style_card(self) -> Card:
        values = self.reading.style.histogram if self.reading else np.zeros(ELEMENTS)
        colours = [ELEMENT_COLOURS[element] for element in ELEMENT_ORDER] if self.colouring else None
        return Card(
            "Stroke style",
            [
                Histogram(values[ELEMENT_ORDER].tolist(), colours),
                Text(f"How often each of {ELEMENTS} segment shapes occurs"),
                Switch("Colour the ink by shape", self.colouring, self._colour),
            ],
        )

    def _who(self, enrol: Callable[[], object] | None) -> list[Widget]:
        reading = self.reading
        if self._enrolled.people.recognizer is None:
            if self._enrolled.busy:
                return [Text("Getting to know the enrolled people…")]
            invite = Text("Nobody is enrolled yet. Three drawings each are enough to start guessing.")
            return [invite, Button("Enrol someone", enrol)] if enrol else [invite]
        if reading is None or reading.found is None:
            return [Text("Start drawing, and it will guess.")]
        if not reading.found.enough_ink:
            return [Text("Keep drawing: there is too little ink to tell.")]
        found = reading.found
        is_new = not (found.author or found.unsure)
        named, new = (
            theme.ACCENT if found.author else theme.ACCENT_SOFT,
            theme.SOFT if is_new else theme.FAINT,
        )
        bars = [Bar(name, share, named, probability(share)) for name, share in found.ranking[:NAMES_SHOWN]]
        bars.insert(
            0 if is_new else len(bars),
            Bar("Someone new", found.someone_new, new, probability(found.someone_new)),
        )
        note = f"From {counted(len(reading.style.segments), 'stroke segment')}"
        return [*bars, Text("Not sure yet: nobody stands out." if found.unsure else note)]

    def _colour(self, on: bool) -> None:
        self.colouring = on
        self.refresh()

    def _read(self, sketch: Sketch, people: People, colouring: bool) -> StyleReading:
        style = self._reader.read(sketch)
        found = people.recognizer.identify_measured(style) if people.recognizer else None
        runs = element_runs(sketch, self._reader.elements(sketch)) if colouring else None
        return StyleReading(sketch, style, found, runs)

    def _receive(self, reading: StyleReading) -> None:
        self.reading = reading
        self._answered()
