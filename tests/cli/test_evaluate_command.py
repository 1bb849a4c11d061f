import json
from importlib.resources import files

import pytest
from click.testing import CliRunner

from sketch_analyzer import Labeller, Sketch, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.ink import Group
from sketch_analyzer.library import Library
from training_sets.generator import generate

EXAMPLES = files("sketch_analyzer") / "examples"


@pytest.fixture
def evaluate(tmp_path):
    def run(sketches, *options):
        write_sketches(sketches, tmp_path / "set.ndjson", overwrite=True)
        return CliRunner().invoke(main, ["evaluate", str(tmp_path / "set.ndjson"), *options])

    return run


def test_a_wrong_label_costs_its_share_and_is_listed(evaluate):
    (face,) = generate("face", 1)
    given = Labeller.load("face").label(face).labels
    face = face.with_labels(["hat", None, *given[2:]])
    result = json.loads(evaluate([face], "--subject", "face", "--json").stdout)
    assert result["accuracy"] == pytest.approx(1 - 1 / (len(given) - 1))
    assert result["confusions"] == [{"label": "hat", "given": given[0], "strokes": 1}]
    assert f"hat taken for {given[0]}" in evaluate([face], "--subject", "face").stdout


def test_cross_validation_never_tests_on_what_it_learned(evaluate):
    unique = [
        boat.with_labels([f"boat {n}"] * len(boat.strokes)) for n, boat in enumerate(generate("boat", 2))
    ]
    assert json.loads(evaluate(unique, "--folds", "2", "--json").stdout)["accuracy"] == 0


def test_copies_of_a_drawing_are_never_on_both_sides(evaluate):
    boats = [boat.with_labels([f"b{n}"] * len(boat.strokes)) for n, boat in enumerate(generate("boat", 2))]
    scaled = [Sketch(((s.points * 1.7 + 40).round() for s in boat.strokes), boat.labels) for boat in boats]
    edited = [boat.select(range(len(boat.strokes) - 1, 0, -1)) for boat in boats]
    sketches = [*boats, *boats, *scaled, *edited]
    assert json.loads(evaluate(sketches, "--folds", "2", "--json").stdout)["accuracy"] == 0
    assert "there are 2, not counting copies" in evaluate(sketches, "--folds", "3").stderr


def test_it_says_so_when_one_of_your_sets_has_learned_the_drawings(evaluate):
    boats = generate("boat", 2)
    Library().sets.create("boats").add(boats[0])
    assert "it learned from 1 of these drawings" in evaluate(boats).stderr


def test_case_and_spacing_do_not_make_a_label_wrong(evaluate):
    (house,) = generate("house", 1)
    house = house.with_labels(Labeller.load("house").label(house).labels)
    shouted = house.relabelled(lambda label: f" {label.upper()}")
    assert json.loads(evaluate([shouted, house], "--subject", "house", "--json").stdout)["accuracy"] == 1


def test_auto_is_scored_on_lone_drawings_and_on_scenes(evaluate):
    face, house = (read_sketches(EXAMPLES / f"{name}.ndjson")[0] for name in ("face", "house"))
    ink = [*(stroke.points for stroke in face.strokes), *(stroke.points + 2000 for stroke in house.strokes)]
    ids, count = tuple(range(len(ink))), len(face.strokes)
    scene = Sketch(ink, things=[Group(ids[:count], "smiley face"), Group(ids[count:], "tree")])
    lone = [Sketch(house.strokes, word=word) for word in ("House", "sun", "no such subject")]
    result = json.loads(evaluate([scene, *lone], "--json").stdout)
    assert (result["accuracy"], result["things"]["drawings"], result["things"]["first_guess"]) == (
        None,
        2,
        0.5,
    )
    assert (result["scenes"]["whole"], result["scenes"]["strokes_named"]) == (1, count / len(ink))
    assert "Things whole       100.0%" in evaluate([scene]).stdout


def test_a_few_sketches_of_a_training_file_are_enough(evaluate, tmp_path):
    write_sketches(generate("boat", 20, seed=1), tmp_path / "train.ndjson")
    result = evaluate(
        generate("boat", 10), "--subject", str(tmp_path / "train.ndjson"), "--train-size", "5", "--json"
    )
    assert json.loads(result.stdout)["accuracy"] > 0.8


@pytest.mark.parametrize(
    ("labels", "options", "cause"),
    [
        ([None], [], "no stroke has a label"),
        (["dot"], ["--folds", "3"], "3 folds need"),
        (["dot"], ["--folds", "2", "--subject", "face"], "not both"),
        (["dot"], ["--train-size", "2", "--subject", "face"], "without its sketches"),
    ],
)
def test_what_cannot_be_measured_gets_one_line(evaluate, labels, options, cause):
    result = evaluate([Sketch([[(0, 0)]], labels)], *options)
    assert result.exit_code != 0
    assert cause in result.stderr
    assert len(result.stderr.splitlines()) == 1
