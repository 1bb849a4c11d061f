"""pygame_gui, in the window's colours and fonts. Loaded by the first dialog."""

from functools import lru_cache
from typing import Any

import pygame
from pygame_gui import UIManager
from pygame_gui.core.gui_font_pygame import GUIFontPygame

from sketch_analyzer.app.ui import theme
from sketch_analyzer.render.colours import Colour
from sketch_analyzer.render.fonts import font, render_text, text_width

STATES = ("normal", "hovered", "active", "selected", "disabled")


class _Font(GUIFontPygame):
    """Our text, which may mix scripts: pygame_gui would set a whole line in one font."""

    def __init__(self, size: int) -> None:
        super().__init__(None, size)
        self._latin = font("", size)

    def get_rect(self, text: str) -> pygame.Rect:
        size = text_width(text, self.point_size), self._latin.get_height()
        return pygame.Rect((0, self._latin.get_ascent()), size) if text else pygame.Rect()

    def get_padding_height(self) -> int:
        return 1 - self._latin.get_descent()

    def render_premul(self, text: str, text_color: pygame.Color) -> pygame.Surface:
        return render_text(text, self.point_size, (text_color.r, text_color.g, text_color.b)).premul_alpha()

    def render_premul_to(
        self, text: str, text_colour: pygame.Color, surf_size: tuple[int, int], surf_position: tuple[int, int]
    ) -> pygame.Surface:
        surface = pygame.Surface(surf_size, pygame.SRCALPHA)
        corner = surf_position[0], surf_position[1] - self._latin.get_ascent()
        surface.blit(self.render_premul(text, text_colour), corner, special_flags=pygame.BLEND_PREMULTIPLIED)
        return surface


@lru_cache(1)
def gui_at(scale: float) -> UIManager:
    gui = UIManager((2**14, 2**14), _theme(scale), enable_live_theme_updates=False)
    ours = _Font(round(theme.BODY * scale))
    gui.get_theme().get_font = lambda combined_element_ids: ours  # type: ignore[method-assign]
    return gui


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
    return {
        "defaults": {"colours": plain | colours(dark_bg=theme.CARD, text_cursor=theme.TEXT)},
        "button": {"misc": rounded},
        "@primary": {"colours": look(theme.ACCENT, theme.ACCENT_DARK, theme.ACCENT, theme.CARD)},
        "text_entry_line": {
            "colours": colours(normal_border=theme.ACCENT, selected_bg=theme.ACCENT_SOFT),
            "misc": rounded | {"padding": f"{size(6)},{size(4)}"},
        },
        "selection_list": {"misc": flat | {"border_width": size(1), "list_item_height": size(28)}},
        "selection_list.@selection_list_item": {
            "colours": chosen,
            "misc": flat | {"text_horiz_alignment": "left", "text_horiz_alignment_padding": size(8)},
        },
        "selection_list.vertical_scroll_bar": {"misc": flat | {"enable_arrow_buttons": "0"}},
        "vertical_scroll_bar.#sliding_button": {
            "colours": look(theme.OUTLINE, theme.FAINT, theme.CARD, theme.TEXT),
            "misc": rounded | {"border_width": "5"},
        },
    }
