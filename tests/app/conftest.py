import pytest

from sketch_analyzer.app.driver import Driver


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts the window with its Draw and Teach tabs. File dialogs open in the test's own folder."""
    from sketch_analyzer.app.draw import DrawTab
    from sketch_analyzer.app.teach import TeachTab

    monkeypatch.setenv("HOME", str(tmp_path))
    return lambda **options: Driver([DrawTab, TeachTab], **options)


@pytest.fixture
def drawer(start):
    with start() as driver:
        yield driver
