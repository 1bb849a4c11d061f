"""Every later version must open this library whole. Never write `version_1/` again: migrate it instead.

The first release wrote it, through its window and its API, from generated drawings. `contents.json` is what
that release read back.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from sketch_analyzer import Labeller, Sketch
from sketch_analyzer.expression import templates_with
from sketch_analyzer.expression.records import pose_from
from sketch_analyzer.formats import encode_sketch
from sketch_analyzer.library import Library, SetContents, read_set_contents

KEPT = Path(__file__).with_name("version_1")


@pytest.fixture
def old(home):
    home.mkdir()
    shutil.copy(KEPT / "library.sqlite", home)
    return Library()


def contents(library):
    def plain(sketch):
        return json.loads(encode_sketch(sketch))

    return {
        "sets": [
            [found.name, found.base, [*map(asdict, found.labels())], [*map(plain, found.sketches().values())]]
            for found in library.sets.all()
        ],
        "authors": [asdict(author) for author in library.authors.all()],
        "enrolled": [plain(sketch) for sketch in library.authors.drawings()],
        "attempts": [[a.score, a.time, plain(a.sketch)] for a in library.authors.attempts("Author B")],
        "draft": plain(library.draft.load()),
        "recent": [[recent.time, plain(recent.sketch)] for recent in library.draft.recent()],
        "poses": [[pose.data, plain(pose.sketch)] for pose in library.poses.all()],
        "templates": [template.data for template in library.templates.all()],
        "settings": library.settings.get("face rig"),
    }


def test_it_opens_whole(old):
    assert contents(old) == json.loads((KEPT / "contents.json").read_bytes())


def test_it_has_rows_in_every_table_and_the_columns_of_a_new_library(old, tmp_path):
    def columns(library):
        library.settings.put("opened", True)
        with closing(sqlite3.connect(library.path)) as sql:
            query = "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
            return set(sql.execute(query))

    with closing(sqlite3.connect(old.path)) as sql:
        tables = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        assert all(sql.execute(f"SELECT 1 FROM {table}").fetchone() for (table,) in tables)
    assert columns(old) == columns(Library(tmp_path / "new"))


def test_its_set_labels_its_poses_load_and_its_last_change_can_be_undone(old, flowers):
    assert "花びら" in Labeller.load("Цветы").label(flowers[0]).labels
    assert [pose_from(pose.data, pose.sketch).expression.emotion for pose in old.poses.all()] == [
        "happy",
        "sad",
    ]
    assert "full mouth" in templates_with(item.data for item in old.templates.all()).of_kind("mouth")
    assert old.history.undo(from_any_window=True) == 'delete 1 sketch from "Цветы"'
    assert len(old.sets.get("Цветы").ids()) == 4


def test_its_exported_set_is_read(old, tmp_path):
    other = Library(tmp_path / "other")
    other.sets.merge("hats", read_set_contents(KEPT / "hats.ndjson"))
    assert other.sets.get("hats").base == "face"
    assert other.sets.get("hats").labels() == old.sets.get("hats").labels()
    assert other.sets.get("hats").vocabulary().names()["left eye"] == "eye"


def test_a_set_keeps_its_own_labels_and_answers_when_its_base_gains_or_loses_one(old, tmp_path):
    assert set(Labeller.load("hats").names) <= {label.name for label in old.sets.get("hats").labels()}
    assert old.sets.get("hats").vocabulary().answers("face")["teeth"] == "mouth"

    labels = {"wall": ["wall"], "roof": ["roof"], "door": ["door"], "outline": ["walls and roof"]}
    old.sets.merge("huts", SetContents(base="house", labels=labels))
    outline = [(0, 200), (0, 100), (100, 0), (200, 100), (200, 200), (0, 200)]
    hut = Sketch([outline, [(80, 200), (80, 140), (120, 140), (120, 200)]])
    assert Labeller.load("house").label(hut).pieces
    answer = Labeller.load("huts").label(hut)
    assert (answer.labels, answer.pieces) == (["outline", "door"], [])
