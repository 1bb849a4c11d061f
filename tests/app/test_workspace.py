import subprocess
import sys

import pytest

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.app.workspace import Effect, Workspace
from sketch_analyzer.app.workspace.selection import ink_of

A, B, C = (Stroke([(x, 0), (x, 10)]) for x in range(3))


def drawn(*strokes):
    workspace = Workspace()
    for stroke in strokes:
        workspace.add(stroke)
    return workspace


def test_the_document_needs_no_pygame():
    code = "import sys, sketch_analyzer.app.workspace; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_label_stays_with_its_stroke_when_another_is_erased():
    workspace = drawn(A, B, C)
    workspace.label(ink_of(workspace.sketch, [2]), "nose")
    workspace.erase([0])
    assert (workspace.sketch.strokes, workspace.sketch.labels) == ((B, C), [None, "nose"])


def test_every_change_can_be_undone_and_redone():
    workspace = drawn(A)
    states = [workspace.sketch]
    for change in (
        lambda: workspace.add(B),
        lambda: workspace.label(ink_of(workspace.sketch, [0]), "x"),
        workspace.clear,
    ):
        change()
        states.append(workspace.sketch)
    for state in states[-2::-1]:
        workspace.undo()
        assert workspace.sketch == state
    for state in states[1:]:
        workspace.redo()
        assert workspace.sketch == state
    assert not workspace.history.can_redo


def test_drawing_after_undo_ends_redo():
    workspace = drawn(A, B)
    workspace.undo()
    workspace.add(C)
    workspace.redo()
    assert workspace.sketch.strokes == (A, C)


def test_a_change_that_changes_nothing_is_no_step():
    workspace = Workspace()
    workspace.clear()
    assert not workspace.history.can_undo and workspace.revision == 0


def test_a_step_that_cannot_be_undone_does_not_bar_those_before_it():
    def refuse():
        raise SketchError("in the way")

    workspace = drawn(A, B)
    workspace.change(Sketch(), Effect(refuse, refuse))
    with pytest.raises(SketchError):
        workspace.undo()
    assert workspace.sketch.strokes == (A, B)
    workspace.undo()
    assert workspace.sketch.strokes == (A,)
