"""The window's colours, and its sizes in layout units."""

from sketch_analyzer.render.colours import ACCENT, INK, LINE, MUTED, PAPER, Colour

__all__ = ["ACCENT", "LINE", "MUTED", "Colour"]

BACKGROUND = (243, 244, 246)
CARD = PAPER
OUTLINE = (209, 213, 219)
TRACK = (229, 231, 235)
HOVER = (243, 244, 246)

TEXT = INK
SOFT = (75, 85, 99)
FAINT = (170, 176, 187)

ACCENT_DARK = (67, 56, 202)
ACCENT_SOFT = (165, 168, 246)
ACCENT_WASH = (238, 240, 255)
GOOD = (12, 133, 100)
WARNING = (180, 83, 9)
ERROR = (185, 28, 28)

SMALL = 13
BODY = 14
TITLE = 15
HEADING = 18

TOOLBAR = 60
STATUS = 44
GAP = 12
PADDING = 16
RADIUS = 8
CARD_RADIUS = 12
