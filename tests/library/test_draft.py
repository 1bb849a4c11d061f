from dataclasses import replace

import pytest

from sketch_analyzer import Sketch, SketchError
from sketch_analyzer.library import Library


def recent(library):
    return [drawing.sketch for drawing in library.draft.recent()]


def test_the_draft_comes_back_with_corrections_and_state(library, flowers):
    library.draft.save(flowers[0])
    edited = replace(flowers[0].select([3, 0, 0]), labels=["口", None, None], extra={"tab": "Teach"})
    library.draft.save(edited)
    restarted = Library()
    assert restarted.draft.load() == edited
    assert recent(restarted) == []


def test_new_keeps_the_last_drawing_under_recent(library, flowers):
    for flower in flowers[:2]:
        library.draft.save(flower)
        library.draft.new()
    library.draft.new()
    restarted = Library()
    assert restarted.draft.load() == Sketch()
    assert recent(restarted) == [flowers[1], flowers[0]]


def test_a_recent_drawing_is_discarded(library, flowers):
    library.draft.save(flowers[0])
    library.draft.new(flowers[1])
    [first] = library.draft.recent()
    library.draft.discard(first.id)
    assert recent(library) == []
    assert Library().draft.load() == flowers[1]


def test_two_windows_that_start_from_one_draft_keep_both_drawings(library, flowers):
    library.draft.save(flowers[0].select([0]))
    other = Library()
    other.draft.load()
    for count in (2, 3):
        library.draft.save(flowers[0].select(range(count)))
        other.draft.save(flowers[0].select([0, count + 2]))
    assert recent(other) == [flowers[0].select([0, 1, 2])]
    assert recent(library) == [flowers[0].select([0, 5])]


def test_a_stroke_rewrites_little_of_a_large_draft(library, flowers):
    strokes = [stroke for flower in flowers for stroke in flower.strokes]
    library.draft.save(Sketch(strokes[:-1]))
    before = library.path.read_bytes()
    library.draft.save(Sketch(strokes))
    after = library.path.read_bytes()
    assert sum(before[i : i + 4096] != after[i : i + 4096] for i in range(0, len(after), 4096)) < 12


def test_poses_keep_their_order_sketches_and_data(library, flowers):
    ids = [library.poses.add({"hold": hold}, flowers[hold]) for hold in range(3)]
    library.poses.move(library.poses.add({"hold": 9}), 1)
    library.poses.move(ids[2], 0)
    library.poses.replace(ids[0], {"hold": 0.5})
    library.poses.remove(ids[1])
    library.templates.add({"part": "mouth"})
    library.settings.put("mirror", True)
    restarted = Library()
    assert [(pose.data["hold"], pose.sketch) for pose in restarted.poses.all()] == [
        (2, flowers[2]),
        (0.5, flowers[0]),
        (9, Sketch()),
    ]
    assert [template.data for template in restarted.templates.all()] == [{"part": "mouth"}]
    assert (restarted.settings.get("mirror"), restarted.settings.get("rate", 30)) == (True, 30)
    with pytest.raises(SketchError, match="no longer"):
        library.poses.move(ids[1], 0)
