"""A set as one file: ordinary sketches, the first of which also describes the set."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

import msgspec

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import PathLike, iter_placed, write_sketches
from sketch_analyzer.formats.fields import versioned
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.erasure import anonymous
from sketch_analyzer.library.training_set import TrainingSet
from sketch_analyzer.wording import key

FIELD = "sketch_analyzer_set"
VERSION = 1


class _ExportedLabel(msgspec.Struct, omit_defaults=True):
    name: str
    inherits: list[str]
    colour: str | None = None


class _SetDescription(msgspec.Struct):
    version: int
    name: str
    base: str | None
    labels: list[_ExportedLabel]


@dataclass(slots=True)
class SetContents:
    """What some files hold, ready to be added to a set."""

    sketches: list[Sketch] = field(default_factory=list)
    name: str | None = None  # Only an exported set has a name, a base, labels and colours.
    base: str | None = None
    # Each label, with the base's labels that it stands for.
    labels: dict[str, list[str]] = field(default_factory=dict)
    colours: dict[str, str] = field(default_factory=dict)  # By label, where one was chosen.
    left_out: list[str] = field(default_factory=list)  # What could not be read, a sentence each.

    def relabelled(self, names: Mapping[str, str | None]) -> "SetContents":
        """The same with labels renamed by `names`, such as a misspelt one. None removes a label."""
        changes = {key(old): new for old, new in names.items()}
        used = {*self.labels, *(label for sketch in self.sketches for label in sketch.used_labels() if label)}
        for old in names:
            if key(old) not in map(key, used):
                known = ", ".join(sorted(used)) or "none"
                raise SketchError(f'these drawings have no label "{old}"; they have {known}')

        def changed(label: str) -> str | None:
            return changes.get(key(label), label)

        labels: dict[str, list[str]] = {}
        for label, inherited in self.labels.items():
            if new := changed(label):
                labels[new] = labels.get(new, []) + inherited
        sketches = [sketch.relabelled(changed) for sketch in self.sketches]
        colours = {new: colour for label, colour in self.colours.items() if (new := changed(label))}
        return replace(self, sketches=sketches, labels=labels, colours=colours)


def read_set_contents(*paths: PathLike) -> SetContents:
    """Reads exported sets, and drawings in any readable format."""
    contents = SetContents()
    drawings = (iter_placed(path, left_out=contents.left_out.append) for path in paths)
    for place, sketch in chain.from_iterable(drawings):
        if FIELD in sketch.extra:
            extra = dict(sketch.extra)
            description = _description(extra.pop(FIELD), place)
            first = contents.name is None  # The first set gives the base, so only its labels inherit.
            if first:
                contents.name, contents.base = description.name, description.base
            for label in description.labels:
                contents.labels.setdefault(label.name, label.inherits if first else [])
                if label.colour:
                    contents.colours.setdefault(label.name, label.colour)
            sketch = replace(sketch, extra=extra)
        if sketch.strokes:
            contents.sketches.append(sketch)
    return contents


def export_set(
    training_set: TrainingSet,
    path: PathLike,
    authors: bool = False,
    labels_only: bool = False,
    overwrite: bool = False,
) -> int:
    """Writes a set as one file and returns its number of sketches.

    Without `authors` it keeps no field that could tell who drew: see `anonymous`.
    """
    if os.fspath(path).lower().removesuffix(".gz").endswith(".png"):
        raise SketchError(f"{path}: a picture cannot hold a set's labels: end the name in .ndjson")
    sketches = [] if labels_only else list(training_set.sketches().values())
    name, entries = training_set.name, training_set.vocabulary().entries.values()
    if not authors:
        sketches = [anonymous(sketch, name) for sketch in sketches]
    labels = [_ExportedLabel(entry.name, entry.inherited, entry.colour) for entry in entries]
    description = msgspec.to_builtins(_SetDescription(VERSION, name, training_set.base, labels))
    # On the first sketch, not on a line of its own, so that any other reader counts the right number.
    first, *rest = sketches or [Sketch()]
    write_sketches([replace(first, extra=first.extra | {FIELD: description}), *rest], path, overwrite)
    return len(sketches)


def _description(value: object, place: str) -> _SetDescription:
    try:
        return versioned(value, _SetDescription, VERSION, "set")
    except SketchError as error:
        raise SketchError(f"{place}: {error}") from error
