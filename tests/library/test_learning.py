import multiprocessing
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest

from sketch_analyzer import Sketch, SketchError
from sketch_analyzer.ink import bounds
from sketch_analyzer.labelling import bundled, evaluation
from sketch_analyzer.library import Library
from sketch_analyzer.library.assessment import assess, cached_assessment
from sketch_analyzer.library.cross_validation import cross_validate_set
from sketch_analyzer.library.learning import (
    cached_labeller,
    chosen_sketches,
    labeller_of,
    labellers_for_auto,
    train,
)
from sketch_analyzer.library.variance import variance_study
from training_sets.generator import generate


@pytest.fixture(autouse=True)
def few_copies(monkeypatch):
    """These tests are of what is trained and when, which a rougher model shows as well."""
    monkeypatch.setattr("sketch_analyzer.labelling.training.copies.COPIES", 8)


def test_a_spawned_process_trains_what_this_one_then_uses(garden, flowers):
    assert cached_labeller(garden) is None
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pool.submit(train, garden).result()
    labeller = cached_labeller(garden)
    assert labeller.subject == "garden"
    assert evaluation.accuracy(flowers[20:], labeller.label_many(flowers[20:])) > 0.8
    garden.add(flowers[6])
    assert cached_labeller(garden) is None
    assert cached_labeller(garden, stale=True).names == labeller.names


def test_renaming_needs_no_training_and_changes_no_result(library, garden, flowers):
    before = labeller_of(garden).label(flowers[30])
    garden.rename_label("stem", "a stalk")
    library.sets.rename("garden", "meadow")
    cached = cached_labeller(garden).label(flowers[30])
    garden.delete(garden.ids()[0])
    library.history.undo()
    assert cached_labeller(garden) is None
    for after in (cached, labeller_of(garden).label(flowers[30])):
        assert after.subject == "meadow"
        assert after.labels == [label.replace("stem", "a stalk") for label in before.labels]
        assert after.confidence == before.confidence


def test_merging_and_deleting_take_effect_before_training_ends(garden, flowers):
    train(garden)
    garden.merge_labels("centre", "petal")
    garden.delete_label("leaf")
    for labeller in (cached_labeller(garden, stale=True), labeller_of(garden)):
        assert sorted(labeller.names) == ["petal", "stem"]
        assert labeller.label(flowers[0]).labels[flowers[0].labels.index("centre")] == "petal"


@pytest.mark.parametrize("sealed", [False, True])
def test_a_damaged_model_cache_is_trained_again(library, garden, flowers, sealed):
    before = labeller_of(garden).label(flowers[30])
    if sealed:
        garden.cache.put("model default", garden.revision, b"made by another version")
    else:
        with closing(sqlite3.connect(library.path)) as sql, sql:
            sql.execute("UPDATE caches SET data = substr(data, 1, 99)")
    assert cached_labeller(garden) is None
    assert labeller_of(garden).label(flowers[30]) == before
    assert cached_labeller(garden) is not None


def test_a_set_with_nothing_to_learn_says_so_and_stays_out_of_auto(library, flowers):
    empty = library.sets.create("empty")
    empty.add(flowers[0].with_labels([None] * len(flowers[0].strokes)))
    library.sets.create("faces", base="face")
    with pytest.raises(SketchError, match="no labelled sketch"):
        labeller_of(empty)
    assert labellers_for_auto(library.sets) == []


def test_a_based_on_set_answers_as_its_base_does_under_its_own_names(library):
    faces = generate("face", 3)
    mine = library.sets.create("visages", base="face")
    mine.rename_label("head", "tête")
    theirs = bundled("face").label(faces[0]).labels
    assert "head" in theirs
    assert labeller_of(mine).label(faces[0]).labels == [label.replace("head", "tête") for label in theirs]
    mine.add(
        *(
            face.with_labels(["tête" if label == "head" else None for label in face.labels])
            for face in faces[1:]
        )
    )
    assert {"tête", "mouth"} <= set(labeller_of(mine).label(faces[0]).labels)


