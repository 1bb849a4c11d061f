import pytest

from demos.authorship import HANDS


@pytest.fixture(scope="session")
def enrolled():
    """Three generated drawings by each of three generated hands."""
    return [each for seed, hand in enumerate(HANDS) for each in hand.draw("house", "fish", "car", seed=seed)]


@pytest.fixture(scope="session")
def faces():
    """A face by each of the same hands."""
    return [hand.draw("face", seed=9)[0] for hand in HANDS]
