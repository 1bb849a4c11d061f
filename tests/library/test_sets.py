import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.library import Library


def marks(*labels, at=0):
    return Sketch([[(at, i), (at + 1, i)] for i in range(len(labels))], labels)


def contents(library):
    return [(found.name, found.labels(), found.sketches()) for found in library.sets.all()]


def test_reading_makes_no_file(library, home):
    assert library.sets.all() == library.authors.all() == library.templates.all() == []
    assert library.draft.load() == Sketch()
    assert library.history.undo() is None
    assert not home.exists()


def test_the_library_is_one_file_in_the_moved_home(garden, home):
    assert [file.name for file in home.iterdir()] == ["library.sqlite"]


def test_a_sketch_comes_back_exactly(library):
    stroke = Stroke([(0.1, 1 / 3), (1e9, -2)], times=[1.7e12, 1.7e12 + 0.5])
    sketch = Sketch([stroke, [(3, 4)]], ["a", None], "Author A", "thing", "7", {"recognized": [True]})
    [id] = library.sets.create("things").add(sketch).ids
    assert Library().sets.get(" THINGS").sketches() == {id: sketch}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("mouth", "Mouth "),
        ("left eye", " Left\u00a0 EYE"),
        ("é", "E\u0301"),
        ("Straße", "STRASSE"),
        ("فم", "\u200fفم"),
    ],
)
def test_two_spellings_are_one_label(library, first, second):
    found = library.sets.create("things")
    found.add(marks(first, second))
    assert found.add_labels([second]) == [first]
    assert [(label.name, label.examples, label.sketches) for label in found.labels()] == [(first, 2, 1)]


@pytest.mark.parametrize("name", ["花びら", "पंखुड़ी", "лист", "🌸", "'); DROP TABLE sets; --", "#000001"])
def test_names_in_any_script_are_kept(library, name):
    library.sets.create(name).add(marks(name, "plain"))
    [found] = Library().sets.all()
    assert found.name == name
    assert [sketch.labels for sketch in found.sketches().values()] == [[name, "plain"]]


@pytest.mark.parametrize(
    "name", ["", " \t", "\u200b", "x" * 201, "a\0b", "a\udc80", "Auto", "face", "GARDEN"]
)
def test_a_bad_or_taken_name_is_refused(library, garden, name):
    with pytest.raises(SketchError):
        library.sets.create(name)
    assert library.sets.all() == [garden]


def test_a_failed_change_leaves_nothing_behind(library, garden):
    before = contents(library)
    with pytest.raises(SketchError, match="at most 200"):
        garden.add(marks("new"), marks("x" * 300, at=1))
    assert contents(library) == before


def test_a_drawing_is_added_once(garden, flowers):
    revision = garden.revision
    added = garden.add(flowers[0], flowers[1].with_labels(["weed"] * len(flowers[1].strokes)))
    assert (added.ids, added.new_labels, added.duplicates, added.disagreeing) == ([], [], 2, 1)
    assert garden.revision == revision
    assert len(garden.add(flowers[9], flowers[9]).ids) == 1


def test_a_duplicate_fills_in_missing_labels(library):
    found = library.sets.create("things")
    [id] = found.add(marks("a", None)).ids
    assert found.ids(unfinished=True) == [id]
    assert found.add(marks("b", "c")).completed == 1
    assert found.sketches()[id].labels == ["a", "c"]
    assert found.ids(unfinished=True) == []


def test_labels_are_renamed_merged_and_deleted(library):
    found = library.sets.create("things")
    [id, other] = found.add(marks("a", "b", "c", "d"), marks("d", at=5)).ids
    found.rename_label("A", "first")
    found.merge_labels("b", "c")
    found.delete_label("d")
    found.add_labels(["d"])
    assert found.sketches()[id].labels == ["first", "c", "c", None]
    assert [(label.name, label.examples) for label in found.labels()] == [("first", 1), ("c", 2), ("d", 0)]
    assert found.ids(label="c") == found.labelled_ids() == [id]
    assert list(found.sketches([other, 99, id])) == [other, id]
    with pytest.raises(SketchError, match="merge"):
        found.rename_label("first", "C")