def test_a_rare_label_is_kept_when_a_large_set_is_thinned(garden, flowers):
    rare = garden.add(flowers[6].with_labels(["bee", *flowers[6].labels[1:]])).ids[0]
    garden.add(*flowers[7:])
    chosen = chosen_sketches(garden, 5)
    assert len(chosen) == 5
    assert rare in chosen


def test_the_advice_follows_a_new_set_step_by_step(library, flowers):
    found = library.sets.create("garden")

    def advice():
        assessment = assess(found)
        assert assessment.trial.accuracy is None
        return assessment.advice

    assert advice().startswith("Draw a sketch")
    [id] = found.add(flowers[0].with_labels([None] * len(flowers[0].strokes))).ids
    assert "label its strokes" in advice()
    found.replace(
        id, flowers[0].with_labels(label if label == "petal" else None for label in flowers[0].labels)
    )
    assert "second label" in advice()
    assert set(labeller_of(found).label(flowers[1]).labels) == {"petal"}
    found.add_labels(["stem"])
    assert '"stem"' in advice()
    found.add(flowers[1])
    assert "3 more sketches" in advice()


def test_a_mislabelled_sketch_is_suspected(garden, flowers):
    garden.add(*flowers[6:9])
    [wrong] = garden.add(
        flowers[9].with_labels(label.replace("stem", "centre") for label in flowers[9].labels)
    ).ids
    assert not cached_assessment(garden).current
    assessment = assess(garden)
    assert 0.8 < assessment.trial.accuracy < 1
    assert (wrong, "centre", "stem") in [(s.id, s.label, s.likely) for s in assessment.trial.suspects[:2]]

    garden.rename_label("stem", "stalk")
    renamed = cached_assessment(Library().sets.get("garden"))
    assert renamed.current
    assert (wrong, "stalk") in [(suspect.id, suspect.likely) for suspect in renamed.trial.suspects]
    garden.delete(wrong)
    assert wrong not in [suspect.id for suspect in cached_assessment(garden).trial.suspects]


def test_an_assessment_makes_way_when_the_set_changes(garden, flowers):
    revision = garden.revision
    garden.add(flowers[6])
    assert cross_validate_set(garden, revision) is None


def test_moved_copies_of_two_sketches_are_not_enough_to_assess_a_set(library, flowers):
    found = library.sets.create("copies")
    for shift in range(5):
        found.add(*(Sketch((s.points + shift for s in one.strokes), one.labels) for one in flowers[:2]))
    assessment = assess(found)
    assert (assessment.trial.accuracy, assessment.trial.copies) == (None, 8)
    assert "copies" in assessment.advice


def test_a_sketch_of_any_size_can_be_studied(library):
    found = library.sets.create("lines")
    found.add(
        Sketch([[(n, 0), (n, 1 + 9 * (n < 300))] for n in range(600)], ["long"] * 300 + ["short"] * 300)
    )
    assert variance_study(found)[0].share > 0.99


def test_a_set_may_teach_a_part_that_stands_apart_like_a_thing_of_its_own(library, flowers):
    def with_flower(house, flower):
        (low, high), (start, end) = bounds(house.strokes), bounds(flower.strokes)
        scale = (high - low)[1] / (end - start)[1] / 2
        beside = [(stroke.points - [start[0], end[1]]) * scale + high + [60, 0] for stroke in flower.strokes]
        return Sketch([*house.strokes, *beside], [*house.labels, *["plant"] * len(beside)])

    *taught, unseen = map(with_flower, generate("house", 5, seed=3), flowers)
    found = library.sets.create("gardens", "house")
    found.add(*taught)
    given = labeller_of(found).label(unseen).labels
    assert given.count("plant") > unseen.labels.count("plant") / 2
