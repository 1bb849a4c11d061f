"""The Draw tab: each part is named as it is drawn."""

from sketch_analyzer.app.draw.tab import DrawTab

__all__ = ["DrawTab"]
