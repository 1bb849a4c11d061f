"""The window's loop: events, finished background work, and frames."""

import gc
import sys
import time
from collections.abc import Sequence
from functools import partial

import pygame

from sketch_analyzer.app.canvas.canvas import NAME as CANVAS
from sketch_analyzer.app.canvas.canvas import Canvas
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import LiveAnalysis
from sketch_analyzer.app.services.messages import log
from sketch_analyzer.app.shell.commands import Commands
from sketch_analyzer.app.shell.events import Router
from sketch_analyzer.app.shell.frame import Frame
from sketch_analyzer.app.shell.screen import Screen, Stamped
from sketch_analyzer.app.shell.tabs import Tabs
from sketch_analyzer.app.tab import MakeTabs, Tab
from sketch_analyzer.app.ui import cursors
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.workspace import Workspace

# All in seconds.
TICK = 1 / 60
SHORTEST_FRAME = 1 / 125
ALERT_NAP = 0.001  # Between looks at the events while the pointer is about: the error of a pen's times.
ALERT_FOR = 0.5  # After the last event.
NAMES_WAIT = 0.1  # The longest that the frame after pen-up waits for the new names.
THREAD_TURN = 0.0003  # Python's 5 ms would let background threads hold up a frame many times over.

MOTIONS = (pygame.MOUSEMOTION, pygame.FINGERMOTION, pygame.MOUSEWHEEL)


def prepare_interpreter() -> None:
    """Keeps Python itself from holding up a frame."""
    sys.setswitchinterval(THREAD_TURN)
    gc.freeze()  # A full collection would otherwise go through all that was imported, for several frames.


