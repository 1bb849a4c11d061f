"""The card that says how well the enrolled people can be told apart."""

from collections import Counter
from functools import partial

from sketch_analyzer.app.authors.roster import People, Roster
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import Bar, Card, Text, theme
from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import Predictions, cross_validate, leave_one_out
from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import counted

FOLDS = 8


class TrialCard:
    def __init__(self, services: Services, roster: Roster) -> None:
        self._services = services
        self._roster = roster
        self._tried: People | None = None
        self._trial: Predictions | None = None

    def refresh(self) -> None:
        if (people := self._roster.people) is not self._tried:
            self._tried, self._trial = people, None
            self._services.background.study(self, partial(_try, people.drawings), self._take)

    def widget(self) -> Card:
        title, trial = "How well it tells them apart", self._trial
        if trial is None:
            ready = sum(author.drawings > 1 for author in self._roster.people.authors) > 1
            return Card(
                title, [Text("Trying…" if ready else "This needs two people with two drawings each.")]
            )
        mistakes = Counter(
            tuple(sorted(pair)) for pair in zip(trial.true, trial.given, strict=True) if pair[0] != pair[1]
        )
        notes = [f"Tried on {counted(len(trial.true), 'drawing')}, each left out in turn."]
        notes += [f"Most often confused: {one} and {other}." for (one, other), _ in mistakes.most_common(1)]
        if trial.accuracy < 0.8:
            notes.append("On one shared device it is much harder. More drawings help.")
        bars = Bar("Named rightly", trial.accuracy), Bar("By chance alone", trial.chance, theme.FAINT)
        return Card(title, [*bars, Text(" ".join(notes))])

    def _take(self, trial: Predictions | None) -> None:
        self._trial = trial


def _try(drawings: Drawings) -> Predictions | None:
    try:
        drawings = drawings.comparable()
    except SketchError:
        return None
    return cross_validate(drawings, leave_one_out(drawings, FOLDS), AuthorRecognizer)
