"""How a tab wants the drawing shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from sketch_analyzer.labelling.result import Part
from sketch_analyzer.render.colours import Run


@dataclass(frozen=True)
class Look:
    """Strokes take their part's colour; `names` are the subject's labels, which keeps those colours apart."""

    parts: Sequence[Part] = ()
    names: Sequence[str] = ()
    tags: bool = True
    labels: Sequence[str | None] = ()  # Colours strokes that are in no part yet.
    single_strokes: bool = False  # Pointing at a stroke highlights it alone, not its whole part.
    runs: Sequence[Run] | None = None  # Replaces the parts' colours.
