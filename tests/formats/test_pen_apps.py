"""However a program paints a pen's strokes in SVG, the strokes come back."""

import numpy as np
import pytest
import shapely
from PIL import Image

from sketch_analyzer import read_sketches, write_sketches
from sketch_analyzer.formats.colouring import filled_shapes


def arc(x, y, radius, start=0.0, stop=2 * np.pi, count=25):
    angles = np.linspace(start, stop, count)
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])


FACE = [
    arc(250, 250, 180, count=49),
    arc(190, 200, 20, count=9),
    arc(310, 200, 24),
    arc(250, 270, 90, 0.5, 2.6),
]
WALL = np.array([[100, 200], [400, 200], [400, 420], [100, 420], [100, 200]])
DOOR = np.array([[160, 420], [160, 330], [210, 330], [210, 420]])
random = np.random.default_rng(0)


def listed(points):
    return " ".join(f"{x:.2f},{y:.2f}" for x, y in points)


def line(points, colour="#000", width=3.0):
    return f'<polyline points="{listed(points)}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def area(shape, paint='fill="#123"'):
    return f'<path d="M{"zM".join(listed(ring.coords) for ring in shapely.get_rings(shape))}z" {paint}/>'


def pen(points, width=8):
    return shapely.LineString(points).buffer(width / 2)


def runs(points, steps):
    return [points[start : start + steps + 1] for start in range(0, len(points) - 1, steps)]


def plain(points):
    return line(points)


def fine(points):
    return shapely.get_coordinates(shapely.LineString(points).segmentize(9))


def sides(points):
    normals = np.gradient(points, axis=0)[:, ::-1] * [1, -1]
    normals *= np.linspace(2, 4, len(points))[:, None] / np.hypot(*normals.T)[:, None]
    return np.vstack([points + normals, (points - normals)[::-1]])


APPS = {
    "a curve a step": lambda points: "".join(
        f'<path d="M{listed([a])}Q{listed([(a + b) / 2, b])}" fill="none" stroke="#000"'
        f' stroke-width="{random.uniform(2, 4):.2f}"/>'
        for a, b in runs(points, 1)
    ),
    "even steps": lambda points: "".join(map(line, runs(points, 1))),
    "steps shorter than the pen is wide": lambda points: "".join(
        line(run, width=12) for run in runs(fine(points), 1)
    ),
    "runs of varying grey": lambda points: "".join(
        line(run, "#" + f"{random.integers(70):02x}" * 3, random.uniform(2, 4)) for run in runs(points, 4)
    ),
    "stamped dots": lambda points: "".join(f'<circle cx="{x}" cy="{y}" r="6"/>' for x, y in fine(points)),
    "an outline, then its border": lambda points: (
        area(pen(points)) + area(pen(points), 'fill="none" stroke="#123" stroke-width="2"')
    ),
    "a border, then its outline": lambda points: (
        area(pen(points), 'fill="none" stroke="orange"') + area(pen(points))
    ),
    "an outline with a border of its own": lambda points: area(pen(points), 'fill="#123" stroke="grey"'),
    "up one side and down the other": lambda points: f'<polygon points="{listed(sides(points))}"/>',
    "twice over": lambda points: line(points) + line(points[::-1] + 1),
    "on a white halo": lambda points: line(points, "white", 9) + line(points),
}


