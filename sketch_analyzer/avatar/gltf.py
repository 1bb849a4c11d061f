"""A glTF file, binary or text: its description, and the numbers and pictures that it refers to."""

import struct
from base64 import b64decode
from codecs import BOM_UTF8
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec
import numpy as np

from sketch_analyzer.avatar.schema import Gltf, Resource
from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.limits import read_at_most
from sketch_analyzer.ink import Array

LARGEST_FILE = 256 * 2**20  # Bytes, with all the files that a .gltf refers to.
LARGEST_JSON = 32 * 2**20  # Bytes, in a binary file.
MOST_NUMBERS = 200_000_000  # In all that is read from accessors.
MOST_ROWS = 6_000_000  # In one accessor.

MAGIC, JSON_CHUNK, BINARY_CHUNK = b"glTF", b"JSON", b"BIN\0"
_COMPRESSIONS = {
    "KHR_draco_mesh_compression": "Draco",
    "EXT_meshopt_compression": "meshopt",
    "KHR_meshopt_compression": "meshopt",
    "KHR_texture_basisu": "KTX2",
}
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class GltfFile:
    """`json` is the file's description as written, `gltf` the part that is read, and `buffers` its data."""

    def __init__(self, path: Path, data: bytes) -> None:
        self._folder = path.resolve().parent
        self._bytes_left, self._numbers_left = LARGEST_FILE - len(data), MOST_NUMBERS
        text, binary = _chunks(memoryview(data)) if data.startswith(MAGIC) else (data, b"")
        text = bytes(text).removeprefix(BOM_UTF8).strip(b"\0 \t\r\n")
        if not text.startswith(b"{"):
            raise SketchError("is no glTF or VRM file")
        self.json: dict[str, Any] = msgspec.json.decode(text)
        self.gltf = msgspec.convert(self.json, Gltf, strict=False)
        if not self.gltf.asset.version.startswith("2."):
            raise SketchError("is not glTF 2: export it again from a newer program")
        for extension in self.gltf.extensions_required:
            if name := _COMPRESSIONS.get(extension):
                raise SketchError(f"uses {name} compression, which cannot be read: export it again without")
        self.buffers = [
            memoryview(binary if b.uri is None else self._fetch(b.uri)) for b in self.gltf.buffers
        ]

    def image(self, image: Resource) -> bytes:
        """The bytes of a picture file."""
        if image.buffer_view is not None:
            return bytes(self._view(image.buffer_view))
        return self._fetch(image.uri or "")

    def array(self, index: int, rows: Array | None = None) -> Array:
        """An accessor's values, shaped (count, components), or only these `rows`, given in rising order.

        Normalised integers become floats.
        """
        accessor = self.gltf.accessors[index]
        kind, width = np.dtype(_COMPONENTS[accessor.component_type]), _WIDTHS[accessor.type]
        sparse = accessor.sparse
        self._numbers_left -= width * (
            (accessor.count if rows is None else len(rows)) + (sparse.count if sparse else 0)
        )
        if accessor.count > MOST_ROWS or self._numbers_left < 0:
            raise SketchError("too large: it has too many vertices and shapes")
        rows = np.arange(accessor.count) if rows is None else rows
        if accessor.buffer_view is None:
            values = np.zeros((len(rows), width), kind)
        else:
            values = self._rows(accessor.buffer_view, accessor.byte_offset, kind, accessor.count, width)[rows]
        if sparse and len(rows):
            where, what = sparse.indices, sparse.values
            row_kind = np.dtype(_COMPONENTS[where.component_type])
            changed = self._rows(where.buffer_view, where.byte_offset, row_kind, sparse.count, 1)[:, 0]
            places = np.searchsorted(rows, changed).clip(max=len(rows) - 1)
            wanted = rows[places] == changed
            values[places[wanted]] = self._rows(
                what.buffer_view, what.byte_offset, kind, sparse.count, width
            )[wanted]
        if accessor.normalized and kind.kind != "f":
            return np.maximum(values / np.float32(np.iinfo(kind).max), -1)
        return values

    def _view(self, index: int) -> memoryview:
        view = self.gltf.buffer_views[index]
        data = self.buffers[view.buffer][view.byte_offset : view.byte_offset + view.byte_length]
        if len(data) < view.byte_length:
            raise SketchError("is damaged: its data is cut short")
        return data

    def _rows(self, view: int, offset: int, kind: np.dtype[Any], count: int, width: int) -> Array:
        stride = self.gltf.buffer_views[view].byte_stride or width * kind.itemsize
        return np.ndarray((count, width), kind, self._view(view), offset, (stride, kind.itemsize))

    def _fetch(self, uri: str) -> bytes:
        """What a URI holds in itself, or the file that it names in the character's folder or beneath."""
        if uri.startswith("data:"):
            return b64decode(uri.partition(",")[2])
        name = unquote(uri).replace("\\", "/")
        # An absolute name is refused unresolved: on Windows, resolving one can reach another machine.
        local = not urlsplit(uri).scheme and not PureWindowsPath(name).anchor
        if not local or not (path := (self._folder / name).resolve()).is_relative_to(self._folder):
            raise SketchError(f"refers to {uri[:80]!r}, outside its own folder: export it as one .glb")
        data = read_at_most(path, LARGEST_FILE)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise SketchError(f"too large: the limit is {LARGEST_FILE // 2**20} MB")
        return data


def _chunks(data: memoryview) -> tuple[memoryview | bytes, memoryview | bytes]:
    """The description and the data of a binary file."""
    version, length, text_length, kind = struct.unpack_from("<III4s", data, 4)
    if version != 2 or kind != JSON_CHUNK:
        raise SketchError("is not glTF 2: export it again from a newer program")
    if length > len(data):
        raise SketchError("is damaged: it is cut short")
    if text_length > LARGEST_JSON:
        raise SketchError(f"too large: the limit is {LARGEST_JSON // 2**20} MB of description")
    text, rest = data[20 : 20 + text_length], data[20 + text_length : length]
    if rest[4:8] != BINARY_CHUNK:
        return text, b""
    return text, rest[8 : 8 + struct.unpack_from("<I", rest)[0]]
