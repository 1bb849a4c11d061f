"""The pictures that colour a character."""

import warnings
from io import BytesIO

from PIL import Image

from sketch_analyzer.avatar.gltf import GltfFile
from sketch_analyzer.avatar.meshes import Surface
from sketch_analyzer.errors import SketchError

LARGEST_SIDE = 2048  # Pixels. A larger picture is reduced.
MOST_PIXELS = 400_000_000  # In all the pictures, before they are reduced.
FORMATS = ("PNG", "JPEG", "WEBP")


def read_textures(file: GltfFile, surfaces: list[Surface]) -> dict[int, Image.Image]:
    """The RGBA picture of each base colour texture of these surfaces, by the texture's index."""
    infos = (surface.material.pbr_metallic_roughness.base_color_texture for surface in surfaces)
    sources = {}
    for index in {info.index for info in infos if info}:
        texture = file.gltf.textures[index]
        if (source := texture.extensions.get("EXT_texture_webp", texture).source) is not None:
            sources[index] = source
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            opened = {
                source: Image.open(BytesIO(file.image(file.gltf.images[source])), formats=FORMATS)
                for source in set(sources.values())
            }
        if sum(image.width * image.height for image in opened.values()) > MOST_PIXELS:
            raise Image.DecompressionBombError
        pictures = {source: _reduced(opened.pop(source)) for source in list(opened)}
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise SketchError("too large: its textures have too many pixels") from error
    except (OSError, SyntaxError) as error:
        raise SketchError("is damaged: a texture is no readable PNG, JPEG or WebP picture") from error
    return {index: pictures[source] for index, source in sources.items()}


def _reduced(image: Image.Image) -> Image.Image:
    image.draft(None, (LARGEST_SIDE, LARGEST_SIDE))
    return image.convert("RGBA").reduce(-(-max(image.size) // LARGEST_SIDE))
