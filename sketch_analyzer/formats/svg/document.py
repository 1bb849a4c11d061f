"""The shapes that a viewer would show of an SVG document, each with its style and place.

svgelements supplies the geometry. Its own document reader is not used: it shows masks, markers and
symbols, misses a style sheet that comes last, and copies `<use>` without limit.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache

from lxml.etree import Element
from svgelements import Length, Matrix, Viewbox

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import xml_tree
from sketch_analyzer.formats.limits import MAX_ELEMENTS, MAX_NESTING, check_limit
from sketch_analyzer.formats.places import LineError
from sketch_analyzer.formats.svg.css import Cascade, Style
from sketch_analyzer.formats.svg.writing import EXACT_LABEL, LABEL, NOT_INK, SKETCH
from sketch_analyzer.ink.stroke import LARGEST_NUMBER

SHAPES = {"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"}
GROUPS = {"svg", "g", "a", "switch"}
DRAWN = SHAPES | GROUPS | {"use", "text", "image", "foreignObject"}
INHERITED = {
    *("fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "color", "visibility"),
    *(LABEL, EXACT_LABEL),
}
PROPERTIES = INHERITED | {
    *("display", "opacity", "vector-effect", "background", "background-color"),
    *("transform", "transform-origin", "transform-box"),
}
SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
LINKS = ("href", "{http://www.w3.org/1999/xlink}href", "xlink:href")
LANGUAGE = "en"  # Fixed, so that a file reads alike on every computer.
PIXELS_AN_INCH = 96
FONT_SIZE = 16  # Pixels in an em.
UNSIZED_VIEWPORT = (1000.0, 1000.0)  # What percentages are of, if the file gives no size.
LONGEST_TRANSFORM = 5000  # Characters.

Size = tuple[float, float]


@dataclass(frozen=True, slots=True)
class PlacedElement:
    """An element with the style and transform that reach it. `sketch` is our own group that it is in."""

    element: Element
    style: Style
    matrix: Matrix  # To the page or, inside a sketch that we wrote, to that sketch's own coordinates.
    viewport: Size  # What percentages are of.
    sketch: Element | None = None
    opacity: float = 1.0  # Its own, times that of the groups around it.


class SvgDocument:
    """The shapes that a document shows, in painting order.

    `page` is the page's size in pixels, if the file gives one, and `background` is its paint.
    `faults` are the malformed elements, which a viewer would pass over.
    """

    def __init__(self, root: Element) -> None:
        self.shapes: list[PlacedElement] = []
        self.sketches: dict[Element, Matrix] = {}  # The groups that we wrote, and where each is on the page.
        self.faults: dict[Element, LineError] = {}
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._cascade = Cascade(root, PROPERTIES)
        self._declared = cache(self._declarations)
        self._count(root, 0, {})
        style = self._declared(root)[0]
        self.background = style.get("background-color", style.get("background", "none"))
        size = (0.0, 0.0)
        with self.tolerating(root, "its size"):
            size = _size(dict(root.attrib), size)
        with self.tolerating(root, "its viewBox"):
            if (box := _view_box(root)) and min(size) <= 0:  # It fills whatever window shows it.
                size = (box.width, box.height)
        self.page = size if min(size) > 0 else None
        viewport = self.page or UNSIZED_VIEWPORT
        self._visit(PlacedElement(root, {"fill": "black", "stroke": "none"}, Matrix(), viewport), 0)

    @contextmanager
    def tolerating(self, element: Element, what: str) -> Iterator[None]:
        """Turns a malformed number in the block into a fault, which says that `what` was left out."""
        with xml_tree.at(element):
            try:
                yield
            except SketchError:
                raise
            except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
                cause = (
                    f"<{element.tag}> has a number that is missing, malformed or not finite; left out {what}"
                )
                self.faults.setdefault(element, LineError(xml_tree.line_of(element), cause))

    def _count(self, element: Element, depth: int, counts: dict[Element, int]) -> int:
        """How many elements this one comes to once `<use>` has made its copies, found without making them."""
        if element not in counts:
            check_limit(depth, MAX_NESTING, "levels of nesting, counting <use>")
            counts[element] = 1 + sum(
                self._count(child, depth + 1, counts) for child in self._children(element)
            )
            check_limit(counts[element], MAX_ELEMENTS, "XML elements, counting the copies that <use> makes")
        return counts[element]

    def _visit(self, placed: PlacedElement, depth: int, use: Element | None = None) -> None:
        """Collects the shapes in an element, which has as yet only what it inherits. `use` led to it."""
        element = placed.element
        check_limit(depth, MAX_NESTING, "levels of nesting, counting <use>")
        known = element.tag in SHAPES or element.tag in GROUPS or element.tag == "use"
        if not (known or (element.tag == "symbol" and use is not None)) or NOT_INK in element.attrib:
            return
        style = self._declared(element)[0]
        if style.get("display") == "none" or not (parse_opacity(style.get("opacity")) and _applies(element)):
            return
        own = None
        with self.tolerating(element, "all of it"):
            own = self._with_own_style(placed, use, outermost=depth == 0)
        if own is None:
            return
        placed = own
        if element.tag in SHAPES:
            if placed.style.get("visibility") not in ("hidden", "collapse"):
                self.shapes.append(placed)
            return
        if SKETCH in element.attrib:
            # One that was turned, flipped or stretched in an editor is read as it now looks.
            as_written = placed.matrix.b == placed.matrix.c == 0 < placed.matrix.a == placed.matrix.d
            self.sketches[element] = placed.matrix if as_written else Matrix()
            placed = replace(placed, matrix=Matrix() if as_written else placed.matrix, sketch=element)
        for child in self._children(element):
            self._visit(replace(placed, element=child), depth + 1, element if element.tag == "use" else None)

    def _with_own_style(self, placed: PlacedElement, use: Element | None, outermost: bool) -> PlacedElement:
        """The element with its own style and transform added to those that it inherits."""
        element = placed.element
        style, matrix = self._declared(element)
        kept = {name: value for name, value in style.items() if name in INHERITED or element.tag in SHAPES}
        matrix = _about_origin(matrix, style, placed.viewport) * placed.matrix
        if element.tag == "use":
            matrix.pre_translate(*_corner(element, placed.viewport))
        opacity = placed.opacity * parse_opacity(style.get("opacity"))
        placed = PlacedElement(element, placed.style | kept, matrix, placed.viewport, placed.sketch, opacity)
        return _enter_viewport(placed, use, outermost) if element.tag in ("svg", "symbol") else placed

    def _children(self, element: Element) -> list[Element]:
        if element.tag == "use":  # Only a link to something in this file is followed.
            link = next(filter(None, map(element.get, LINKS)), "").strip()
            return [self._by_id[link[1:]]] if link.startswith("#") and link[1:] in self._by_id else []
        if element.tag == "switch":
            return [child for child in element if child.tag in DRAWN and _applies(child)][:1]
        return list(element)

    def _declarations(self, element: Element) -> tuple[Style, Matrix]:
        style, matrix = self._cascade.of(element), Matrix()
        if transform := style.get("transform"):
            with self.tolerating(element, "its transform"):
                if len(transform) > LONGEST_TRANSFORM or re.search(
                    "nan|inf|undefined", transform, re.IGNORECASE
                ):
                    raise ValueError(transform)
                matrix = Matrix(transform)
        return style, matrix


def parse_length(text: str, whole: float) -> float:
    """A length in pixels; `whole` is what a percentage is of. Raises `ValueError` if it is none."""
    if not re.fullmatch(r"\s*[-+]?[\d.][\d.eE+-]{0,40}[a-z%]{0,3}\s*", text):
        raise ValueError(text)
    return float(Length(text).value(ppi=PIXELS_AN_INCH, relative_length=whole, font_size=FONT_SIZE))


def parse_opacity(text: str | None) -> float:
    """An opacity from 0 to 1. One that is missing or malformed is 1."""
    try:
        return 1.0 if text is None else min(max(parse_length(text, 1), 0), 1)
    except (ValueError, TypeError):
        return 1.0


def _applies(element: Element) -> bool:
    """Whether an English viewer with no extensions meets the element's conditions."""
    languages = element.get("systemLanguage", LANGUAGE).lower().split(",")
    spoken = any(language.strip().partition("-")[0] == LANGUAGE for language in languages)
    return spoken and "requiredExtensions" not in element.attrib


