"""Finding the sheet of paper in a photo, and seeing it from straight above.

An `overview` is a small copy of the picture, shaped (3, rows, columns), from 0 to 255.
"""

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import filled, grown, hull_of, shrunk, window, without_marks
from sketch_analyzer.ink import Array

WIDEST_LINE = 0.04  # Of the picture's longer side.
DEEPEST_SHADOW = 0.33  # Of the paper's brightness. What is darker is not the page.
COLOUR_CAST = 0.07  # How far a channel's share of the light may differ across the page.
STEP = 0.72  # A sudden fall to this share of the brightness is the edge of the page, or of a hard shadow.
SMALLEST_SHEET = 0.1  # Of the picture's area.
FOUR_SIDED = 0.92  # The least overlap of a sheet with the four-sided figure fitted to it.
LEAST_TILT = np.radians(4)  # A sheet whose sides are all nearer to upright than this is left as it is...
LEAST_TAPER = np.radians(3)  # ...if its opposite sides are also nearer to parallel than this.
FOCAL_LENGTH = 0.85  # Of the picture's longer side, as a phone's main camera has.


def find_page(overview: Array) -> tuple[Array, Array]:
    """Which pixels are the sheet, and each channel's share of the light on bare paper.

    The sheet is what has the colour of the picture's centre, unless that is the colouring of a drawing.
    """
    bare = np.array([without_marks(channel, WIDEST_LINE) for channel in overview]) + 10
    light = bare.sum(axis=0)
    middle, inner = _central(light, 1 / 4), _central(light, 1 / 16)
    bright = middle & (light >= np.percentile(light[middle], 60))
    whitest = inner & (bare.min(axis=0) >= np.percentile(bare.min(axis=0)[inner], 92))
    (alike, hue), (white, white_hue) = _alike(bare, bright), _alike(bare, whitest)

    regions, count = ndimage.label(alike)
    # A hard shadow parts the page into several regions, which all reach its centre.
    centre = regions[_central(light, 1 / 3)]
    shares = np.bincount(centre, centre > 0, count + 1)
    page = ndimage.grey_closing((shares > 0.05 * shares.max())[regions], window(light, WIDEST_LINE))
    page = filled(page)
    lines = overview.sum(axis=0) + 30 < 0.75 * light
    outlined = _is_outlined(page, lines)
    if not outlined and corners_of(page) is not None:
        return page, hue
    # A grey desk has the paper's hue, but is darker all round it.
    sheet = _hull(white & (light > STEP * np.median(light[whitest])), _central(light, 1 / 4))
    if corners_of(sheet) is not None:
        page, hue = sheet, white_hue
    elif outlined or np.ptp(hue) - np.ptp(white_hue) > COLOUR_CAST or page.mean() < SMALLEST_SHEET:
        page, hue = _hull(white, inner), white_hue
    is_sheet = page.mean() >= SMALLEST_SHEET and not _is_outlined(page, lines)
    return page if is_sheet else np.ones(light.shape, bool), hue


def _hull(mask: Array, reaching: Array) -> Array:
    """The convex hull of the mask's regions that are not tiny and that reach into another mask."""
    regions, count = ndimage.label(mask)
    kept = (np.bincount(regions.ravel()) > 0.005 * mask.size) & (
        np.bincount(regions[reaching], None, count + 1) > 0
    )
    return hull_of(kept[regions] & mask)


def _central(like: Array, margin: float) -> Array:
    mask = np.zeros(like.shape, bool)
    rows, columns = (int(side * margin) for side in like.shape)
    mask[rows : -rows or None, columns : -columns or None] = True
    return mask


def _alike(bare: Array, sample: Array) -> tuple[Array, Array]:
    """Where the picture has the sample's colour, in any light, and that colour's hue."""
    light = bare.sum(axis=0)
    hues = bare / light
    hue = np.median(hues[:, sample], axis=1)
    alike = np.abs(hues - hue[:, None, None]).max(axis=0) < COLOUR_CAST
    alike &= light > DEEPEST_SHADOW * np.median(light[sample])
    alike &= ndimage.minimum_filter(light, 5) > STEP * light
    return ndimage.grey_opening(alike, window(light, WIDEST_LINE)), hue


