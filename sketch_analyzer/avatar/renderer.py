"""Drawing a character with OpenGL, off screen. All calls to one renderer must come from one thread."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from typing import Any

import moderngl
import numpy as np
from PIL import Image

from sketch_analyzer.avatar.character import Character
from sketch_analyzer.avatar.meshes import Surface
from sketch_analyzer.avatar.schema import Sampler
from sketch_analyzer.avatar.skeleton import HEAD, LEFT_EYE, RIGHT_EYE
from sketch_analyzer.errors import SketchError
from sketch_analyzer.expression.result import Expression
from sketch_analyzer.ink import Array

# Lengths are in sizes of the face.
VIEW = 2.1  # Across the picture's shorter side.
DISTANCE = 5.0  # From the camera to the face.
DEPTH = 3.5  # How far before and behind the face things are drawn.
HEADROOM = 0.12  # The camera looks this far above the middle of the face.

SAMPLES = 4  # A pixel, for smooth edges.
TOON_SHADING = 0.3  # Unlit and cartoon materials have their shadows painted in, and need little more.
CLAMPED = 33071  # glTF's number for a texture that does not repeat.
_TOON = {"KHR_materials_unlit", "VRMC_materials_mtoon"}


class Renderer:
    """Pictures of one character, framed on its face, before a `backdrop` of red, green and blue to 255."""

    def __init__(self, character: Character, backdrop: tuple[int, int, int]) -> None:
        red, green, blue = (channel / 255 for channel in backdrop)
        self.character, self._backdrop = character, (red, green, blue, 1.0)
        self._context = _context()
        self._context.gc_mode = "context_gc"
        with self._working():
            vertex, fragment = (files(__package__) / f"surface.{kind}" for kind in ("vert", "frag"))
            self._program = self._context.program(vertex.read_text(), fragment.read_text())
            self._white = self._context.texture((1, 1), 4, b"\xff" * 4)
            self._textures = {index: self._texture(index) for index in character.textures}
            # Blended surfaces come last, the furthest first.
            order = sorted(character.surfaces, key=self._order)
            self._meshes = [(surface, *self._upload(surface)) for surface in order]
        self._sent: dict[int, Array] = {}
        self._frames: list[moderngl.Framebuffer] = []

    def draw(self, expression: Expression, size: tuple[int, int], quick: bool = False) -> Image.Image:
        """An RGB picture of the character with this expression, `size` pixels wide and high.

        A `quick` one has rougher edges, and takes half the time where there is no graphics card.
        """
        weights = self.character.weights(expression)
        with self._working():
            smooth, plain, colours = self._framebuffers(size)
            frame = plain if quick else smooth
            frame.use()
            frame.clear(color=self._backdrop)
            self._aim(expression, size)
            for surface, vertices, triangles in self._meshes:
                if surface.morphs and not np.array_equal(
                    weights[surface.node], self._sent.get(surface.node, ())
                ):
                    vertices.write(_morphed(surface, weights[surface.node]))
                self._use_material(surface)
                triangles.render()
            self._sent = weights
            if not quick:
                self._context.copy_framebuffer(colours, smooth)
            pixels = colours.read(components=4)
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX", 0, -1)

    def close(self) -> None:
        self._context.release()

    @contextmanager
    def _working(self) -> Iterator[None]:
        try:
            with self._context:
                yield
        except moderngl.Error as error:
            raise SketchError(f"OpenGL cannot draw this character: {' '.join(str(error).split())}") from error

    def _order(self, surface: Surface) -> tuple[bool, float]:
        nearness = surface.vertices[:, :3].mean(axis=0) @ self.character.facing[:, 2]
        blends = surface.material.alpha_mode == "BLEND"
        return blends, nearness if blends else -nearness

    def _texture(self, index: int) -> moderngl.Texture:
        picture, gltf = self.character.textures[index], self.character.file.gltf
        texture = self._context.texture(picture.size, 4, picture.tobytes())
        texture.build_mipmaps()
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        sampler = dict(enumerate(gltf.samplers)).get(gltf.textures[index].sampler, Sampler())  # type: ignore[arg-type]
        texture.repeat_x, texture.repeat_y = sampler.wrap_s != CLAMPED, sampler.wrap_t != CLAMPED
        return texture

    def _upload(self, surface: Surface) -> tuple[moderngl.Buffer, moderngl.VertexArray]:
        vertices, paint, follows, triangles = (
            self._context.buffer(np.ascontiguousarray(values))
            for values in (surface.vertices, surface.paint, surface.follows, surface.triangles)
        )
        layout = [
            (vertices, "3f 3f", "position", "normal"),
            (paint, "2f 4f", "coordinates", "colour"),
            (follows, "4f", "follows"),
        ]
        return vertices, self._context.vertex_array(self._program, layout, triangles)

    def _framebuffers(self, size: tuple[int, int]) -> list[moderngl.Framebuffer]:
        """One with several samples a pixel, one with a single sample, and that one without its depths."""
        if not self._frames or self._frames[0].size != size:
            self._frames = [
                self._context.framebuffer(
                    self._context.renderbuffer(size, samples=samples),
                    self._context.depth_renderbuffer(size, samples=samples),
                )
                for samples in (min(SAMPLES, self._context.max_samples), 0)
            ]
            self._frames.append(self._context.framebuffer(self._frames[1].color_attachments))
            self._context.gc()
        return self._frames

    def _aim(self, expression: Expression, size: tuple[int, int]) -> None:
        character, view = self.character, np.eye(4)
        view[:3, :3] = character.facing.T / character.face_size
        view[:3, 3] = -view[:3, :3] @ character.face_centre - [0, HEADROOM, DISTANCE]
        turns = character.turns(expression)
        head = view @ turns[HEAD]
        parts = [view, head, *(head @ turns.get(eye, np.eye(4)) for eye in (LEFT_EYE, RIGHT_EYE))]
        near, far = DISTANCE - DEPTH, DISTANCE + DEPTH
        camera = np.diag([*(2 * DISTANCE / VIEW * min(size) / side for side in size), -DISTANCE / DEPTH, 0])
        camera[2, 3], camera[3, 2] = -far * near / DEPTH, -1
        self._set(camera=camera.T.ravel())
        uniform: Any = self._program["parts"]
        uniform.write(np.transpose(parts, (0, 2, 1)).astype("f4", order="C"))

    def _use_material(self, surface: Surface) -> None:
        material = surface.material
        colours, blends = material.pbr_metallic_roughness, material.alpha_mode == "BLEND"
        texture = colours.base_color_texture
        self._textures.get(texture.index if texture else -1, self._white).use()
        self._context.enable_only(
            moderngl.DEPTH_TEST | moderngl.BLEND * blends | moderngl.CULL_FACE * (not material.double_sided)
        )
        self._set(
            base=colours.base_color_factor,
            glow=(0, 0, 0) if material.emissive_texture else material.emissive_factor,
            cutoff={"MASK": material.alpha_cutoff, "BLEND": 0.02}.get(material.alpha_mode, -1),
            blends=blends,
            shading=TOON_SHADING if _TOON & material.extensions.keys() else 1,
            gloss=min(max(1 - colours.roughness_factor, 0), 1),
        )

    def _set(self, **values: Any) -> None:
        for name, value in values.items():
            self._program[name] = tuple(value) if np.ndim(value) else float(value)


def _morphed(surface: Surface, weights: Array) -> Array:
    vertices = surface.vertices.copy()
    for index in np.flatnonzero(weights[: len(surface.morphs)]):
        morph = surface.morphs[index]
        vertices[morph.rows] += weights[index] * morph.shifts
    return vertices


def _context() -> moderngl.Context:
    # On Linux, EGL needs no display. The system's usual way serves where there is no EGL.
    ways: list[dict[str, Any]] = [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]
    for way in ways:
        with suppress(Exception):  # glcontext raises nothing narrower.
            return moderngl.create_context(require=330, standalone=True, **way)
    raise SketchError("a 3D character needs OpenGL 3.3, which this computer lacks")
