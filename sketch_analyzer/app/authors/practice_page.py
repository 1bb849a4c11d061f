"""Practising another person's style."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import pygame

from sketch_analyzer.app.authors.author_picker import AuthorPicker
from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.authors.guess import LiveGuess
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.gallery import Gallery
from sketch_analyzer.app.ui import Bar, Button, Card, Gap, Picker, Picture, Row, Text, Widget, invitation
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.habits import Likeness, likeness
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Attempt
from sketch_analyzer.render.evidence import progress_chart
from sketch_analyzer.render.pictures import thumbnail
from sketch_analyzer.wording import counted, probability

HABITS_SHOWN = 3
CHART_HEIGHT = 120


class PracticePage:
    def __init__(
        self, services: Services, enrolled: Enrolled, guess: LiveGuess, enrol: Callable[[], object]
    ) -> None:
        self._services = services
        self._enrolled = enrolled
        self._guess = guess
        self._enrol = enrol
        self._learner = AuthorPicker(services, enrolled, self.reload)
        self._target: str | None = None
        self._examples = Drawings()
        self._gallery: Gallery | None = None
        self._likeness: Likeness | None = None
        self._scores: tuple[float, ...] = ()
        self._chart = lru_cache(1)(_chart)

    def reload(self) -> None:
        """The people have changed, or the choice among them."""
        services, people = self._services, self._enrolled.people
        self._learner.refresh()
        self._examples = people.drawings.by(self._target)
        self._gallery, self._likeness, self._scores = None, None, ()
        if not (sketches := self._examples.sketches):
            self._target = None
        if target := self._target:
            self._gallery = Gallery(
                range(len(sketches)), sketches.__getitem__, self._enlarge, hint="Look closer"
            )
            attempts = partial(services.library.authors.attempts, target, self._learner.name)
            services.background.run((self, "attempts"), attempts, self._receive_attempts)
            self.refresh()

    def refresh(self) -> None:
        """The drawing has been read anew, or is gone."""
        reading = self._guess.reading
        if reading and reading.style.enough_ink and self._target:
            job = partial(likeness, reading.style, self._examples.styles)
            self._services.background.analyse(self, job, self._receive_likeness)
        else:
            self._likeness = None

    def invitation(self) -> list[Widget]:
        if self._target is None:
            return invitation(
                "Practise a style",
                "See how near your strokes come to somebody else's.\nChoose whose, on the right.",
            )
        return invitation(f"Draw like {self._target}", "Any subject will do: it is the strokes that count.")

    def cards(self) -> list[Widget]:
        if self._enrolled.people.recognizer is None:
            note = Text("First enrol the person whose style you want to learn.")
            return [Card("Draw like", [note, Button("Enrol someone", self._enrol)])]
        target: list[Widget] = [Picker(self._target or "Choose a person…", self._offer)]
        if self._gallery is None:
            return [Card("Draw like", [*target, Text("Then see how near your strokes come to theirs.")])]
        return [
            Card("Draw like", [*target, Gap(4), self._gallery.grid(4, 4), *self._feedback()]),
            self._progress_card(),
        ]

    def submit(self) -> None:
        services, reading = self._services, self._guess.reading
        sketch = replace(services.workspace.sketch, author=self._learner.name)
        if not (self._target and self._likeness and reading and reading.sketch.strokes == sketch.strokes):
            return
        similarity = likeness(reading.style, self._examples.styles).similarity
        services.library.authors.add_attempt(self._target, similarity, sketch)
        services.files.show(Sketch(), enlarge=False)
        services.messages.show(f"Saved: {probability(similarity)} like {self._target}.")
        self.reload()

    def _feedback(self) -> list[Widget]:
        found = self._likeness
        if found is None:
            start = "Keep drawing" if self._guess.reading else "Draw"
            return [
                Text(f"{start} to see how close you are. Above 50%, it is more like them than a stranger.")
            ]
        habits = [Row(each.habit, each.way, height=24) for each in found.differences[:HABITS_SHOWN]]
        return [
            Bar("Similarity", found.similarity, detail=probability(found.similarity)),
            Text("Where yours differs most:" if habits else "No single habit stands out."),
            *habits,
            Gap(4),
            Button(
                "Save this attempt", self.submit, primary=True, hint="Add it to the progress chart (Enter)"
            ),
        ]

    def _progress_card(self) -> Card:
        who = self._learner.picker("Everyone's attempts", "Whose attempts these are")
        if not (scores := self._scores):
            return Card("Progress", [Text("Saved attempts will be charted here."), who])
        latest, best = probability(scores[-1]), probability(max(scores))
        summary = f"{counted(len(scores), 'attempt')} · latest {latest} · best {best}"
        return Card("Progress", [Picture(partial(self._chart, scores), CHART_HEIGHT), Text(summary), who])

    def _offer(self) -> None:
        self._enrolled.people.offer(self._services.ask, self._choose, self._target)

    def _choose(self, name: str) -> None:
        self._target = name
        self.reload()

    def _enlarge(self, index: int) -> None:
        picture = Picture(lru_cache(1)(partial(thumbnail, self._examples.sketches[index])), 440)
        self._services.ask.sheet(f"By {self._target}", lambda: [picture], 560)

    def _receive_attempts(self, attempts: list[Attempt]) -> None:
        self._scores = tuple(attempt.score for attempt in attempts)

    def _receive_likeness(self, found: Likeness) -> None:
        self._likeness = found


def _chart(scores: tuple[float, ...], size: tuple[int, int]) -> pygame.Surface:
    return progress_chart(scores, size, size[1] / CHART_HEIGHT)
