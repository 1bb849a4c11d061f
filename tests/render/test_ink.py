from itertools import combinations

import numpy as np
import pygame
import pytest
from skimage.color import deltaE_ciede2000, rgb2lab

from sketch_analyzer import Sketch
from sketch_analyzer.render.colours import INK, PALETTE, label_colour
from sketch_analyzer.render.fonts import render_text, text_width
from sketch_analyzer.render.ink import draw_box, draw_ink
from sketch_analyzer.render.pictures import thumbnail

BLACK = (0, 0, 0)


@pytest.fixture
def paper():
    surface = pygame.Surface((100, 100))
    surface.fill("white")
    return surface


def darkness(surface):
    return 1 - pygame.surfarray.array_red(surface) / 255


def test_a_slanted_line_has_the_pens_width_soft_edges_and_round_ends(paper):
    changed = draw_ink(paper, [np.array([[10, 20], [90, 80]])], BLACK, 6)
    ink = darkness(paper)
    assert ink.sum() == pytest.approx(100 * 6 + np.pi * 3**2, rel=0.02)
    assert ((ink > 0.1) & (ink < 0.9)).sum() > 100
    assert ink[changed.left : changed.right, changed.top : changed.bottom].sum() == pytest.approx(ink.sum())


def test_a_tap_is_a_dot_and_strokes_are_not_joined(paper):
    draw_ink(paper, [np.array([[20.0, 50]]), np.array([[80.0, 50], [80, 50]])], BLACK)
    assert darkness(paper)[[20, 50, 80], 50].tolist() == [1, 0, 1]


def test_corners_stay_sharp_and_few_points_on_a_circle_make_a_curve(paper):
    angles = np.linspace(0, 2 * np.pi, 11)
    circle = 50 + 40 * np.column_stack([np.cos(angles), np.sin(angles)])
    draw_ink(paper, [circle, np.array([[35.5, 35.5], [65.5, 35.5], [65.5, 65.5]])], BLACK, 2)
    assert darkness(paper)[65, 35] > 0.9
    assert darkness(paper)[50, 89] > 0.8  # Between two points, where a polygon falls short.


def test_ink_keeps_to_the_clip_however_far_it_runs(paper):
    paper.set_clip((0, 0, 50, 100))
    draw_ink(paper, [np.array([[-1e14, 50], [1e14, 50]]), np.array([[-500.0, -500]])], BLACK)
    assert not draw_ink(paper, [], BLACK)
    assert darkness(paper)[:, 50].tolist() == [1] * 50 + [0] * 50


def test_a_box_has_round_corners_a_border_and_a_fill(paper):
    draw_box(paper, (10, 10, 80, 40), 12, (0, 0, 255), (255, 0, 0))
    assert [paper.get_at(at)[:3] for at in [(10, 10), (50, 10), (17, 17)]] == [
        (255, 255, 255),
        (255, 0, 0),
        (0, 0, 255),
    ]


def test_a_thumbnail_shows_the_labels_colours():
    picture = thumbnail(Sketch([[[0, 5e6], [9e6, 5e6]]], ["roof"]), (301, 301))
    assert picture.get_at((150, 150))[:3] == label_colour("roof")


def test_a_space_parts_words_clearly_even_in_small_type():
    for size in (10, 12, 13):
        assert text_width("a b c d e f", size) - text_width("abcdef", size) >= 5 * 0.29 * size


def test_no_label_colour_can_be_taken_for_plain_ink():
    ink, *others = rgb2lab(np.array([[INK, *PALETTE]]) / 255)[0]
    assert min(deltaE_ciede2000(ink, other) for other in others) >= 28


@pytest.mark.parametrize("names", [("wall", "roof", "door", "window"), ("body", "head", "legs", "eye")])
def test_a_few_labels_get_colours_that_are_easily_told_apart(names):
    colours = rgb2lab(np.array([[label_colour(name, names) for name in names]]) / 255)[0]
    assert min(deltaE_ciede2000(*pair) for pair in combinations(colours, 2)) >= 22


def test_ten_labels_get_ten_colours_and_a_new_one_changes_none():
    names = [f"part {number}" for number in range(9)] + ["door"]
    colours = [label_colour(name, names) for name in names]
    assert len(set(colours) & set(PALETTE)) == 10
    assert colours == [label_colour(name, names[:place]) for place, name in enumerate(names)]
    assert label_colour(None) == label_colour("other", names) == INK


@pytest.mark.parametrize("text", ["крыша", "屋顶", "まど", "지붕", "سقف", "גג", "სახლი", "छत"])
def test_each_script_gets_a_font_that_has_its_letters(text):
    shapes = {pygame.image.tobytes(render_text(letter, 14, INK), "RGBA") for letter in text + "\U0010ffff"}
    assert len(shapes) == len(set(text)) + 1  # A missing letter would be the same box as the last one.


def test_any_text_can_be_rendered():
    assert all(render_text(text, 14, INK).get_height() for text in ["", "\0\n", "\u200b", "a גג 🙂 \ud800"])


def test_words_that_read_from_the_right_keep_their_order_in_a_latin_line():
    words = render_text("גג אדום", 14, INK)
    line = render_text(". גג אדום", 14, INK)
    end = line.subsurface(words.get_rect(right=line.get_width()))
    assert (pygame.surfarray.array_alpha(end) == pygame.surfarray.array_alpha(words)).all()
