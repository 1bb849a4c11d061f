"""Where a character's nodes are at rest, and which of them turn its head and its eyes."""

import re
from dataclasses import dataclass

import numpy as np

from sketch_analyzer.avatar.schema import Gltf, Node
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

# What each node moves with. The eyes also move with the head.
BODY, HEAD, LEFT_EYE, RIGHT_EYE = range(4)

_VRM_BONES = {HEAD: "head", LEFT_EYE: "leftEye", RIGHT_EYE: "rightEye"}
_BONE_NAMES = {
    HEAD: re.compile(r"head(j|jnt|joint|bone)?$"),
    LEFT_EYE: re.compile(r"((left|l)(face)?eye|eye(left|l))(j|jnt|joint|bone)?$"),
    RIGHT_EYE: re.compile(r"((right|r)(face)?eye|eye(right|r))(j|jnt|joint|bone)?$"),
}


def rotation_matrix(quaternion: tuple[float, float, float, float]) -> Array:
    """The 3×3 matrix of an (x, y, z, w) quaternion of any length."""
    x, y, z, w = np.divide(quaternion, np.linalg.norm(quaternion) or 1)
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def local_matrix(node: Node) -> Array:
    """The 4×4 matrix from a node's space to its parent's."""
    if node.matrix:
        return np.reshape(node.matrix, (4, 4)).T
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = rotation_matrix(node.rotation) * node.scale, node.translation
    return matrix


@dataclass(frozen=True)
class Skeleton:
    """The scene's nodes by index, parents first: each one's 4×4 `world` matrix, and its parent or None."""

    world: dict[int, Array]
    parents: dict[int, int | None]

    @classmethod
    def of(cls, gltf: Gltf) -> "Skeleton":
        children = {child for node in gltf.nodes for child in node.children}
        roots = [index for index in range(len(gltf.nodes)) if index not in children]
        skeleton = cls({}, {})
        waiting: list[tuple[int, int | None]] = [(root, None) for root in roots]
        for index, parent in waiting:
            if index in skeleton.world:
                raise SketchError("is damaged: a node has two parents")
            above = np.eye(4) if parent is None else skeleton.world[parent]
            skeleton.world[index], skeleton.parents[index] = above @ local_matrix(gltf.nodes[index]), parent
            waiting += [(child, index) for child in gltf.nodes[index].children]
        return skeleton

    def inherit(self, given: dict[int, int], otherwise: int) -> dict[int, int]:
        """For each node, the value given to it or to its nearest ancestor."""
        values: dict[int, int] = {}
        for index, parent in self.parents.items():
            values[index] = given.get(index, otherwise if parent is None else values[parent])
        return values


def find_bones(gltf: Gltf, skeleton: Skeleton) -> dict[int, int]:
    """The node of the HEAD and of each eye that has one: by VRM's humanoid map, or else by name."""
    if vrm := gltf.extensions.vrm1 or gltf.extensions.vrm0:
        listed = vrm.humanoid.human_bones
        nodes = (
            {b.bone: b.node for b in listed}
            if isinstance(listed, list)
            else {n: b.node for n, b in listed.items()}
        )
        return {part: nodes[name] for part, name in _VRM_BONES.items() if nodes.get(name) in skeleton.world}
    # A mesh that is called Head does not move a skin; and where there is no skin, any node serves as a bone.
    joints = {joint for skin in gltf.skins for joint in skin.joints}
    names = {
        index: re.sub("[^a-z]", "", gltf.nodes[index].name.lower())
        for index in skeleton.world
        if index in joints or not joints
    }
    bones = {}
    for part, pattern in _BONE_NAMES.items():
        found = [index for index, name in names.items() if pattern.search(name) and "forehead" not in name]
        if found:
            bones[part] = found[0]
    return bones
