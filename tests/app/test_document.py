import subprocess
import sys

import pytest

from sketch_analyzer import Sketch, SketchError, Stroke
from sketch_analyzer.app.document import Document, Effect

A, B, C = (Stroke([(x, 0), (x, 10)]) for x in range(3))


def drawn(*strokes):
    document = Document()
    for stroke in strokes:
        document.add(stroke)
    return document


def test_the_document_needs_no_pygame():
    code = "import sys, sketch_analyzer.app.document; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_label_stays_with_its_stroke_when_another_is_erased():
    document = drawn(A, B, C)
    document.label([2], "nose")
    document.erase([0])
    assert document.sketch == Sketch([B, C], [None, "nose"])


def test_every_change_can_be_undone_and_redone():
    document = drawn(A)
    states = [document.sketch]
    for change in (lambda: document.add(B), lambda: document.label([0], "x"), document.clear):
        change()
        states.append(document.sketch)
    for state in states[-2::-1]:
        document.undo()
        assert document.sketch == state
    for state in states[1:]:
        document.redo()
        assert document.sketch == state
    assert not document.can_redo


def test_drawing_after_undo_ends_redo():
    document = drawn(A, B)
    document.undo()
    document.add(C)
    document.redo()
    assert document.sketch.strokes == (A, C)


def test_a_change_that_changes_nothing_is_no_step():
    document = Document()
    document.clear()
    assert not document.can_undo and document.revision == 0


def test_a_step_that_cannot_be_undone_does_not_bar_those_before_it():
    def refuse():
        raise SketchError("in the way")

    document = drawn(A, B)
    document.change(Sketch(), Effect(refuse, refuse))
    with pytest.raises(SketchError):
        document.undo()
    assert document.sketch.strokes == (A, B)
    document.undo()
    assert document.sketch.strokes == (A,)
