import gzip
import sys
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sketch_analyzer import Sketch, SketchError, Stroke, read_sketches, write_sketches
from sketch_analyzer.ink import Group, Span

LINE = Sketch([[[0, 0], [10, 10]]], word="line")

numbers = st.floats(-1e15, 1e15) | st.integers(-300, 300)
texts = (
    st.none() | st.text(max_size=6) | st.sampled_from(["]]><&\"'", " a\r\n\tb ", "\\times", "\0\uffff", "目"])
)
fields = st.recursive(
    texts | st.booleans() | numbers, lambda inner: st.lists(inner, max_size=2), max_leaves=3
)


@st.composite
def sketches(draw):
    rows = st.lists(st.tuples(numbers, numbers, numbers), min_size=1, max_size=4)
    colours, widths = (
        st.sampled_from([None, "#000000", "#ffffff", "#d94f30"]),
        st.none() | st.floats(1e-9, 1e9),
    )
    strokes = [
        Stroke(
            [row[:2] for row in points],
            [row[2] for row in points] if draw(st.booleans()) else None,
            draw(colours),
            draw(widths),
            draw(st.sampled_from([-1, 1, 2**47])),
        )
        for points in draw(st.lists(rows, max_size=3))
    ]
    extra = draw(st.dictionaries(st.text(max_size=3), fields, max_size=2))
    sketch = Sketch(strokes, [draw(texts) for _ in strokes], draw(texts), draw(texts), draw(texts), extra)
    ids = tuple(stroke.id for stroke in sketch.strokes)
    spans = [Span(id, 0.1, 1 / 3, draw(texts)) for id in ids[:1]]
    groups = {"things": [Group(ids, draw(texts))], "parts": [Group(ids[1:])]}
    return replace(sketch, traced=draw(st.booleans()), spans=spans, **groups)


@pytest.mark.parametrize("suffix", [".json.gz", ".svg", ".inkml"])
@given(st.lists(sketches(), min_size=1, max_size=2))
@example(
    [Sketch([Stroke([[1, 2]], [5]), [[0, 0], [0, 0]], [[0, 0], [1e-7, 3]]], ["", " \0", "<b>"], "A & B")]
)
def test_a_round_trip_loses_nothing(tmp_path_factory, suffix, drawn):
    path = tmp_path_factory.getbasetemp() / f"round trip{suffix}"
    write_sketches(drawn, path, overwrite=True)
    assert (found := read_sketches(path)) == drawn
    assert [sketch.index_by_id() for sketch in found] == [sketch.index_by_id() for sketch in drawn]


def test_a_folder_means_the_drawings_in_it(tmp_path, save):
    save("class/notes.txt", "no drawing")
    save("class/._b.svg", "a Mac's hidden companion")
    save("class/.thumbnails/a.png", "hidden")
    save("class/sub/Thumbs.db", "")
    for name in ("10.SVG", "9.ndjson", "sub/c.inkml"):
        write_sketches([Sketch(LINE.strokes, word=name)], tmp_path / "class" / name)
    with pytest.warns(UserWarning, match=r"passed over .*: notes.txt$"):
        words = [sketch.word for sketch in read_sketches(tmp_path / "class")]
    assert words == ["9.ndjson", "10.SVG", "sub/c.inkml"]


def test_a_missing_file_and_a_folder_without_drawings_say_so(tmp_path):
    with pytest.raises(SketchError, match="No such file"):
        read_sketches(tmp_path / "gone.ndjson")
    with pytest.raises(SketchError, match="no drawings"):
        read_sketches(tmp_path)


@pytest.mark.parametrize("suffix", [".ndjson", ".svg", ".inkml", ".png", ".ndjson.gz"])
def test_an_empty_or_cut_off_file_is_refused(tmp_path, refusal, suffix):
    assert "empty" in refusal(f"empty{suffix}", "")
    write_sketches([LINE], whole := tmp_path / f"whole{suffix}")
    assert "cut off" in refusal(f"half{suffix}", whole.read_bytes()[: whole.stat().st_size // 2])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", "PK", "not a kind of file that can be read"),
        ("a.ndjson", b"\x89PNG\r\n\x1a\n", "not a JSON drawing"),
        ("a.ndjson", '{"drawing": []}\n{"word": "café"}'.encode("latin-1"), "line 2: not UTF-8"),
        ("a.ndjson", "\n\n", "no drawing"),
        ("a.json", "[]", "no drawing"),
        ("a.ndjson.gz", "{}", "not gzip"),
        ("a.svg", "{}", "not valid XML"),
        ("a.svg", "<html/>", "not SVG"),
        ("a.xml", "<html/>", "not InkML"),
        ("a.png", "<svg/>", "not a PNG, JPEG or WebP"),
    ],
)
def test_a_file_of_the_wrong_format_is_refused(refusal, name, content, cause):
    assert cause in refusal(name, content)


@pytest.mark.parametrize("name", ["bomb.ndjson.gz", "bomb.svgz"])
def test_a_small_file_that_unzips_without_end_is_refused(refusal, name):
    assert "too large" in refusal(name, gzip.compress(b"[" * 2**20) * 2000)


def test_an_existing_file_is_replaced_only_when_asked(save):
    path = save("kept.ndjson", "precious")
    path.chmod(0o600)
    mode = path.stat().st_mode
    with pytest.raises(SketchError, match="already exists"):
        write_sketches([LINE], path)
    assert path.read_text() == "precious"
    write_sketches([LINE], path, overwrite=True)
    assert read_sketches(path) == [LINE]
    assert path.stat().st_mode == mode


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses to replace a file that is open")
def test_saving_waits_a_moment_for_a_file_that_is_open_and_then_says_so(save, monkeypatch):
    path = save("folder/kept.ndjson", "precious")
    with path.open() as reader:
        monkeypatch.setattr("time.sleep", lambda seconds: None)
        with pytest.raises(SketchError, match="open in another program"):
            write_sketches([LINE], path, overwrite=True)
        assert reader.read() == "precious" and list(path.parent.iterdir()) == [path]
        monkeypatch.setattr("time.sleep", lambda seconds: reader.close())
        write_sketches([LINE], path, overwrite=True)
    assert read_sketches(path) == [LINE]


def test_a_failed_save_keeps_the_old_file_and_leaves_nothing_behind(save):
    def interrupted():
        yield LINE
        raise KeyboardInterrupt

    path = save("folder/kept.ndjson", "precious")
    with pytest.raises(KeyboardInterrupt):
        write_sketches(interrupted(), path, overwrite=True)
    assert path.read_text() == "precious"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "count", "cause"),
    [
        ("no/a.svg", 1, "cannot be written"),
        ("a.pdf", 1, "cannot write"),
        ("a.png", 101, "1 to 100"),
        ("a.inkml", 0, "no drawings"),
    ],
)
def test_what_cannot_be_written_says_why(tmp_path, name, count, cause):
    with pytest.raises(SketchError, match=f"{(tmp_path / name).name}.*{cause}"):
        write_sketches([LINE] * count, tmp_path / name)
