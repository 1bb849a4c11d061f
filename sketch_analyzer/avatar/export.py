"""A character with an animation added, as one binary glTF file. Nothing that it had is changed."""

import struct
from collections.abc import Iterable
from copy import deepcopy
from io import BytesIO
from typing import Any, BinaryIO

import msgspec
import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation

from sketch_analyzer.avatar.character import Character
from sketch_analyzer.avatar.gltf import BINARY_CHUNK, JSON_CHUNK, MAGIC, GltfFile
from sketch_analyzer.avatar.skeleton import local_matrix
from sketch_analyzer.avatar.textures import FORMATS
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.ink import Array

FLOAT = 5126
STILL = 1e-5  # A node that moves less, in sizes of the face, only turns.
_TYPES = {"weights": "SCALAR", "rotation": "VEC4", "translation": "VEC3"}


def write_glb(
    character: Character, frames: Iterable[Expression], rate: int, name: str, file: BinaryIO
) -> None:
    """Writes the character and an animation called `name`, keyed at `rate` frames a second."""
    packed, faces = _Packed(character.file), list(frames)
    times = np.arange(len(faces)) / rate
    channels: list[dict[str, Any]] = []
    samplers: list[dict[str, Any]] = []
    for (node, path), values in _tracks(character, faces).items():
        # A key between two of the same value says nothing.
        moves = np.abs(np.diff(values, axis=0)).max(axis=1) > 0
        keys = np.r_[True, moves] | np.r_[moves, True]
        channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
        samplers.append(
            {
                "input": packed.add_accessor(times[keys], "SCALAR", bounded=True),
                "output": packed.add_accessor(values[keys], _TYPES[path]),
                "interpolation": "LINEAR",
            }
        )
        # An animated node may not be placed by a matrix, so it gets the same place in parts.
        if packed.json["nodes"][node].pop("matrix", None):
            place = _decomposed(local_matrix(character.file.gltf.nodes[node])[None])
            packed.json["nodes"][node] |= {key: value[0].tolist() for key, value in place.items()}
    packed.json.setdefault("animations", []).append(
        {"name": name, "channels": channels, "samplers": samplers}
    )
    packed.write(file)


def _tracks(character: Character, faces: list[Expression]) -> dict[tuple[int, str], Array]:
    """By node and property, its value in each frame."""
    weights, turns = list(map(character.weights, faces)), list(map(character.turns, faces))
    driven = {
        node for names in character.matches.values() for n in names for node, _ in character.shapes[n].targets
    }
    tracks = {(node, "weights"): np.array([each[node] for each in weights]) for node in sorted(driven)}
    for part, nodes in character.turned.items():
        for node in nodes:
            world, rest = character.skeleton.world[node], local_matrix(character.file.gltf.nodes[node])
            if not np.linalg.det(world):
                continue
            moved = rest @ np.linalg.inv(world) @ np.array([each[part] for each in turns]) @ world
            place = _decomposed(moved, character.file.gltf.nodes[node].scale)
            tracks[node, "rotation"] = place["rotation"]
            if np.abs(place["translation"] - rest[:3, 3]).max() > STILL * character.face_size:
                tracks[node, "translation"] = place["translation"]
    return tracks


def _decomposed(matrices: Array, signs: tuple[float, float, float] = (1, 1, 1)) -> dict[str, Array]:
    """The translation, rotation and scale of each 4×4 matrix. `signs` are those of the scale, where known."""
    scales = np.linalg.norm(matrices[:, :3, :3], axis=1) * np.sign(signs)
    scales[:, 0] *= np.sign(np.linalg.det(matrices[:, :3, :3] / scales[:, None]))
    quaternions = Rotation.from_matrix(matrices[:, :3, :3] / scales[:, None]).as_quat()
    # A quaternion and its negative are one rotation, but a reader that blends the two spins the long way.
    flips = np.where((quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0, -1, 1).cumprod()
    quaternions[1:] *= flips[:, None]
    return {"translation": matrices[:, :3, 3], "rotation": quaternions, "scale": scales}


class _Packed:
    """A copy of a file with all its buffers and pictures in one buffer, to which more can be added."""

    def __init__(self, source: GltfFile) -> None:
        self.json, self._data = deepcopy(source.json), bytearray()
        starts = [self._append(buffer) for buffer in source.buffers]
        for view in self.json.get("bufferViews", []):
            if view["buffer"]:
                view |= {"buffer": 0, "byteOffset": view.get("byteOffset", 0) + starts[view["buffer"]]}
        for image, resource in zip(self.json.get("images", []), source.gltf.images, strict=True):
            if image.pop("uri", None) is not None:
                data = source.image(resource)
                image |= {
                    "bufferView": self._add_view(data),
                    "mimeType": image.get("mimeType") or _mime(data),
                }

    def add_accessor(self, values: Array, kind: str, bounded: bool = False) -> int:
        values = values.astype("<f4")
        accessor: dict[str, Any] = {"bufferView": self._add_view(values.tobytes()), "componentType": FLOAT}
        accessor |= {"count": values.size if kind == "SCALAR" else len(values), "type": kind}
        if bounded:
            accessor |= {"min": [float(values.min())], "max": [float(values.max())]}
        self.json["accessors"].append(accessor)
        return len(self.json["accessors"]) - 1

    def write(self, file: BinaryIO) -> None:
        first = {key: value for key, value in self.json["buffers"][0].items() if key != "uri"}
        text = msgspec.json.encode(self.json | {"buffers": [first | {"byteLength": len(self._data)}]})
        text += b" " * (-len(text) % 4)
        file.write(struct.pack("<4sIII4s", MAGIC, 2, 28 + len(text) + len(self._data), len(text), JSON_CHUNK))
        file.writelines([text, struct.pack("<I4s", len(self._data), BINARY_CHUNK), self._data])

    def _append(self, data: bytes | memoryview) -> int:
        start = len(self._data)
        self._data += data
        self._data += bytes(-len(data) % 4)
        return start

    def _add_view(self, data: bytes) -> int:
        self.json["bufferViews"].append(
            {"buffer": 0, "byteOffset": self._append(data), "byteLength": len(data)}
        )
        return len(self.json["bufferViews"]) - 1


def _mime(picture: bytes) -> str | None:
    try:
        return Image.open(BytesIO(picture), formats=FORMATS).get_format_mimetype()
    except (OSError, Image.DecompressionBombError) as error:
        raise SketchError("one of the character's textures is no PNG, JPEG or WebP picture") from error
