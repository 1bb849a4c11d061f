import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_info, threadpool_limits

from demos.authorship import HANDS, STRANGER
from sketch_analyzer import AuthorRecognizer, Sketch, SketchError, Stroke, Verifier, read_sketches
from sketch_analyzer.authorship.hand import Detail, hand_features
from sketch_analyzer.authorship.hand.trajectory import Trajectory
from sketch_analyzer.authorship.prior import shipped
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.ink.provenance import Provenance, Similarity
from training_sets.augment import device_noise as noise

NAMES = [hand.name for hand in HANDS]


@pytest.fixture(scope="module")
def recognizer(enrolled):
    return AuthorRecognizer().fit(enrolled)


def untimed(sketch):
    return replace(sketch, strokes=[line.points for line in sketch.strokes])


def as_picture(sketch):
    return replace(untimed(sketch), traced=True)


def levels_of(sketch):
    return hand_features(sketch, Trajectory(sketch.strokes))


def shares(found):
    return [dict(found.ranking)[name] for name in NAMES]


def test_three_drawings_each_name_the_author_of_a_new_subject(recognizer, faces):
    for face in faces:
        found = recognizer.identify(face)
        assert found.author == found.ranking[0][0] == face.author
        assert sum(shares(found)) + found.someone_new == pytest.approx(1)


def test_a_stranger_is_someone_new(recognizer):
    found = recognizer.identify(STRANGER.draw("face")[0])
    assert (found.author, found.enough_ink) == (None, True)


def test_the_size_and_place_of_a_drawing_do_not_change_who_drew_it(faces):
    moved = Sketch([Stroke(line.points * 2.7 - 311, line.times + 5000) for line in faces[2].strokes])
    ours, theirs = (StyleReader().read(each).features for each in (faces[2], moved))
    assert theirs == pytest.approx(ours, abs=0.02)


def test_strokes_that_were_moved_on_the_canvas_are_read_as_they_were_drawn(recognizer, faces):
    move, (first, *rest) = Similarity(3j, 500), faces[0].strokes
    moved = replace(faces[0], strokes=[replace(first, points=move(first.points)), *rest])
    noted = Provenance().with_moves([(first.id, move)]).onto(moved)
    assert recognizer.identify(noted) == recognizer.identify(faces[0]) != recognizer.identify(moved)


def test_how_busy_the_machine_was_makes_no_difference_on_our_own_canvas(enrolled, faces):
    face, *known = map(Provenance(own=True).onto, [faces[0], *enrolled])
    late = noise.slowed(noise.stalled(face, 100, np.random.default_rng(0)), 2)
    identify = AuthorRecognizer().fit(known).identify
    assert identify(late) == identify(face)
    assert identify(late).author == face.author


def test_a_copied_drawing_is_no_more_evidence_than_the_one(enrolled, recognizer, faces):
    copies = [noise.resized(each, 2) for each in enrolled]
    assert AuthorRecognizer().fit([*enrolled, *copies]).identify(faces[0]) == recognizer.identify(faces[0])


def test_nobody_is_named_when_two_people_draw_alike(faces):
    twins = [replace(each, author=name) for name in "XY" for each in HANDS[0].draw("house", "fish", "car")]
    found = AuthorRecognizer().fit(twins).identify(faces[0])
    assert (found.author, found.among("XY").unsure, found.among("Y").author) == (None, True, "Y")


