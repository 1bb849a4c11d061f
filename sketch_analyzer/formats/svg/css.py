"""What an SVG document's attributes, style sheets and inline styles set on each element."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import cssselect2
import tinycss2
from lxml.etree import Element
from tinycss2.color4 import Color, parse_color

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats.colouring import hex_colour
from sketch_analyzer.formats.limits import MAX_COMPARISONS, MAX_CSS_BYTES, check_limit

Style = dict[str, str]
SCREEN = ("screen", "all", "only screen")  # The media whose rules apply.
LONGEST_COLOUR = 100  # Characters.


class Cascade:
    """The style of each element. Only the `wanted` properties are kept.

    Links, such as `@import`, are never followed.
    """

    def __init__(self, root: Element, wanted: Collection[str]) -> None:
        self._wanted = wanted
        self._inline = cache(self._declarations)
        self._matcher = cssselect2.Matcher()
        text = "\n".join(style.text or "" for style in root.iter("style"))
        text = re.sub(r"base64,[\w+/=\s]*", "", text)  # Embedded fonts are large, and slow to parse.
        check_limit(len(text), MAX_CSS_BYTES, "bytes of style sheets")
        try:
            for selector, declarations in self._rules(tinycss2.parse_stylesheet(text, True, True)):
                self._matcher.add_selector(selector, declarations)
        except (RecursionError, SyntaxError, MemoryError) as error:  # Each selector is compiled to Python.
            raise SketchError("too large: a style sheet has a selector that is too long") from error
        self._matched = _matches(root, self._matcher) if self._matcher.order else {}

    def of(self, element: Element) -> Style:
        """What the element sets: by attribute, by style sheet and inline, then what is `!important`."""
        style = {name: value.strip() for name, value in element.items() if name in self._wanted}
        blocks = [*self._matched.get(element, ()), self._inline(element.get("style", ""))]
        for important in (False, True):
            for block in blocks:
                style |= block[important]
        return {name: value for name, value in style.items() if value != "inherit"}

    def _rules(self, rules: list[Any]) -> Iterator[tuple[Any, tuple[Style, Style]]]:
        for rule in rules:
            if rule.type == "qualified-rule" and any(declarations := self._declarations(rule.content)):
                with suppress(cssselect2.SelectorError):  # A viewer passes over such a rule too.
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        yield selector, declarations
            elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
                media = tinycss2.serialize(rule.prelude).lower().split(",")
                if any(medium.strip() in SCREEN for medium in media):
                    yield from self._rules(tinycss2.parse_rule_list(rule.content, True, True))

    def _declarations(self, block: str | list[Any]) -> tuple[Style, Style]:
        """The ordinary declarations, and the important ones."""
        check_limit(len(block), MAX_CSS_BYTES, "bytes of style sheets")
        found: tuple[Style, Style] = {}, {}
        for each in tinycss2.parse_blocks_contents(block, True, True):
            if each.type == "declaration" and each.lower_name in self._wanted:
                found[each.important][each.lower_name] = tinycss2.serialize(each.value).strip()
        return found


def _matches(root: Element, matcher: cssselect2.Matcher) -> dict[Element, list[tuple[Style, Style]]]:
    """The declarations that select each element, weakest first."""
    looks = 0

    class Counted(cssselect2.ElementWrapper):
        """A selector's cost cannot be told beforehand, so each look at an element is counted."""

        def __getattribute__(self, name: str) -> Any:
            nonlocal looks
            looks += 1
            check_limit(looks, MAX_COMPARISONS, "comparisons of a style sheet with the elements")
            return super().__getattribute__(name)

    return {
        element.etree_element: [block for *_, pseudo, block in matcher.match(element) if pseudo is None]
        for element in Counted.from_xml_root(root).iter_subtree()
    }


@lru_cache(1024)
def parse_paint(text: str) -> tuple[str | None, float]:
    """A paint's "#rrggbb", or None for one such as a gradient, and its opacity from 0 to 1."""
    if text.lower() == "none":
        return None, 0.0
    with suppress(NotImplementedError, ValueError, ArithmeticError):
        if isinstance(parsed := parse_color(text[:LONGEST_COLOUR]), Color):
            shares = (min(max(value or 0, 0), 1) for value in parsed.to("srgb").coordinates)
            return hex_colour(255 * share for share in shares), parsed.alpha
    return None, 1.0
