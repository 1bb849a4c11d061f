from dataclasses import replace
from unittest.mock import ANY

import numpy as np
import pytest

from sketch_analyzer import Sketch, SketchError
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.formats import encode_sketch
from sketch_analyzer.ink import Stroke
from sketch_analyzer.library import Author, Library, SetContents
from sketch_analyzer.library.styles import styles_of


def test_a_sketch_drawn_by_someone_is_enrolled_once(library, garden, flowers):
    assert library.authors.enrol("Author A", flowers[10:12]) == 2
    assert library.authors.enrol("author a ", flowers[11:13]) == 1
    library.authors.enrol("Author B")
    revision = library.authors.revision
    garden.add(*(replace(flower, author="AUTHOR A") for flower in flowers[12:14]), enrol=True)
    assert library.authors.revision > revision
    assert library.authors.all() == [Author("Author A", 4, 2), Author("Author B", 0, 0)]
    assert [(drawing.author, drawing.strokes) for drawing in library.authors.drawings()] == [
        ("Author A", flower.strokes) for flower in flowers[10:14]
    ]


def test_named_work_enrols_nobody_unless_asked(library, flowers):
    library.authors.enrol("Author A")
    signed = SetContents([replace(flowers[0], author="Author A"), replace(flowers[1], author="Author B")])
    assert library.sets.merge("class", signed).people == 2
    assert (library.authors.all(), library.authors.drawings()) == ([Author("Author A", 0, 1)], [])
    assert list(library.sets.get("class").sketches().values()) == signed.sketches
    for enrol in (True, False):
        library.sets.merge("class", signed, enrol=enrol)
        assert library.authors.all() == [Author("Author A", 1, 1), Author("Author B", 1, 1)]
    library.history.undo()
    assert library.authors.all() == [Author("Author A", 0, 1)]


def test_renaming_reaches_sets_and_attempts(library, garden, flowers):
    [id] = garden.add(replace(flowers[10], author="Author A")).ids
    library.authors.enrol("Author B")
    library.authors.add_attempt("Author B", 0.25, replace(flowers[11], author="Author A"))
    library.authors.add_attempt("Author B", 0.5, flowers[12])
    library.authors.rename("author a", "Author C")
    assert garden.sketches()[id].author == "Author C"
    assert [attempt.score for attempt in library.authors.attempts("Author B")] == [0.25, 0.5]
    assert [attempt.score for attempt in library.authors.attempts("Author B", by="Author C")] == [0.25]
    with pytest.raises(SketchError, match="enrolled already"):
        library.authors.rename("Author C", "author b")


def test_a_withdrawn_drawing_stays_in_its_set(library, garden, flowers):
    [id] = garden.add(replace(flowers[10], author="Author A")).ids
    library.authors.withdraw("Author A", flowers[10])
    assert library.authors.drawings() == []
    assert garden.sketches()[id] == flowers[10]


def test_undoing_an_import_takes_back_the_authors_whom_it_brought(library, flowers):
    library.authors.enrol("Author A")
    signed = [replace(flower, author=f"Author {name}") for flower, name in zip(flowers, "ABBC", strict=False)]
    library.sets.merge("class", SetContents(signed), enrol=True)
    library.authors.enrol("Author C", [flowers[10]])
    everyone = library.authors.all()
    for _ in range(2):
        library.history.undo()
        assert library.authors.all() == [Author("Author A", 0, 0), Author("Author C", 1, 0)]
        library.history.redo()
        assert library.authors.all() == everyone


@pytest.fixture
def measured(monkeypatch):
    """The drawings whose styles have been measured."""
    drawings, read = [], StyleReader.read
    monkeypatch.setattr(StyleReader, "read", lambda *call: drawings.append(call[1]) or read(*call))
    return drawings


def enrolled_styles():
    authors = Library().authors
    return [*styles_of(authors, authors.drawings())]


def test_a_drawing_is_measured_once_and_then_has_the_same_style(library, garden, flowers, measured):
    library.authors.enrol("Author A", flowers[10:12])
    first = enrolled_styles()
    garden.add(replace(flowers[12], author="Author B"), enrol=True)
    measured.clear()
    np.testing.assert_equal([*map(vars, enrolled_styles()[:2])], [*map(vars, first)])
    assert [drawing.strokes for drawing in measured] == [flowers[12].strokes]


def test_the_same_points_traced_or_timed_have_another_style(library, flowers):
    timed = Sketch(Stroke(one.points, np.arange(len(one)) ** 1.5) for one in flowers[0].strokes)
    plain = Sketch(one.points for one in timed.strokes)
    library.authors.enrol("Author A", [timed])
    for drawing in (timed, plain, replace(plain, traced=True)):
        [style] = styles_of(library.authors, [drawing])
        np.testing.assert_equal(vars(style), vars(StyleReader().read(drawing)))


