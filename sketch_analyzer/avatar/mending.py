"""What the user is told of a character's matches, and where those that they mend are kept."""

from pathlib import Path

from sketch_analyzer.avatar.names import Matches
from sketch_analyzer.expression.arkit import NAMES
from sketch_analyzer.wording import counted


def setting_for(path: Path) -> str:
    """The name of the library's setting that holds the mended matches of this character's file."""
    return f"shapes of {path.absolute().as_uri()}"


def summary(matches: Matches) -> str:
    """One sentence on what is matched."""
    arkit = sum(name in matches for name in NAMES)
    presets = len(matches) - arkit
    found = [f"{arkit} of ARKit's {len(NAMES)} shapes"] * bool(arkit) + [counted(presets, "preset")] * bool(
        presets
    )
    return (
        f"It has {' and '.join(found)}."
        if found
        else "None of its shapes has a known name: match them by hand."
    )
