from xml.etree import ElementTree

import pytest

from sketch_analyzer import Sketch, Stroke, read_sketches, write_sketches
from sketch_analyzer.ink import Span


def document(body):
    return f'<ink xmlns="http://www.w3.org/2003/InkML">\n{body}</ink>'


def channels(*names):
    return f"<traceFormat>{''.join(f'<channel name={name}/>' for name in names)}</traceFormat>"


@pytest.fixture
def read(save):
    return lambda body: read_sketches(save("ink.xml", document(body)))[0]


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1 2,\n 3.5 -4,", [[1, 2], [3.5, -4]]),
        ("#1F-#A,.5.25", [[31, -10], [0.5, 0.25]]),
        ("10 20,'1'2,3-1", [[10, 20], [11, 22], [14, 21]]),
        ("10 20,'1'2,\"1\"-1,0 0,!5 1", [[10, 20], [11, 22], [13, 23], [15, 24], [5, 26]]),
        ("10 20,*'2,* *", [[10, 20], [10, 22], [10, 24]]),
        ("1 2 T 7,3 4 ?", [[1, 2], [3, 4]]),
    ],
)
def test_values_are_decoded_as_the_standard_says(read, text, points):
    assert read(f"<trace>{text}</trace>").strokes == (Stroke(points),)


def test_channels_are_read_in_their_declared_order_and_units(read):
    declared = channels('"T" units="s"', '"F"', '"Y" orientation="-ve"', '"X"')
    sketch = read(f'{declared}<trace timeOffset="100">0 9 2 1, 0.5 9 4 3</trace>')
    assert sketch.strokes == (Stroke([[1, -2], [3, -4]], [100, 600]),)


def test_a_trace_takes_its_context_from_itself_its_group_or_the_last_one_set(read):
    swapped = channels('"Y"', '"X"')
    sketch = read(f"""
        <definitions><inkSource xml:id="pen">{swapped}</inkSource>
          <context xml:id="a" inkSourceRef="#pen"/><context xml:id="b" contextRef="#a"/>
          <trace>9 9</trace></definitions>
        <trace>1 2</trace><trace contextRef="#b">2 1</trace>
        <traceGroup contextRef="#a"><trace>2 1</trace></traceGroup>
        <context contextRef="#a"/><trace>2 1</trace><trace contextRef="#DefaultContext">1 2</trace>""")
    assert sketch.strokes == (Stroke([[1, 2]]),) * 5


def test_pens_of_different_resolutions_share_one_scale(read):
    def pen(steps, unit):
        each = f'<channelProperty channel="{{}}" name="resolution" value="{steps}" units="1/{unit}"/>'
        properties = f"<channelProperties>{each.format('X')}{each.format('Y')}</channelProperties>"
        return "<context><inkSource>" + channels('"X"', '"Y"') + properties + "</inkSource></context>"

    sketch = read(f"{pen(1000, 'cm')}<trace>100 200</trace>{pen(10, 'mm')}<trace>10 20</trace>")
    assert [stroke.points[0].tolist() for stroke in sketch.strokes] == [pytest.approx([100, 200])] * 2


def test_hovering_is_no_ink_and_a_continued_trace_is_one_stroke(read):
    sketch = read("""<trace xml:id="a" continuation="begin">0 0</trace><trace type="penUp">5 5</trace>
        <trace continuation="end" priorRef="#a">1 1</trace>""")
    assert sketch.strokes == (Stroke([[0, 0], [1, 1]]),)


def test_labels_come_from_the_innermost_group_as_crohme_writes_them(read):
    sketch = read(r"""<annotation type="writer">Author A</annotation><annotation type="truth">1x</annotation>
        <trace id="0">0 0</trace><trace id="1">1 1</trace><trace id="2">2 2</trace><trace id="3">3 3</trace>
        <traceGroup><annotation type="truth">Segmentation</annotation>
          <traceGroup><annotation type="truth">\times</annotation>
            <traceView traceDataRef="2"/><traceView traceDataRef="1"/></traceGroup>
          <traceGroup><annotation type="truth">1</annotation><traceView traceDataRef="#0"/></traceGroup>
        </traceGroup>""")
    assert (sketch.labels, sketch.author, sketch.word) == (
        ["1", r"\times", r"\times", None],
        "Author A",
        "1x",
    )


def test_a_continued_trace_may_open_with_a_difference(read):
    sketch = read("""<trace xml:id="a" continuation="begin">10 10,'1'2</trace>
        <trace xml:id="b" continuation="middle" priorRef="#a">"1"0</trace>
        <trace continuation="end" priorRef="#b">'1'1,1 1</trace>""")
    assert sketch.strokes == (Stroke([[10, 10], [11, 12], [13, 14], [14, 15], [15, 16]]),)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('time="1000"', 'time="5000"'),
        ('time="1000"', 'timestampRef="#t" timeOffset="4000"'),
        ('timeString="2024-05-01T09:00:59Z"', 'timeString="2024-05-01T11:01:03+02:00"'),
    ],
)
def test_each_context_counts_time_from_its_timestamp(read, first, second):
    timed = channels('"X"', '"Y"', '"T"')
    sketch = read(f"""<context>{timed}<timestamp xml:id="t" {first}/></context><trace>0 0 0, 1 1 50</trace>
        <context><timestamp xml:id="u" {second}/></context><trace>0 0 0</trace>
        <trace timeOffset="70">0 0 0</trace>""")
    start = sketch.strokes[0].times[0]
    assert [list(stroke.times - start) for stroke in sketch.strokes] == [[0, 50], [4000], [4070]]


