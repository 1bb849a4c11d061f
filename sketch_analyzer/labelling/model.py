"""All that a trained labeller knows, and its form on disk: compressed MessagePack, nothing executable."""

import zlib
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, TypeVar

import msgspec
import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.labelling.passes import Extension, Passes
from sketch_analyzer.labelling.svm import Svm

# Raise this whenever an attribute or a stored field changes: cached models are then trained again.
VERSION = 1
MODELS = files(__package__) / "models"
OTHER_SUBJECTS = "other-subjects.rows"  # What a user's set is told apart from: the main subjects, and others.

T = TypeVar("T")


@dataclass
class Model:
    """One of `passes`, `extension` and `paper` gives the evidence."""

    subject: str
    names: list[str | None]  # None stands for stray marks, unless the subject calls them "other".
    repeats: list[bool]
    groupings: tuple[str, ...]
    sharpness: float = 2.5  # Log-odds for each unit of score: what makes confidence a probability.
    recogniser: Svm | None = None
    passes: Passes | None = None
    extension: Extension | None = None
    paper: Svm | None = None


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.msgpack.encode((VERSION, value), enc_hook=_from_array))


def unpack(data: bytes, kind: type[T]) -> T:
    try:
        version, value = msgspec.msgpack.decode(zlib.decompress(data), type=tuple[int, msgspec.Raw])
        if version == VERSION:
            return msgspec.msgpack.decode(value, type=kind, dec_hook=_to_array)
    except (zlib.error, msgspec.MsgspecError) as error:
        raise SketchError(f"the model is damaged: {error}") from error
    raise SketchError("the model was made for other attributes, and must be trained again")


def _from_array(array: np.ndarray) -> Any:
    return array.dtype.str, array.shape, array.tobytes()


def _to_array(_: type, stored: Any) -> np.ndarray:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape)