@pytest.fixture
def read(save):
    def read(body, root='width="500" height="500"'):
        return read_sketches(save("app.svg", f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'))[
            0
        ]

    return read


def assert_strokes(sketch, lines, within=5):
    assert len(sketch.strokes) == len(lines)
    for stroke, points in zip(sketch.strokes, lines, strict=True):
        found, drawn = shapely.LineString(stroke.points), shapely.LineString(points)
        assert found.hausdorff_distance(drawn) < within
        assert found.length == pytest.approx(drawn.length, rel=0.15)


@pytest.mark.parametrize("app", APPS)
def test_the_face_comes_back_as_its_four_strokes(read, app):
    assert_strokes(read("".join(map(APPS[app], FACE))), FACE)


def test_an_outline_that_loops_over_itself_is_one_stroke_in_the_pens_direction(read):
    turns = np.linspace(0, 20, 200)
    curls = np.column_stack([400 - 15 * turns + 40 * np.cos(turns), 250 + 40 * np.sin(turns)])
    sketch = read(APPS["up one side and down the other"](curls))
    assert_strokes(sketch, [curls])
    assert sketch.strokes[0].points[0] == pytest.approx(curls[0], abs=6)


def sketchy(points):
    passes = (edge + random.uniform(-2.5, 2.5, (2, 2)) for edge in runs(points, 1) for _ in range(2))
    return f'<path d="M{"M".join(map(listed, passes))}" fill="none" stroke="#111"/>'


def test_sketchy_edges_drawn_twice_are_one_stroke_a_shape_and_hatching_is_colour(read):
    hatches = "".join(f"M101 {y}L399 {y - 4}" for y in range(206, 420, 7))
    sketch = read(f'<path d="{hatches}" fill="none" stroke="#ffc0cb"/>{sketchy(WALL)}{sketchy(DOOR)}')
    assert_strokes(sketch, [WALL, DOOR])
    [(colour, outline)] = filled_shapes(sketch)
    assert (colour, shapely.Polygon(outline).area) == ("#ffc0cb", pytest.approx(300 * 220, rel=0.05))


def test_lines_that_are_meant_to_be_parallel_stay_two(read):
    rails = [[(50, 100), (450, 100)], [(50, 109), (450, 109)]]
    assert_strokes(read(f'<path d="M{"M".join(map(listed, rails))}" stroke="black"/>'), rails)


SCRIBBLE = [(215, 130), (290, 110), (225, 150), (285, 140)]


@pytest.mark.parametrize(
    "eraser",
    [
        line(SCRIBBLE, "#fff", 24),
        line(SCRIBBLE, "rgb(254,254,254)", 3),
        area(pen(SCRIBBLE, 20), 'fill="white"'),
        '<rect x="205" y="100" width="100" height="60" fill="white"/>',
        "".join(line(run, "white", 20) for run in runs(fine(SCRIBBLE), 1)),
    ],
    ids=["wide", "exact", "outline", "box", "steps"],
)
@pytest.mark.parametrize("app", [plain, APPS["an outline, then its border"]])
def test_what_was_erased_is_gone(read, eraser, app):
    head, *rest = map(app, FACE)
    assert_strokes(read(head + line(SCRIBBLE) + eraser + "".join(rest)), FACE)


def test_an_eraser_cuts_only_what_came_before_it(read):
    wiped = (
        line([(0, 50), (300, 50)]) + line([(150, 0), (150, 200)], "ivory", 40) + line([(0, 90), (300, 90)])
    )
    sketch = read(f'<rect width="500" height="500" fill="ivory"/>{wiped}')
    assert_strokes(sketch, [[(0, 50), (130, 50)], [(170, 50), (300, 50)], [(0, 90), (300, 90)]], 1.5)


@pytest.mark.parametrize("ruling", ["M0 {0}h500", "M30 {0}h440M{0} 30v440"])
def test_a_ruled_page_within_the_document_is_paper(read, ruling):
    rules = "".join(f'<path d="{ruling.format(y)}" stroke="#9bf"/>' for y in range(30, 500, 40))
    page = f'<rect width="100%" height="100%" fill="#fffde7"/>{rules}<path d="M60 0V500" stroke="red"/>'
    inner = f'<svg x="15" y="15" width="500" height="500">{page}{"".join(map(line, FACE))}</svg>'
    sketch = read(f'<rect width="100%" height="100%" fill="#777"/>{inner}', root="")
    assert_strokes(sketch, [points + 15 for points in FACE])


def test_colour_inside_outlines_is_kept_and_shown_but_is_no_stroke(read, tmp_path):
    fills = area(shapely.Polygon(FACE[0]), 'fill="gold"') + area(shapely.Polygon(FACE[2]), 'fill="white"')
    sketch = read(fills + "".join(line(points, "red", 8) for points in FACE))
    assert_strokes(sketch, FACE)
    write_sketches(sketch, tmp_path / "face.png")
    shown = Image.open(tmp_path / "face.png")
    places = [(400, 400), (520, 300), (400, 46)]
    assert [shown.getpixel(place) for place in places] == [(255, 215, 0), (255, 255, 255), (255, 0, 0)]
    write_sketches(sketch, tmp_path / "face.svg")
    assert read_sketches(tmp_path / "face.svg") == [sketch]
    assert all(
        paint in (tmp_path / "face.svg").read_text() for paint in ('fill="#ffd700"', 'stroke="#ff0000"')
    )
