"""All that a trained labeller knows, and its form on disk."""

import zlib
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeVar

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import arrays
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.result import OTHER
from sketch_analyzer.labelling.svm import Svm
from sketch_analyzer.things.recogniser import Prototype

# Raise this whenever an attribute or a stored field changes: cached models are then trained again.
VERSION = 2
MODELS = files(__package__) / "models"

T = TypeVar("T")


@dataclass
class Model:
    """One of `passes`, `extension` and `paper` gives the evidence."""

    subject: str
    names: list[str | None]  # None stands for stray marks, unless the subject calls them "other".
    repeats: list[bool]
    groupings: tuple[str, ...]
    sharpness: float = 2.5  # Log-odds for each unit of score: what makes confidence a probability.
    prototype: Prototype | None = None  # How the recogniser finds a taught subject. None if bundled.
    passes: Passes | None = None
    extension: Extension | None = None
    paper: Svm | None = None


def stray_label(names: list[str | None]) -> int:
    """The number of the label that stray marks get."""
    return names.index(OTHER if OTHER in names else None)


def pack(value: object) -> bytes:
    return zlib.compress(arrays.encode((VERSION, value)))


def unpack(data: bytes, kind: type[T]) -> T:
    try:
        version, value = arrays.decode(zlib.decompress(data), tuple[int, msgspec.Raw])
        if version == VERSION:
            return arrays.decode(value, kind)
    except (zlib.error, msgspec.MsgspecError) as error:
        raise SketchError(f"the model is damaged: {error}") from error
    raise SketchError("the model was made for other attributes, and must be trained again")
