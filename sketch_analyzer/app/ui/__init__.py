"""The pieces that the tabs are made of. Nothing here knows about drawings.

A tab describes its panel afresh at each repaint, as plain values, so a widget keeps no state.
"""

from sketch_analyzer.app.ui.controls import (
    Button,
    LinkButton,
    Picker,
    SegmentedControl,
    Slider,
    Swatches,
    Switch,
)
from sketch_analyzer.app.ui.layout import Card, Columns, Gap, Grid, Widget
from sketch_analyzer.app.ui.menu import MenuItem
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.readouts import Bar, Histogram, Picture, PictureCache, Row, Text, invitation

__all__ = [
    "Bar",
    "Box",
    "Button",
    "Card",
    "Columns",
    "Gap",
    "Grid",
    "Histogram",
    "LinkButton",
    "MenuItem",
    "Painter",
    "Picker",
    "Picture",
    "PictureCache",
    "Row",
    "SegmentedControl",
    "Slider",
    "Swatches",
    "Switch",
    "Text",
    "Widget",
    "invitation",
]