def _view_box(element: Element) -> Viewbox | None:
    box = Viewbox(element.get("viewBox"), element.get("preserveAspectRatio"))
    if not abs((box.width or 0) * (box.height or 0)) < LARGEST_NUMBER**2:
        raise ValueError("viewBox")
    return box if box.width and box.height else None


def _size(attributes: dict[str, str], whole: Size) -> Size:
    width, height = (attributes.get(name, "").replace("auto", "") or "100%" for name in ("width", "height"))
    return parse_length(width, whole[0]), parse_length(height, whole[1])


def _corner(element: Element, whole: Size) -> Size:
    return parse_length(element.get("x", "0"), whole[0]), parse_length(element.get("y", "0"), whole[1])


def _about_origin(matrix: Matrix, style: dict[str, str], whole: Size) -> Matrix:
    """The transform, made to turn and scale about its `transform-origin`."""
    if (matrix.a, matrix.b, matrix.c, matrix.d) == (1, 0, 0, 1):
        return matrix
    if style.get("transform-box", "view-box") != "view-box":
        raise SketchError("a transform about a shape's own box is not read: save the drawing as PNG")
    across, down, *_ = (*(style.get("transform-origin") or "0 0").split(), "center")
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x, y = parse_length(SIDES.get(across, across), whole[0]), parse_length(SIDES.get(down, down), whole[1])
    return Matrix.translate(-x, -y) * matrix * Matrix.translate(x, y) if x or y else matrix


def _enter_viewport(placed: PlacedElement, use: Element | None, outermost: bool) -> PlacedElement:
    """An `<svg>` or a `<symbol>`, with the coordinates that its size and `viewBox` give its children."""
    element, box = placed.element, _view_box(placed.element)
    size, matrix = placed.viewport, Matrix(placed.matrix)
    if not outermost:
        size = _size({**element.attrib, **({} if use is None else use.attrib)}, placed.viewport)
        matrix.pre_translate(*_corner(element, placed.viewport))
    if box is None:
        return replace(placed, matrix=matrix, viewport=size)
    fitted = Viewbox.viewbox_transform(
        0, 0, *size, box.x, box.y, box.width, box.height, box.preserve_aspect_ratio
    )
    return replace(placed, matrix=Matrix(fitted) * matrix, viewport=(box.width, box.height))
