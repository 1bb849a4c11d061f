"""What an SVG document's attributes, style sheets and inline styles set on each element."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sketch_analyzer.formats.limits import MAX_COMPARISONS, MAX_ELEMENTS, check_limit


class _Rule(NamedTuple):
    weight: tuple[int, int, int]  # Its selector's ids, classes and tags.
    order: int
    # Outermost first: whether it follows a `>`, and the names it asks for.
    steps: list[tuple[bool, set[str]]]
    sets: dict[str, str]


class Cascade:
    """Knows selectors of tags, classes and ids, nested or combined. Only the `wanted` properties are kept."""

    def __init__(self, root: Element, wanted: Collection[str]) -> None:
        self._wanted = wanted
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._rules: dict[str, list[_Rule]] = defaultdict(list)  # By one of the names in their last step.
        self._comparisons = 0
        text = "".join(style.text or "" for style in root.iter("style"))
        text = re.sub(r"/\*.*?(?:\*/|\Z)", "", text, flags=re.DOTALL)
        depth = 0
        for order, block in enumerate(text.split("}", MAX_ELEMENTS)):
            selectors, _, body = block.partition("{")
            depth = max(depth + block.count("{"), 1) - 1
            # Rules within `@media` and the like are deeper.
            if not depth and (sets := self._properties(body)):
                for selector in selectors.rpartition(";")[2].split(",", MAX_ELEMENTS):  # After any `@import`.
                    self._add(selector, order, sets)

    def of(self, element: Element) -> dict[str, str]:
        """What the element itself sets: by attribute, by style sheet, and inline, each over the last."""
        style = {name: value.strip() for name, value in element.items() if name in self._wanted}
        if rules := [rule for name in _names(element) for rule in self._rules.get(name, ())]:
            lineage = self._lineage(element)
            self._count(len(lineage) * sum(len(rule.steps) for rule in rules))
            for rule in sorted(rules, key=lambda rule: (rule.weight, rule.order)):
                if _selects(rule, lineage):
                    style |= rule.sets
        style |= self._properties(element.get("style", ""))
        return {name: value for name, value in style.items() if value != "inherit"}

    def _add(self, selector: str, order: int, sets: dict[str, str]) -> None:
        self._count(len(selector))
        words = re.findall(r"(?:(>)\s*+)?([^\s>]+)", selector)
        if steps := [(bool(child), set(re.findall(r"[.#]?[^.#]+|.", word))) for child, word in words]:
            tags = sum(word[0].isalpha() for _, word in words)
            rule = _Rule((selector.count("#"), selector.count("."), tags), order, steps, sets)
            self._rules[min(steps[-1][1])].append(rule)

    def _count(self, comparisons: int) -> None:
        self._comparisons += comparisons
        check_limit(self._comparisons, MAX_COMPARISONS, "comparisons of a style sheet with the elements")

    def _lineage(self, element: Element) -> list[set[str]]:
        """The names of each element from the root down to this one."""
        above = self._lineage(self._parents[element]) if element in self._parents else []
        return [*above, _names(element)]

    def _properties(self, text: str) -> dict[str, str]:
        pairs = (declaration.partition(":") for declaration in text.replace("!important", "").split(";"))
        return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in self._wanted}


def _names(element: Element) -> set[str]:
    classes = (f".{name}" for name in element.get("class", "").split())
    return {"*", element.tag, f"#{element.get('id', ' ')}", *classes}


def _selects(rule: _Rule, lineage: list[set[str]]) -> bool:
    reached = {-1}  # The places in the lineage at which the steps so far can end.
    for child, names in rule.steps:
        places = {place + 1 for place in reached} if child else range(min(reached) + 1, len(lineage))
        if not (reached := {place for place in places if place < len(lineage) and names <= lineage[place]}):
            return False
    return len(lineage) - 1 in reached
