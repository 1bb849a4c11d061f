from dataclasses import replace

import pytest

from sketch_analyzer import Sketch
from sketch_analyzer.ink import Group, Span
from sketch_analyzer.labelling import Labelling, Thing, evaluation, measures


def dots(count, labels=None, **fields):
    return Sketch([[(index, 0)] for index in range(count)], labels, **fields)


def answer(labels=(), things=()):
    return Labelling(None, list(labels), [1.0] * len(labels), [], things=list(things))


@pytest.mark.parametrize(
    ("true", "given", "share"),
    [
        (["chimney", "other", "other", "walls and roof"], ["smoke", "path", None, "roof"], 1),
        (["eye or eyebrow", "mouth", "Hair"], ["left eyebrow", "teeth", "hat"], 1),
        (["smoke", "wall", "roof", None], ["chimney", None, "roof", "roof"], 1 / 3),
        (["mouth", "teeth"], ["teeth", "teeth"], 1 / 2),
    ],
)
def test_a_finer_label_is_right_unless_the_sketches_have_it_too(true, given, share):
    assert measures.accuracy([dots(len(true), true)], [answer(given)]) == share


def test_a_stroke_in_pieces_has_the_label_of_most_of_its_length():
    spans = [Span(0, 0, 0.3, "wall"), Span(0, 0.3, 0.7, "roof"), Span(0, 0.7, 1, "wall")]
    assert measures.true_labels(dots(2, spans=spans)) == ["wall", None]


def test_a_lone_drawing_is_judged_by_its_largest_thing():
    small, large = Thing("sun", 1, ["sun"], [0]), Thing("face", 1, ["face", "sun"], [1, 2])
    unsure = Thing(None, 0.2, ["alarm_clock"], [0, 1, 2])
    sketches = [dots(3, word=word) for word in ("smiley face", "sun", "alarm clock", "cat")]
    answers = [answer(things=things) for things in ([small, large], [small, large], [unsure], [])]
    assert measures.thing_scores(sketches, answers) == measures.ThingScores(4, 0.5, 0.75, 0.5, 0.5)


def test_a_scene_is_judged_thing_by_thing():
    scene = dots(6, things=[Group((0, 1), "sun"), Group((2, 3, 4), "tree"), Group((5,), "tomb")])
    found = [
        Thing("sun", 1, ["sun"], [0, 1]),
        Thing(None, 0, ["tree"], [2]),
        Thing("cat", 1, ["cat"], [3, 4, 5]),
    ]
    scores = measures.scene_scores([scene], [answer(things=found)], known=["sun", "tree", "cat"])
    assert (scores.whole, scores.strokes_named) == (1 / 3, 3 / 5)
    assert scores.overlap == pytest.approx((1 + 2 / 4 + 1 / 3) / 3)


class Counting:
    """Labels every stroke with the number of strokes that it sees, and pairs strokes by their order."""

    strokes = 0

    def label_many(self, sketches):
        assert not any(sketch.used_labels() or sketch.things or sketch.word for sketch in sketches)
        counts = [len(sketch.strokes) for sketch in sketches]
        self.strokes += sum(counts)
        pairs = [[Thing(None, 0, [], [i, i + 1]) for i in range(0, count - 1, 2)] for count in counts]
        return [answer([str(count)] * count, things) for count, things in zip(counts, pairs, strict=True)]


def test_live_judges_each_stroke_as_it_ends_and_a_huge_drawing_in_linear_time():
    assert evaluation.evaluate(Counting(), [dots(40, map(str, range(1, 41)))]).live_accuracy == 1
    evaluation.evaluate(labeller := Counting(), [dots(2000, ["2000"] * 2000)])
    assert labeller.strokes < 4 * 2000


def test_shuffling_takes_the_order_away():
    scene = replace(dots(40, word="x"), things=[Group((i, i + 1)) for i in range(0, 40, 2)])
    result = evaluation.evaluate(Counting(), [scene])
    assert (result.accuracy, result.things, result.scenes.overlap) == (None, None, 1)
    assert result.scenes.shuffled < 0.5
