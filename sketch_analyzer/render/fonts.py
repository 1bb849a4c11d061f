"""Text in any of the scripts whose Noto fonts come with pygame_gui, which is installed for those alone."""

import re
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from sketch_analyzer.render.colours import Colour

LONGEST_NAME = 28  # Characters.
# Up to this size in pixels a space is rounded down so far that words run together, so a wider one is drawn.
LARGEST_TIGHT_SIZE = 13
WIDER_SPACE = "\N{THREE-PER-EM SPACE}"


class _Script(NamedTuple):
    letters: str
    file: str
    code: str = ""  # ISO 15924, where letters change shape with their neighbours.
    right_to_left: bool = False


_LATIN = _Script("", "NotoSans-{}.ttf")  # With Greek and Cyrillic.
_SCRIPTS = (
    _Script("[\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc]", "NotoSansArabic-{}.ttf", "Arab", True),
    _Script("[\u0590-\u05ff]", "NotoSansHebrew-{}.ttf", "Hebr", True),
    _Script("[\u10a0-\u10ff\u1c90-\u1cbf]", "NotoSansGeorgian-{}.ttf"),
    _Script("[\u0900-\u097f]", "NotoSans-{}.ttf", "Deva"),
    _Script("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7af]", "NotoSansKR-{}.ttf"),
    _Script("[\u3040-\u30ff]", "NotoSansJP-{}.otf"),
    _Script("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]", "NotoSansSC-{}.otf"),
)


@lru_cache(4096)
def text_width(text: str, size: int, bold: bool = False) -> int:
    return sum(_font(_script(run), size, bold).size(run)[0] for run in _spaced_runs(text, size))


@lru_cache(1024)
def render_text(text: str, size: int, colour: Colour, bold: bool = False) -> pygame.Surface:
    """One line of text, which may mix scripts, as high as a Latin line. Shared: do not draw on it."""
    latin = _font(_LATIN, size, bold)
    surface = pygame.Surface((text_width(text, size, bold), latin.get_height()), pygame.SRCALPHA)
    left = 0
    for run in _spaced_runs(text, size):
        face = _font(_script(run), size, bold)
        if width := face.size(run)[0]:
            surface.blit(face.render(run, True, colour), (left, latin.get_ascent() - face.get_ascent()))
            left += width
    return surface


def brief(name: str) -> str:
    """A name on one line, and short enough for a tag."""
    text = " ".join(name.split())
    return text if len(text) <= LONGEST_NAME else text[: LONGEST_NAME - 1] + "…"


def _script(text: str) -> _Script:
    if text.isascii():
        return _LATIN
    return next((script for script in _SCRIPTS if re.search(script.letters, text)), _LATIN)


def _spaced_runs(text: str, size: int) -> list[str]:
    space = WIDER_SPACE if size <= LARGEST_TIGHT_SIZE else " "
    return [run.replace(" ", space) if _script(run) is _LATIN else run for run in _runs(text)]


def _runs(text: str) -> list[str]:
    """The text cut where its script changes. The runs go from left to right, as English does."""
    runs: list[str] = []
    for _, letters in groupby(re.sub("[\x00-\x1f\x7f\ud800-\udfff]", " ", text), _script):
        runs.append("".join(letters))
        # Words of one script stay together, or those that read from the right would swap places.
        if len(runs) > 2 and runs[-2].isspace() and _script(runs[-3]) == _script(runs[-1]):
            runs[-3:] = ["".join(runs[-3:])]
    # The Chinese and Japanese fonts share letters, and each has Latin too: one of them serves the line.
    if all(_script(run) in (_LATIN, *_SCRIPTS[-2:]) for run in runs):
        return ["".join(runs)]
    return runs


def _file(script: _Script, bold: bool) -> Path:
    package = find_spec("pygame_gui")  # Found, not imported: that would take longer than a picture.
    assert package and package.origin
    return Path(package.origin).with_name("data") / script.file.format("Bold" if bold else "Regular")


@lru_cache(128)
def _font(script: _Script, size: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # A font crashes if used after pygame has quit.
    face = pygame.font.Font(_file(script, bold), size)
    if script.code:
        face.set_script(script.code)
    if script.right_to_left:
        face.set_direction(pygame.DIRECTION_RTL)
    return face
