"""The menu that corrects a part's label."""

from functools import partial

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.ui import MenuItem
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.labelling import OTHER, Labelling, Part
from sketch_analyzer.render.colours import label_colour


def offer_labels(services: Services, workspace: Workspace, labelling: Labelling, part: Part) -> None:
    def item(label: str) -> MenuItem:
        text = "None of these" if label == OTHER else label
        colour = label_colour(label, labelling.names)
        return MenuItem(text, partial(workspace.label, part.strokes, label), dot=colour)

    others = [label for label in labelling.alternatives(part) if label != OTHER]
    items = [MenuItem(f"Not {part.label}? It is:"), *map(item, [*others, OTHER])]
    if any(workspace.sketch.labels[index] for index in part.strokes):
        items.append(MenuItem("Let it decide again", partial(workspace.label, part.strokes, None)))
    elif part.unsure:
        items.insert(0, MenuItem(f"Yes, {part.label}", partial(workspace.label, part.strokes, part.label)))
    services.ask.menu(items, strokes=part.strokes)
