"""Play: the program guesses what a child draws."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from sketch_analyzer.app.lessons.pictures import blank
from sketch_analyzer.app.lessons.widgets import CentredPanel, Headline, LargeButton, Tile, Tiles
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.tab import Look, PenStyle, Tab
from sketch_analyzer.app.ui import Button, Card, Columns, Gap, PictureCache, Text, Widget, invitation, theme
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Size
from sketch_analyzer.app.workspace import Workspace
from sketch_analyzer.ink import Sketch
from sketch_analyzer.lessons.game import Game, Round
from sketch_analyzer.render.pictures import draw_fitted, write_labelled
from sketch_analyzer.render.stretches import as_inked, by_part
from sketch_analyzer.wording import spoken, with_article


class PlayTab(Tab):
    title = "Play"
    listed = names_ink = False
    fills_window = True

    def __init__(self, services: Services, on_leave: Action) -> None:
        super().__init__(services)
        self.workspace = Workspace()
        self._on_leave = on_leave
        self._thumbnails = PictureCache()
        self.game = Game()

    def start(self) -> None:
        self.game, self.pen = Game(), PenStyle()
        self.workspace.start_from(Sketch())
        self.come_to_front()

    def opens(self, paths: Sequence[Path]) -> bool:
        if self.in_front:
            self.services.messages.show("Files cannot be opened while you play.")
        return self.in_front

    def key(self, name: str) -> None:
        if name == "Enter" and not self.game.over:
            self._next()

    def labeller(self) -> Analyser:
        return self.game.round

    def look(self) -> Look:
        return Look(self.workspace.labelling if self.game.round.guessed else None, things=False)

    def banner(self) -> Widget:
        game = self.game
        words = "Your drawings" if game.over else f"Draw {with_article(game.round.subject)}"
        return Columns(
            [Button("Leave", self._on_leave), Headline(words, size=30, height=44)], gap=20, widths=[96, 0]
        )

    def side_width(self, window_width: float) -> float:
        return 250

    def cards(self) -> list[Widget]:
        game = self.game
        if game.over:
            score = Text(f"I guessed {game.score} of {len(game.rounds)}!", theme.TEXT, 24, True, "centre")
            save = Button("Save them as a picture…", self._save, enabled=bool(game.drawn()))
            return [Card("", [Gap(), score, Gap(16), LargeButton("Play again", self.start), Gap(), save])]
        done = Tiles(game.turn, self._tile, 100) if game.turn else Text("Your drawings will be kept here.")
        return [Card(f"Drawing {game.turn + 1} of {len(game.rounds)}", [done])]

    def cover(self) -> Widget | None:
        return CentredPanel([Tiles(len(self.game.rounds), self._tile, 215)], 860) if self.game.over else None

    def footer(self) -> Widget | None:
        if self.game.over:
            return None
        guessed = self.game.round.guessed
        words = Headline(self.game.round.remark, theme.GOOD if guessed else theme.TEXT, 28)
        return Columns(
            [words, LargeButton("Next" if guessed else "Skip", self._next, guessed)], gap=16, widths=[0, 150]
        )

    def invitation(self) -> list[Widget]:
        return invitation(f"Draw {with_article(self.game.round.subject)} here", "I will try to guess it.")

    def _tile(self, index: int) -> Tile:
        played = self.game.rounds[index]
        picture = self._thumbnails.picture(played, partial(_picture, played))
        missed = "Not guessed" if played.sketch.strokes else "Skipped"
        note, colour = ("Guessed!", theme.GOOD) if played.guessed else (missed, theme.MUTED)
        return Tile(picture, spoken(played.subject), note, colour)

    def _next(self) -> None:
        self.game.next(self.workspace.sketch)
        self.workspace.start_from(Sketch())

    def _save(self) -> None:
        write = partial(write_labelled, self.game.drawn())
        self.services.files.export("Save your drawings", "My drawings", (".png",), write)


def _picture(played: Round, size: Size) -> pygame.Surface:
    """A drawing that was guessed shows its parts, unless the child coloured it."""
    sketch, surface = played.sketch, blank(size)
    by_parts = played.guessed and not any(stroke.colour for stroke in sketch.strokes)
    if sketch.strokes:
        draw_fitted(surface, sketch, by_part(sketch, played.labelling, {}) if by_parts else as_inked(sketch))
    return surface
