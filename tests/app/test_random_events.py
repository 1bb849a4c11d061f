from benchmarks.window_monkey import Monkey, sandbox
from sketch_analyzer.app.driver import Driver


def test_random_events_over_all_tabs_crash_nothing_and_lose_nothing(tmp_path):
    with sandbox(tmp_path) as files, Driver() as driver:
        monkey = Monkey(driver, files, seed=1)
        for tab in driver.window.tabs:
            driver.window.show_tab(tab.title)
            monkey.run(monkey.events.total() + 400)
        assert set(monkey.events) == {tab.title for tab in driver.window.tabs}
