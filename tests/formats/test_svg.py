import re

import numpy as np
import pytest
import shapely
from click.testing import CliRunner

from sketch_analyzer import Sketch, Stroke, read_sketches, write_sketches
from sketch_analyzer.cli import main
from sketch_analyzer.ink import Group, Span

LINE = '<path d="M10 10 20 30"/>'
SEEN = [[[10, 10], [20, 30]]]


def document(body, root='width="200" height="200"'):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {namespaces} {root}>\n<g fill="none" stroke="black">{body}</g></svg>'


@pytest.fixture
def shown(save):
    def shown(*parts):
        (sketch,) = read_sketches(save("drawing.svg", document(*parts)))
        return [stroke.points.round(6).tolist() for stroke in sketch.strokes]

    return shown


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (
            '<path d="m1,1h2v3zl-1-1M5 5.5.5 6M9 9"/>',
            [[[1, 1], [3, 1], [3, 4], [1, 1]], [[1, 1], [0, 0]], [[5, 5.5], [0.5, 6]]],
        ),
        ('<line x1="1in" x2="50%" y2="1e1"/>', [[[96, 0], [100, 10]]]),
        (
            '<polyline points="1,2 3,4"/><polygon points="0 0 4 0 4 4"/>',
            [[[1, 2], [3, 4]], [[0, 0], [4, 0], [4, 4], [0, 0]]],
        ),
        ('<rect x="1" y="2" width="3" height="4"/>', [[[1, 2], [4, 2], [4, 6], [1, 6], [1, 2]]]),
        (
            '<g transform="translate(50 5)"><path transform="rotate(90) scale(2)" d="M0 0H10"/></g>',
            [[[50, 5], [50, 25]]],
        ),
        (
            '<use xlink:href="#a" x="5" transform="scale(2)"/><defs><path id="a" d="M0 0V1"/></defs>',
            [[[10, 0], [10, 2]]],
        ),
        (
            '<symbol id="a" viewBox="0 0 1 1"><path d="M0 0 1 1"/></symbol>'
            '<use href="#a" y="3" width="8" height="8"/>',
            [[[0, 3], [8, 11]]],
        ),
        ('<svg x="10" y="10" width="20" height="20" viewBox="0 0 2 2"><path d="M0 0 1 2"/></svg>', SEEN),
        ('<path transform="scale(-1 2)" transform-origin="50% 10" d="M190 10 180 20"/>', SEEN),
        ('<path style="transform: rotate(180deg); transform-origin: center" d="M190 190 180 170"/>', SEEN),
        ('<path transform="scale(-1 1)" transform-origin="top" d="M190 10 180 30"/>', SEEN),
        ('<use href="#a" x="5%"/><defs><path id="a" d="M0 10 10 30"/></defs>', SEEN),
        (f'<switch><foreignObject requiredExtensions="x"/>{LINE}<path d="M0 0H5"/></switch>', SEEN),
        (
            f'<switch><path systemLanguage="xx" d="M0 0H5"/><g systemLanguage="fr,en-GB">{LINE}</g></switch>',
            SEEN,
        ),
        (f'<path systemLanguage="xx" d="M0 0H5"/>{LINE}', SEEN),
        ('<style>path { stroke: red !important }</style><path style="stroke: none" d="M10 10 20 30"/>', SEEN),
        ('<g visibility="hidden"><path visibility="visible" d="M10 10 20 30"/></g>', SEEN),
    ],
)
def test_shapes_are_where_a_viewer_puts_them(shown, body, lines):
    assert shown(body) == lines


def test_the_view_box_is_fitted_to_the_page(shown):
    assert shown('<path d="M10 10 20 20"/>', 'width="200" height="100" viewBox="10 10 10 10"') == [
        [[50, 0], [150, 100]]
    ]


@pytest.mark.parametrize(
    "body",
    [
        '<circle cx="100" cy="100" r="50"/>',
        '<ellipse cx="100" cy="50" rx="50" ry="25" transform="scale(1 2)"/>',
        '<path d="M50 100a50 50 0 01100 0A50 50 0 0 1 50 100"/>',
        '<path d="M50 100C50 72.4 72.4 50 100 50S150 72.4 150 100"/>',
    ],
)
def test_curves_are_followed_closely(shown, body):
    points = np.array(shown(body)[0])
    assert np.hypot(*((points[1:] + points[:-1]) / 2 - 100).T) == pytest.approx(50, abs=0.2)


