"""Finding the sheet of paper in a photo, and seeing it from straight above.

An `overview` is a small copy of the picture, shaped (3, rows, columns), from 0 to 255.
"""

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from sketch_analyzer.formats.picture.masks import (
    dilated,
    eroded,
    hull_of,
    window_size,
    without_holes,
    without_marks,
)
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
BLACK_LEVEL = 10  # Of 255. Added to each channel, so that the noise in black has no hue.
# Where the paper's colour is sampled: inside these margins, above these percentiles of brightness.
CENTRE, MIDDLE, INNER = 1 / 3, 1 / 4, 1 / 16
BRIGHT, WHITEST = 60, 92
SLIVER = 0.05  # A region with less than this share of the main one's pixels in the centre is not the page...
SPECK = 0.005  # ...nor is one smaller than this share of the picture.
LINE = 0.75  # Of the paper's brightness. A thin mark that is darker is a drawn line.
OUTLINED = 0.6  # A region with such lines along this share of its edge is drawn, and no sheet.
STRAIGHT_SIDE = 0.012  # Of the picture's longer side: how far a sheet's side may bend.
# In pixels of the overview.
FEWEST_PIXELS = 20  # Along the picture's shorter side.
NEAR_LINE, NEAR_SIDE, NEAR_BORDER = 3, 2.5, 2
SHARPEST_CORNER = 0.5  # The sine of its angle: 30 degrees.


def find_page(overview: Array) -> tuple[Array, Array]:
    """Which pixels are the sheet, and each channel's share of the light on bare paper.

    The sheet is what has the colour of the picture's centre, unless that is the colouring of a drawing.
    """
    bare = np.array([without_marks(channel, WIDEST_LINE) for channel in overview]) + BLACK_LEVEL
    light = bare.sum(axis=0)
    middle, inner = _central(light, MIDDLE), _central(light, INNER)
    bright = middle & (light >= np.percentile(light[middle], BRIGHT))
    whitest = inner & (bare.min(axis=0) >= np.percentile(bare.min(axis=0)[inner], WHITEST))
    (alike, hue), (white, white_hue) = _alike(bare, bright), _alike(bare, whitest)

    regions, count = ndimage.label(alike)
    # A hard shadow parts the page into several regions, which all reach its centre.
    centre = regions[_central(light, CENTRE)]
    shares = np.bincount(centre, centre > 0, count + 1)
    page = ndimage.grey_closing((shares > SLIVER * shares.max())[regions], window_size(light, WIDEST_LINE))
    page = without_holes(page)
    lines = overview.sum(axis=0) + 3 * BLACK_LEVEL < LINE * light
    outlined = _is_outlined(page, lines)
    if not outlined and corners_of(page) is not None:
        return page, hue
    # A grey desk has the paper's hue, but is darker all round it.
    sheet = _hull(white & (light > STEP * np.median(light[whitest])), middle)
    if corners_of(sheet) is not None:
        page, hue = sheet, white_hue
    elif outlined or np.ptp(hue) - np.ptp(white_hue) > COLOUR_CAST or page.mean() < SMALLEST_SHEET:
        page, hue = _hull(white, inner), white_hue
    is_sheet = page.mean() >= SMALLEST_SHEET and not _is_outlined(page, lines)
    return page if is_sheet else np.ones(light.shape, bool), hue


def _hull(mask: Array, reaching: Array) -> Array:
    """The convex hull of the mask's regions that are not tiny and that reach into another mask."""
    regions, count = ndimage.label(mask)
    large = np.bincount(regions.ravel()) > SPECK * mask.size
    kept = large & (np.bincount(regions[reaching], None, count + 1) > 0)
    return hull_of(kept[regions] & mask)


def _central(like: Array, margin: float) -> Array:
    """The mask of a picture of this shape, less a margin that is a share of each side."""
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
    return ndimage.grey_opening(alike, window_size(light, WIDEST_LINE)), hue


def _is_outlined(region: Array, lines: Array) -> bool:
    """Whether dark lines run along most of the region's edge, as they do not along a sheet's."""
    edge = region & ~eroded(region, 1)
    return bool(edge.any() and dilated(lines, NEAR_LINE)[edge].mean() > OUTLINED)


def corners_of(page: Array) -> Array | None:
    """The sheet's (x, y) corners, clockwise from the top left; None unless all four of its sides show."""
    rows, columns = np.nonzero(page & ~ndimage.binary_erosion(page))
    if page.mean() < SMALLEST_SHEET or min(page.shape) < FEWEST_PIXELS:
        return None
    edge = np.column_stack([columns, rows]) + 0.5
    hull = shapely.multipoints(edge).convex_hull
    ring = shapely.get_coordinates(shapely.orient_polygons(hull.simplify(STRAIGHT_SIDE * max(page.shape))))
    sides = np.stack([ring[:-1], ring[1:]], axis=1)
    far = np.array(page.shape[::-1]) - NEAR_BORDER
    along_border = ((sides < NEAR_BORDER).all(axis=1) | (sides > far).all(axis=1)).any(axis=1)
    sides = sides[~along_border]
    if len(sides) < 4:
        return None
    longest = np.sort(np.argsort(np.linalg.norm(sides[:, 1] - sides[:, 0], axis=1))[-4:])
    lines = np.array([_fitted(side, edge) for side in sides[longest]])
    crossings = np.cross(np.roll(lines, 1, axis=0), lines)
    if np.abs(crossings[:, 2]).min() < SHARPEST_CORNER:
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
    near = edge[shapely.dwithin(shapely.points(edge), shapely.LineString(side), NEAR_SIDE)]
    normal = np.linalg.eigh(np.cov(near.T))[1][:, 0]
    return np.append(normal, -normal @ near.mean(axis=0))


def is_askew(corners: Array) -> bool:
    """Whether a sheet with these corners leans or tapers enough to be straightened."""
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
