"""A character's triangles at rest, in the scene's space, with what moves them and how they are coloured."""

from dataclasses import dataclass

import numpy as np

from sketch_analyzer.avatar.gltf import GltfFile
from sketch_analyzer.avatar.schema import Material, Primitive, TextureInfo
from sketch_analyzer.avatar.skeleton import Skeleton
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Array

TRIANGLES, TRIANGLE_STRIP = 4, 5  # glTF's modes. Lower ones are points and lines, and 6 is a fan.
MOST_VERTICES = 2_000_000
MOST_PRIMITIVES = 5_000


@dataclass(frozen=True)
class Morph:
    """A morph target: the `rows` of the vertices that it moves, and the 6 numbers that each gains."""

    rows: Array
    shifts: Array


@dataclass(frozen=True, eq=False)
class Surface:
    """One primitive of the mesh at a `node`. Every array but `triangles` has a row a vertex."""

    node: int
    vertices: Array  # Position and normal.
    triangles: Array  # Three rows each, anticlockwise from the front.
    paint: Array  # Texture coordinates, then red, green, blue and alpha.
    follows: Array  # How much it moves with the body, the head, the left eye and the right eye.
    morphs: list[Morph]
    material: Material


def read_surfaces(file: GltfFile, skeleton: Skeleton, moves_with: dict[int, int]) -> list[Surface]:
    """The surfaces of the file's scene. `moves_with` has the part of the character that each node is in."""
    gltf = file.gltf
    roots = gltf.scenes[gltf.scene].nodes if gltf.scenes else skeleton.world
    shown = skeleton.inherit(dict.fromkeys(roots, True), False)
    wanted = [
        (index, primitive)
        for index in skeleton.world
        if shown[index] and (mesh := gltf.nodes[index].mesh) is not None
        for primitive in gltf.meshes[mesh].primitives
        if primitive.mode >= TRIANGLES and "POSITION" in primitive.attributes
    ]
    if len(wanted) > MOST_PRIMITIVES:
        raise SketchError(f"too large: the limit is {MOST_PRIMITIVES:,} meshes")
    surfaces, vertices = [], 0
    for index, primitive in wanted:
        surfaces.append(_surface(file, skeleton, moves_with, index, primitive))
        if (vertices := vertices + len(surfaces[-1].vertices)) > MOST_VERTICES:
            raise SketchError(f"too large: the limit is {MOST_VERTICES:,} vertices")
    return [surface for surface in surfaces if len(surface.triangles)]


def _surface(
    file: GltfFile, skeleton: Skeleton, moves_with: dict[int, int], node: int, primitive: Primitive
) -> Surface:
    attributes = primitive.attributes
    # Primitives often share their vertices, so each keeps only those that its triangles use.
    used, corners = np.unique(_triangles(file, primitive), return_inverse=True)
    triangles = corners.reshape(-1, 3).astype(np.uint32)

    def read(accessor: int | None, *otherwise: float) -> Array:
        if accessor is None or accessor < 0:
            return np.tile(np.array(otherwise, np.float32), (len(used), 1))
        return file.array(accessor, used).astype(np.float32, copy=False)

    skin = file.gltf.nodes[node].skin
    if skin is not None and "JOINTS_0" in attributes:
        joints, shares = read(attributes["JOINTS_0"]).astype(int), read(attributes["WEIGHTS_0"])
        shares[shares.sum(axis=1) <= 0, 0] = 1
        shares /= shares.sum(axis=1, keepdims=True)
        bones, binding = file.gltf.skins[skin].joints, file.gltf.skins[skin].inverse_bind_matrices
        matrices = np.array([skeleton.world[bone] for bone in bones])
        if binding is not None:
            matrices = matrices @ file.array(binding)[: len(bones)].reshape(-1, 4, 4).transpose(0, 2, 1)
    else:
        bones, matrices = [node], skeleton.world[node][None]
        joints, shares = np.zeros((len(used), 1), int), np.ones((len(used), 1), np.float32)
    joints[shares == 0] = 0
    placing = np.einsum("vj,vjab->vab", shares, matrices[:, :3].astype(np.float32)[joints])
    follows = np.einsum(
        "vj,vjp->vp", shares, np.eye(4, dtype=np.float32)[[moves_with[b] for b in bones]][joints]
    )

    def placed(rows: Array | slice, positions: Array, normals: Array) -> Array:
        pairs = np.stack([positions[rows], normals[rows]], axis=1)
        return (pairs @ placing[rows, :, :3].transpose(0, 2, 1)).reshape(-1, 6)

    positions = read(attributes["POSITION"])
    normals = read(attributes["NORMAL"]) if "NORMAL" in attributes else _normals(positions, triangles)
    vertices = placed(slice(None), positions, normals)
    vertices[:, :3] += placing[:, :, 3]
    morphs = []
    for target in primitive.targets:
        shifts = read(target.get("POSITION"), 0, 0, 0)
        rows = np.flatnonzero(np.abs(shifts) @ np.ones(3, np.float32))
        turns = read(target.get("NORMAL"), 0, 0, 0) if len(rows) else shifts
        morphs.append(Morph(rows, placed(rows, shifts, turns)))
    if not all(np.isfinite(values).all() for values in (vertices, *(morph.shifts for morph in morphs))):
        raise SketchError("is damaged: some of its points are not numbers")

    material = Material() if primitive.material is None else file.gltf.materials[primitive.material]
    texture = material.pbr_metallic_roughness.base_color_texture or TextureInfo(0)
    colours = read(attributes.get("COLOR_0"), 1, 1, 1, 1)
    coordinates = _transformed(read(attributes.get(f"TEXCOORD_{texture.tex_coord}"), 0, 0), texture)
    paint = np.hstack([coordinates, colours, np.ones((len(used), 4 - colours.shape[1]))], dtype=np.float32)
    mirrored = np.linalg.det(skeleton.world[node]) < 0
    return Surface(
        node, vertices, triangles[:, ::-1] if mirrored else triangles, paint, follows, morphs, material
    )


def _triangles(file: GltfFile, primitive: Primitive) -> Array:
    if primitive.indices is None:
        corners = np.arange(len(file.array(primitive.attributes["POSITION"])))
    else:
        corners = file.array(primitive.indices)[:, 0]
    if primitive.mode == TRIANGLES:
        return corners[: len(corners) // 3 * 3].reshape(-1, 3)
    step = np.arange(max(len(corners) - 2, 0))
    if primitive.mode == TRIANGLE_STRIP:
        return corners[np.transpose([step, step + 1 + step % 2, step + 2 - step % 2])]
    return corners[np.transpose([step + 1, step + 2, 0 * step])]


def _normals(positions: Array, triangles: Array) -> Array:
    a, b, c = positions[triangles.T]
    normals = np.zeros_like(positions)
    np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    return normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)


def _transformed(coordinates: Array, texture: TextureInfo) -> Array:
    transform = texture.extensions.transform
    cos, sin = np.cos(transform.rotation), np.sin(transform.rotation)
    return coordinates * transform.scale @ [[cos, -sin], [sin, cos]] + transform.offset
