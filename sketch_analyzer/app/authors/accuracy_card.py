"""The card that says how well the enrolled people can be told apart."""

from collections import Counter
from functools import partial

from sketch_analyzer.app.authors.enrolled import Enrolled, People
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Bar, Card, Text, theme
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import Predictions, leave_one_out, predict_authors
from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import counted

FOLDS = 8
GOOD_ACCURACY = 0.8  # Under this, the card says what would help.


class AccuracyCard:
    def __init__(self, services: Services, enrolled: Enrolled) -> None:
        self._services = services
        self._enrolled = enrolled
        self._measured: People | None = None
        self._predictions: Predictions | None = None

    def refresh(self) -> None:
        if (people := self._enrolled.people) is not self._measured:
            self._measured, self._predictions = people, None
            self._services.background.run_slow(self, partial(_cross_validate, people.drawings), self._receive)

    def widget(self) -> Card:
        title, predictions = "How well it tells them apart", self._predictions
        if predictions is None:
            ready = sum(author.drawings > 1 for author in self._enrolled.people.authors) > 1
            return Card(
                title, [Text("Trying…" if ready else "This needs two people with two drawings each.")]
            )
        mistakes = Counter(
            tuple(sorted(pair))
            for pair in zip(predictions.true, predictions.given, strict=True)
            if pair[0] != pair[1]
        )
        notes = [f"Tried on {counted(len(predictions.true), 'drawing')}, each without having learned it."]
        notes += [f"Most often confused: {one} and {other}." for (one, other), _ in mistakes.most_common(1)]
        if predictions.accuracy < GOOD_ACCURACY:
            notes.append("On one shared device it is much harder. More drawings help.")
        bars = (
            Bar("Named rightly", predictions.accuracy),
            Bar("By chance alone", predictions.chance, theme.FAINT),
        )
        return Card(title, [*bars, Text(" ".join(notes))])

    def _receive(self, predictions: Predictions | None) -> None:
        self._predictions = predictions


def _cross_validate(drawings: Drawings) -> Predictions | None:
    try:
        drawings = drawings.comparable()
    except SketchError:
        return None
    return predict_authors(drawings, leave_one_out(drawings, FOLDS), AuthorRecognizer)
