import io
import json
import pickle
import subprocess
import sys
from dataclasses import asdict
from datetime import datetime

import numpy as np
import pytest
from PIL import Image
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

from sketch_analyzer import (
    AuthorRecognizer,
    Labeller,
    Sketch,
    SketchError,
    Stroke,
    Verifier,
    read_expression,
    read_sketches,
    shape_attributes,
    style_histogram,
    write_sketches,
)

DRAWING = [[[0, 10, 20], [5, 6, 9], [0, 16, 32]], [[3, 4], [8, 2]]]
INK = (Stroke([(0, 5), (10, 6), (20, 9)], [0, 16, 32]), Stroke([(3, 8), (4, 2)]))
LINES = Sketch(INK, ["a", "b"])


@pytest.fixture(scope="module")
def examples(request):
    return read_sketches(request.config.rootpath / "training_sets/face.ndjson")[:4]


def test_scikit_learn_cross_validates_and_searches_by_own_labels_or_by_y(examples):
    scores = cross_val_score(Labeller("paper"), examples, cv=2, error_score="raise")
    assert scores.min() > 0.3
    bare, y = [Sketch(each.strokes, word=each.word) for each in examples], [each.labels for each in examples]
    search = GridSearchCV(Labeller("paper"), {"kernel": ["polynomial", "linear"]}, cv=2, error_score="raise")
    assert search.fit(bare, y).cv_results_["mean_test_score"][0] == pytest.approx(scores.mean())
    assert search.best_estimator_.subject == "face"
    assert search.predict(bare[:1]) == [search.best_estimator_.label(bare[0]).labels]


def test_a_clone_or_a_new_parameter_keeps_the_settings_and_forgets_the_rest():
    assert (
        repr(clone(Labeller("paper", grouping=["overlap"])))
        == "Labeller(method='paper', grouping=['overlap'])"
    )
    for fresh in clone(Labeller.load("face")), Labeller.load("face").set_params(kernel="linear"):
        assert fresh.subject is None
        with pytest.raises(SketchError, match="learned nothing"):
            fresh.label(LINES)


@pytest.mark.parametrize("subject", ["auto", "face"])
def test_what_is_loaded_is_a_labeller(subject, examples):
    labeller = pickle.loads(pickle.dumps(Labeller.load(subject)))
    assert isinstance(labeller, Labeller)
    assert subject in repr(labeller)
    assert labeller.score(examples) > 0.8


@pytest.mark.parametrize(
    "record",
    [
        {"drawing": DRAWING},
        {"drawing": [np.array(stroke) for stroke in DRAWING], "timestamp": datetime(2017, 3, 1)},
        {"drawing": json.dumps(DRAWING), "key_id": np.int64(7)},
        json.dumps({"drawing": DRAWING}),
        json.dumps(DRAWING),
        DRAWING,
    ],
)
def test_a_record_in_memory_becomes_a_sketch(record):
    assert Sketch.from_record(record).strokes == INK


def test_sketches_and_answers_are_pictures_with_short_reprs(examples):
    def is_coloured(shown):
        pixels = np.array(Image.open(io.BytesIO(shown._repr_png_()[0])).convert("RGB"), int)
        assert np.ptp(pixels) > 100
        return np.ptp(pixels, axis=2).max() > 80

    bare = Sketch(examples[0].strokes)
    answer = Labeller.load("face").label(bare)
    assert [is_coloured(each) for each in (bare, examples[0], answer)] == [False, True, True]
    assert Sketch()._repr_png_() is None
    assert repr(answer) == f"<Labelling of 'face': {len(bare.strokes)} strokes, {len(answer.parts)} parts>"
    assert repr((LINES, INK[0])) == "(<Sketch: 2 strokes, 2 labels>, <Stroke: 3 points, 32 ms>)"
    assert json.loads(json.dumps(asdict(answer)))["labels"] == answer.labels


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Labeller().fit([LINES], "boat"), "subject='boat'"),
        (lambda: Labeller().fit([LINES], ["ab"]), "list of stroke labels"),
        (lambda: Labeller().fit([LINES], [["a"]]), "each of its 2 strokes"),
        (lambda: Labeller().fit([Sketch(INK, [1, 2])]), "as text"),
        (lambda: Labeller().fit("faces.ndjson"), "read_sketches"),
        (lambda: Labeller(grouping=3), "no grouping"),
        (lambda: Labeller(random_state="x"), "random_state"),
        (lambda: Labeller(base="fase"), "no bundled subject"),
        (lambda: Labeller().set_params(colour=1), "no parameter"),
        (lambda: Labeller.load(None), "name or a path"),
        (lambda: Labeller.load("auto").fit([LINES]), "cannot be fitted"),
        (lambda: Labeller().label({"drawing": DRAWING}), "from_record"),
        (lambda: Labeller().label([LINES]), "one at a time"),
        (lambda: Labeller().label(LINES, ["a"]), "fixed must"),
        (lambda: Labeller().label(LINES, previous=LINES), "earlier answer"),
        (lambda: Labeller().label_many(LINES), "in a list"),
        (lambda: Sketch({"drawing": DRAWING}), "from_record"),
        (lambda: Sketch(INK, "ab"), "labels must"),
        (lambda: Sketch.from_record({"word": "cat"}), "drawing"),
        (lambda: Sketch.from_record(object()), "not a drawing"),
        (lambda: Stroke([(0, 0)], width="3"), "width"),
        (lambda: read_sketches(None), "name or a path"),
        (lambda: write_sketches("out.ndjson", [LINES]), "name or a path"),
        (lambda: shape_attributes(DRAWING), "expected a Sketch"),
        (lambda: style_histogram(None), "expected a Sketch"),
        (lambda: read_expression("face.png"), "read_sketches"),
        (lambda: AuthorRecognizer().fit([LINES, LINES], "AB"), "y must"),
        (lambda: AuthorRecognizer().identify(DRAWING), "expected a Sketch"),
        (lambda: Verifier().fit(LINES), "in a list"),
    ],
)
def test_a_wrong_argument_is_explained(call, message):
    with pytest.raises(SketchError, match=message):
        call()


def test_labelling_imports_neither_scikit_learn_nor_pygame():
    program = (
        "import sys; from sketch_analyzer import Labeller, Sketch;"
        "repr(Labeller.load('face').label(Sketch.from_record([[[0, 9], [0, 9]]])));"
        "print({'sklearn', 'pygame'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
