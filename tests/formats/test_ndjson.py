import gzip
import json
import tracemalloc
from dataclasses import replace

import pytest

from sketch_analyzer import Sketch, SketchError, Stroke, read_sketches, write_sketches
from sketch_analyzer.formats import decode_sketch, encode_sketch, iter_placed, iter_sketches
from sketch_analyzer.ink import Group, Span

FIRST = {
    "key_id": "7",
    "word": "café",
    "drawing": [[[0, 10.5], [1, 2], [0, 16]], [[5], [6]]],
    "labels": ["roof", None],
    "notes": {"by": [{"pen": 1}, {"pen": 2}]},
}
SECOND = {"drawing": [[[1, 2], [3, 4]]], "author": "Author A"}
EXPECTED = [
    Sketch(
        [Stroke([[0, 1], [10.5, 2]], [0, 16]), [[5, 6]]],
        ["roof", None],
        word="café",
        id="7",
        extra={"notes": FIRST["notes"]},
    ),
    Sketch([[[1, 3], [2, 4]]], author="Author A"),
]
CLEAN = "".join(json.dumps(drawing, ensure_ascii=False) + "\n" for drawing in (FIRST, SECOND))
GOOD = json.dumps(SECOND) + "\n"

AS_PEOPLE_SAVE_IT = {
    "clean.ndjson": CLEAN,
    "UPPER.NDJSON": CLEAN,
    "marked.ndjson": "\ufeff" + CLEAN,
    "powershell.ndjson": CLEAN.encode("utf-16"),
    "crlf.jsonl": CLEAN.replace("\n", "\r\n"),
    "blank lines.ndjson": "\n" + CLEAN.replace("\n", "\n \n\n"),
    "unended.ndjson": CLEAN.rstrip(),
    "array.json": json.dumps([FIRST, SECOND]),
    "pretty array.json": json.dumps([FIRST, SECOND], indent=0),
    "pretty.json": json.dumps(FIRST, indent=0) + "\n" + json.dumps(SECOND, indent=2),
    "zipped.NDJSON.GZ": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_the_clean_one(save, name):
    assert read_sketches(save(name, AS_PEOPLE_SAVE_IT[name])) == EXPECTED


def test_what_we_write_is_what_quick_draw_tools_expect(tmp_path):
    write_sketches(EXPECTED, tmp_path / "out.ndjson")
    assert [json.loads(line) for line in (tmp_path / "out.ndjson").read_bytes().splitlines()] == [
        FIRST,
        SECOND,
    ]


def test_a_sketch_with_no_strokes_keeps_its_fields():
    sketch = Sketch(extra={"set": {"labels": ["fin"]}})
    assert decode_sketch(encode_sketch(sketch)) == sketch


CORRECTED = Sketch(
    [Stroke([[0, 0], [9, 9]], colour="#d94f30", id=70), Stroke([[5, 6]], width=2.5, id=3)],
    ["roof", None],
    traced=True,
    spans=[Span(70, 0, 0.25, "wall"), Span(70, 0.25, 1, "roof")],
    things=[Group((3,), "sun"), Group((70,))],
    parts=[Group((3, 70))],
)


def test_looks_and_corrections_name_strokes_by_index():
    assert json.loads(encode_sketch(CORRECTED)) == {
        "drawing": [[[0, 9], [0, 9]], [[5], [6]]],
        "labels": ["roof", None],
        "traced": True,
        "stroke_ids": [70, 3],
        "colours": ["#d94f30", None],
        "widths": [None, 2.5],
        "pieces": [
            {"stroke": 0, "start": 0, "end": 0.25, "label": "wall"},
            {"stroke": 0, "start": 0.25, "end": 1, "label": "roof"},
        ],
        "things": [{"subject": "sun", "strokes": [1]}, {"subject": None, "strokes": [0]}],
        "parts": [{"strokes": [1, 0]}],
    }
    assert decode_sketch(encode_sketch(CORRECTED)) == CORRECTED
    with_points = json.dumps(json.loads(encode_sketch(CORRECTED), parse_int=float))
    assert decode_sketch(with_points.encode()) == CORRECTED


@pytest.mark.parametrize(
    "field",
    [
        {"traced": "by hand"},
        {"traced": False},
        {"stroke_ids": ["a", "b"]},
        {"stroke_ids": [4, 4]},
        {"stroke_ids": [0, 1]},
        {"colours": ["red", "blue"]},
        {"colours": ["#ff0000"]},
        {"widths": [0, 1]},
        {"widths": 3},
        {"pieces": [{"stroke": 0, "start": 3, "end": 9, "label": "a"}]},
        {"pieces": [{"stroke": 2, "start": 0, "end": 1, "label": "a"}]},
        {"things": ["cat", "dog"]},
        {"things": []},
        {"things": [{"subject": "cat", "strokes": [0], "box": [1, 2]}]},
        {"things": [{"subject": "cat", "strokes": [0, 1]}, {"subject": "dog", "strokes": [1]}]},
        {"parts": [{"label": "roof", "strokes": [0]}]},
        {"parts": [{"strokes": [-1]}]},
        {"parts": None},
    ],
)
def test_another_programs_field_of_one_of_our_names_stays_as_it_is(field):
    sketch = decode_sketch(json.dumps(FIRST | field).encode())
    assert sketch == replace(EXPECTED[0], extra=EXPECTED[0].extra | field)
    assert json.loads(encode_sketch(sketch)) == FIRST | field


def test_it_moves_aside_when_we_need_the_name():
    again = decode_sketch(encode_sketch(replace(CORRECTED, extra={"things": ["cat"]})))
    assert again == replace(CORRECTED, extra={"original_things": ["cat"]})


def test_a_field_that_json_would_lose_is_refused():
    with pytest.raises(SketchError, match="NaN"):
        encode_sketch(Sketch(extra={"score": [float("nan")]}))


def test_places_are_the_lines_on_which_drawings_start(save):
    path = save("array.json", f"\n[\n{GOOD},\n\n{GOOD}]")
    assert [place for place, _ in iter_placed(path)] == [f"{path}:3", f"{path}:6"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"drawing": [[[1, 2], [3', "cut off"),
        ('{"drawing": [[[1, 2], [3,', "cut off"),
        ('{"word": "hou', "cut off"),
        ('{"drawing": [[[1, NaN], [3, 4]]]}', "NaN or infinite"),
        ('{"drawing": [[[1, -Infinity], [3, 4]]]}', "NaN or infinite"),
        ('{"drawing": [[[1, 1e999], [3, 4]]]}', "out of range"),
        ('{"drawing": [[[1, null], [3, 4]]]}', "got `null`"),
        ('{"drawing": [[[1, 2], [3]]]}', "stroke 1: there are 2 x values but 1 y values"),
        ('{"drawing": [[[1], [3], [0, 1]]]}', "1 points but 2 times"),
        ('{"drawing": [[[], []]]}', "one or more"),
        ('{"drawing": [[[1], [3]]], "labels": ["a", "b"]}', "2 labels for 1 strokes"),
        ('{"word": "house"}', "`drawing`"),
        ("x,y", "not a JSON drawing"),
        pytest.param('{"drawing": [], "a": ' + "[" * 5000 + "]" * 5000 + "}", "nesting", id="deep"),
        pytest.param('{"drawing": [' + "[[1],[1]]," * 20_000 + "[[1],[1]]]}", "20,000 strokes", id="strokes"),
        pytest.param('{"drawing": [[[' + "1," * 4_000_001 + "1],[1]]]}", "1,000,000 points", id="points"),
    ],
)
@pytest.mark.parametrize("after", ["", "\n" + GOOD * 3], ids=["last", "middle"])
def test_a_bad_line_is_named_with_its_cause(refusal, line, cause, after):
    message = refusal("bad.ndjson", GOOD + line + after)
    assert message.startswith(", line 2: ")
    assert cause in message


def test_a_long_file_streams_in_constant_memory(save):
    path = save("long.ndjson", (json.dumps(SECOND | {"padding": "x" * 5000}) + "\n") * 1000)
    next(iter_sketches(path))
    tracemalloc.start()
    count = sum(1 for _ in iter_sketches(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 10


def test_raw_quick_draw_keeps_its_times_and_fields(data):
    sketch = read_sketches(data / "formats/quickdraw-raw-face.ndjson")[0]
    assert all(stroke.times is not None for stroke in sketch.strokes)
    assert set(sketch.extra) == {"countrycode", "timestamp", "recognized"}
