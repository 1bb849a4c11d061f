"""How well a set has been learned, and what to do about it."""

from collections.abc import Callable
from functools import partial

from sketch_analyzer.app.teach.taught_set import Contents
from sketch_analyzer.app.ui import Bar, Card, Gap, LinkButton, Row, Text, Widget, theme
from sketch_analyzer.library.cross_validation import FEWEST_SKETCHES, Suspect
from sketch_analyzer.wording import probability

SUSPECTS_SHOWN = 5


def progress_card(
    contents: Contents, check: Callable[[Suspect], object], report: Callable[[], object]
) -> Card:
    assessment = contents.assessment
    trial, widgets = assessment.trial, list[Widget]()
    if trial.accuracy is not None:
        colour = theme.ACCENT if assessment.current else theme.ACCENT_SOFT
        share = "100%" if trial.accuracy == 1 else probability(trial.accuracy)
        widgets += [Bar("Right on sketches it has not seen", trial.accuracy, colour, share), Gap(2)]
    if confusion := assessment.confusion:
        widgets.append(Text(f"Most often confused: {confusion.label} with {confusion.given}."))
    waiting = trial.accuracy is None and not assessment.current and len(contents.ids) >= FEWEST_SKETCHES
    widgets.append(Text("Testing it on your sketches…" if waiting else assessment.advice))
    if trial.suspects:
        widgets.append(Text("These may be mislabelled", theme.WARNING, bold=True))
        widgets += [
            Row(
                f"{one.label}, or {one.likely}?",
                "check",
                on_click=partial(check, one),
                hint="Open this sketch",
            )
            for one in trial.suspects[:SUSPECTS_SHOWN]
        ]
    link = LinkButton("Report", report, hint="Write a web page with the whole picture")
    return Card("How well it has learned", widgets, link if trial.accuracy is not None else None)
