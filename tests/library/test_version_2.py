"""Every later version must open this library whole. Never write `version_2/` again: migrate it instead.

The program wrote it, through its API, from generated drawings. `contents.json` is what it read back.
"""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from sketch_analyzer.expression.records import pose_from
from sketch_analyzer.formats import encode_sketch
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.library import Library, read_set_contents
from sketch_analyzer.library.classes import Role

KEPT = Path(__file__).with_name("version_2")


@pytest.fixture
def old(home):
    home.mkdir()
    shutil.copy(KEPT / "library.sqlite", home)
    return Library()


def plain(sketch):
    return json.loads(encode_sketch(sketch))


def set_contents(found):
    sketches = [*map(plain, found.sketches().values())]
    return [found.name, found.base, [*map(asdict, found.labels())], found.colours(), sketches]


def contents(library):
    def pupils(kept):
        return [[one.name, one.time, one.data, plain(one.sketch)] for one in library.classes.pupils(kept.id)]

    return {
        "sets": [*map(set_contents, library.sets.all())],
        "authors": [asdict(author) for author in library.authors.all()],
        "enrolled": [plain(sketch) for sketch in library.authors.drawings()],
        "attempts": [[a.score, a.time, plain(a.sketch)] for a in library.authors.attempts("Author B")],
        "draft": plain(library.draft.load()),
        "recent": [[recent.time, plain(recent.sketch)] for recent in library.draft.recent()],
        "poses": [[pose.data, plain(pose.sketch)] for pose in library.poses.all()],
        "classes": [[kept.name, kept.role, kept.folder, pupils(kept)] for kept in library.classes.all()],
        "settings": library.settings.get("take name"),
    }


def test_it_opens_whole(old):
    assert contents(old) == json.loads((KEPT / "contents.json").read_bytes())


def test_its_marks_and_pose_load_and_its_last_change_can_be_undone(old):
    [marked] = old.classes.all(Role.TEACHER)
    [row] = Markbook(old, marked.id).table().rows
    assert (row.name, row.mark.comment) == ("Pupil B", "Well done")
    assert [pose_from(pose.data, pose.sketch).expression.is_face for pose in old.poses.all()] == [True]
    assert old.history.undo(from_any_window=True) == 'delete 1 sketch from "Hütten"'
    assert len(old.sets.get("Hütten").ids()) == 4


def test_its_exported_set_is_read(old, tmp_path):
    other = Library(tmp_path / "other")
    other.sets.merge("Hütten", read_set_contents(KEPT / "huts.ndjson"))
    assert set_contents(other.sets.get("Hütten")) == set_contents(old.sets.get("Hütten"))
