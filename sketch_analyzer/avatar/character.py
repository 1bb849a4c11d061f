"""A 3D character, and how an expression poses it."""

import struct
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np

from sketch_analyzer.avatar.gltf import LARGEST_FILE, GltfFile
from sketch_analyzer.avatar.meshes import read_surfaces
from sketch_analyzer.avatar.names import Matches, match_names
from sketch_analyzer.avatar.shapes import read_shapes
from sketch_analyzer.avatar.skeleton import (
    BODY,
    HEAD,
    LEFT_EYE,
    RIGHT_EYE,
    Skeleton,
    find_bones,
    rotation_matrix,
)
from sketch_analyzer.avatar.textures import read_textures
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.presets import vrm_presets
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.expression.turns import MOST_ROLL, Turn, eye_turn
from sketch_analyzer.formats.limits import read_at_most
from sketch_analyzer.ink import Array

EYE_REACH = 22  # Degrees, unless a VRM gives its own.
HEAD_SHARE = 0.62  # A face is taken to be at least this share of its head's width.
SLIGHT = 0.4  # Of a shape's largest movement. Vertices that it moves less do not show where the face is.

# What a damaged file raises, through an index that points at nothing or an array of the wrong size.
_DAMAGE = (LookupError, ValueError, TypeError, OverflowError, RecursionError, struct.error)


def open_character(path: Path, corrections: Matches | None = None) -> "Character":
    """The character in a .glb, .gltf or .vrm file. `corrections` are matches that the user set."""
    data = read_at_most(path, LARGEST_FILE)
    try:
        with np.errstate(all="ignore"):
            return Character(GltfFile(path, data), corrections)
    except SketchError as error:
        raise SketchError(f"{path}: {error}") from error
    except msgspec.DecodeError as error:
        raise SketchError(f"{path}: is damaged: {error}") from error
    except _DAMAGE as error:
        raise SketchError(f"{path}: is damaged: its parts do not fit together") from error


