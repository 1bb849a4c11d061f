"""A set's sketches: the gallery, and reopening or deleting one."""

from collections.abc import Callable, Sequence
from functools import partial

from sketch_analyzer.app.services import Ask, SetKeeper
from sketch_analyzer.app.services.gallery import Gallery
from sketch_analyzer.app.teach.taught_set import Contents
from sketch_analyzer.app.ui import Card, LinkButton, Text, Widget
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import LibraryError
from sketch_analyzer.wording import counted

SHOWN = 8


class SketchesCard:
    def __init__(self, sets: SetKeeper, ask: Ask, contents: Contents) -> None:
        self._sets = sets
        self._ask = ask
        self._contents = contents
        self._handle = contents.known.handle
        self._gallery = self._gallery_of(contents.ids)

    def shows(self, contents: Contents) -> bool:
        """Whether its pictures are still right, which saves drawing them again."""
        mine, theirs = (
            (c.known.handle, c.known.name, c.known.revision, c.names, c.known.colours)
            for c in (self._contents, contents)
        )
        return mine == theirs and self._contents.ids == contents.ids

    def card(self) -> Card:
        ids, unfinished = self._contents.ids, self._contents.unfinished
        if not ids:
            return Card("No sketches yet", [Text("Those that you add appear here. About ten are enough.")])
        widgets: list[Widget] = [self._gallery.grid(4, SHOWN, self._sets.editing(self._handle))]
        if unfinished:
            words = f"{len(unfinished):,} with unlabelled strokes"
            widgets.append(LinkButton(words, partial(self.show, words, unfinished), align="left"))
        everything = LinkButton("See all", partial(self.show, self._contents.known.name, ids))
        return Card(counted(len(ids), "sketch"), widgets, everything if len(ids) > SHOWN else None)

    def show(self, title: str, ids: Sequence[int]) -> None:
        note = "Click a sketch to change or delete it." if ids else "There are none yet."
        self._gallery_of(ids).show(self._ask, title, note)

    def show_with(self, label: str) -> None:
        self.show(f"Sketches with “{label}”", self._handle.ids(label)[::-1])

    def reopen(self, id: int, then: Callable[[], object] = lambda: None) -> None:
        sketch = self._load(id)
        if not sketch.strokes:
            raise SketchError("that sketch is no longer in the set")
        self._sets.edit(self._handle, id, sketch, then)

    def delete(self, id: int) -> None:
        self._sets.change(partial(self._handle.delete, id), lambda _: Sketch())
        self._sets.announce("The sketch was deleted.")

    def _gallery_of(self, ids: Sequence[int]) -> Gallery:
        return Gallery(
            ids,
            self._load,
            self.reopen,
            self._contents.names,
            "Click to change or delete it",
            self._contents.known.colours,
        )

    def _load(self, id: int) -> Sketch:
        """Empty if it, or its set, was deleted a moment ago."""
        try:
            return self._handle.sketches([id]).get(id, Sketch())
        except LibraryError:
            raise
        except SketchError:
            return Sketch()