def test_an_edited_sketch_keeps_its_place(garden, flowers):
    ids = garden.ids()
    garden.replace(ids[2], flowers[20])
    assert garden.ids() == ids
    assert garden.sketches()[ids[2]] == flowers[20]
    with pytest.raises(SketchError, match="already has"):
        garden.replace(ids[3], flowers[20])


def test_a_removed_set_says_so(library, garden, flowers):
    library.sets.remove("garden")
    with pytest.raises(SketchError, match="removed"):
        garden.add(flowers[9])


CHANGES = [
    lambda sets, found: found.add(marks("a", "new", at=len(found.ids()) + 10)),
    lambda sets, found: found.add(replace(marks("b", "b", at=1), author="Author A")),
    lambda sets, found: found.delete(*found.ids()[:1]),
    lambda sets, found: found.replace(max(found.ids(), default=0), marks("c", at=3)),
    lambda sets, found: found.add_labels(["empty"]),
    lambda sets, found: found.rename_label("a", "renamed"),
    lambda sets, found: found.merge_labels("b", "a"),
    lambda sets, found: found.delete_label("a"),
    lambda sets, found: sets.rename(found.name, found.name + "!"),
    lambda sets, found: sets.remove(found.name),
]


@settings(max_examples=12)
@example(changes=CHANGES)
@given(changes=st.lists(st.sampled_from(CHANGES), max_size=5))
def test_every_change_can_be_undone_and_redone(tmp_path_factory, changes):
    library = Library(tmp_path_factory.mktemp("home"))
    states = [[]]
    found = library.sets.create("things")
    states.append(contents(library))
    for change in [lambda *_: found.add(marks("a", "b"), marks("b", None, at=1)), *changes]:
        try:
            change(library.sets, found)
        except SketchError:
            assert contents(library) == states[-1]
        if contents(library) != states[-1]:
            states.append(contents(library))
    for state in reversed(states[:-1]):
        assert library.history.undo()
        assert contents(library) == state
    assert library.history.undo() is None
    for state in states[1:]:
        assert library.history.redo()
        assert contents(library) == state


def test_a_sketch_is_found_by_its_points_whatever_its_labels(garden, flowers):
    assert garden.id_of(Sketch(flowers[2].strokes)) == garden.ids()[2]
    assert garden.id_of(flowers[10]) is None


def test_a_new_change_ends_redo(library, garden):
    garden.delete_label("leaf")
    assert library.history.undo() == 'delete the label "leaf" from "garden"'
    garden.add_labels(["thorn"])
    assert library.history.redo() is None


def test_undo_leaves_another_windows_work_alone(library, garden, flowers):
    garden.add(flowers[10])
    theirs = Library().sets.get("garden").add(flowers[11]).ids
    library.history.undo()
    assert garden.ids()[6:] == theirs


@pytest.mark.parametrize(
    "mine", [lambda sets: sets.create("new"), lambda sets: sets.get("garden").add_labels(["bee"])]
)
def test_undo_refuses_to_take_what_another_window_has_built_on(library, garden, mine):
    mine(library.sets)
    for found in Library().sets.all():
        found.add(marks("bee"))
    before = contents(library)
    with pytest.raises(SketchError, match="another window"):
        library.history.undo()
    assert contents(library) == before


def test_a_page_of_5000_sketches_is_read_without_the_others(library):
    found = library.sets.create("many")
    ids = found.add(*(marks("a", at=number) for number in range(5000))).ids
    with closing(sqlite3.connect(library.path)) as sql, sql:
        sql.execute("UPDATE sketches SET ink = x'00' WHERE id NOT BETWEEN ? AND ?", [ids[4000], ids[4023]])
    assert found.ids() == ids
    assert found.labels()[0].examples == 5000
    assert list(found.sketches(ids[4000:4024]).values()) == [marks("a", at=n) for n in range(4000, 4024)]