@pytest.mark.parametrize(
    "unseen",
    [
        '<g display="none">{}</g>',
        '<g style="visibility: hidden">{}</g>',
        '<g opacity="0"><g opacity="1">{}</g></g>',
        '<g stroke-opacity="0.0">{}</g>',
        '<g stroke-width="0">{}</g>',
        '<g stroke="transparent">{}</g>',
        '<g stroke="#FFF">{}</g>',
        '<g class="a off" display="inline">{}</g><style>/* late */ .off, p {{ display: none }}</style>',
        '<g transform="translate(900)">{}</g>',
        *(
            f"<{tag}>{{}}</{tag}>"
            for tag in ("defs", "clipPath", "mask", "marker", "symbol", "pattern", "metadata")
        ),
        '<rect width="100%" height="100%" fill="white" stroke="none"/>',
        '<path d="M0 0H200V200H0z" fill="ivory"/>',
        '<g stroke="none"><rect width="200" height="200" fill="grey"/>'
        '<path d="M5 5H99V99H5z" fill="white"/></g>',
        pytest.param("".join(f'<path d="M0 {y}H200"/>' for y in range(0, 200, 20)), id="ruled"),
        pytest.param(
            f'<path d="{"".join(f"M{x} {y}h0" for x in range(5, 200, 10) for y in range(5, 200, 10))}"/>',
            id="dotted",
        ),
        pytest.param(
            f'<path d="{"".join(f"M0 {n}H200M{n} 0V200" for n in range(0, 200, 20))}"/>', id="squared"
        ),
    ],
)
def test_hidden_things_and_the_background_are_left_out(shown, unseen):
    assert shown(unseen.format('<path d="M0 0 50 50"/>') + LINE) == SEEN


@pytest.mark.parametrize(
    ("sheet", "hidden"),
    [
        (".ink path {0}", True),
        ("svg #in > .a.b {0}", True),
        (".ink > path {0}", False),
        (".ink .a.c {0} .b .a {0} .a:hover {0}", False),
        ("#in .a {0} .b {{ display: inline }}", True),
        (".ink .a {0} .a.b {{ display: inline }}", False),
        ('@import url("fonts?weight=4;7"); .a {0}', True),
        ("@media print {{ p {{ fill: red }} .a {0} }}", False),
        ("@media print {{ p {{ fill: red }} }} .a {0}", True),
        ("@media screen {{ .a {0} }}", True),
        ("path[class~=b]:first-child:not(.c) {0}", True),
        (".a {{ display: none !important }} #in .a {{ display: inline }}", True),
        (".a {{ font-family: '}}'; DISPLAY: none }}", True),
        (".a, :nonsense {0}", False),
    ],
)
def test_style_sheets_select_as_in_a_viewer(shown, sheet, hidden):
    styled = '<g class="ink"><g id="in"><path class="a b" d="M0 0H5"/></g></g>'
    assert len(shown(f"<style>{sheet.format('{ display: none }')}</style>{styled}{LINE}")) == 2 - hidden


def test_walls_that_span_a_cropped_page_are_no_ruling(shown):
    assert len(shown('<path d="M0 0H200M200 0V200M200 200H0M0 200V0"/>')) == 4


def test_white_ink_shows_on_a_dark_page_and_on_none(shown):
    white = f'<g stroke="white">{LINE}</g>'
    assert shown(white) == SEEN
    assert shown(f'<rect width="200" height="200" fill="black"/>{white}<path d="M0 0H9"/>') == SEEN


def filled(shape):
    rings = (" ".join(f"{x:.2f},{y:.2f}" for x, y in ring.coords) for ring in shapely.get_rings(shape))
    return f'<path fill="navy" stroke="none" d="M{"zM".join(rings)}z"/>'


def test_pen_strokes_saved_as_filled_outlines_become_centre_lines(shown):
    x = np.linspace(60, 140, 40)
    drawn = [
        shapely.Point(100, 100).buffer(80).exterior,
        shapely.LineString(np.column_stack([x, 130 + 10 * np.sin(x / 8)])),
        shapely.Point(70, 70),
    ]
    lines = shown("".join(filled(line.buffer(2)) for line in drawn))
    assert len(lines) == 3
    for line, original in zip(lines[:2], drawn, strict=False):
        assert shapely.LineString(line).hausdorff_distance(original) < 2
        assert shapely.LineString(line).length == pytest.approx(original.length, rel=0.06)
    assert lines[2] == [[70, 70]]


def test_an_outline_that_crosses_itself_is_one_stroke(shown):
    t = np.linspace(-1.6, 1.6, 80)
    line = shapely.LineString(np.column_stack([100 + 30 * (t**3 - t), 40 + 50 * t**2]))
    points = shapely.get_coordinates(line)
    normals = np.gradient(points, axis=0)[:, ::-1] * [1, -1]
    normals *= 2 / np.hypot(*normals.T)[:, None]
    (traced,) = shown(filled(shapely.Polygon(np.vstack([points + normals, (points - normals)[::-1]]))))
    assert shapely.LineString(traced).hausdorff_distance(line) < 4


