"""Operations on pictures and masks that the steps of reading share. Lengths are in pixels."""

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage

from sketch_analyzer.ink import Array

EIGHT_WAY = np.ones((3, 3), bool)  # Pixels that meet at a corner are joined.


def window_size(values: Array, share: float) -> int:
    """An odd number of pixels that is about this share of the picture's longer side."""
    return int(max(values.shape) * share) // 2 * 2 + 3


def dilated(values: Array, reach: float) -> Array:
    """Each pixel as the greatest in the square around it. Shifting is far quicker than scipy's filter."""
    values, spare = values.copy(), np.empty(values.shape, values.dtype)
    for view, other in ((values, spare), (values.T, spare.T)):
        done = 0
        while (shift := min(done + 1, round(reach) - done)) > 0:
            other[:shift], done = view[:shift], done + shift
            np.maximum(view[shift:], view[:-shift], out=other[shift:])
            view[-shift:] = other[-shift:]
            np.maximum(other[:-shift], other[shift:], out=view[:-shift])
    return values


def eroded(values: Array, reach: float) -> Array:
    """Each pixel as the least in the square around it."""
    return -dilated(-values, reach) if values.dtype.kind == "f" else ~dilated(~values, reach)


def rim_of(mask: Array, reach: float) -> Array:
    """What of the mask is this near its edge, or the picture's."""
    return mask & ~eroded(np.pad(mask, 1), reach)[1:-1, 1:-1]


def hull_of(mask: Array) -> Array:
    """The mask's convex hull, filled."""
    rows = np.flatnonzero(mask.any(axis=1))
    ends = mask[rows].argmax(axis=1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    hull = shapely.multipoints(np.column_stack([np.concatenate(ends), np.tile(rows, 2)])).convex_hull
    image = Image.new("L", mask.shape[::-1])
    if hull.area:
        ImageDraw.Draw(image).polygon(shapely.get_coordinates(hull).ravel().tolist(), 1)
    return mask | (np.asarray(image) > 0)


def without_holes(mask: Array) -> Array:
    """The mask with its holes filled, as `ndimage.binary_fill_holes` gives it, but far quicker."""
    outside, _ = ndimage.label(~np.pad(mask, 1))
    return outside[1:-1, 1:-1] != 1


def closed(mask: Array, reach: float) -> Array:
    """The mask with its gaps bridged, where they are narrower than twice the reach."""
    return eroded(dilated(mask, reach), reach)


def opened(mask: Array, reach: float) -> Array:
    """The mask without what is narrower than twice the reach."""
    return dilated(eroded(mask, reach), reach)


def without_marks(light: Array, width: float) -> Array:
    """The picture with dark marks narrower than this share of it wiped off. A strip along its edge stays."""
    reach = window_size(light, width) // 2
    return closed(np.pad(light, reach, "edge"), reach)[reach:-reach, reach:-reach]


def enlarged(small: Array, step: int, shape: tuple[int, ...]) -> Array:
    """Undoes taking every `step`th pixel of a picture of this shape: a mask in blocks, and else smoothly."""
    if small.dtype == bool:
        return small.repeat(step, 0).repeat(step, 1)[: shape[0], : shape[1]]
    return np.asarray(Image.fromarray(small).resize((shape[1], shape[0]), Image.Resampling.BILINEAR))
