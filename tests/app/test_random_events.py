import pytest

from benchmarks.window_monkey import Monkey, sandbox
from sketch_analyzer.app.driver import Driver, alone
from sketch_analyzer.app.tab import Tab


def test_random_events_over_all_tabs_crash_nothing_and_lose_nothing(tmp_path):
    with sandbox(tmp_path) as files, Driver() as driver:
        monkey = Monkey(driver, files, seed=1)
        for tab in driver.window.tabs.all:
            tab.come_to_front()
            monkey.run(monkey.events.total() + 400)
        assert set(monkey.events) == {tab.title for tab in driver.window.tabs.all}


@pytest.mark.parametrize(
    "broken, complaint",
    [
        ("app.services.draft.DraftKeeper.move_to_recent", "was lost"),
        ("library.draft.Draft.save", "lost|not kept"),
    ],
)
def test_the_random_events_notice_lost_work(tmp_path, monkeypatch, broken, complaint):
    monkeypatch.setattr(f"sketch_analyzer.{broken}", lambda *args: None)
    with (
        sandbox(tmp_path) as files,
        Driver(alone(Tab)) as driver,
        pytest.raises(AssertionError, match=complaint),
    ):
        Monkey(driver, files, seed=1).run(2000)
