"""The drawing, its selection, its undo history, its analysis and the camera. Nothing here needs pygame."""

from sketch_analyzer.app.workspace.selection import Ink
from sketch_analyzer.app.workspace.undo import Effect, Page
from sketch_analyzer.app.workspace.workspace import Workspace

__all__ = ["Effect", "Ink", "Page", "Workspace"]