def _is_outlined(region: Array, lines: Array) -> bool:
    """Whether dark lines run along most of the region's edge, as they do not along a sheet's."""
    edge = region & ~shrunk(region, 1)
    return bool(edge.any() and grown(lines, 3)[edge].mean() > 0.6)


def corners_of(page: Array) -> Array | None:
    """The sheet's (x, y) corners, clockwise from the top left; None unless all four of its sides show."""
    rows, columns = np.nonzero(page & ~ndimage.binary_erosion(page))
    if page.mean() < SMALLEST_SHEET or min(page.shape) < 20:
        return None
    edge = np.column_stack([columns, rows]) + 0.5
    hull = shapely.multipoints(edge).convex_hull
    ring = shapely.get_coordinates(shapely.orient_polygons(hull.simplify(0.012 * max(page.shape))))
    sides = np.stack([ring[:-1], ring[1:]], axis=1)
    cut_off = ((sides < 2).all(axis=1) | (sides > np.array(page.shape[::-1]) - 2).all(axis=1)).any(axis=1)
    sides = sides[~cut_off]
    if len(sides) < 4:
        return None
    longest = np.sort(np.argsort(np.linalg.norm(sides[:, 1] - sides[:, 0], axis=1))[-4:])
    lines = np.array([_fitted(side, edge) for side in sides[longest]])
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    if np.abs(crossings[:, 2]).min() < 0.5:  # Two neighbouring sides meet at under 30 degrees.
        return None
    corners = crossings[:, :2] / crossings[:, 2:]
    figure = shapely.Polygon(corners)
    seen = figure.buffer(0).intersection(shapely.box(0, 0, *page.shape[::-1]))
    if not figure.is_valid or min(seen.area, page.sum()) < FOUR_SIDED * max(seen.area, hull.area):
        return None
    tops = (np.roll(corners, -1, axis=0) - corners) @ [1, 1j]
    return np.roll(corners, -int(np.abs(np.angle(tops)).argmin()), axis=0)


def _fitted(side: Array, edge: Array) -> Array:
    """The line through the points of the edge that are near this side: a, b and c of ax + by + c = 0."""
    near = edge[shapely.dwithin(shapely.points(edge), shapely.LineString(side), 2.5)]
    normal = np.linalg.eigh(np.cov(near.T))[1][:, 0]
    return np.append(normal, -normal @ near.mean(axis=0))


def is_askew(corners: Array) -> bool:
    tilts = np.angle((np.roll(corners, -1, axis=0) - corners) @ [1, 1j] / np.array([1, 1j, -1, -1j]))
    return bool(np.abs(tilts).max() > LEAST_TILT or np.abs(tilts[:2] - tilts[2:]).max() > LEAST_TAPER)


def straightened(image: Image.Image, corners: Array) -> Image.Image:
    """The sheet with these (x, y) corners, upright and in its true proportions, in about as many pixels."""
    rows = [
        row
        for (u, v), (x, y) in zip(((0, 0), (1, 0), (1, 1), (0, 1)), corners, strict=True)
        for row in ([u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y])
    ]
    homography = np.append(np.linalg.solve(rows, corners.ravel()), 1).reshape(3, 3)  # From the unit square.
    focus = FOCAL_LENGTH * max(image.size)
    camera = np.array([[focus, 0, image.width / 2], [0, focus, image.height / 2], [0, 0, 1]])
    sides = np.linalg.norm(np.linalg.solve(camera, homography[:, :2]), axis=0)
    size = sides * min((shapely.Polygon(corners).area / sides.prod()) ** 0.5, max(image.size) / sides.max())
    width, height = np.maximum(size, 1).round().astype(int).tolist()
    terms = (homography / [width, height, 1]).ravel()[:8].tolist()
    return image.transform((width, height), Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC)