def test_forgetting_erases_that_authors_styles_and_no_others(library, garden, flowers, measured):
    library.authors.enrol("Author A", [flowers[10]])
    garden.add(replace(flowers[11], author="Author A"), replace(flowers[12], author="Author B"), enrol=True)
    drawings = library.authors.drawings()
    traces = [style.features[100:104].tobytes() for style in enrolled_styles()]
    assert [trace in library.path.read_bytes() for trace in traces] == [True, True, True]
    library.authors.forget("Author A", keep_sketches=True)
    assert [trace in library.path.read_bytes() for trace in traces] == [False, False, True]
    measured.clear()
    list(styles_of(library.authors, drawings))  # As a window that has not heard of it yet.
    assert measured == drawings[:2]
    assert [trace in library.path.read_bytes() for trace in traces] == [False, False, True]


def test_forgetting_a_stranger_makes_no_library(library, home):
    with pytest.raises(SketchError, match="nobody"):
        library.authors.forget("Author A", keep_sketches=True)
    assert not home.exists()


def ink_of(sketch):
    """Bytes that are in the file wherever this drawing's longest stroke is."""
    return encode_sketch(Sketch([max(sketch.strokes, key=len)]))[14:54]


@pytest.mark.parametrize("keep", [True, False])
def test_forget_leaves_no_byte_of_the_name_or_the_enrolment(library, garden, flowers, home, keep):
    name, old_name = "Author Ж Qz", "Author Xw"
    enrolled, in_set, deleted, attempt, others = flowers[10:15]
    library.authors.enrol(old_name, [enrolled])
    library.authors.rename(old_name, name)
    library.authors.enrol("Author B", [others])
    signed = replace(in_set, author=name, id="author_ж_qz-01", extra={"note": f"by {name}", "year": 4})
    [id, gone] = garden.add(signed, replace(deleted, author=name)).ids
    garden.delete(gone)
    library.authors.add_attempt("Author B", 0.5, replace(attempt, author=name))
    library.draft.save(enrolled)
    library.draft.new(replace(flowers[16], extra={"drawn by": name, "tab": "Teach"}))
    library.settings.put("last", {"author": name, "set": "garden"})
    revision = garden.revision
    garden.cache.put("model", revision, name.encode())
    traces = [b"Qz", b"qz", *map(ink_of, [enrolled, deleted, attempt] + ([] if keep else [in_set]))]
    assert all(trace in library.path.read_bytes() for trace in traces)

    Library().authors.forget(name.upper(), keep_sketches=keep)
    garden.cache.put("model", revision, name.encode())  # A training that was under way.

    everything = b"".join(file.read_bytes() for file in home.rglob("*"))
    traces[:2] = [b"Author Xw", b"author xw", *(f"ж{gap}qz".encode() for gap in " _"), "Ж Qz".encode()]
    assert [trace for trace in traces if trace in everything] == []
    assert library.authors.all() == [Author("Author B", 1, 0)]
    assert garden.sketches([id]) == ({id: replace(in_set, id=None, word=ANY, extra={})} if keep else {})
    assert library.draft.load() == replace(flowers[16], extra={"tab": "Teach"})
    assert library.settings.get("last") == {"set": "garden"}


@pytest.mark.parametrize("keep", [True, False])
def test_forgetting_takes_only_that_persons_part_of_the_history(library, flowers, keep):
    theirs = replace(flowers[0], author="Maria Lopez", id="ml_qz02", word="qz", extra={"by": "mariQz"})
    library.sets.merge("class", SetContents([theirs, flowers[1]]))
    library.sets.merge("other", SetContents(flowers[2:4]))
    library.poses.add({}, replace(theirs, author=None))
    for name in ("class", "other"):
        library.sets.remove(name)
    Library().authors.forget("maria lopez", keep_sketches=keep)
    assert b"qz" not in library.path.read_bytes().lower()
    assert b"lopez" not in library.path.read_bytes().lower()

    def contents():
        return {found.name: list(found.sketches().values()) for found in library.sets.all()}

    kept = [Sketch(theirs.strokes, theirs.labels)] if keep else []
    library.history.undo()
    library.history.undo()
    assert contents() == {"class": [*kept, flowers[1]], "other": flowers[2:4]}
    library.history.undo()
    library.history.undo()
    assert contents() == {}
    library.history.redo()
    assert contents() == {"class": [*kept, flowers[1]]}


def test_someone_whose_work_only_redo_would_bring_back_can_be_forgotten(library, garden, flowers):
    garden.add(replace(flowers[10], author="Author Qz"))
    library.history.undo()
    library.authors.forget("Author Qz", keep_sketches=False)
    assert b"Author Qz" not in library.path.read_bytes()
    assert library.history.redo() is None


def test_an_open_window_does_not_bring_a_forgotten_name_back(library, flowers):
    library.authors.enrol("Author Qz")
    library.draft.save(replace(flowers[0], author="Author Qz"))
    Library().authors.forget("Author Qz", keep_sketches=False)
    library.draft.save(replace(flowers[0], author="Author Qz"))
    assert b"Author Qz" not in library.path.read_bytes()


@pytest.mark.parametrize("name", ["7", "A", "Ed", "Al", "Author 1"])
def test_forgetting_a_short_name_leaves_other_sketches_whole(library, flowers, name):
    sketch = replace(flowers[0], id="7-3ed5-a", extra={"note": "alarm, by Author 12"})
    found = library.sets.create("things")
    found.add(sketch)
    library.authors.enrol(name)
    library.authors.forget(name, keep_sketches=False)
    assert list(found.sketches().values()) == [sketch]
