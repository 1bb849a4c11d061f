import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketch_analyzer import Sketch, Stroke, style_histogram
from sketch_analyzer.authorship.conics import STRAIGHT, eccentricities
from sketch_analyzer.authorship.dictionary import Dictionary
from sketch_analyzer.authorship.segments import NO_INFLECTION, segment
from sketch_analyzer.authorship.studies import on_silhouette

T = np.linspace(-1, 1, 2001)
CIRCLE = np.exp(1j * np.pi * T)
WAVE = 3 * np.pi * T + 2j * np.sin(3 * np.pi * T + 0.4) * (1.5 + T)


def stroke(points):
    return Stroke(np.column_stack([points.real, points.imag]))


def segments_of(points, **options):
    return segment([stroke(points)], **options)[0]


@pytest.mark.parametrize(
    ("arc", "eccentricity"),
    [
        (np.exp(1j * T), 0),
        (5 * np.cos(T) + 3j * np.sin(T), 0.8),
        (5 * np.cos(T + 1) + 4j * np.sin(T + 1), 0.6),
        (T + 1j * T**2, 1),
        (4 * np.cosh(T) + 3j * np.sinh(T), 1.25),
        (3 * np.cosh(T) + 4j * np.sinh(T), 5 / 3),
        (T * (2 + 1j), STRAIGHT),
    ],
    ids=["circle", "ellipse", "ellipse's side", "parabola", "hyperbola", "wide hyperbola", "line"],
)
def test_exact_conics_give_their_eccentricity_however_they_lie(arc, eccentricity):
    moved = np.array([arc, 40 * arc * np.exp(0.7j) + 900 - 30j, arc.conj()[::-1] / 500])
    assert eccentricities(moved) == pytest.approx(eccentricity, abs=1e-3)


def test_an_arc_of_one_conic_is_symmetric_and_consistent():
    (eccentricity, symmetry, consistency, inflection), *others = segments_of(
        5 * np.cos(1.2 * T) * 1j + 9 * np.sin(1.2 * T)
    ).features
    assert not others
    assert eccentricity == pytest.approx(np.sqrt(1 - 25 / 81), abs=0.02)
    assert symmetry < 0.02
    assert consistency < 0.1
    assert inflection == NO_INFLECTION


def test_lines_and_circles_stay_whole_and_a_dot_has_no_segment():
    assert len(segments_of(T + 0.002j * np.sin(30 * T)).ends) == 1
    assert len(segments_of(CIRCLE).ends) == 1
    assert len(segments_of(np.zeros(3, dtype=complex)).ends) == 0


def test_an_ellipse_is_cut_at_its_two_tips():
    ellipse = 3 * np.sin(np.pi * T) + 1j * np.cos(np.pi * T)
    assert segments_of(ellipse).ends == pytest.approx([0.25, 0.75, 1], abs=0.02)


def test_only_segments_that_bend_opposite_ways_have_an_inflection():
    assert (segments_of(WAVE).features[:, 3] >= 0).any()
    assert (segments_of(3 * np.sin(np.pi * T) + 1j * np.cos(np.pi * T)).features[:, 3] == NO_INFLECTION).all()


@given(st.floats(0, 7), st.floats(-3, 4), st.complex_numbers(max_magnitude=1000))
def test_features_ignore_rotation_scale_and_position(angle, power, shift):
    moved = (WAVE + shift) * np.exp(1j * angle) * 10**power
    assert segments_of(moved).features == pytest.approx(segments_of(WAVE).features, abs=1e-3)


def test_a_turned_drawing_has_the_same_histogram(faces):
    turned = Sketch([stroke(line.points @ [1, 1j] * (2 + 1j) + 70) for line in faces[2].strokes])
    histogram = style_histogram(faces[2])
    assert histogram.shape == (60,)
    assert histogram.sum() > 1
    assert style_histogram(turned) == pytest.approx(histogram, abs=1e-4)


def test_random_cuts_are_as_many_but_elsewhere_and_smoothing_makes_fewer():
    usual, random = segments_of(WAVE), segments_of(WAVE, random=np.random.default_rng(0))
    assert len(random.ends) == len(usual.ends)
    assert not np.allclose(random.ends, usual.ends)
    assert len(segments_of(WAVE, smoothing=4).ends) < len(usual.ends)


def test_a_segment_passes_one_element_at_each_depth_and_counts_less_when_far_from_it():
    features = np.random.default_rng(0).normal(size=(500, 4))
    dictionary = Dictionary.learn(features)
    leaf = dictionary.centres[dictionary.paths(features[:1])[0, -1]]
    assert np.count_nonzero(dictionary.histogram(leaf[None])) == 4
    assert dictionary.histogram(leaf[None])[28:].sum() == pytest.approx(1)
    assert dictionary.histogram(features[:1])[28:].sum() < 1


def test_the_silhouette_leaves_out_what_is_inside():
    assert on_silhouette(Sketch([stroke(100 * CIRCLE), stroke(20 * CIRCLE)])).tolist() == [True, False]
