"""A small skinned character of our own: a textured face, blue eyes on bones, and a red mouth."""

import json
import struct
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

SHAPES = ("eyeBlinkLeft", "eyeBlinkRight", "jawOpen", "mouthSmileLeft")
SKIN = (240, 200, 120)
JOINTS = {"Neck": (0, 1.4, 0), "Head": (0, 1.5, 0), "LeftEye": (0.04, 1.63, 0), "RightEye": (-0.04, 1.63, 0)}
# Each is a rectangle: its middle, half its size, its joint and its colour. The character's left is +x.
PATCHES = [
    ((0, 1.6, 0.05), (0.1, 0.11), 1, (1, 1, 1)),
    ((0.04, 1.63, 0.08), (0.015, 0.015), 2, (0, 0, 1)),
    ((-0.04, 1.63, 0.08), (0.015, 0.015), 3, (0, 0, 1)),
    ((0, 1.55, 0.06), (0.04, 0.005), 1, (1, 0, 0)),
]
CORNERS = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])


def make(names=SHAPES, backwards=False):
    """The description and the data. Its four shapes shut each eye, open the mouth and lift a corner."""
    data, gltf = bytearray(), {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
    facing = np.array([-1, 1, -1] if backwards else [1, 1, 1])

    def view(raw):
        gltf["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": len(raw)})
        data.extend(raw + bytes(-len(raw) % 4))
        return len(gltf["bufferViews"]) - 1

    def accessor(values, kind, whole=False):
        values = np.asarray(values, "<u2" if whole else "<f4")
        bounds = {"min": values.min(0).tolist(), "max": values.max(0).tolist()} if kind == "VEC3" else {}
        shape = {"componentType": 5123 if whole else 5126, "count": len(values), "type": kind}
        gltf["accessors"].append({"bufferView": view(values.tobytes()), **shape, **bounds})
        return len(gltf["accessors"]) - 1

    shifts = np.zeros((4, 16, 3))
    shifts[0, 6:8, 1] = shifts[1, 10:12, 1] = -0.03
    shifts[2, 12:14, 1], shifts[3, 13:15, 1] = -0.035, 0.02
    points = np.vstack([middle + CORNERS * (*half, 0) for middle, half, _, _ in PATCHES])
    attributes = {
        "POSITION": accessor(points * facing, "VEC3"),
        "TEXCOORD_0": accessor(np.tile((CORNERS[:, :2] + 1) / 2, (4, 1)), "VEC2"),
        "COLOR_0": accessor(np.repeat([patch[3] for patch in PATCHES], 4, axis=0), "VEC3"),
        "JOINTS_0": accessor(np.repeat([(patch[2], 0, 0, 0) for patch in PATCHES], 4, axis=0), "VEC4", True),
        "WEIGHTS_0": accessor([(1, 0, 0, 0)] * 16, "VEC4"),
    }
    indices = accessor((np.arange(4)[:, None] * 4 + [0, 1, 2, 0, 2, 3]).ravel(), "SCALAR", True)
    primitive = {"attributes": attributes, "indices": indices, "material": 0}
    if names:
        primitive["targets"] = [{"POSITION": accessor(shift * facing, "VEC3")} for shift in shifts]
    places = np.array(list(JOINTS.values())) * facing
    binding = np.tile(np.eye(4), (4, 1, 1))
    binding[:, 3, :3] = -places
    offsets = places - [(0, 0, 0), places[0], places[1], places[1]]
    nodes = [{"name": name, "translation": at.tolist()} for name, at in zip(JOINTS, offsets, strict=True)]
    nodes[0]["children"], nodes[1]["children"] = [1], [2, 3]
    Image.new("RGB", (4, 4), SKIN).save(picture := BytesIO(), "png")
    gltf |= {
        "scene": 0,
        "scenes": [{"nodes": [0, 4]}],
        "nodes": [*nodes, {"name": "Face", "mesh": 0, "skin": 0}],
        "skins": [{"joints": [0, 1, 2, 3], "inverseBindMatrices": accessor(binding.reshape(4, 16), "MAT4")}],
        "meshes": [{"primitives": [primitive], "extras": {"targetNames": list(names)}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": view(picture.getvalue()), "mimeType": "image/png"}],
        "buffers": [{"byteLength": len(data)}],
    }
    return gltf, bytes(data)


def make_vrm(version):
    """The same character with only the presets for a blink and for A, and bones that no name gives away."""
    gltf, data = make(["one", "two", "three", "four"], backwards=version == 0)
    for node in gltf["nodes"]:
        del node["name"]
    bones, presets = {"head": 1, "leftEye": 2, "rightEye": 3}, {"blink": (0, 1), "aa": (2,)}
    if version == 0:
        groups = [
            {
                "presetName": name.replace("aa", "a"),
                "binds": [{"mesh": 0, "index": i, "weight": 100} for i in some],
            }
            for name, some in presets.items()
        ]
        humanoid = {"humanBones": [{"bone": bone, "node": node} for bone, node in bones.items()]}
        gltf["extensions"] = {"VRM": {"humanoid": humanoid, "blendShapeMaster": {"blendShapeGroups": groups}}}
    else:
        clips = {
            name: {"morphTargetBinds": [{"node": 4, "index": i, "weight": 1} for i in some]}
            for name, some in presets.items()
        }
        humanoid = {"humanBones": {bone: {"node": node} for bone, node in bones.items()}}
        gltf["extensions"] = {"VRMC_vrm": {"humanoid": humanoid, "expressions": {"preset": clips}}}
    return gltf, data


def write(path, gltf, data):
    text = json.dumps(gltf).encode()
    text += b" " * (-len(text) % 4)
    heading = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON")
    path.write_bytes(heading + text + struct.pack("<I4s", len(data), b"BIN\0") + data)
    return path


def read(path):
    """The description and the data of a binary file."""
    raw = path.read_bytes()
    (length,) = struct.unpack_from("<I", raw, 12)
    return json.loads(raw[20 : 20 + length]), raw[28 + length :]


def spots(picture, channel):
    """The (x, y) of the pixels that are pure red (0) or pure blue (2)."""
    pixels = np.asarray(picture).astype(int)
    return np.argwhere((pixels[..., channel] > 60) & (pixels.sum(axis=2) - pixels[..., channel] < 30))[
        :, ::-1
    ]


if __name__ == "__main__":
    write(Path(sys.argv[1]), *make())
