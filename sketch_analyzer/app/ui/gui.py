"""pygame_gui, in the window's colours and with a font for each script. Loaded by the first dialog."""

from functools import lru_cache
from typing import Any

import pygame
from pygame_gui import UIManager

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.theme import Colour
from sketch_analyzer.render.fonts import font_file

STATES = ("normal", "hovered", "active", "selected", "disabled")


class Gui(UIManager):
    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._fonts: set[str] = set()
        super().__init__((2**14, 2**14), _theme(scale), enable_live_theme_updates=False)

    def font_id(self, text: str) -> str:
        """The object id that gives an element the font for `text`: pygame_gui has no fallback of its own."""
        name = font_file(text).stem
        if name not in self._fonts:
            self._fonts.add(name)
            self.get_theme().load_theme({f"#{name}": {"font": _font(text, self._scale)}})
            self.resource_loader.start()
            self.resource_loader.update()
        return f"#{name}"


@lru_cache(1)
def gui_at(scale: float) -> Gui:
    return Gui(scale)


def _font(text: str, scale: float) -> dict[str, str]:
    file = font_file(text)
    script = {"Arabic": "Arab", "Hebrew": "Hebr"}.get(file.stem.removeprefix("NotoSans").split("-")[0])
    shaping = {"script": script, "direction": "rtl"} if script else {}
    return {"name": file.stem, "size": str(round(theme.BODY * scale)), "regular_path": str(file), **shaping}


def _theme(scale: float) -> dict[str, Any]:
    def colours(**named: Colour) -> dict[str, str]:
        return {name: pygame.Color(colour).hex for name, colour in named.items()}

    def look(fill: Colour, pointed: Colour, border: Colour, ink: Colour) -> dict[str, str]:
        fills = colours(normal_bg=fill, hovered_bg=pointed, active_bg=pointed, selected_bg=pointed)
        edges = colours(**{f"{state}_border": border for state in STATES})
        return fills | edges | colours(**{f"{state}_text": ink for state in STATES})

    def size(units: float) -> str:
        return str(max(int(units * scale), 1))

    flat = {"shape": "rectangle", "border_width": "0", "shadow_width": "0"}
    rounded = flat | {"shape": "rounded_rectangle", "shape_corner_radius": size(8), "border_width": size(1)}
    plain = look(theme.CARD, theme.HOVER, theme.OUTLINE, theme.TEXT)
    chosen = colours(selected_bg=theme.ACCENT_WASH)
    unseen = {f"{state}_text": "#00000000" for state in STATES}  # The file dialog paints its own names.
    return {
        "defaults": {"colours": plain | colours(dark_bg=theme.CARD, text_cursor=theme.TEXT)},
        "button": {"misc": rounded},
        "@primary": {"colours": look(theme.ACCENT, theme.ACCENT_DARK, theme.ACCENT, theme.CARD)},
        "text_entry_line": {
            "colours": colours(normal_border=theme.ACCENT, selected_bg=theme.ACCENT_SOFT),
            "misc": rounded | {"padding": f"{size(6)},{size(4)}"},
        },
        "selection_list": {"misc": flat | {"border_width": size(1), "list_item_height": size(28)}},
        "selection_list.@selection_list_item": {"colours": chosen | unseen, "misc": flat},
        "selection_list.vertical_scroll_bar": {"misc": flat | {"enable_arrow_buttons": "0"}},
        "vertical_scroll_bar.#sliding_button": {
            "colours": look(theme.OUTLINE, theme.FAINT, theme.CARD, theme.TEXT),
            "misc": rounded | {"border_width": "5"},
        },
    }
