"""What the tabs share, and the loop that keeps it all going."""

import sys
import time
from collections.abc import Callable, Sequence

import pygame

from sketch_analyzer.app.ask import Ask
from sketch_analyzer.app.background import Background
from sketch_analyzer.app.canvas import Canvas
from sketch_analyzer.app.commands import Commands
from sketch_analyzer.app.cursors import cursor_for
from sketch_analyzer.app.document import Document
from sketch_analyzer.app.draft import DraftKeeper
from sketch_analyzer.app.events import route
from sketch_analyzer.app.files import Files
from sketch_analyzer.app.frame import Frame
from sketch_analyzer.app.messages import Messages, log
from sketch_analyzer.app.screen import Screen, Stamped
from sketch_analyzer.app.set_keeper import SetKeeper
from sketch_analyzer.app.tab import Tab
from sketch_analyzer.app.ui.pointer import Pointer
from sketch_analyzer.library import Library

# All in seconds.
TICK = 1 / 60
SHORTEST_FRAME = 1 / 125
ALERT_NAP = 0.001  # Between looks at the events while the pointer is about: the error of a pen's times.
ALERT_FOR = 0.5
THREAD_TURN = 0.0003  # Python's 5 ms would let background threads hold up a frame many times over.

MakeTab = Callable[["Window"], Tab]


class Window:
    def __init__(self, tabs: Sequence[MakeTab], size: tuple[int, int] | None = None) -> None:
        self.screen = Screen(size)
        self.library = Library()
        self.document = Document()
        self.background = Background(self.document)
        self.messages = Messages(self.document)
        self.pointer = Pointer()
        self.ask = Ask(self.screen, self.pointer)
        self.canvas = Canvas(self)
        self.draft = DraftKeeper(self)
        self.files = Files(self)
        self.sets = SetKeeper(self)
        self.commands = Commands(self)
        self.draft.restore()
        self.tabs = [make(self) for make in tabs]
        self.tab = self.tabs[0]
        self.frame = Frame(self)
        self.sets.reload()
        self.running = True
        self.stale = True  # Whether the screen needs repainting.
        self._inking = False  # Whether the stroke in progress does.
        self._seen: tuple[int, Tab] | None = None
        self._ticked = self._painted = self._stirred = time.perf_counter()

    def show_tab(self, title: str) -> None:
        self.tab = next(tab for tab in self.tabs if tab.title == title)
        self.sets.reload()

    def quit(self) -> None:
        self.pointer.cancel()
        if self.draft.trouble and self.document.sketch.strokes and not self.ask.overlay:
            note = "This drawing could not be kept for next time. Save it to a file, or it will be lost."
            self.ask.confirm("Quit?", note, {"Quit anyway": self._stop, "Save…": self.files.save})
        else:
            self._stop()

    def run(self) -> None:
        sys.setswitchinterval(THREAD_TURN)
        try:
            while self.running:
                self.step(self.screen.events())
                now = time.perf_counter()
                alert = self.stale or self.background.answering or now - self._stirred < ALERT_FOR
                time.sleep(ALERT_NAP if alert else max(self._ticked + TICK - now, 0))
        finally:
            self.close()

    def step(self, events: Sequence[Stamped], hurry: bool = False) -> None:
        """Takes in events and finished work, then repaints if that is needed and due, or in a `hurry`."""
        now = time.perf_counter()
        for event, stamp in events:
            inking = self.canvas.inking and event.type in (pygame.MOUSEMOTION, pygame.FINGERMOTION)
            with self.messages.catching():
                route(self, event, stamp)
            self._inking, self.stale, self._stirred = True, self.stale or not inking, now
            self.catch_up()
        self._deliver()
        if now - self._ticked >= TICK:
            self._tick(now)
        if (self.stale or self._inking) and (hurry or now - self._painted >= SHORTEST_FRAME):
            self._painted = now
            self._paint()
        if self._painted == now or not self.stale:
            self.background.start_waiting()

    def catch_up(self) -> None:
        """Tells the draft and the tabs if the drawing or the front tab has changed."""
        self.messages.follow_drawing()
        if self._seen == (self.document.revision, self.tab):
            return
        self._seen, self.stale = (self.document.revision, self.tab), True
        self.draft.keep()
        if not self.document.sketch.strokes:
            self.canvas.use("Pen")
        if self.ask.overlay and self.ask.overlay.strokes:
            self.ask.close()
        for tab in self.tabs:
            with self.messages.catching():
                tab.refresh()

    def update_targets(self) -> None:
        """A press must meet what the last event left on the screen, even within one frame."""
        if self.stale:
            self.frame.paint()

    def close(self) -> None:
        """Finishes every save first."""
        self.pointer.cancel()
        self.draft.keep()
        self.screen.window.hide()
        for tab in self.tabs:
            with self.messages.catching():
                tab.close()
        while self.background.saving:
            time.sleep(ALERT_NAP)
            for deliver in self.background.answers():
                try:
                    deliver()
                except Exception as error:
                    log.warning("While closing: %s", error)  # No window is left to show it in.
        self.background.close()
        self.screen.close()

    def _stop(self) -> None:
        self.running = False

    def _deliver(self) -> None:
        self.catch_up()
        for deliver in self.background.answers():
            with self.messages.catching():
                deliver()
            self.stale = True
            self.catch_up()

    def _tick(self, now: float) -> None:
        # Counting from when the tick was due keeps the rate at 60, however late each one is.
        ticks = (now - self._ticked) // TICK
        self._ticked += ticks * TICK
        self.stale |= self.messages.expire() or bool(self.ask.overlay and self.ask.overlay.tick())
        for tab in self.tabs:
            with self.messages.catching():
                self.stale |= bool(tab.tick(ticks * TICK))
        self.catch_up()

    def _paint(self) -> None:
        if self.stale or self.messages.current:
            pointed = self.pointer.target
            finished = self.frame.paint()
            self.screen.show_cursor(cursor_for(self))
            # What has just come to lie under the pointer is lit by one more repaint.
            self.stale = (target := self.pointer.target) is not None and not target.is_like(pointed)
            self.stale |= not finished
        else:
            self.canvas.paint_ink(self.screen.surface)
        self._inking = False
        self.screen.window.flip()