class Character:
    """A character at rest. All places are in the space of its file's scene.

    `matches` has the `shapes` that each channel drives. `turned` has the nodes that turn the head and each
    eye, and `pivots` the points that they turn about. `facing` is the 3×3 matrix that turns a face that looks
    along +z into this one. The face is `face_size` across, about `face_centre`.
    """

    def __init__(self, file: GltfFile, corrections: Matches | None = None) -> None:
        self.file, gltf = file, file.gltf
        self.skeleton = Skeleton.of(gltf)
        self.facing = np.diag(
            [-1.0, 1, -1] if gltf.extensions.vrm0 and not gltf.extensions.vrm1 else [1.0, 1, 1]
        )
        bones, self._eye_reach = find_bones(gltf, self.skeleton), self._read_eye_reach()
        if not self._eye_reach or HEAD not in bones or not {LEFT_EYE, RIGHT_EYE} <= bones.keys():
            bones = {part: node for part, node in bones.items() if part == HEAD}
        roots = [node for node, parent in self.skeleton.parents.items() if parent is None]
        self.turned = {HEAD: roots} | {part: [node] for part, node in bones.items()}
        parts = {node: part for part, nodes in self.turned.items() for node in nodes}
        self.surfaces = read_surfaces(file, self.skeleton, self.skeleton.inherit(parts, BODY))
        self.shapes = read_shapes(gltf, self.surfaces)
        if not self.shapes:
            raise SketchError("has no blend shapes (shape keys) to pose its face with")
        self.textures = read_textures(file, self.surfaces)
        self.correct_matches(corrections or {})
        self.face_centre, self.face_size = self._find_face()
        self.pivots = {part: self.skeleton.world[node][:3, 3] for part, node in bones.items()}
        # With no bone in its neck, the head turns about a point behind and below the face.
        if HEAD not in bones or np.linalg.norm(self.pivots[HEAD] - self.face_centre) > 1.5 * self.face_size:
            self.pivots[HEAD] = self.face_centre + self.facing @ [0, -0.3, -0.3] * self.face_size
        self._eyeballs = {
            (surface.node, index)
            for surface in self.surfaces
            for index, morph in enumerate(surface.morphs)
            if (surface.follows[morph.rows, LEFT_EYE:] > 0.5).any()
        }

    def correct_matches(self, corrections: Matches) -> None:
        """Matches the shapes again, keeping to those that the user set by hand."""
        self.matches = match_names(self.shapes, corrections)
        self._channels = defaultdict(list)
        for channel, names in self.matches.items():
            for name in names:
                self._channels[name].append(channel)

    def weights(self, expression: Expression) -> dict[int, Array]:
        """The weights of all the morph targets of each node that has any."""
        values = vrm_presets(expression.weights, self.matches) | expression.weights
        driven: dict[tuple[int, int], float] = defaultdict(float)
        for name, channels in self._channels.items():
            shape, value = self.shapes[name], sum(values[channel] for channel in channels) / len(channels)
            gaze = any("Look" in channel for channel in channels)
            for target, weight in shape.targets.items():
                if not (gaze and target in self._eyeballs):  # The eye's bone turns it already.
                    driven[target] += weight * (value > 0.5 if shape.binary else value)
        weights = {surface.node: self._resting(surface.node) for surface in self.surfaces if surface.morphs}
        for (node, index), weight in driven.items():
            weights[node][index] = min(weight, 1)
        return weights

    def turns(self, expression: Expression) -> dict[int, Array]:
        """The 4×4 matrix that turns each of the `turned` parts from rest. An eye's leaves the head's out."""
        turns = {
            HEAD: Turn(expression.yaw, expression.pitch, min(max(expression.roll, -MOST_ROLL), MOST_ROLL)),
            LEFT_EYE: eye_turn(expression.weights, "Left", self._eye_reach),
            RIGHT_EYE: eye_turn(expression.weights, "Right", self._eye_reach),
        }
        matrices = {}
        for part, pivot in self.pivots.items():
            matrices[part] = matrix = np.eye(4)
            matrix[:3, :3] = self.facing @ rotation_matrix(turns[part].quaternion()) @ self.facing.T
            matrix[:3, 3] = pivot - matrix[:3, :3] @ pivot
        return matrices

    def _resting(self, index: int) -> Array:
        node = self.file.gltf.nodes[index]
        mesh = self.file.gltf.meshes[node.mesh or 0]
        weights = np.zeros(max(len(primitive.targets) for primitive in mesh.primitives), np.float32)
        given = (node.weights or mesh.weights)[: len(weights)]
        weights[: len(given)] = given
        return weights

    def _read_eye_reach(self) -> float:
        """In degrees; 0 for a VRM whose eyes are moved by its shapes."""
        extensions = self.file.gltf.extensions
        if vrm := extensions.vrm1:
            return vrm.look_at.range_map_horizontal_outer.output_scale * (vrm.look_at.type == "bone")
        if vrm := extensions.vrm0:
            look = vrm.first_person
            return look.look_at_horizontal_outer.y_range * (look.look_at_type_name == "Bone")
        return EYE_REACH

    def _find_face(self) -> tuple[Array, float]:
        """The middle and the size of the box around all that the matched shapes move, or else any shapes."""
        targets = {target for name in self._channels or self.shapes for target in self.shapes[name].targets}
        moved = [
            (surface.vertices[morph.rows, :3], np.linalg.norm(morph.shifts[:, :3], axis=1))
            for surface in self.surfaces
            for index, morph in enumerate(surface.morphs)
            if (surface.node, index) in targets and len(morph.rows)
        ]
        points = np.concatenate([places[lengths >= SLIGHT * lengths.max()] for places, lengths in moved])
        low, high = np.percentile(points, [0.5, 99.5], axis=0)
        size = float((high - low)[:2].max() or np.ptp(self.surfaces[0].vertices[:, :3]) or 1)
        # A cartoon's small features sit on a large head, which should be seen too.
        head = np.concatenate([s.vertices[s.follows[:, BODY] < 0.5, 0] for s in self.surfaces] + [low[:1]])
        return (low + high) / 2, float(np.clip(HEAD_SHARE * np.ptp(head), size, 2.5 * size))
