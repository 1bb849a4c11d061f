"""Loaded into the installed Python during the check, to report what the window shows and where.

It changes nothing in the window, which is worked only by the real pointer and keyboard.
"""

import json
import os
import sys
from pathlib import Path


def observe(report: Path) -> None:
    """Adds a line of JSON to `report` whenever the window comes to rest with something new."""
    from sketch_analyzer.app.shell.window import Window

    step, last = Window.step, None

    def step_and_report(window: Window, events: list) -> None:
        nonlocal last
        step(window, events)
        if not window.at_rest or window.services.background.answering:
            return
        corner = window.screen.window.position
        state = {
            "words": " ".join(window.frame.texts),
            "tags": [tag.text for tag in window.canvas.tags],
            "strokes": len(window.tab.workspace.sketch.strokes),
            "places": {
                target.name: [*target.rect.move(corner)] for target in window.services.pointer.targets
            },
        }
        if state != last:
            last = state
            with report.open("a") as lines:
                print(json.dumps(state), file=lines)

    Window.step = step_and_report


if sys.argv[0].endswith("window.pyw"):
    observe(Path(os.environ["WINDOW_REPORT"]))
