import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from sketch_analyzer.library import Library, LibraryError

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, setrlimit or seteuid, which Windows lacks")


def run(scenario):
    script = Path(__file__).with_name("processes.py")
    return json.loads(
        subprocess.run([sys.executable, script, scenario], stdout=subprocess.PIPE, check=True).stdout
    )


@posix
def test_killing_a_process_at_100_random_moments_loses_no_finished_save():
    rounds = run("kill")
    assert [(seen["killed"], seen["whole"]) for seen in rounds] == [(True, True)] * 100
    assert all(seen["unacknowledged"] in ([0, 0], [1, 0], [0, 1]) for seen in rounds)
    assert sum(seen["mid_transaction"] for seen in rounds) >= 5


@posix
def test_killing_an_upgrade_at_any_step_loses_nothing_and_leaves_nothing():
    rounds = run("kill_upgrades")
    assert [(seen["whole"], seen["files"]) for seen in rounds] == [(True, ["library.sqlite"])] * len(rounds)
    assert sum(seen["copied"] for seen in rounds) >= 5


@posix
@pytest.mark.parametrize(("scenario", "cause"), [("full_disk", "disk is full"), ("read_only", "read-only")])
def test_a_library_that_cannot_be_upgraded_yet_is_read_all_the_same(monkeypatch, scenario, cause):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("SKETCH_ANALYZER_HOME", folder)
        shutil.copy(Path(__file__).with_name("version_1") / "library.sqlite", folder)
        seen = run(scenario)
        assert cause in seen["errors"][0]
        assert 0 < seen["strokes"] == len(Library().draft.load().strokes) - 200


def test_two_windows_and_a_command_at_once_lose_nothing(library):
    assert run("together") == [0, 0, 0]
    assert len(library.sets.get("things").ids()) == 45
    drawings = [recent.sketch for recent in library.draft.recent()]
    assert sorted((len(sketch.strokes), sketch.strokes[-1].points[0, 1]) for sketch in drawings) == [
        (15, 1),
        (15, 1001),
    ]


@posix
@pytest.mark.parametrize(("scenario", "cause"), [("full_disk", "disk is full"), ("read_only", "read-only")])
def test_a_save_that_cannot_be_made_keeps_the_old_data_and_works_later(flowers, monkeypatch, scenario, cause):
    with tempfile.TemporaryDirectory() as folder:  # One that another user can reach.
        monkeypatch.setenv("SKETCH_ANALYZER_HOME", folder)
        library = Library()
        library.sets.create("garden").add(flowers[0])
        library.draft.save(flowers[1])
        seen = run(scenario)
        assert [cause in error and folder in error for error in seen["errors"]] == [True, True]
        assert seen["strokes"] == len(flowers[1].strokes)
        assert list(library.sets.get("garden").sketches().values()) == flowers[:1]
        assert len(library.draft.load().strokes) == len(flowers[1].strokes) + 200


def test_any_folder_name_reaches_sqlite_as_it_is(tmp_path):
    # Two slashes, as a Windows share begins, would make a URI's host.
    prefix = "//?/" if os.name == "nt" else "/"
    for folder in (f"{prefix}{tmp_path}/share", tmp_path / "50% #1 Łódź & co"):
        Library(folder).sets.create("garden")
        assert Library(folder).sets.find("garden")


def test_an_error_that_is_not_damage_is_not_called_that(library, garden):
    with pytest.raises(LibraryError, match="no such function"), library.history.database.read() as sql:
        sql.execute("SELECT missing_from_this_sqlite()")


def test_a_home_that_cannot_be_made_says_why(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LibraryError, match=r"cannot save to .*file"):
        Library(tmp_path / "file" / "home").sets.create("garden")


def other_database(_):
    with closing(sqlite3.connect(":memory:")) as sql:
        sql.execute("CREATE TABLE notes (text)")
        return sql.serialize()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"not a library" * 999, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:4096] + bytes(len(data) - 4096), "damaged"),
        (other_database, "damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer"),
    ],
    ids=["emptied", "overwritten", "cut off", "zeroed", "another program's", "newer"],
)
def test_a_damaged_or_newer_file_is_neither_opened_as_empty_nor_written(
    library, garden, flowers, spoil, cause
):
    spoiled = spoil(library.path.read_bytes())
    library.path.write_bytes(spoiled)
    for use in (Library().sets.all, Library().draft.load, lambda: Library().draft.save(flowers[0])):
        with pytest.raises(LibraryError, match=cause):
            use()
    assert library.path.read_bytes() == spoiled


def test_one_changed_digit_in_a_drawing_is_noticed(library, flowers):
    found = library.sets.create("garden")
    found.add(flowers[0])
    data = bytearray(library.path.read_bytes())
    data[data.index(b'"drawing":[[[') + 13] ^= 1
    library.path.write_bytes(data)
    with pytest.raises(LibraryError, match="damaged"):
        found.sketches()
