"""The name of a key press, the same under any keyboard layout."""

import sys

import pygame

CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"
MODIFIERS = {CTRL: pygame.KMOD_CTRL | pygame.KMOD_META, "Alt": pygame.KMOD_ALT, "Shift": pygame.KMOD_SHIFT}
_NAMES = {pygame.K_RETURN: "Enter", pygame.K_KP_ENTER: "Enter", pygame.K_ESCAPE: "Esc"}
# What an American keyboard has in each place. The number row goes by place in every layout.
_LETTERS = {getattr(pygame, f"KSCAN_{letter}"): letter for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
_DIGITS = {getattr(pygame, f"KSCAN_{pad}{digit}"): digit for digit in "0123456789" for pad in ("", "KP_")}
_SIGNS = ("?", "+", "-")  # These go by what they type, with Shift or without.


def key_name(event: pygame.Event) -> str:
    """Such as `E`, `Ctrl+Shift+Z`, `Enter` or `?`.

    A key that types a Latin letter is that letter, as on a French or German keyboard. One that types another
    script's is the Latin letter in its place, which is also printed on it.
    """
    place = getattr(event, "scancode", 0)
    held = [name for name, mask in MODIFIERS.items() if event.mod & mask]
    if event.unicode in _SIGNS and place not in _DIGITS:
        return "+".join([*(name for name in held if name != "Shift"), event.unicode])
    name = _NAMES.get(event.key) or _DIGITS.get(place)
    if not name and not 0 < event.key < 128:
        name = _LETTERS.get(place)
    return "+".join([*held, name or pygame.key.name(event.key).strip("[]").title()])
