"""The form of a trained model on disk."""

import zlib
from importlib.resources import files
from typing import TypeVar

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import arrays

# Raise this when an attribute, the embedding or a stored field changes: cached models are then trained again.
VERSION = 3
MODELS = files(__package__) / "models"

T = TypeVar("T")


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
