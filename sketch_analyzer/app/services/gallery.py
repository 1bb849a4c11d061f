"""Small pictures of sketches to choose from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from sketch_analyzer.app.services.ask import Ask
from sketch_analyzer.app.ui import Grid, PictureCache, Text, Widget
from sketch_analyzer.app.ui.readouts import Size
from sketch_analyzer.ink import Sketch
from sketch_analyzer.render.pictures import thumbnail


class Gallery:
    """A sketch is loaded, by its id, only when it comes into sight."""

    def __init__(
        self,
        ids: Sequence[int],
        load: Callable[[int], Sketch],
        on_pick: Callable[[int], object],
        names: Sequence[str] = (),
        hint: str = "",
        colours: Mapping[str, str] | None = None,
    ) -> None:
        self.ids = ids
        self._on_pick = on_pick
        self._hint = hint
        self._load = load
        self._names = names
        self._colours = colours
        self._pictures = PictureCache()

    def grid(self, columns: int, most: int | None = None, selected: int | None = None) -> Grid:
        return self._grid(columns, len(self.ids[:most]), selected, self._on_pick)

    def show(self, ask: Ask, title: str, note: str = "") -> None:
        def pick(id: int) -> None:
            ask.close()
            self._on_pick(id)

        grid = self._grid(6, len(self.ids), None, pick)
        ask.sheet(title, lambda: [Text(note), grid] if note else [grid], width=840)

    def _picture(self, id: int, size: Size) -> pygame.Surface:
        return thumbnail(self._load(id), size, self._names, colours=self._colours)

    def _grid(self, columns: int, count: int, selected: int | None, pick: Callable[[int], object]) -> Grid:
        def cell(place: int) -> Widget:
            id = self.ids[place]
            return self._pictures.picture(
                id,
                partial(self._picture, id),
                on_click=partial(pick, id),
                name=f"Sketch {place + 1}",
                hint=self._hint,
                framed=True,
                selected=id == selected,
            )

        return Grid(count, cell, columns)
