"""Is this drawing really by the person it claims?"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from sketch_analyzer.authorship import worth
from sketch_analyzer.authorship.alignment import Course
from sketch_analyzer.authorship.calibration import STRANGERS, log_sum
from sketch_analyzer.authorship.drawings import Drawings, number
from sketch_analyzer.authorship.figure import MOST_EXAMPLES, Figure
from sketch_analyzer.authorship.habits import Difference, differences
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import PaperModel
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.recognizer import METHODS
from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.threads import one_thread

NO_BASIS = "too little ink"
_NO_INK = -10.0  # The score of a drawing with too little ink to judge.
_CLEAR = 2.0  # A score nearer to 0 is a close call.
_MOST_OTHERS = 20


@dataclass(frozen=True)
class Verdict:
    """`score` is above 0 for `genuine`; by the default method it is about the log odds, for anybody.

    The rest is the evidence. `basis` is "alignment", "style", or "too little ink"; `worth` says how often
    such a check errs. After an alignment, `strays` says for each point of each stroke, from 0 to 1, how
    far it departs from the `nearest` genuine example.
    """

    genuine: bool
    score: float
    basis: str
    worth: str
    nearest: Sketch = field(repr=False)
    differences: list[Difference]
    strays: list[Array] | None = field(default=None, repr=False)
    firm: bool = False  # Whether the score is clear, and means what it seems to.

    @property
    def headline(self) -> str:
        """The verdict in a few words."""
        if self.basis == NO_BASIS:
            return "Cannot tell"
        sure = "Probably" if self.firm else "Perhaps"
        return f"{sure} {'genuine' if self.genuine else 'not genuine'}"


class Verifier:
    """Tells one person's drawings from forgeries: by alignment if they repeat one figure, else by style."""

    def __init__(self, method: str = "default", random_state: int = 0) -> None:
        self.method = check_choice("method", method, METHODS)
        self.random_state = random_state
        self._model: HandModel | PaperModel | None = None

    def fit(self, genuine: Iterable[Sketch], forged: Iterable[Sketch] = ()) -> Self:
        """Learns from genuine drawings and any known forgeries, whose `author` may name their forger."""
        return self.fit_measured(Drawings.of(genuine), Drawings.of(forged))

    def fit_enrolled(self, name: str, enrolled: Drawings, forged: Iterable[Sketch] = ()) -> Self:
        """Learns one enrolled person. The others show what a different hand looks like on these devices."""
        others = sorted(set(enrolled.authors) - {name})[:_MOST_OTHERS]
        return self.fit_measured(enrolled.by(name), enrolled.by(*others) + Drawings.of(forged))

    @one_thread()
    def fit_measured(self, genuine: Drawings, forged: Drawings) -> Self:
        """As `fit`, for drawings that are already measured."""
        genuine, forged = (
            kind.where([len(style.features) > 0 for style in kind.styles]) for kind in (genuine, forged)
        )
        if not genuine:
            raise SketchError("there is no genuine drawing with a line in it to learn from")
        self._genuine, self._has_forgeries, self._figure = genuine, bool(forged), None
        styles = (genuine + forged).styles
        if self.method == "paper":
            people = np.repeat([0, 1], [len(genuine), len(forged)])
            self._model = PaperModel(styles, people, random_state=self.random_state)
            return self
        # A forgery without a forger's name may be by anybody, so it counts as a person of its own.
        unnamed = {"", *genuine.authors}
        forgers = [f"{i}" if name in unnamed else f"by {name}" for i, name in enumerate(forged.authors)]
        self._model = HandModel(styles, number([""] * len(genuine) + forgers))
        self._copies = _alignable(genuine)
        if self._copies and len(set(genuine.words) - {""}) < 2:
            self._figure = Figure.of([*map(Course.of, self._copies)], [*map(Course.of, _alignable(forged))])
        return self

    def verify(self, sketch: Sketch) -> Verdict:
        """Judges a questioned drawing."""
        return self.verify_measured(sketch, style_of(sketch))

    @one_thread()
    def verify_measured(self, sketch: Sketch, style: Style) -> Verdict:
        """As `verify`, for a drawing that is already measured."""
        if self._model is None:
            raise SketchError("there are no genuine drawings to check against: call fit first")
        genuine, figure = self._genuine, self._figure
        if not len(style.features) or not (style.enough_ink or figure):
            return Verdict(False, _NO_INK, NO_BASIS, worth.OF_NOTHING, genuine.sketches[0], [])
        detail = min(style.detail, max(each.detail for each in genuine.styles))
        habits = differences(style, genuine.styles)
        if figure and detail >= Detail.SPACING and (aligned := figure.align(sketch)):
            score, index, strays = aligned
            note, firm = worth.of_alignment(len(figure.genuine), len(figure.forged)), abs(score) >= _CLEAR
            return Verdict(score > 0, score, "alignment", note, self._copies[index], habits, strays, firm)
        score, note = (
            self._judge(style, self._model),
            worth.of_style(self.method, detail, self._has_forgeries),
        )
        # With no other hand to compare, a likeness of style may be only that of the device.
        firm = self.method != "paper" and (score <= -_CLEAR or (score >= _CLEAR and self._has_forgeries))
        return Verdict(score > 0, score, "style", note, self._nearest(style), habits, None, firm)

    def _judge(self, style: Style, model: HandModel | PaperModel) -> float:
        if isinstance(model, PaperModel) and not self._has_forgeries:
            return model.closeness(style, self._genuine.styles)
        logs = model.log_probabilities(style)
        odds = float(logs[0] - log_sum(logs[1:]))
        if isinstance(model, PaperModel):
            return odds
        expected = (1 - STRANGERS) / (len(logs) - 1)
        return odds - float(np.log(expected / (1 - expected)))

    def _nearest(self, style: Style) -> Sketch:
        metric = shipped().metric(Detail.SHAPE)
        ours, *theirs = metric.place([each.attributes for each in (style, *self._genuine.styles)])
        return self._genuine.sketches[int(np.linalg.norm(theirs - ours, axis=1).argmin())]


def _alignable(drawings: Drawings) -> list[Sketch]:
    """The latest that have the pen's own samples."""
    sampled = drawings.where([style.detail >= Detail.SPACING for style in drawings.styles])
    return list(sampled.sketches[-MOST_EXAMPLES:])
