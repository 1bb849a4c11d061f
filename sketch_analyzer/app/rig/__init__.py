"""The Face rig tab."""

from sketch_analyzer.app.rig.tab import RigTab

__all__ = ["RigTab"]