class Window:
    def __init__(self, make_tabs: MakeTabs, size: tuple[int, int] | None = None) -> None:
        self.screen = Screen(size)
        self.services = services = Services.start()
        self.workspace = services.workspace
        services.draft.restore()
        self.tabs = Tabs(make_tabs(services), on_turn=services.sets.reload)
        services.files.openers = self.tabs.all
        services.files.on_shown = partial(self.tabs.reveal, self.workspace)
        self.canvas = Canvas(
            self.workspace,
            services.pointer,
            services.background,
            services.ask,
            services.sets,
            services.naming,
            self.tab,
        )
        commands = Commands(services, self.tabs, self.canvas, self.quit)
        self.frame = Frame(self.screen, services, self.tabs, self.canvas, commands)
        self._router = Router(services, self.tabs, self.canvas, commands, self.update_targets, self.quit)
        self._analysis = LiveAnalysis(services.background, self._tell_analysed)
        self.running = True
        self.stale = True  # Whether the screen needs repainting.
        self._laid_out = False  # Whether the pointer's targets are up to date.
        self._paper_stale = False  # Whether the canvas's paper does, while that is in motion.
        self._provisional = False  # Whether another frame must follow once the paper is at rest.
        self._seen: tuple[Tab, Workspace, int] | None = None
        self._names_due = 0.0  # Until when the next frame waits for the names.
        self._ticked = self._painted = self._last_input = time.perf_counter()

    @property
    def tab(self) -> Tab:
        """The one in front."""
        return self.tabs.front

    @property
    def _state(self) -> tuple[Tab, Workspace, int]:
        return self.tab, self.tab.workspace, self.tab.workspace.revision

    @property
    def at_rest(self) -> bool:
        """Whether the screen shows all that has happened, but for a gesture still under way."""
        return not (self.stale or (self._provisional and not self.services.pointer.gesture))

    def quit(self) -> None:
        self.services.pointer.cancel()
        then: Action = partial(self.services.files.guard, "Quit?", "Quit anyway", self._stop)
        for tab in self.tabs.all:
            then = partial(tab.before_quitting, then)
        then()

    def run(self) -> None:
        prepare_interpreter()
        try:
            while self.running:
                self.step(self.screen.events())
                now = time.perf_counter()
                alert = self.stale or self.services.background.answering or now - self._last_input < ALERT_FOR
                time.sleep(ALERT_NAP if alert else max(self._ticked + TICK - now, 0))
        finally:
            self.close()

    def step(self, events: Sequence[Stamped], hurry: bool = False) -> None:
        """Takes in events and finished work, then repaints if that is needed and due, or in a `hurry`."""
        now = time.perf_counter()
        for event, stamp in events:
            on_paper = self.canvas.in_motion and event.type in MOTIONS
            with self.services.messages.catching():
                self._router.route(event, stamp, self.screen)
            self._changed(on_paper)
            self._last_input = now
            self.catch_up()
        with self.services.messages.catching():
            self._router.open_dropped()
        self._deliver()
        if now - self._ticked >= TICK:
            self._tick(now)
        if now < self._names_due and self._preparing_names():
            return
        self._names_due = 0.0
        if (self.stale or self._paper_stale) and (hurry or now - self._painted >= SHORTEST_FRAME):
            self._painted = now
            self._paint()
        if self._painted == now or not self.stale:
            self.services.background.start_waiting()

    def catch_up(self) -> None:
        """Tells the draft, the tabs and the analysis if the drawing or the front tab has changed."""
        self.services.messages.follow_drawing()
        self.services.draft.keep()
        self._analysis.follow(
            self.tab.workspace, self.tab.labeller()
        )  # Before any work that the tabs ask for.
        if self._seen != self._state:
            self._tell_changed()
            self._analysis.follow(self.tab.workspace, self.tab.labeller())

    def _preparing_names(self) -> bool:
        """After pen-up, labels and then paints with no frame in between, which would only delay both."""
        if self.services.pointer.button:
            return False
        if not self.tab.workspace.analysed:
            self.services.background.start_waiting()
            return True
        if self.canvas.prepare():
            return False
        self.services.background.start_painting()
        return True

    def _tell_analysed(self) -> None:
        for tab in self.tabs.all:
            with self.services.messages.catching():
                tab.analysed()

    def _tell_changed(self) -> None:
        if self.canvas.pen_lifted and self._seen and self._seen[0] is self.tab:
            self._names_due = time.perf_counter() + NAMES_WAIT
        self._seen = self._state
        self._changed()
        if not self.tab.workspace.sketch.strokes:
            self.canvas.toolbox.use(self.canvas.toolbox.pen)
        if self.services.ask.overlay and self.services.ask.overlay.strokes:
            self.services.ask.close()
        for tab in self.tabs.all:
            with self.services.messages.catching():
                tab.refresh()

    def update_targets(self) -> None:
        """A press must meet what the last event left on the screen, even within one frame."""
        self.catch_up()
        if not self._laid_out:
            self.frame.paint()

    def close(self) -> None:
        """Finishes every save first."""
        self.services.pointer.cancel()
        self.services.draft.keep()
        self.services.background.closing = True
        self.screen.window.hide()
        for tab in self.tabs.all:
            with self.services.messages.catching():
                tab.close()
        while self.services.background.saving:
            time.sleep(ALERT_NAP)
            for deliver in self.services.background.answers():
                try:
                    deliver()
                except Exception as error:
                    log.warning("While closing: %s", error)  # No window is left to show it in.
        self.services.background.close()
        self.screen.close()

    def _stop(self) -> None:
        self.running = False

    def _deliver(self) -> None:
        self.catch_up()
        for deliver in self.services.background.answers():
            with self.services.messages.catching():
                deliver()
            self._changed()
            self.catch_up()
        if show := self.services.background.painting():
            with self.services.messages.catching():
                show()
            self._changed(on_paper=self.canvas.in_motion)

    def _changed(self, on_paper: bool = False) -> None:
        self._paper_stale, self.stale, self._laid_out = True, self.stale or not on_paper, False

    def _tick(self, now: float) -> None:
        # Counting from when the tick was due keeps the rate at 60, however late each one is.
        ticks = (now - self._ticked) // TICK
        self._ticked += ticks * TICK
        services, moved = self.services, self._provisional and not self.canvas.in_motion
        moved |= services.messages.expire() or bool(services.ask.overlay and services.ask.overlay.tick())
        for tab in self.tabs.all:
            with services.messages.catching():
                moved |= bool(tab.tick(ticks * TICK))
        if moved:
            self._changed()
        self.catch_up()

    def _cursor(self) -> pygame.Cursor:
        target, at = self.services.pointer.target, self.services.pointer.at
        if target and at and target.name == CANVAS:
            return self.canvas.cursor(at)
        return (
            cursors.HAND if target and target.name and (target.on_click or target.on_press) else cursors.ARROW
        )

    def _paint(self) -> None:
        whole = self.stale or self.services.ask.overlay
        self._provisional = self.canvas.in_motion or not whole
        if whole:
            pointed = self.services.pointer.target
            finished, self._laid_out = self.frame.paint(), True
            self.screen.show_cursor(self._cursor())
            # What has just come to lie under the pointer is lit by one more repaint.
            self.stale = (target := self.services.pointer.target) is not None and not target.is_like(pointed)
            self.stale |= not finished
        else:
            self.frame.paint_paper()
        self._paper_stale = False
        self.screen.window.flip()
