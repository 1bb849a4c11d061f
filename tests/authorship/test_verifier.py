from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks.authorship.checking import impostor_verdicts, rates
from demos.authorship import HANDS, MouseStyle, signature
from sketch_analyzer import Sketch, SketchError, Stroke, Verifier, read_sketches
from sketch_analyzer.authorship.alignment import MOMENTS, Motion, distances
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.error_rates import RATES
from sketch_analyzer.ink.provenance import Provenance

SIGNER, FORGER = MouseStyle("Author A", 8, 10, 0.2), MouseStyle("Author B", 2.5, 10, 0.5)


def signed(hand, seeds):
    return [hand.redraw(signature(), seed) for seed in seeds]


@pytest.mark.parametrize("forgeries", [0, 3])
def test_a_repeated_figure_is_checked_by_alignment(forgeries):
    verifier = Verifier().fit(signed(SIGNER, range(5)), signed(FORGER, range(forgeries)))
    real, fake = (verifier.verify(hand.redraw(signature(), 7)) for hand in (SIGNER, FORGER))
    assert (real.genuine, fake.genuine, real.basis) == (True, False, "alignment")
    assert np.concatenate(fake.strays).mean() > np.concatenate(real.strays).mean()
    assert "%" in real.worth


def test_another_figure_does_not_pass_for_being_unlike_the_forgeries(faces):
    verifier = Verifier().fit(signed(SIGNER, range(5)), signed(FORGER, range(3)))
    assert verifier.verify(SIGNER.redraw(faces[0])).genuine is False


def test_a_signature_may_be_of_any_size_and_an_example_may_be_given_twice():
    asked = SIGNER.redraw(signature(), 7)
    larger = Sketch([Stroke(line.points * 3 + 50, line.times) for line in asked.strokes])
    verifier = Verifier().fit(signed(SIGNER, range(3)))
    assert verifier.verify(larger).score == pytest.approx(verifier.verify(asked).score, abs=0.01)
    assert Verifier().fit(signed(SIGNER, [0, 0])).verify(asked).genuine


def test_the_fast_alignment_agrees_with_the_plain_recurrence():
    one, other = (Motion.of(hand.redraw(signature())) for hand in (SIGNER, FORGER))
    costs = np.linalg.norm(one.channels[:, None] - other.channels, axis=2).tolist()
    above = [0.2] + [np.inf] * MOMENTS
    for row in costs:
        here = [np.inf]
        for j, cost in enumerate(row):
            here.append(cost + min(above[j], above[j + 1] + 0.2, here[j] + 0.2))
        above = here
    assert distances(one, [other])[0] == pytest.approx(above[-1] / MOMENTS, abs=1e-3)


@pytest.mark.parametrize(("others", "answer"), [(0, None), (6, True)])
def test_a_style_is_vouched_for_only_against_other_hands(enrolled, faces, others, answer):
    verifier = Verifier().fit(enrolled[:3], enrolled[3 : 3 + others])
    real, fake = verifier.verify(faces[0]), verifier.verify(faces[1])
    assert (real.genuine, fake.genuine, real.basis) == (answer, False, "style")
    assert ("other people" in real.advice) == (answer is None)
    assert real.nearest in enrolled[:3]
    assert "pen faster" in map(str, fake.differences)


def test_people_from_files_do_not_show_what_another_hand_looks_like_on_this_canvas(enrolled, faces):
    here = [*map(Provenance(own=True).onto, [faces[0], *enrolled])]
    assert Verifier().fit(here[1:4], enrolled[3:]).verify(here[0]).genuine is None
    assert Verifier().fit(here[1:4], here[4:]).verify(here[0]).genuine is True


def test_drawings_that_do_not_say_what_they_show_are_not_taken_for_one_figure(enrolled, faces):
    assert Verifier().fit(replace(each, word=None) for each in enrolled[:3]).verify(faces[0]).basis == "style"


@pytest.mark.parametrize("others", [0, 3])
def test_the_papers_method_accepts_what_it_learned(enrolled, others):
    verifier = Verifier("paper").fit(enrolled[:3], enrolled[6 : 6 + others])
    assert verifier.verify(enrolled[0]).score > max(verifier.verify(enrolled[6]).score, 0)


def test_too_little_ink_gives_no_verdict(enrolled):
    verdict = Verifier().fit(enrolled[:3]).verify(Sketch([[(0, 0), (9, 9)]]))
    assert (verdict.genuine, verdict.headline, verdict.score) == (None, "Cannot tell", 0)


def test_nothing_to_check_against_is_an_error():
    with pytest.raises(SketchError, match="no genuine drawing"):
        Verifier().fit([Sketch()])
    with pytest.raises(SketchError, match="fit first"):
        Verifier().verify(HANDS[0].draw("fish")[0])


def test_a_verdict_quotes_the_error_rates_of_the_benchmarks_table():
    page = (Path(__file__).parents[2] / "docs/benchmarks.md").read_text(encoding="utf-8")
    rows = [line.strip("| ").split(" | ") for line in page.splitlines()]
    assert {row[0]: (float(row[2]), float(row[3])) for row in rows if row[0] in RATES} == RATES


def test_children_on_one_tablet_are_not_taken_for_each_other(data, monkeypatch):
    monkeypatch.setattr("benchmarks.authorship.checking.MOST_CLAIMS", 30)
    children = Drawings.of(read_sketches(data / "authors/children.ndjson")[-120:])
    for known in (0, 3):
        _, refused, passed, _ = rates(*impostor_verdicts(children, children, known))
        assert refused <= 10 and passed <= 7


def test_real_skilled_forgeries_are_caught(data):
    sketches = [each for each in read_sketches(data / "authors/signatures.ndjson") if each.author == "s20"]
    verifier = Verifier().fit(sketches[:20:4])
    right = [verifier.verify(each).genuine is (not each.extra["forged"]) for each in sketches[1::2]]
    assert np.mean(right) >= 0.8
