"""The subjects that come with the program."""

from functools import lru_cache

from sketch_analyzer.errors import check_choice
from sketch_analyzer.labelling.model import Model
from sketch_analyzer.labelling.settings import METHODS
from sketch_analyzer.labelling.storage import MODELS, unpack

MAIN = ("face", "house", "car")  # Those that come with an example, and are offered first.
BUNDLED = (
    *MAIN,
    *("person", "cat", "flower", "tree", "fish", "sun"),
    *("airplane", "alarm_clock", "ambulance", "ant", "apple", "backpack", "basket", "butterfly", "cactus"),
    *("calculator", "campfire", "candle", "coffee_cup", "crab", "duck", "ice_cream", "pig", "pineapple"),
    "suitcase",
)


def model_file(name: str, method: str) -> str:
    return f"{name}.model" if method == "default" else f"{name}.{method}.model"


@lru_cache(maxsize=12)
def bundled_model(name: str, method: str = "default") -> Model:
    check_choice("bundled subject", name, BUNDLED)
    check_choice("method", method, METHODS)
    return unpack((MODELS / model_file(name, method)).read_bytes(), Model)
