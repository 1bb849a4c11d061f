import pytest

from sketch_analyzer.library import Library
from training_sets.generator import generate


@pytest.fixture
def library():
    return Library()


@pytest.fixture(scope="session")
def flowers():
    return generate("flower", 40, seed=1)


@pytest.fixture
def garden(library, flowers):
    """A set of six flowers."""
    found = library.sets.create("garden")
    found.add(*flowers[:6])
    return found