def test_scikit_learn_clones_and_cross_validates_it(enrolled):
    assert clone(AuthorRecognizer("paper")).set_params(classifier="svm").get_params()["method"] == "paper"
    unsigned = [replace(each, author=None) for each in enrolled]
    for names in ([each.author for each in enrolled], np.arange(9) // 3):
        assert cross_val_score(AuthorRecognizer(), unsigned, names, cv=3).tolist() == [1, 1, 1]
    with pytest.raises(SketchError, match="2 names for 9 sketches"):
        AuthorRecognizer().fit(unsigned, ["A", "B"])


def test_drawings_are_compared_only_on_what_both_have(enrolled, recognizer, faces):
    for strip in (untimed, as_picture):
        plain = AuthorRecognizer().fit(map(strip, enrolled))
        expected = shares(plain.identify(strip(faces[0])))
        assert shares(plain.identify(faces[0])) == pytest.approx(expected)
        assert shares(recognizer.identify(strip(faces[0]))) == pytest.approx(expected)


def test_one_person_enrolled_from_pictures_does_not_blind_it_to_the_others(enrolled, faces):
    mixed = AuthorRecognizer().fit(as_picture(each) if each.author == NAMES[2] else each for each in enrolled)
    for face, other in ((faces[0], NAMES[1]), (faces[1], NAMES[0])):
        found = dict(mixed.identify(face).ranking)
        assert found[face.author] > 100 * found[other]


def test_a_picture_says_the_same_whichever_way_its_strokes_run(faces):
    picture = as_picture(faces[2])
    backwards = replace(picture, strokes=[line.points[::-1] for line in picture.strokes[::-1]])
    ours, theirs = (levels_of(each)[0] for each in (picture, backwards))
    assert np.concatenate([*theirs.values()]) == pytest.approx(np.concatenate([*ours.values()]), abs=0.05)


def test_evenly_spaced_points_and_a_stopped_clock_say_nothing_of_speed(faces):
    even = Sketch([np.linspace((0, 0), (90, 40), 30)])
    stopped = Sketch([Stroke(line.points, 0 * line.times) for line in faces[0].strokes])
    ticking = Sketch([Stroke(even.strokes[0].points, 7 * np.arange(30))])
    shaky = noise.jittered(noise.ticked(ticking, 16), 3, np.random.default_rng(0))
    details = [StyleReader().read(each).detail for each in (even, ticking, shaky, stopped, faces[0])]
    assert details == [Detail.ORDER, Detail.ORDER, Detail.ORDER, Detail.SPACING, Detail.TIMING]


def test_a_growing_drawing_gets_the_same_answer_as_a_whole_one(enrolled, recognizer, faces):
    for count in range(len(faces[2].strokes)):
        recognizer.identify(faces[2].select(range(count)))
    assert recognizer.identify(faces[2]) == AuthorRecognizer().fit(enrolled).identify(faces[2])


def test_fitting_again_keeps_nobody_from_before(enrolled, faces):
    again = AuthorRecognizer().fit(enrolled).fit(enrolled[:3])
    assert [name for name, _ in again.identify(faces[1]).ranking] == NAMES[:1]


@pytest.mark.parametrize("strokes", [[], [[(5, 5)]], [[(0, 0), (50, 9)]]], ids=["nothing", "a dot", "a line"])
def test_too_little_ink_names_nobody_but_ranks_everybody(recognizer, strokes):
    found = recognizer.identify(Sketch(strokes))
    assert (found.author, found.enough_ink) == (None, False)
    assert sorted(name for name, _ in found.ranking) == NAMES


numbers = st.one_of(
    st.integers(0, 3), st.floats(-1e15, 1e15), st.floats(-1e-200, 1e-200), st.integers(0, 400)
)
awkward = st.lists(st.lists(st.tuples(numbers, numbers, numbers), min_size=1, max_size=12), max_size=4)


@pytest.mark.filterwarnings("error")
@given(awkward, st.booleans())
def test_awkward_strokes_give_finite_answers(enrolled, recognizer, lines, timed):
    sketch = Sketch(
        [Stroke(line[:, :2], line[:, 2] if timed else None) for line in map(np.array, lines)], author="X"
    )
    for each in (recognizer, AuthorRecognizer().fit([sketch])):
        found = each.identify(sketch)
        assert sum(share for _, share in found.ranking) + found.someone_new == pytest.approx(1)
    assert np.isfinite(Verifier().fit(enrolled[:1]).verify(sketch).score)


@pytest.mark.parametrize("classifier", ["knn", "svm"])
def test_the_papers_method_tells_round_from_jagged(classifier):
    random = np.random.default_rng(0)

    def sketch(author):
        turns = [np.linspace(0, random.uniform(3, 6), 40) for _ in range(6)]
        lines = [
            np.column_stack([np.cos(t), np.sin(t)] if author == "round" else [t, np.abs(t % 2 - 1)])
            for t in turns
        ]
        return Sketch(lines, author=author)

    recognizer = AuthorRecognizer("paper", classifier=classifier).fit(map(sketch, ["round", "jagged"] * 4))
    assert [recognizer.identify(sketch(name)).author for name in ("round", "jagged")] == ["round", "jagged"]


def test_mistakes_are_named(enrolled):
    with pytest.raises(SketchError, match="choose from default, paper"):
        AuthorRecognizer("best")
    with pytest.raises(SketchError, match="no drawings"):
        AuthorRecognizer().fit([])
    with pytest.raises(SketchError, match="drawing 2 has no author"):
        AuthorRecognizer().fit([enrolled[0], Sketch(enrolled[1].strokes)])
    with pytest.raises(SketchError, match="nobody is enrolled"):
        AuthorRecognizer().identify(enrolled[0])


def test_the_shipped_metric_was_learned_on_todays_features(faces):
    names = [name for level in levels_of(faces[0]) for name, values in level.items() for _ in values]
    assert shipped().names == names


def test_learning_uses_one_thread_and_leaves_the_callers_limit_as_it_was(enrolled, monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    seen, eigh = set(), scipy.linalg.eigh
    monkeypatch.setattr(scipy.linalg, "eigh", lambda *given: seen.update(threads()) or eigh(*given))
    with threadpool_limits(2, "blas"):
        AuthorRecognizer().fit(enrolled[:2]).identify(as_picture(enrolled[2]))
        Verifier().fit(enrolled[:2]).verify(as_picture(enrolled[2]))
        assert (seen, threads()) == ({1}, {2})


def test_the_default_method_does_not_wait_for_scikit_learn():
    code = (
        "import sys; from sketch_analyzer import AuthorRecognizer, Sketch, Verifier;"
        "s = Sketch([[(0, 0), (5, 9), (30, 2)]], author='A');"
        "AuthorRecognizer().fit([s]).identify(s); Verifier().fit([s]).verify(s);"
        "print(sorted({'sklearn', 'shapely', 'pygame'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_real_people_are_named_on_a_subject_that_they_never_enrolled(data):
    sketches = read_sketches(data / "authors/canvas.test.ndjson")[:160]
    recognizer = AuthorRecognizer().fit(each for each in sketches if each.word not in ("car", "tree"))
    asked = [each for each in sketches if each.word in ("car", "tree")]
    assert np.mean([recognizer.identify(each).ranking[0][0] == each.author for each in asked]) >= 0.75


def test_a_worse_clock_does_not_change_who_real_people_are(data):
    sketches = [
        each for each in read_sketches(data / "authors/timed-korean.ndjson") if each.author < "korean-11"
    ]
    words = sorted({each.word for each in sketches})
    recognizer = AuthorRecognizer().fit(each for each in sketches if each.word in words[:8])
    asked, random = [each for each in sketches if each.word in words[8:11]], np.random.default_rng(0)
    names = [each.author for each in asked]
    clean = recognizer.score(asked, names)
    assert clean >= 0.6
    assert recognizer.score((noise.jittered(each, 3, random) for each in asked), names) >= clean - 0.07
    assert recognizer.score((noise.ticked(each, 16) for each in asked), names) >= clean - 0.07
