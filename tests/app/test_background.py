import os
import threading
from functools import partial

import pytest

from sketch_analyzer import SketchError
from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.tab import Tab


@pytest.fixture
def person():
    with Driver(alone(Tab)) as driver:
        yield driver


def test_the_latest_request_wins(person):
    gate, ran, answers = threading.Event(), [], []
    person.window.services.background.run("key", gate.wait, answers.append)
    person.window.services.background.start_waiting()
    for number in range(3):
        person.window.services.background.run("key", lambda n=number: ran.append(n) or n, answers.append)
    gate.set()
    person.settle()
    assert ran == answers == [2]


def test_drawing_goes_on_during_slow_work_whose_stale_answer_is_dropped(person):
    gate, answers = threading.Event(), []
    person.window.services.background.analyse("key", gate.wait, answers.append)
    person.window.services.background.start_waiting()
    person.stroke([(300, 300), (400, 400)])
    assert len(person.window.workspace.sketch.strokes) == 1
    gate.set()
    person.settle()
    assert answers == []


def test_a_failure_in_the_background_is_a_message_and_the_window_goes_on(person):
    person.window.services.background.run("key", lambda: 1 / 0, print)
    with pytest.raises(ZeroDivisionError):  # The driver passes on what the window has logged.
        person.settle()
    person.drag([(300, 300), (400, 400)])
    assert person.shows("Something went wrong (ZeroDivisionError")
    assert len(person.window.workspace.sketch.strokes) == 1
    person.click("OK")
    assert not person.message


def test_a_users_error_in_the_background_is_shown_as_it_is(person):
    def refuse():
        raise SketchError("that cannot be done")

    person.window.services.background.store("key", refuse)
    person.settle()
    assert person.message == "That cannot be done"


def test_a_training_process_that_dies_is_replaced(person):
    answers = []
    person.window.services.background.train("key", partial(os._exit, 1), answers.append)
    person.settle()
    assert "interrupted" in person.message
    person.window.services.background.train("key", os.getpid, answers.append)
    person.settle()
    assert len(answers) == 1 and answers[0] != os.getpid()
