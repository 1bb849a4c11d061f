"""The parts of glTF 2.0 and of VRM that are read, under the specifications' own names."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

Index = Annotated[int, Meta(ge=0)]
Vector2 = tuple[float, float]
Vector3 = tuple[float, float, float]
Vector4 = tuple[float, float, float, float]


class Element(Struct, rename="camel"):
    pass


class BufferView(Element):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Index = 0


class SparsePart(Element):
    buffer_view: Index
    byte_offset: Index = 0
    component_type: int = 0


class Sparse(Element):
    count: Index
    indices: SparsePart
    values: SparsePart


class Accessor(Element):
    component_type: int
    count: Index
    type: str
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: Sparse | None = None


class Primitive(Element):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = 4
    targets: list[dict[str, int]] = []  # Old VRM exporters write -1 for none.
    extras: Any = None


class Mesh(Element):
    primitives: Annotated[list[Primitive], Meta(min_length=1)]
    name: str = ""
    weights: list[float] = []
    extras: Any = None


class Node(Element):
    name: str = ""
    children: list[Index] = []
    mesh: Index | None = None
    skin: Index | None = None
    matrix: Annotated[list[float], Meta(min_length=16, max_length=16)] | None = None
    translation: Vector3 = (0, 0, 0)
    rotation: Vector4 = (0, 0, 0, 1)
    scale: Vector3 = (1, 1, 1)
    weights: list[float] = []


class Skin(Element):
    joints: list[Index]
    inverse_bind_matrices: Index | None = None


class Scene(Element):
    nodes: list[Index] = []


class TextureTransform(Element):
    offset: Vector2 = (0, 0)
    rotation: float = 0
    scale: Vector2 = (1, 1)


class TextureInfoExtensions(Struct):
    transform: TextureTransform = field(default_factory=TextureTransform, name="KHR_texture_transform")


class TextureInfo(Element):
    index: Index
    tex_coord: Index = 0
    extensions: TextureInfoExtensions = field(default_factory=TextureInfoExtensions)


class MetallicRoughness(Element):
    base_color_factor: Vector4 = (1, 1, 1, 1)
    base_color_texture: TextureInfo | None = None
    roughness_factor: float = 1


class Material(Element):
    pbr_metallic_roughness: MetallicRoughness = field(default_factory=MetallicRoughness)
    emissive_factor: Vector3 = (0, 0, 0)
    emissive_texture: TextureInfo | None = None
    alpha_mode: str = "OPAQUE"
    alpha_cutoff: float = 0.5
    double_sided: bool = False
    extensions: dict[str, Any] = {}


class Source(Element):
    source: Index | None = None


class Texture(Source):
    sampler: Index | None = None
    extensions: dict[str, Source] = {}


class Sampler(Element):
    wrap_s: int = 10497
    wrap_t: int = 10497


class Resource(Element):
    """A buffer or an image."""

    uri: str | None = None
    buffer_view: Index | None = None


class Bind(Element):
    """A morph target of a VRM expression: by `mesh` and out of 100 in VRM 0, by `node` and out of 1 since."""

    index: int
    weight: float = 0
    mesh: int = -1
    node: int = -1


class Clip(Element):
    """A VRM expression."""

    name: str = ""
    preset_name: str = ""
    binds: list[Bind] = []
    morph_target_binds: list[Bind] = []
    is_binary: bool = False


class HumanBone(Element):
    node: int = -1
    bone: str = ""


class Humanoid(Element):
    human_bones: list[HumanBone] | dict[str, HumanBone] = []


class RangeMap(Element):
    y_range: float = 10  # Degrees, in VRM 0.
    output_scale: float = 10  # Degrees, in VRM 1.0.


class LookAt(Element):
    """VRM 0's `firstPerson`, or VRM 1.0's `lookAt`."""

    look_at_type_name: str = "Bone"
    look_at_horizontal_outer: RangeMap = field(default_factory=RangeMap)
    type: str = "bone"
    range_map_horizontal_outer: RangeMap = field(default_factory=RangeMap)


class Clips(Element):
    """VRM 0's `blendShapeMaster`, or VRM 1.0's `expressions`."""

    blend_shape_groups: list[Clip] = []
    preset: dict[str, Clip] = {}
    custom: dict[str, Clip] = {}


class Vrm(Element):
    humanoid: Humanoid = field(default_factory=Humanoid)
    blend_shape_master: Clips = field(default_factory=Clips)
    expressions: Clips = field(default_factory=Clips)
    first_person: LookAt = field(default_factory=LookAt)
    look_at: LookAt = field(default_factory=LookAt)


class RootExtensions(Struct):
    vrm0: Vrm | None = field(default=None, name="VRM")
    vrm1: Vrm | None = field(default=None, name="VRMC_vrm")


class Asset(Element):
    version: str


class Gltf(Element):
    asset: Asset
    accessors: list[Accessor] = []
    buffers: list[Resource] = []
    buffer_views: list[BufferView] = []
    images: list[Resource] = []
    materials: list[Material] = []
    meshes: list[Mesh] = []
    nodes: list[Node] = []
    samplers: list[Sampler] = []
    scene: Index = 0
    scenes: list[Scene] = []
    skins: list[Skin] = []
    textures: list[Texture] = []
    extensions_required: list[str] = []
    extensions: RootExtensions = field(default_factory=RootExtensions)
