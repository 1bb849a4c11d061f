"""The window. `window.Window` holds what the tabs share; `tab.Tab` is what each of them provides."""

from sketch_analyzer import render  # noqa: F401 (it silences pygame's greeting, so it must load first)
