"""Real processes that write to a library. Run as `python processes.py SCENARIO`; prints what it saw as JSON.

They are forked from this one, which has done the importing, so that a hundred take a few seconds.
"""

import itertools
import json
import multiprocessing
import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.library import Library, SetContents


def stroke(number, writer=0):
    return Stroke(np.arange(40).reshape(20, 2) + np.array([number, 1000 * writer]))


def sketch(number, writer=0):
    return Sketch([stroke(number, writer), stroke(number + 1, writer)], ["a", f"b{number % 3}"])


def fork(work):
    pid = os.fork()
    if pid == 0:
        try:
            work()
            os._exit(0)
        except BaseException:
            sys.excepthook(*sys.exc_info())
            os._exit(1)
    return pid


def draw_and_teach(acknowledge):
    """Goes on from what the library holds, and acknowledges each save after it has returned."""
    library = Library()
    strokes = list(library.draft.load().strokes)
    found = library.sets.find("things") or library.sets.create("things")
    acknowledge(b".")
    for number in itertools.count(len(found.ids()), 2):
        strokes.append(stroke(len(strokes)))
        library.draft.save(Sketch(strokes))
        acknowledge(b"d")
        found.add(sketch(number), sketch(number + 1))
        acknowledge(b"s")


def kill():
    """For each kill: saves acknowledged but missing, and saves found beyond those acknowledged."""
    chance = random.Random(0)
    strokes = pairs = 0
    rounds = []
    for _ in range(100):
        reader, writer = os.pipe()
        pid = fork(lambda writer=writer: draw_and_teach(lambda sign: os.write(writer, sign)))
        os.close(writer)
        with os.fdopen(reader, "rb") as signs:
            saved = signs.read(chance.randint(1, 3))
            time.sleep(chance.uniform(0, 0.01))
            os.kill(pid, signal.SIGKILL)
            killed = os.waitpid(pid, 0)[1] == signal.SIGKILL
            saved += signs.read()
        library = Library()
        torn = library.path.with_name("library.sqlite-journal").exists()
        draft, found = library.draft.load(), library.sets.get("things")
        ids = found.ids()
        latest = list(found.sketches(ids[-4:]).values())
        rounds.append(
            {
                "killed": killed,
                "mid_transaction": torn,
                "unacknowledged": [
                    len(draft.strokes) - strokes - saved.count(b"d"),
                    len(ids) / 2 - pairs - saved.count(b"s"),
                ],
                "whole": list(draft.strokes) == [stroke(i) for i in range(len(draft.strokes))]
                and latest == [sketch(i) for i in range(len(ids))[-4:]],
            }
        )
        strokes, pairs = len(draft.strokes), len(ids) / 2
    return rounds


def kill_upgrades():
    """Kills an upgrade at every statement that it runs and every file that it moves or deletes."""
    path, kept = Library().path, Path(__file__).with_name("version_1") / "library.sqlite"
    path.parent.mkdir()

    def upgrade_until(moment):
        countdown = itertools.count(moment, -1)

        def tick(*_):
            if not next(countdown):
                os.kill(os.getpid(), signal.SIGKILL)

        def connect(*arguments, real=sqlite3.connect, **options):
            sql = real(*arguments, **options)
            sql.set_trace_callback(tick)
            return sql

        sqlite3.connect = connect
        sys.addaudithook(lambda event, _: event in ("os.remove", "os.rename") and tick())
        Library().sets.all()

    def dump():
        Library().sets.all()
        with closing(sqlite3.connect(path)) as sql:
            return list(sql.iterdump())

    shutil.copy(kept, path)
    expected, rounds = dump(), []
    while True:
        shutil.copy(kept, path)
        if not os.waitpid(fork(partial(upgrade_until, len(rounds))), 0)[1]:
            return rounds
        copied = path.with_name("library-before-upgrade.sqlite").exists()
        whole = dump() == expected
        rounds.append(
            {"copied": copied, "whole": whole, "files": [file.name for file in path.parent.iterdir()]}
        )


def add_and_draw(writer, all_started):
    library = Library()
    library.draft.load()
    all_started.wait()  # A window that started late would go on with the other's drawing.
    for number in range(15):
        library.sets.merge("things", SetContents([sketch(number, writer)]))
        if writer < 2:
            library.draft.save(Sketch(stroke(i, writer) for i in range(number + 1)))


def together():
    """Two windows and a command start at once, before there is a library."""
    barrier = multiprocessing.Barrier(3, timeout=60)
    writers = [multiprocessing.Process(target=add_and_draw, args=[writer, barrier]) for writer in range(3)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    return [writer.exitcode for writer in writers]


def _obstructed(lift):
    """The errors of two saves that cannot be made; then the obstacle is lifted and the draft is saved."""
    library = Library()
    drawing = Sketch([*library.draft.load().strokes, *map(stroke, range(200))])
    errors = []
    for save in (lambda: library.draft.save(drawing), lambda: library.sets.get("garden").add(drawing)):
        try:
            save()
        except SketchError as error:
            errors.append(str(error))
    seen = {"errors": errors, "strokes": len(Library().draft.load().strokes)}
    lift()
    library.draft.save(drawing)
    return seen


def full_disk():
    """The system refuses to let any file grow beyond the library's size."""
    import resource  # Windows has none.

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (Library().path.stat().st_size, limits[1]))
    return _obstructed(lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limits))


def read_only():
    folder, user = Library().path.parent, os.geteuid()
    Library(folder / "none").sets.all()  # Reads the schema while the program's own files are in reach.
    folder.chmod(0o555)
    os.seteuid(user or 65534)  # Permissions do not bind root.
    return _obstructed(lambda: (os.seteuid(user), folder.chmod(0o700)))


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]]()))
