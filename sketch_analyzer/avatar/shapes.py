"""A character's shapes by name: its morph targets, and the expressions that VRM makes of them."""

from dataclasses import dataclass, field

from sketch_analyzer.avatar.meshes import Surface
from sketch_analyzer.avatar.schema import Clip, Gltf, Mesh

# VRM 1.0's names for the presets of VRM 0, which are the ones that we use.
_RENAMED = {
    "happy": "joy",
    "relaxed": "fun",
    "sad": "sorrow",
    "blinkLeft": "blink_l",
    "blinkRight": "blink_r",
}
_RENAMED |= {"aa": "a", "ih": "i", "ou": "u", "ee": "e", "oh": "o"}


@dataclass(frozen=True)
class Shape:
    """The weight of each morph target, by its node and its index. A `binary` shape is either on or off."""

    targets: dict[tuple[int, int], float] = field(default_factory=dict)
    binary: bool = False


def read_shapes(gltf: Gltf, surfaces: list[Surface]) -> dict[str, Shape]:
    """The shapes that move something, VRM's first. Targets of one name on several meshes are one shape."""
    moving = {(s.node, index) for s in surfaces for index, morph in enumerate(s.morphs) if len(morph.rows)}
    meshes = {s.node: mesh for s in surfaces if s.morphs and (mesh := gltf.nodes[s.node].mesh) is not None}
    targets: dict[str, Shape] = {}
    for node, mesh in meshes.items():
        for index, name in enumerate(_target_names(gltf.meshes[mesh])):
            targets.setdefault(name, Shape()).targets[node, index] = 1.0
    clips = {}
    for name, clip in _clips(gltf):
        weights = {(bind.node, bind.index): bind.weight for bind in clip.morph_target_binds}
        for bind in clip.binds:
            weights |= {(n, bind.index): bind.weight / 100 for n, mesh in meshes.items() if mesh == bind.mesh}
        clips[name] = Shape({target: w for target, w in weights.items() if target in moving}, clip.is_binary)
    shapes: dict[str, Shape] = {}
    for name, shape in (*clips.items(), *targets.items()):
        if moving & shape.targets.keys():
            shapes.setdefault(name, shape)
    return shapes


def _clips(gltf: Gltf) -> list[tuple[str, Clip]]:
    if vrm := gltf.extensions.vrm1:
        presets = [(_RENAMED.get(name, name), clip) for name, clip in vrm.expressions.preset.items()]
        return [*presets, *vrm.expressions.custom.items()]
    groups = gltf.extensions.vrm0.blend_shape_master.blend_shape_groups if gltf.extensions.vrm0 else []
    return [(clip.name if clip.preset_name in ("", "unknown") else clip.preset_name, clip) for clip in groups]


def _target_names(mesh: Mesh) -> list[str]:
    """Most exporters keep them in the mesh's extras, and VRM 0 in each primitive's."""
    extras = [mesh.extras, *(primitive.extras for primitive in mesh.primitives)]
    listed = (each.get("targetNames") for each in extras if isinstance(each, dict))
    names: list[object] = next((each for each in listed if isinstance(each, list)), [])
    return [
        str(names[index]) if index < len(names) else f"{mesh.name} shape {index + 1}".strip()
        for index in range(max(len(primitive.targets) for primitive in mesh.primitives))
    ]