def test_a_hairline_saved_as_a_polygon_is_one_stroke(shown):
    angles = np.linspace(0, 5, 9)
    line = shapely.LineString(100 + 80 * np.column_stack([np.cos(angles), np.sin(angles)]))
    (traced,) = shown(filled(line.buffer(0.4, join_style="mitre")))
    assert shapely.LineString(traced).hausdorff_distance(line) < 2


@pytest.mark.parametrize(("widths", "strokes"), [([1, 1.2, 1.2], 1), ([1] * 20, 1), ([1] * 3, 3)])
def test_a_stroke_saved_a_step_at_a_time_is_one_and_ruled_sides_are_several(shown, widths, strokes):
    steps = (f'<path stroke-width="{width}" d="M{x} 5 {x + 1} 5"/>' for x, width in enumerate(widths))
    *lines, last = shown("".join(steps) + LINE)
    assert (len(lines), lines[0][0], lines[-1][-1], [last]) == (strokes, [0, 5], [len(widths), 5], SEEN)


def test_our_file_flipped_in_an_editor_is_read_as_it_looks(tmp_path):
    path = tmp_path / "ours.svg"
    write_sketches([Sketch([[[0, 0], [1, 1]]], ["roof"])], path)
    path.write_text(path.read_text().replace('transform="', 'transform="matrix(1 0 0 -1 0 800) '))
    assert read_sketches(path) == [Sketch([[[40, 760], [760, 40]]], ["roof"])]


def test_a_solid_shape_keeps_its_outline(shown):
    assert shown('<path fill="red" stroke="none" d="M20 20H120V90z"/>') == [
        [[20, 20], [120, 20], [120, 90], [20, 20]]
    ]


def test_a_line_added_to_our_file_in_an_editor_joins_the_sketch(tmp_path):
    path = tmp_path / "ours.svg"
    write_sketches([Sketch([Stroke([[0, 0], [1, 1]], [0, 9])], ["roof"])], path)
    path.write_text(path.read_text().replace("</svg>", '<path stroke="red" d="M40 760 760 40"/></svg>'))
    (sketch,) = read_sketches(path)
    assert sketch.labels == ["roof", None]
    assert sketch.strokes[1].points == pytest.approx(np.array([[0, 1], [1, 0]]))


@pytest.mark.parametrize(
    "body",
    [
        '<path d="M0 0 NaN 4"/>',
        '<path d="M0 0 1e999 4"/>',
        '<path d="M0 0 L4"/>',
        '<path d="M0 0 C1 1 2 2"/>',
        '<path d="M0 0 L"/>',
        '<polyline points="0,0 Infinity,1"/>',
        '<circle r="NaN"/>',
        '<circle r="5" transform="scale(2)" style="transform-box: fill-box"/>',
        '<svg viewBox="0 0 9 1e999"/>',
        '<path transform="scale(1e300) scale(1e300)" d="M1 1 2 2"/>',
    ],
)
def test_a_bad_number_is_named_by_its_line(refusal, body):
    assert refusal("bad.svg", document(body)).startswith(", line 2: ")


@pytest.mark.parametrize(
    ("body", "lost"),
    [
        (f'{LINE}<path d="M10 10 LNaN NaN"/>', "the rest of it"),
        (f'{LINE}<circle r="undefined"/>', "the rest of it"),
        ('<path d="M10 10 20 30 L5 oops 9 9"/>', "the rest of it"),
        ('<path d="M10 10 20 30 C1 2 3"/>', "the rest of it"),
        ('<polyline points="10,10 20,30 7"/>', "the rest of it"),
        (f'<g transform="scale(NaN)">{LINE}</g>', "its transform"),
    ],
)
def test_a_faulty_shape_shows_as_far_as_a_viewer_draws_it(shown, body, lost):
    with pytest.warns(UserWarning, match=f"drawing.svg, line 2: .* left out {lost}"):
        assert shown(body) == SEEN


def test_a_command_says_what_it_left_out_and_succeeds(save, tmp_path):
    path = save("faulty.svg", document(LINE + '<path d="M1 1 LNaN"/>' * 8))
    result = CliRunner().invoke(main, ["convert", str(path), str(tmp_path / "out.ndjson")])
    assert result.exit_code == 0
    assert f"Warning: {path}, line 2: <path>" in result.stderr
    assert "3 more" in result.stderr


