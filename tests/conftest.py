import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Each test has another home, in which matplotlib would list the fonts anew.
os.environ.setdefault("MPLCONFIGDIR", str(Path(__file__).parents[1] / ".pytest_cache/matplotlib"))


@pytest.fixture(scope="session")
def data():
    """The folder of real drawings, which is no part of the project."""
    folder = Path(os.environ.get("SKETCH_ANALYZER_DATA", Path(__file__).parents[2] / "shared/data")).resolve()
    if not folder.is_dir():
        pytest.skip(f"needs the real drawings in {folder}")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home and a data folder of its own, and never touches the user's."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SKETCH_ANALYZER_HOME", str(folder))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return folder
