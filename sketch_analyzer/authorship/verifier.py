"""Is this drawing really by the person it claims?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from sketch_analyzer.authorship import worth
from sketch_analyzer.authorship.alignment import MOMENTS, Course, local_costs
from sketch_analyzer.authorship.calibration import STRANGERS, log_sum
from sketch_analyzer.authorship.figure import MOST_EXAMPLES, SAME_FIGURE, Figure
from sketch_analyzer.authorship.habits import Difference, differences
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import PaperModel
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.recognizer import METHODS, check_choice, number
from sketch_analyzer.authorship.style import Style, StyleCache, StyleReader
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array, Sketch

NO_BASIS = "too little ink"
_NO_INK = -10.0  # The score of a drawing with too little ink to judge.
_CLEAR = 2.0  # A score nearer to 0 is a close call.
_MOST_CREDIT = 5.0  # That known forgeries can add to a score.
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
        return f"{sure} {'genuine' if self.genuine else 'not genuine'} (score {self.score:+.1f})"


class Verifier:
    """Tells one person's drawings from forgeries: by alignment if they repeat one figure, else by style.

    Verifiers that share a `cache` measure each drawing only once.
    """

    def __init__(
        self, method: str = "default", random_state: int = 0, cache: StyleCache | None = None
    ) -> None:
        self._read = cache.get if cache else StyleReader().read
        self.method = check_choice("method", method, METHODS)
        self.random_state = random_state
        self._model: HandModel | PaperModel | None = None

    def fit(self, genuine: Iterable[Sketch], forged: Iterable[Sketch] = ()) -> Self:
        """Learns from genuine drawings and any known forgeries, whose `author` may name their forger."""
        real = [(each, style) for each in genuine if len((style := self._read(each)).features)]
        fake = [(each, style) for each in forged if len((style := self._read(each)).features)]
        if not real:
            raise SketchError("there is no genuine drawing with a line in it to learn from")
        self._genuine, self._styles = [each for each, _ in real], [style for _, style in real]
        self._has_forgeries = bool(fake)
        styles = [style for _, style in real + fake]
        if self.method == "paper":
            people = np.repeat([0, 1], [len(real), len(fake)])
            self._model, self._figure = PaperModel(styles, people, random_state=self.random_state), None
            return self
        # A forgery without a forger's name may be by anybody, so it counts as a person of its own.
        unnamed = {None, *(each.author for each in self._genuine)}
        forgers = [
            f"{i}" if each.author in unnamed else f"by {each.author}" for i, (each, _) in enumerate(fake)
        ]
        self._model = HandModel(styles, number([""] * len(real) + forgers)[1])
        self._copies, copied = (
            [each for each, style in kind if style.detail >= Detail.SPACING][-MOST_EXAMPLES:]
            for kind in (real, fake)
        )
        self._figure = None
        if self._copies and len({each.word for each in self._genuine} - {None}) < 2:
            self._figure = Figure.of([*map(Course.of, self._copies)], [*map(Course.of, copied)])
        return self

    def fit_enrolled(self, name: str, enrolled: Sequence[Sketch], forged: Iterable[Sketch] = ()) -> Self:
        """Learns one enrolled person. The others show what a different hand looks like on these devices."""
        others = sorted({each.author or "" for each in enrolled} - {name})[:_MOST_OTHERS]
        genuine = [each for each in enrolled if each.author == name]
        return self.fit(genuine, [*(each for each in enrolled if each.author in others), *forged])

    def verify(self, sketch: Sketch) -> Verdict:
        """Judges a questioned drawing."""
        if self._model is None:
            raise SketchError("there are no genuine drawings to check against: call fit first")
        style = self._read(sketch)
        if not len(style.features) or not (style.enough_ink or self._figure):
            return Verdict(False, _NO_INK, NO_BASIS, worth.OF_NOTHING, self._genuine[0], [])
        detail = min(style.detail, max(each.detail for each in self._styles))
        aligned = self._align(sketch, self._figure) if self._figure and detail >= Detail.SPACING else None
        score, nearest, strays = aligned or (self._judge(style, self._model), self._nearest(style), None)
        if aligned and self._figure:
            basis, note = "alignment", worth.of_alignment(len(self._figure.genuine), len(self._figure.forged))
        else:
            basis, note = "style", worth.of_style(self.method, detail, self._has_forgeries)
        # With no other hand to compare, a likeness of style may be only that of the device.
        firm = (
            abs(score) >= _CLEAR
            and self.method != "paper"
            and bool(score < 0 or aligned or self._has_forgeries)
        )
        return Verdict(score > 0, score, basis, note, nearest, differences(style, self._styles), strays, firm)

    def _align(self, sketch: Sketch, figure: Figure) -> tuple[float, Sketch, list[Array]] | None:
        """None if a lone example, which may be any drawing, is not what this one copies."""
        course = Course.of(sketch)
        clues, apart = figure.clues(course)
        if len(figure.genuine) == 1 and apart[0] > SAME_FIGURE:
            return None
        weights = shipped().copy_weights
        score = clues[:4] @ weights[0, :4]
        if figure.forged:
            # A drawing that is far from the known forgeries too is not genuine for that.
            score = min(clues @ weights[1], score + _MOST_CREDIT)
        nearest = int(apart.argmin())
        costs = np.convolve(local_costs(course, figure.genuine[nearest]), np.ones(7) / 7, "same")
        sizes = np.cumsum([len(stroke) for stroke in sketch.strokes])
        costs = np.interp(np.linspace(0, MOMENTS - 1, sizes[-1]), np.arange(MOMENTS), costs)
        strays = np.clip(costs / figure.looseness - 0.8, 0, 1)
        return float(score), self._copies[nearest], np.split(strays, sizes[:-1])

    def _judge(self, style: Style, model: HandModel | PaperModel) -> float:
        if isinstance(model, PaperModel) and not self._has_forgeries:
            return _paper_without_forgeries(model, style, self._styles)
        logs = model.log_probabilities(style)
        odds = float(logs[0] - log_sum(logs[1:]))
        if isinstance(model, PaperModel):
            return odds
        expected = (1 - STRANGERS) / (len(logs) - 1)
        return odds - float(np.log(expected / (1 - expected)))

    def _nearest(self, style: Style) -> Sketch:
        metric = shipped().metric(Detail.SHAPE)
        ours, *theirs = metric.place([each.attributes for each in (style, *self._styles)])
        return self._genuine[int(np.linalg.norm(theirs - ours, axis=1).argmin())]


def _paper_without_forgeries(model: PaperModel, style: Style, genuine: Sequence[Style]) -> float:
    """The paper has no such case. We ask that it be as near to the genuine as they are to each other."""
    ours, *theirs = (model.histogram(each) for each in (style, *genuine))
    apart = np.linalg.norm(np.array(theirs)[:, None] - theirs, axis=2)
    usual = apart.sum() / max(len(theirs) * (len(theirs) - 1), 1)
    return float(np.log((usual + 1e-3) / (np.linalg.norm(theirs - ours, axis=1).mean() + 1e-3)))