@pytest.mark.parametrize("encoding", ["Shift_JIS", "GBK", "EUC-KR", "UTF-16", "windows-1251"])
def test_the_declared_encoding_is_used(save, encoding):
    body = '<path data-label="Дом" d="M10 10 20 30"/>'
    text = f'<?xml version="1.0" encoding="{encoding}"?>{document(body)}'
    assert read_sketches(save("drawing.svg", text.encode(encoding)))[0].labels == ["Дом"]


def test_colours_and_widths_are_those_on_the_page(save):
    body = """<path d="M0 0H9" stroke="hsl(0 100% 50%)" stroke-width="2" transform="scale(3)"/>
        <path d="M0 50H9" color="teal" style="stroke: currentColor"/><path d="M0 90H9" stroke-width="3pt"/>"""
    (sketch,) = read_sketches(save("drawing.svg", document(body)))
    pens = [(stroke.colour, stroke.width) for stroke in sketch.strokes]
    assert pens == [("#ff0000", 6), ("#008080", None), (None, 4)]


def test_what_was_said_stays_with_its_strokes_when_an_editor_removes_and_reorders_them(tmp_path):
    strokes = [Stroke([[0, n], [9, n]], colour=f"#00ff0{n}", width=n + 1, id=10 + n) for n in range(3)]
    sketch = Sketch(strokes, spans=[Span(12, 0, 0.5, "roof")], things=[Group((10, 12), "house")])
    write_sketches(sketch, path := tmp_path / "ours.svg")
    first, second, third = re.findall("<path .*", text := path.read_text())
    path.write_text(text.replace(first, "").replace(third, "").replace(second, third + second))
    (edited,) = read_sketches(path)
    assert edited == sketch.select([2, 1])
    assert [stroke.id for stroke in edited.strokes] == [12, 11]


def test_a_labelled_file_of_version_1_opens_whole_and_without_its_labels_colours(save):
    fields = '{"word":"house","traced":true,"things":[{"subject":"sun","strokes":[1]}],"drawing":[]}'
    body = f"""<g data-sketch='{fields}' transform="matrix(2 0 0 2 5 5)" stroke-width="1.8">
        <path data-label="roof" data-times="0 8" stroke="#ff0000" d="M0,0 9,9"/><path d="M4,4z"/></g>"""
    strokes = [Stroke([[0, 0], [9, 9]], [0, 8]), [[4, 4]]]
    assert read_sketches(save("old.svg", document(body))) == [
        Sketch(strokes, ["roof", None], word="house", traced=True, things=[Group((1,), "sun")])
    ]


def test_links_and_entities_are_never_followed(save, refusal, shown):
    other = save("other.svg", document('<path id="a" d="M0 0H5"/>'))
    assert shown(f'<use href="{other}#a"/><use href="other.svg#a"/><image href="other.svg"/>{LINE}') == SEEN
    for entity in (f'<!ENTITY a SYSTEM "{other.as_uri()}">', '<!ENTITY b "ha"><!ENTITY a "&b;&b;">'):
        assert "entities" in refusal("entity.svg", f"<!DOCTYPE svg [{entity}]>{document('&a;')}")


def test_illustrators_names_for_namespaces_and_styles_are_read(save):
    names = '<!DOCTYPE svg [<!ENTITY ns_ai "http://ns.adobe.com/Flows/1.0/"><!ENTITY st0 "stroke:red">]>'
    text = names + document('<path style="&st0;" d="M10 10 20 30"/>', 'xmlns:i="&ns_ai;"')
    assert read_sketches(save("old.svg", text))[0].strokes == (Stroke(SEEN[0], colour="#ff0000"),)


DOUBLINGS = "".join(f'<g id="{n}"><use href="#{n + 1}"/><use href="#{n + 1}"/></g>' for n in range(30))


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        pytest.param("<g>" * 200 + "</g>" * 200, "nesting", id="deep"),
        pytest.param('<g id="a"><use href="#a"/></g>', "nesting", id="circular"),
        pytest.param(f"<style>{'p ' * 250}g{{fill:red}}</style><g/>", "style sheet", id="styles"),
        pytest.param(DOUBLINGS, "elements", id="doubling"),
        pytest.param(f'<path d="{"M0 0h1" * 20_001}"/>', "strokes", id="strokes"),
        pytest.param(f'<path d="M{"1 2 " * 1_000_001}"/>', "points", id="points"),
    ],
)
def test_a_file_past_a_limit_is_refused(refusal, body, limit):
    message = refusal("large.svg", document(body))
    assert "too large" in message
    assert limit in message


@pytest.mark.parametrize(
    ("name", "strokes"), [("illustrator", 51), ("inkscape", 2), ("tuberlin-airplane", 19)]
)
def test_files_from_other_programs(data, name, strokes):
    assert len(read_sketches(data / f"formats/{name}.svg")[0].strokes) == strokes
