"""Checking whether the drawing on the canvas is genuine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

import pygame

from sketch_analyzer.app.authors.enrolled import Enrolled
from sketch_analyzer.app.services import Services
from sketch_analyzer.app.tab import Look
from sketch_analyzer.app.ui import (
    Button,
    Card,
    LinkButton,
    MenuItem,
    Picker,
    Picture,
    Text,
    Widget,
    invitation,
    theme,
)
from sketch_analyzer.authorship import Verdict, Verifier
from sketch_analyzer.authorship.verifier import NO_BASIS
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library.people_files import read_examples, read_people
from sketch_analyzer.render.evidence import EVIDENCE_SIZE, STRAY_KEY, evidence_picture, write_picture
from sketch_analyzer.render.style import stray_runs
from sketch_analyzer.wording import counted

T = TypeVar("T")

HABITS_SHOWN = 3
SAVED_SCALE = 1.5  # Of the evidence's picture, in a file.


@dataclass(frozen=True)
class _CheckResult:
    sketch: Sketch
    verdict: Verdict
    look: Look


class CheckPage:
    """The genuine examples are an enrolled person's, or come from files."""

    def __init__(self, services: Services, enrolled: Enrolled) -> None:
        self._services = services
        self._enrolled = enrolled
        self._name: str | None = None
        self._genuine: list[Sketch] = []
        self._forged: list[Sketch] = []
        self._result: _CheckResult | None = None

    def refresh(self) -> None:
        if self._name and self._name not in self._enrolled.people:
            self._choose(None)
        if self._result and self._result.sketch.strokes != self._services.workspace.sketch.strokes:
            self._result = None

    def invitation(self) -> list[Widget]:
        return invitation(
            "Check a drawing",
            "Draw or open the drawing or signature in question,\nor drop a file or a photo here.",
        )

    def look(self) -> Look:
        return self._result.look if self._result else Look()

    def cards(self) -> list[Widget]:
        claim = self._name or (counted(len(self._genuine), "genuine example") if self._genuine else "Choose…")
        forged = f"{len(self._forged):,} known" if self._forged else "None known"
        ready = bool(self._name or self._genuine) and bool(self._services.workspace.sketch.strokes)
        setup: list[Widget] = [
            Text("Said to be by"),
            Picker(claim, self._offer_claims),
            Text("Forgeries, if you have any"),
            Picker(forged, self._offer_forgeries),
            Button(
                "Check this drawing",
                self.submit,
                primary=True,
                enabled=ready,
                hint="Compare it with the genuine examples (Enter)"
                if ready
                else "This needs a drawing, and whose it is said to be",
            ),
        ]
        return [Card("Is it genuine?", setup), *([self._verdict_card(self._result)] if self._result else [])]

    def submit(self) -> None:
        sketch, name, genuine, forged = (
            self._services.workspace.sketch,
            self._name,
            self._genuine,
            self._forged,
        )
        enrolled = self._enrolled.people.drawings

        def judge() -> _CheckResult:
            verifier = (
                Verifier().fit_enrolled(name, enrolled, forged) if name else Verifier().fit(genuine, forged)
            )
            verdict = verifier.verify(sketch)
            runs = None if verdict.strays is None else stray_runs(verdict.strays)
            return _CheckResult(sketch, verdict, Look(runs=runs))

        if (name or genuine) and sketch.strokes:
            self._services.background.analyse(self, judge, self._receive)

    def _receive(self, result: _CheckResult) -> None:
        self._result = result

    def _verdict_card(self, result: _CheckResult) -> Card:
        verdict = result.verdict
        if verdict.basis == NO_BASIS:
            return Card(verdict.headline, [Text(f"{verdict.worth} {verdict.advice}")])
        colour = {True: theme.GOOD, False: theme.WARNING, None: theme.SOFT}[verdict.genuine]
        widgets: list[Widget] = [Text(verdict.headline, colour, theme.TITLE, bold=True)]
        widgets.append(Text(verdict.advice, theme.TEXT) if verdict.advice else Text(verdict.worth))
        if verdict.strays is not None:
            widgets.append(Text(STRAY_KEY))
        return Card("Verdict", widgets, LinkButton("Evidence", partial(self._show_evidence, result)))

    def _show_evidence(self, result: _CheckResult) -> None:
        @lru_cache(1)
        def picture(size: tuple[int, int]) -> pygame.Surface:
            scale = min(size[0] / EVIDENCE_SIZE[0], size[1] / EVIDENCE_SIZE[1])
            return evidence_picture(result.sketch, result.verdict, scale)

        def save() -> None:
            write = partial(write_picture, evidence_picture(result.sketch, result.verdict, SAVED_SCALE))
            self._services.files.export("Save the evidence", "evidence", (".png",), write)

        habits = "; ".join(map(str, result.verdict.differences[:HABITS_SHOWN]))
        widgets: list[Widget] = [
            Picture(picture, 400),
            *([Text(f"Compared with the genuine examples: {habits}.", theme.TEXT)] if habits else []),
            Text(result.verdict.worth),
            LinkButton("Save this picture…", save),
        ]
        self._services.ask.sheet("The evidence", lambda: widgets, 780)

    def _offer_claims(self) -> None:
        browse = partial(
            self._browse, "Genuine examples", read_examples, lambda both: self._choose(None, *both)
        )
        from_files = MenuItem("Genuine examples from files…", browse)
        self._enrolled.people.offer(self._services.ask, self._choose, self._name, [from_files])

    def _offer_forgeries(self) -> None:
        browse = partial(self._browse, "Known forgeries", read_people, self._set_forged)
        none = MenuItem("None known", partial(self._set_forged, []), selected=not self._forged)
        self._services.ask.menu([none, MenuItem("From a file or a folder…", browse)])

    def _browse(self, title: str, read: Callable[[list[Path]], T], accept: Callable[[T], object]) -> None:
        store = self._services.background.store  # Its thread is free, and tracing photos takes a while.
        self._services.ask.file(
            title, lambda path: store(object(), partial(read, [path]), accept), folders=True
        )

    def _choose(
        self, name: str | None, genuine: Sequence[Sketch] = (), forged: Sequence[Sketch] = ()
    ) -> None:
        """Drops the forgeries that were given for the last choice, since they imitate somebody else."""
        kept = [] if self._name or self._genuine else self._forged
        self._name, self._genuine = name, list(genuine)
        self._set_forged([*kept, *forged])

    def _set_forged(self, sketches: list[Sketch]) -> None:
        self._forged, self._result = sketches, None
