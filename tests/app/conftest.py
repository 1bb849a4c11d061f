import pytest

from sketch_analyzer.app.draw import DrawTab
from sketch_analyzer.app.driver import Driver
from sketch_analyzer.app.tab import SharedCards
from sketch_analyzer.app.teach import TeachTab


def draw_and_teach(services):
    teach = TeachTab(services, SharedCards())
    services.naming.teach = teach.learn
    return [DrawTab(services, SharedCards()), teach]


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts the window with its Draw and Teach tabs. File dialogs open in the test's own folder."""
    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda **options: Driver(draw_and_teach, **options)


@pytest.fixture
def drawer(start):
    with start() as driver:
        yield driver
