from dataclasses import replace

import pytest

from sketch_analyzer import SketchError, read_sketches, write_sketches
from sketch_analyzer.library import Library, export_set, read_set_contents


def test_three_homes_are_merged_into_one(library, flowers, tmp_path):
    handed_out = library.sets.create("flowers")
    for label in ("stem", "petal", "centre", "leaf", "thorn"):
        handed_out.add_labels([label])
    export_set(handed_out, tmp_path / "empty.ndjson")

    spellings = [{}, {"petal": "Petal "}, {"stem": "stalk"}]
    files = [tmp_path / f"laptop {number}.ndjson" for number in range(3)]
    for number, (spelling, file) in enumerate(zip(spellings, files, strict=True)):
        laptop = Library(tmp_path / f"home {number}")
        contents = read_set_contents(tmp_path / "empty.ndjson")
        laptop.sets.merge(contents.name, contents)
        theirs = laptop.sets.get("flowers")
        assert theirs.labels() == handed_out.labels()
        for flower in flowers[3 * number : 3 * number + 3]:
            theirs.add(flower.with_labels(spelling.get(label, label) for label in flower.labels))
        export_set(theirs, file)

    contents = read_set_contents(*files)
    before = library.path.read_bytes()
    assert library.sets.preview("flowers", contents).new_labels == ["stalk"]
    assert library.path.read_bytes() == before
    assert library.sets.merge("flowers", contents.relabelled({"stalk": "stem"})).new_labels == []
    assert [(one.strokes, one.labels, one.word) for one in handed_out.sketches().values()] == [
        (one.strokes, one.labels, "flower") for one in flowers[:9]
    ]

    again = library.sets.merge("flowers", read_set_contents(*files))
    assert (again.ids, again.new_labels, again.duplicates) == ([], [], 9)
    library.history.undo()
    assert handed_out.ids() == []


def test_an_exported_set_is_an_ordinary_sketch_file(garden, flowers, tmp_path):
    assert export_set(garden, tmp_path / "out.ndjson") == 6
    read = read_sketches(tmp_path / "out.ndjson")
    assert [(sketch.strokes, sketch.labels) for sketch in read] == [
        (f.strokes, f.labels) for f in flowers[:6]
    ]


@pytest.mark.parametrize("authors", [False, True])
def test_authors_are_exported_only_when_asked(garden, flowers, tmp_path, authors):
    garden.add(replace(flowers[9], author="Tom Lee", id="QzHouse4"))
    garden.add(replace(flowers[10], id="qz_maria_02", word="qz", extra={"file": "Qz.png", "generated": "qz"}))
    export_set(garden, tmp_path / "out.ndjson", authors=authors)
    assert ("qz" in (tmp_path / "out.ndjson").read_text().lower()) == authors


def test_a_based_on_set_travels_with_its_base_and_changed_labels(library, tmp_path):
    faces = library.sets.create("visages", base="face")
    faces.rename_label("mouth", "bouche")
    faces.merge_labels("left eye", "right eye")
    faces.delete_label("moustache")
    faces.add_labels(["chapeau"])
    export_set(faces, tmp_path / "out.ndjson")
    other = Library(tmp_path / "other")
    assert other.sets.merge("theirs", read_set_contents(tmp_path / "out.ndjson")).new_labels == ["chapeau"]
    theirs = other.sets.get("theirs")
    assert (theirs.base, theirs.labels()) == ("face", faces.labels())
    assert theirs.vocabulary().names()["left eye"] == "right eye"


@pytest.mark.parametrize(("description", "message"), [({"version": 2}, "newer"), ({"version": 1}, "damaged")])
def test_an_unreadable_description_is_refused(flowers, tmp_path, description, message):
    write_sketches([replace(flowers[0], extra={"sketch_analyzer_set": description})], tmp_path / "set.ndjson")
    with pytest.raises(SketchError, match=f"set.ndjson:1: .*{message}"):
        read_set_contents(tmp_path / "set.ndjson")
