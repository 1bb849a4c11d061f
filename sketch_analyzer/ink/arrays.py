"""Values that hold numpy arrays, as MessagePack: nothing in it is executable."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

T = TypeVar("T")


def encode(value: object) -> bytes:
    return msgspec.msgpack.encode(
        value, enc_hook=lambda array: (array.dtype.str, array.shape, array.tobytes())
    )


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    return msgspec.msgpack.decode(data, type=kind, dec_hook=_array)


@cache
def read(file: Path, kind: type) -> Any:
    """A model that comes with the program. It is read once, when first needed."""
    return decode(file.read_bytes(), kind)


def _array(_: type, stored: Any) -> np.ndarray:
    dtype, shape, data = stored
    return np.frombuffer(data, dtype).reshape(shape)