def test_a_time_channel_may_name_its_own_timestamp(read):
    timed = channels('"X"', '"Y"', '"T" respectTo="#t"')
    sketch = read(f'<timestamp xml:id="t" time="500"/>{timed}<trace timeOffset="20">0 0 20</trace>')
    assert sketch.strokes[0].times.tolist() == [520]


def test_brushes_give_colour_and_width_and_inherit(read):
    measured = channels('"X" units="mm"', '"Y" units="mm"')
    sketch = read(f"""{measured}<definitions>
        <brush xml:id="a"><brushProperty name="color" value="#FF8000"/></brush>
        <brush xml:id="b" brushRef="#a"><brushProperty name="width" value="0.2" units="cm"/></brush>
        </definitions><trace>0 0</trace><traceGroup brushRef="#b"><trace>1 1</trace></traceGroup>
        <context brushRef="#a"/><trace>2 2</trace><trace brushRef="#DefaultBrush">3 3</trace>""")
    pens = [(stroke.colour, stroke.width) for stroke in sketch.strokes]
    assert pens == [(None, None), ("#ff8000", 2), ("#ff8000", None), (None, None)]


def test_a_canvas_transform_moves_the_ink(read):
    mapping = '<mapping type="affine"><affine>0 -1 100, 1 0 5,</affine></mapping>'
    sketch = read(f"<context><canvasTransform>{mapping}</canvasTransform></context><trace>1 2</trace>")
    assert sketch.strokes == (Stroke([[98, 6]]),)


def test_the_tip_switch_parts_strokes_and_holds_until_it_changes(read):
    switch = '<intermittentChannels><channel name="S"/></intermittentChannels>'
    switched = f'<channel name="X"/><channel name="Y"/>{switch}'
    sketch = read(f"<traceFormat>{switched}</traceFormat><trace>0 0 T, 1 1, 2 2 F, 3 3, 4 4 T</trace>")
    assert sketch.strokes == (Stroke([[0, 0], [1, 1]]), Stroke([[4, 4]]))


def test_a_view_labels_only_what_it_selects(read):
    def view(label, ends):
        return (
            f'<traceGroup><annotation>{label}</annotation><traceView traceDataRef="#g" {ends}/></traceGroup>'
        )

    traces = "<trace>0 0, 1 0, 4 0</trace><trace>5 5</trace><trace>6 6</trace>"
    views = view("wall", 'to="1:2"') + view("roof", 'from="1:2" to="2"')
    sketch = read(f'<traceGroup xml:id="g">{traces}</traceGroup>{views}')
    assert sketch.labels == ["roof", "roof", None]
    assert sketch.spans == (Span(0, 0, 0.25, "wall"), Span(0, 0.25, 1, "roof"))


def test_another_program_sees_our_colours_and_widths(tmp_path):
    strokes = (Stroke([[0, 0]], colour="#ff0000", width=2.5), Stroke([[1, 1]]))
    write_sketches(Sketch(strokes), path := tmp_path / "ours.inkml")
    path.write_text(path.read_text().replace('type="sketch-analyzer"', 'type="unknown"'))
    assert read_sketches(path)[0].strokes == strokes


def test_written_times_share_one_clock(tmp_path):
    write_sketches(Sketch([Stroke([[0, 0]], [500])]), tmp_path / "ours.inkml")
    root = ElementTree.parse(tmp_path / "ours.inkml")
    [clock] = root.find(".//{*}timestamp").attrib.values()
    assert root.find(".//{*}channel[@name='T']").get("respectTo") == f"#{clock}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<trace>1 2, 3</trace>", "point 2"),
        ("<trace>1 2, NaN 3</trace>", "point 2"),
        ("<trace>1e999 3</trace>", "finite"),
        ('<trace contextRef="other.xml#a">1 2</trace>', "never followed"),
        ('<context xml:id="a" contextRef="#a"/>', "circle"),
        (channels('"F"'), "no X and Y"),
    ],
)
def test_a_fault_is_named_by_its_line(refusal, body, cause):
    message = refusal("bad.inkml", document(body))
    assert message.startswith(", line 2: ")
    assert cause in message


def test_a_view_of_itself_and_too_many_points_are_refused(refusal):
    assert "nesting" in refusal("a.inkml", document('<traceView xml:id="a" traceDataRef="#a"/>'))
    assert "points" in refusal("a.inkml", document(f"<trace>{'1 2,' * 1_000_001}</trace>"))


@pytest.mark.parametrize(
    ("name", "strokes"), [("onenote-web.xml", 6), ("word.xml", 1), ("journal.xml", 116), ("crohme.inkml", 21)]
)
def test_files_from_other_programs(data, name, strokes):
    assert len(read_sketches(data / "formats" / name)[0].strokes) == strokes
