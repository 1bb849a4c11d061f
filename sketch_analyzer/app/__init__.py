"""The window. Its folders import each other one way, from the top of this list down:

`shell` (the loop and the layout), the tabs, `canvas`, `tab`, `services`, then `ui` and `workspace`.
"""

from sketch_analyzer import render  # noqa: F401 (it silences pygame's greeting, so it must load first)
