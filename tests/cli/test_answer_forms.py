"""How an answer of several things, with a stroke in pieces, is printed and kept."""

import click
import pytest

from sketch_analyzer import Sketch, read_sketches
from sketch_analyzer.cli.answer_table import table
from sketch_analyzer.ink import Group, Span
from sketch_analyzer.labelling import Labelling, Part, Piece, Thing
from sketch_analyzer.labelling.records import as_fields
from sketch_analyzer.render.pictures import write_labelled

WALL, ROOF = Piece(0, 0, 0.6, "wall"), Piece(0, 0.6, 1, "roof")
ANSWER = Labelling(
    "house",
    ["wall", "wall", "other", None, None, None, None],
    [0.9, 0.9, 0.5, 0, 0, 0, 0],
    [Part("wall", [0, 1], 0.9, pieces=(WALL,)), Part("roof", [0], 0.6, pieces=(ROOF,))],
    things=[
        Thing("house", 0.97, ["house", "barn"], [0, 1, 2]),
        Thing(None, 0.3, ["bee", "ant"], [3, 4, 5, 6]),
    ],
    pieces=[WALL, ROOF],
)


def test_the_table_shows_each_thing_above_its_parts():
    assert click.unstyle(table("a", ANSWER)).splitlines() == [
        "a: 2 things, 7 strokes",
        "  Thing            Confidence  Strokes",
        "  house                   97%  1, 2, 3",
        "    wall                  90%  2, 1 (0-60%)",
        "    roof           unsure 60%  1 (60-100%)",
        "    (no part)                  3",
        "  (bee? ant?)                  4-7",
    ]


def test_json_and_rows_name_things_and_pieces():
    fields = as_fields(ANSWER)
    assert fields["things"][1] == {
        "subject": None,
        "confidence": 0.3,
        "guesses": ["bee", "ant"],
        "strokes": [3, 4, 5, 6],
    }
    assert fields["pieces"][1] == {"stroke": 0, "start": 0.6, "end": 1, "label": "roof"}
    assert ANSWER.rows()[::3] == [
        (0, 0, "house", 0, "wall", 0.9),
        *((i, 1, None, None, None, 0) for i in (3, 6)),
    ]


@pytest.mark.parametrize("suffix", [".ndjson", ".inkml", ".svg"])
def test_a_labelled_file_holds_them_too(tmp_path, suffix):
    sketch = Sketch([[(index, 0), (9, 9)] for index in range(7)])
    write_labelled([(sketch, ANSWER)], tmp_path / f"out{suffix}")
    [kept] = read_sketches(tmp_path / f"out{suffix}")
    assert (kept.strokes, kept.labels) == (sketch.strokes, ANSWER.labels)
    assert kept.spans == (Span(0, 0, 0.6, "wall"), Span(0, 0.6, 1, "roof"))
    assert kept.things == (Group((0, 1, 2), "house"), Group((3, 4, 5, 6)))
