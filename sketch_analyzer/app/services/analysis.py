"""Keeps the workspace's one analysis up to date, in the background."""

from collections.abc import Callable
from functools import cache, partial
from typing import Protocol

from sketch_analyzer.app.services.background import Background
from sketch_analyzer.app.workspace import Page, Workspace
from sketch_analyzer.app.workspace.labels import unlabelled
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import Labelling


class Analyser(Protocol):
    """A `Labeller`, or what stands in for one."""

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling: ...


class LazyAnalyser:
    """Calls `load` when first used, which is on the background thread. None labels nothing."""

    def __init__(self, load: Callable[[], Analyser | None]) -> None:
        self._load = cache(load)

    def analyse(self, sketch: Sketch, previous: Labelling | None = None) -> Labelling:
        labeller = self._load()
        return labeller.analyse(sketch, previous) if labeller else unlabelled(sketch)


class LiveAnalysis:
    """`on_answer` is called whenever a workspace has a new labelling."""

    def __init__(self, background: Background, on_answer: Callable[[], object]) -> None:
        self._background = background
        self._on_answer = on_answer
        self._asked: tuple[Workspace, int, Analyser] | None = None
        self._last: tuple[tuple[Page, Analyser], Labelling] | None = None

    def follow(self, workspace: Workspace, labeller: Analyser) -> None:
        """Asks for a new answer if the drawing or the labeller has changed."""
        revision, about = workspace.revision, (workspace.page, labeller)
        if self._asked == (workspace, revision, labeller):
            return

        def take(labelling: Labelling) -> None:
            if workspace.revision == revision:
                self._last = about, labelling
                workspace.take(labelling)
                self._on_answer()

        self._asked, workspace.analysed = (workspace, revision, labeller), False
        previous = self._last[1] if self._last and self._last[0] == about else None
        self._background.run(self, partial(labeller.analyse, workspace.sketch, previous), take)
