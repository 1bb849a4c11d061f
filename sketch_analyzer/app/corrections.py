"""The menu that corrects a part's label."""

from functools import partial
from typing import TYPE_CHECKING

from sketch_analyzer.app.ui import Item
from sketch_analyzer.labelling import OTHER, Labelling, Part
from sketch_analyzer.render.colours import label_colour

if TYPE_CHECKING:
    from sketch_analyzer.app.window import Window


def offer_labels(window: "Window", labelling: Labelling, part: Part) -> None:
    document = window.document

    def item(label: str) -> Item:
        text = "None of these" if label == OTHER else label
        colour = label_colour(label, labelling.names)
        return Item(text, partial(document.label, part.strokes, label), dot=colour)

    others = [label for label in labelling.alternatives(part) if label != OTHER]
    items = [Item(f"Not {part.label}? It is:"), *map(item, [*others, OTHER])]
    if any(document.sketch.labels[index] for index in part.strokes):
        items.append(Item("Let it decide again", partial(document.label, part.strokes, None)))
    elif part.unsure:
        items.insert(0, Item(f"Yes, {part.label}", partial(document.label, part.strokes, part.label)))
    window.ask.menu(items, strokes=part.strokes)
