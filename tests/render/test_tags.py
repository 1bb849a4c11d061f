from itertools import combinations, islice
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.formats import iter_sketches
from sketch_analyzer.formats.raster import fit
from sketch_analyzer.ink import resample
from sketch_analyzer.labelling import MAIN, bundled, parts_of
from sketch_analyzer.labelling.result import OTHER, Labelling, Part, Piece, Thing
from sketch_analyzer.render.colours import PAPER, label_colour
from sketch_analyzer.render.pictures import write_labelled
from sketch_analyzer.render.placement import FreeSpace
from sketch_analyzer.render.tags import draw_tags, place_tags

AREA = pygame.Rect(20, 60, 900, 700)


def ring(x, y, radius):
    angles = np.linspace(0, 2 * np.pi, 40)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


LINES = [ring(470, 410, 200), ring(400, 350, 25), ring(540, 350, 25), np.array([[400.0, 500], [540, 500]])]
PARTS = [Part("head", [0]), Part("left eye", [1]), Part("right eye", [2]), Part("mouth", [3], 0.5)]


def tags_for(parts, lines, area, scale=1, previous=()):
    return place_tags(parts, lines, FreeSpace(lines, tuple(area), scale), previous=previous)


def assert_apart(tags):
    assert all(AREA.contains(tag.rect) for tag in tags)
    assert not any(a.rect.colliderect(b.rect) for a, b in combinations(tags, 2))


def covers_ink(tags, lines):
    return any(
        tag.rect.collidepoint(point) for point in resample(lines, 300).reshape(-1, 2).tolist() for tag in tags
    )


@pytest.mark.parametrize("scale", [1, 2])
def test_each_part_gets_a_tag_clear_of_the_ink_that_points_at_it(scale):
    tags = tags_for(PARTS, LINES, AREA, scale)
    assert [tag.text for tag in tags] == ["head", "left eye", "right eye", "mouth?"]
    assert_apart(tags)
    assert not covers_ink(tags, LINES)
    assert abs(tags[1].anchor - (400 + 350j)) == pytest.approx(25, abs=1)


def test_a_tag_stays_put_until_ink_is_drawn_over_it():
    before = tags_for(PARTS[1:], LINES[1:] + LINES[1:2], AREA)
    assert tags_for(PARTS[1:], [*LINES[1:], LINES[1], ring(60, 700, 9)], AREA, previous=before) == before
    before = tags_for(PARTS, LINES, AREA)
    lines = [*LINES, ring(*before[1].rect.center, 5)]
    after = tags_for(PARTS, lines, AREA, previous=before)
    assert [old.rect == new.rect for old, new in zip(before, after, strict=True)] == [True, False, True, True]
    assert not covers_ink(after, lines)


def test_a_leader_ends_away_from_where_two_parts_meet():
    head = tags_for(PARTS[:1], LINES, AREA)[0]
    ear = ring(head.anchor.real, head.anchor.imag, 6)
    moved = tags_for([PARTS[0], Part("ear", [1])], [LINES[0], ear], AREA, previous=[head])[0]
    assert moved.rect == head.rect
    assert abs(moved.anchor - head.anchor) > 14


def test_with_little_room_no_leader_crosses_the_whole_drawing():
    house = read_sketches(Path(__file__).parents[2] / "training_sets/house.ndjson")[0]
    scale, offset = fit(house.strokes, (10, 10, 468, 376))
    lines = [stroke.points * scale + offset for stroke in house.strokes]
    tags = tags_for(parts_of(house), lines, (0, 0, 488, 396))
    assert max(abs(complex(*tag.rect.center) - tag.anchor) for tag in tags) < 280


def test_a_hundred_parts_get_tags_that_do_not_overlap():
    lines = [ring(200 + 60 * (i % 10), 150 + 55 * (i // 10), 15) for i in range(100)]
    tags = tags_for([Part("window", [i]) for i in range(100)], lines, AREA)
    assert len(tags) == 100
    assert_apart(tags)


def test_other_gets_no_tag_and_nor_does_anything_without_room():
    assert tags_for([Part(OTHER, [0])], LINES, AREA) == []
    assert tags_for(PARTS, LINES, (0, 0, 30, 10)) == []


def test_a_sure_tag_is_filled_and_an_unsure_one_hollow():
    surface = pygame.Surface((1000, 800))
    tags = tags_for(PARTS, LINES, AREA)
    draw_tags(surface, tags)
    insides = [surface.get_at((tag.rect.left + 6, tag.rect.centery))[:3] for tag in tags]
    assert (insides[0], insides[3]) == (label_colour("head"), PAPER)


def test_a_faces_parts_have_their_usual_colours():
    """The face rig's list of parts asks for each by its name alone."""
    names = bundled("face").names
    assert [label_colour(name, names) for name in names] == [label_colour(name) for name in names]


def test_no_bundled_subject_uses_a_colour_twice(data):
    subjects = [set(bundled(name).names) for name in MAIN]
    for path in data.glob("spg/*.train.ndjson"):
        subjects.append({label for sketch in islice(iter_sketches(path), 150) for label in sketch.labels})
    assert len(subjects) == 23
    for names in subjects:
        assert len({label_colour(name) for name in names}) == len(names), names


def test_a_picture_with_tags_reads_back_as_the_labelled_sketch_and_its_text_stays_text(tmp_path):
    label = '</text><script>&"'
    sketch, labelling = Sketch(LINES[:2]), Labelling("face", [label, None], [1, 0], [Part(label, [0])])
    write_labelled([(sketch, labelling)], tmp_path / "face.svg")
    (saved,) = read_sketches(tmp_path / "face.svg")
    assert (saved.strokes, saved.labels) == (sketch.strokes, [label, None])
    assert [text.text for text in ElementTree.parse(tmp_path / "face.svg").iterfind(".//{*}text")] == [label]


def test_a_picture_names_each_thing_and_colours_each_piece(tmp_path):
    halves = [Piece(0, 0, 0.5, "wall"), Piece(0, 0.5, 1, "roof")]
    things = [Thing("house", 1, [], [0], ("wall", "roof")), Thing("sun", 1, [], [1]), Thing(None, 0, [], [2])]
    parts = [Part(half.label, [0], pieces=(half,)) for half in halves]
    labelling = Labelling("house", ["wall", None, None], [1] * 3, parts, things=things, pieces=halves)
    for name in ("scene.svg", "scene.png"):
        write_labelled([(Sketch(LINES[:3]), labelling)], tmp_path / name)
    texts = {text.text for text in ElementTree.parse(tmp_path / "scene.svg").iterfind(".//{*}text")}
    assert texts == {"house", "sun", "wall", "roof"}
    pixels = pygame.surfarray.array3d(pygame.image.load(tmp_path / "scene.png"))
    wall, roof = (
        np.nonzero((pixels == label_colour(name)).all(axis=2))[1].mean() for name in ("wall", "roof")
    )
    assert wall > roof + 100 and (pixels == label_colour("sun")).all(axis=2).sum() > 200


def test_tags_are_still_no_ink_after_an_editor_ungroups_them(tmp_path):
    write_labelled([(Sketch(LINES), Labelling("face", [None] * 4, [1] * 4, PARTS))], tmp_path / "face.svg")
    tree = ElementTree.parse(tmp_path / "face.svg")
    group = tree.find(".//{*}text/..")
    tree.getroot().extend(group)
    tree.getroot().remove(group)
    tree.write(tmp_path / "face.svg")
    assert len(read_sketches(tmp_path / "face.svg")[0].strokes) == len(LINES)
