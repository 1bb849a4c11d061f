"""Is this drawing really by the person it claims?"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import multimode
from typing import Self

import numpy as np

from sketch_analyzer.authorship import error_rates
from sketch_analyzer.authorship.alignment import Motion
from sketch_analyzer.authorship.calibration import STRANGERS, log_sum
from sketch_analyzer.authorship.drawings import Drawings, number
from sketch_analyzer.authorship.habits import Difference, differences
from sketch_analyzer.authorship.hand import Detail
from sketch_analyzer.authorship.hand_model import HandModel
from sketch_analyzer.authorship.paper_model import PaperModel
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.recognizer import METHODS
from sketch_analyzer.authorship.signature import MOST_EXAMPLES, SignatureModel
from sketch_analyzer.authorship.style import Style, style_of
from sketch_analyzer.errors import SketchError, check_choice
from sketch_analyzer.estimator import Estimator, check_seed
from sketch_analyzer.ink import Array, Sketch
from sketch_analyzer.ink.checks import check_sketches
from sketch_analyzer.threads import one_thread

NO_BASIS = "too little ink"
_MOST_OTHERS = 20  # Enrolled people that a drawing is also compared with.

# The scores up to which a drawing is not genuine, and from which it is. Between them we cannot tell.
_BY_ALIGNMENT = (-0.4, 0.4)
_BY_LONE_EXAMPLE = (-3.0, 1.0)  # Wider, since one example does not show how much a hand varies.
# By the number of other hands known from such a device. With too few, a likeness may be only the device's.
_BY_STYLE = ((-4.5, np.inf), (-2.5, np.inf), (-2.5, 3.5), (-2.5, 2.8))
_ENOUGH_EXAMPLES = 5

_MORE_INK = "A drawing with more lines would help."
_MORE_SIGNATURES = "It is a close call. More genuine examples, or some known forgeries, would help."
_MORE_PEOPLE = (
    "A likeness may be only that of the device. Drawings by three or more other people, made on the same"
    " device, would help: enrol them, or give them as forgeries."
)
_MORE_EXAMPLES = f"More genuine drawings would help: {_ENOUGH_EXAMPLES} or more, of different subjects."
_CLOSE_CALL = "It is a close call. A fuller drawing, or more genuine ones, would help."


@dataclass(frozen=True)
class Verdict:
    """`genuine` is True, False, or None for "cannot tell"; then `advice` says what would help.

    `score` is higher for genuine; by the default method it is about the log odds, and 0 with too little ink.
    The rest is the evidence. `basis` is "alignment", "style", or "too little ink"; `worth` says how often
    such a check errs. After an alignment, `strays` says for each point of each stroke, from 0 to 1, how
    far it departs from the `nearest` genuine example.
    """

    genuine: bool | None
    score: float
    basis: str
    worth: str = field(repr=False)
    nearest: Sketch = field(repr=False)
    differences: list[Difference] = field(repr=False)
    strays: list[Array] | None = field(default=None, repr=False)
    advice: str = field(default="", repr=False)

    @property
    def headline(self) -> str:
        """The verdict in a few words."""
        return {True: "Probably genuine", False: "Probably not genuine", None: "Cannot tell"}[self.genuine]


class Verifier(Estimator):
    """Tells one person's drawings from forgeries: by alignment if they repeat one figure, else by style.

    `method` is "default" or "paper", SAR as published, whose training `random_state` seeds.
    """

    def __init__(self, method: str = "default", random_state: int = 0) -> None:
        self.method = check_choice("method", method, METHODS)
        check_seed(random_state)
        self.random_state = random_state
        self._model: HandModel | PaperModel | None = None

    def fit(self, genuine: Iterable[Sketch], forged: Iterable[Sketch] = ()) -> Self:
        """Learns from genuine drawings and any known forgeries, whose `author` may name their forger."""
        return self.fit_measured(Drawings.of(check_sketches(genuine)), Drawings.of(check_sketches(forged)))

    def fit_enrolled(self, name: str, enrolled: Drawings, forged: Iterable[Sketch] = ()) -> Self:
        """Learns one enrolled person. The others show what a different hand looks like on these devices."""
        genuine = enrolled.by(name)
        alike = _alike(enrolled, genuine)
        others = sorted(set(enrolled.authors) - {name}, key=lambda other: (other not in alike, other))
        return self.fit_measured(genuine, enrolled.by(*others[:_MOST_OTHERS]) + Drawings.of(forged))

    @one_thread()
    def fit_measured(self, genuine: Drawings, forged: Drawings) -> Self:
        """As `fit`, for drawings that are already measured."""
        genuine, forged = (
            kind.where([len(style.segments) > 0 for style in kind.styles]) for kind in (genuine, forged)
        )
        if not genuine:
            raise SketchError("there is no genuine drawing with a line in it to learn from")
        self._genuine, self._has_forgeries, self._signature = genuine, bool(forged), None
        # A forgery without a forger's name may be by anybody, so it counts as a person of its own.
        unnamed = {"", *genuine.authors}
        forgers = [f"{i}" if name in unnamed else f"by {name}" for i, name in enumerate(forged.authors)]
        known = genuine.signed([""] * len(genuine)).distinct() + forged.signed(forgers).distinct()
        if self.method == "paper":
            people = (known.authors != "").astype(int)
            self._model = PaperModel(known.styles, people, random_state=self.random_state)
            return self
        self._model = HandModel(known.styles, number(known.authors))
        alike = _alike(known, genuine) - {""}
        self._rivals = self._model.details[[name in alike for name in sorted(set(known.authors))]]
        self._examples = _alignable(genuine)
        if self._examples and len(set(genuine.words) - {""}) < 2:
            motions = [*map(Motion.of, self._examples)], [*map(Motion.of, _alignable(forged))]
            self._signature = SignatureModel.of(*motions)
        return self

    def verify(self, sketch: Sketch) -> Verdict:
        """Whether `sketch` is by the person learned: the verdict's `genuine` is True, False or None."""
        return self.verify_measured(sketch, style_of(sketch))

    @one_thread()
    def verify_measured(self, sketch: Sketch, style: Style) -> Verdict:
        """As `verify`, for a drawing that is already measured."""
        if self._model is None:
            raise SketchError("there are no genuine drawings to check against: call fit first")
        genuine, signature = self._genuine, self._signature
        if not len(style.segments) or not (style.enough_ink or signature):
            return Verdict(
                None, 0.0, NO_BASIS, error_rates.OF_NOTHING, genuine.sketches[0], [], advice=_MORE_INK
            )
        detail = min(style.detail, max(each.detail for each in genuine.styles))
        habits = differences(style, genuine.styles)
        if signature and detail >= Detail.SPACING and (aligned := signature.align(sketch)):
            score, index, strays = aligned
            note = error_rates.of_alignment(len(signature.genuine), len(signature.forged))
            answer = _decide(score, _BY_ALIGNMENT if signature.genuine[1:] else _BY_LONE_EXAMPLE)
            advice = _MORE_SIGNATURES if answer is None else ""
            return Verdict(answer, score, "alignment", note, self._examples[index], habits, strays, advice)
        if isinstance(self._model, PaperModel):
            score = self._paper_score(style, self._model)
            return Verdict(score > 0, score, "style", error_rates.OF_PAPER, self._nearest(style), habits)
        score, rivals = self._style_score(style, self._model)
        limits = _BY_STYLE[min(rivals, len(_BY_STYLE) - 1)]
        answer = _decide(score, limits)
        advice = self._advice(rivals) if answer is None else ""
        note = error_rates.of_style(can_pass=limits[1] < np.inf)
        return Verdict(answer, score, "style", note, self._nearest(style), habits, advice=advice)

    def _paper_score(self, style: Style, model: PaperModel) -> float:
        if not self._has_forgeries:
            return model.closeness(style, self._genuine.styles)
        (logs,) = model.log_probabilities([style])
        return float(logs[0] - log_sum(logs[1:]))

    def _style_score(self, style: Style, model: HandModel) -> tuple[float, int]:
        """The log likelihood ratio, and how many other hands from such a device it was weighed against."""
        # Detail that no rival has would show the device, with nobody to tell it from the hand.
        style = style.limited_to(Detail(max(self._rivals, default=style.detail)))
        (logs,) = model.log_probabilities([style])
        expected = (1 - STRANGERS) / (len(logs) - 1)
        score = float(logs[0] - log_sum(logs[1:]) - np.log(expected / (1 - expected)))
        return score, int((self._rivals >= min(style.detail, model.details[0])).sum())

    def _advice(self, rivals: int) -> str:
        if rivals < len(_BY_STYLE) - 1:
            return _MORE_PEOPLE
        return _MORE_EXAMPLES if len(self._genuine) < _ENOUGH_EXAMPLES else _CLOSE_CALL

    def _nearest(self, style: Style) -> Sketch:
        metric = shipped().metric(Detail.SHAPE)
        ours, *theirs = metric.embed(
            [each.features for each in (style, *self._genuine.styles)], metric.centre
        )
        return self._genuine.sketches[int(np.linalg.norm(theirs - ours, axis=1).argmin())]


def _decide(score: float, limits: tuple[float, float]) -> bool | None:
    return False if score <= limits[0] else True if score >= limits[1] else None


def _alike(drawings: Drawings, genuine: Drawings) -> set[str]:
    """The authors with a drawing that was made as most genuine ones were: here, on paper, or elsewhere."""

    def source(style: Style) -> tuple[bool, bool]:
        return style.own_canvas, style.detail is Detail.SHAPE

    usual = multimode(map(source, genuine.styles))
    return set(drawings.authors[np.array([source(style) in usual for style in drawings.styles], dtype=bool)])


def _alignable(drawings: Drawings) -> list[Sketch]:
    """The latest that have the pen's own samples."""
    sampled = drawings.where([style.detail >= Detail.SPACING for style in drawings.styles])
    return list(sampled.sketches[-MOST_EXAMPLES:])
