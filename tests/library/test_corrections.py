"""All that a person says about a drawing, and how its strokes look, is kept wherever the drawing is."""

from dataclasses import replace

import pytest

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.ink import Group, Span
from sketch_analyzer.library import Label, Library, SetContents, export_set, learning, read_set_contents

LINE = [[0, 0], [50, 90], [99, 0]]
HUT = Sketch(
    [Stroke(LINE, colour="#d94f30", id=70), Stroke([[5, 6]], width=2.5, id=3), Stroke(LINE, id=9)],
    [None, "door", "wall"],
    traced=True,
    spans=[Span(9, 0, 0.5, "wall"), Span(70, 0, 0.25, "wall"), Span(70, 0.25, 1, "roof")],
    things=[Group((3,), "sun"), Group((70, 9))],
    parts=[Group((3, 70))],
    extra={"canvas": {"own": True}, "fills": [{"colour": "#ffee00", "outline": [[9, 0], [9, 0.5], [9, 1]]}]},
)


@pytest.fixture
def huts(library):
    library.sets.merge("huts", SetContents([HUT]))
    return library.sets.get("huts")


def only_sketch(training_set):
    [sketch] = training_set.sketches().values()
    return sketch


def test_it_is_kept_in_drafts_recent_poses_and_enrolments(library):
    library.draft.save(HUT.select([2, 1]))
    library.draft.save(HUT)
    assert Library().draft.load() == HUT
    library.draft.new()
    library.poses.add({}, HUT)
    library.authors.enrol("Author A", [HUT])
    assert library.draft.recent()[0].sketch == library.poses.all()[0].sketch == HUT
    assert library.authors.drawings() == [replace(HUT, labels=None, author="Author A")]


def test_it_travels_with_an_exported_set_as_do_label_colours(huts, tmp_path):
    huts.colour_label("Roof", "#FF8800")
    export_set(huts, tmp_path / "huts.ndjson")
    other = Library(tmp_path / "other")
    other.sets.merge("huts", read_set_contents(tmp_path / "huts.ndjson").relabelled({"roof": "top"}))
    assert only_sketch(other.sets.get("huts")) == HUT.relabelled(lambda label: label.replace("roof", "top"))
    assert other.sets.get("huts").colours() == {"top": "#ff8800"}


def test_a_colour_is_checked_follows_a_renaming_and_can_be_undone(library, huts):
    revision = huts.revision
    with pytest.raises(SketchError, match="written like"):
        huts.colour_label("roof", "red")
    huts.colour_label("roof", "#ff8800")
    huts.rename_label("roof", "top")
    assert (huts.colours(), huts.revision) == ({"top": "#ff8800"}, revision)
    library.history.undo()
    library.history.undo()
    assert huts.colours() == {}


def test_the_labels_of_spans_count_and_change_like_those_of_strokes(huts):
    assert huts.labels() == [
        Label("door", 1, 1, False),
        Label("wall", 2, 1, False),
        Label("roof", 1, 1, False),
    ]
    assert (huts.ids("roof"), huts.ids(unfinished=True)) == (huts.ids(), [])
    huts.rename_label("roof", "top")
    assert [span.label for span in only_sketch(huts).spans] == ["wall", "wall", "top"]
    huts.delete_label("door")
    huts.merge_labels("wall", "top")
    assert [span.label for span in only_sketch(huts).spans] == ["top"] * 3
    [taught] = learning.chosen_sketches(huts, 10).values()
    assert {span.label for span in taught.spans} == {taught.labels[2]} != {None}
    huts.delete_label("top")
    assert (only_sketch(huts).used_labels(), huts.labelled_ids()) == ([], [])


def test_a_duplicate_brings_what_the_stored_sketch_lacks(library):
    found = library.sets.create("huts")
    found.add(Sketch([stroke.points for stroke in HUT.strokes], [None, None, "fence"]))
    assert found.add(HUT).completed == 1
    stored = only_sketch(found)
    assert stored.labels == [None, "door", "fence"]
    assert stored.spans == (Span(0, 0, 0.25, "wall"), Span(0, 0.25, 1, "roof"))
    assert stored.things == (Group((1,), "sun"), Group((0, 2)))
