"""Questions that wait for an answer."""

from collections.abc import Callable, Mapping
from functools import partial

from sketch_analyzer.app.ui import theme
from sketch_analyzer.app.ui.controls import Button
from sketch_analyzer.app.ui.entry import Entry
from sketch_analyzer.app.ui.layout import Gap, Stack, Widget
from sketch_analyzer.app.ui.overlay import Overlay
from sketch_analyzer.app.ui.painter import Box, Painter
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.app.ui.readouts import Text
from sketch_analyzer.errors import SketchError
from sketch_analyzer.wording import sentence

MARGIN = 24
BUTTONS = 44  # The height of their row.


class Dialog(Overlay):
    """A title, a note, and a button for each answer; Enter gives the last. Cancel is added.

    An answer that raises `SketchError` leaves the dialog open and shows why.
    """

    width = 460.0

    def __init__(self, title: str, note: str, answers: Mapping[str, Action]) -> None:
        self.title = title
        self.note = note
        self._answers = {"Cancel": self.close, **answers}
        self._error = ""

    def body(self) -> list[Widget]:
        """What stands between the note and the buttons."""
        return []

    def paint(self, painter: Painter) -> None:
        title = Text(self.title, theme.TEXT, theme.HEADING, bold=True)
        note = [Text(self.note, theme.SOFT, theme.BODY)] if self.note else []
        content = Stack([title, *note, Gap(), *self.body(), Text(self._error, theme.ERROR)])
        widths = [max(painter.width(name) + 32, 88) for name in self._answers]
        width = max(self.width - 2 * MARGIN, sum(widths) + 8 * len(widths))
        inner = Box(0, 0, width, content.measure(painter, width) + BUTTONS)
        inner.center = painter.visible.center
        painter.dim()
        self.paint_frame(painter, inner.inflate(2 * MARGIN, 2 * MARGIN - 12), closes=False)
        content.paint(painter, inner)
        right = inner.right
        for (name, action), size in reversed(list(zip(self._answers.items(), widths, strict=True))):
            button = Button(name, partial(self.answer, action), primary=right == inner.right)
            button.paint(painter, Box(right - size, inner.bottom - BUTTONS, size, BUTTONS))
            right -= size + 8

    def key(self, name: str) -> None:
        if name == "Enter":
            self.answer([*self._answers.values()][-1])
        else:
            super().key(name)

    def answer(self, action: Action) -> None:
        self.close()
        try:
            action()
        except SketchError as error:
            self.closed, self._error = False, sentence(str(error))

    def stay(self) -> None:
        """For an answer that is only a step on the way, such as opening a folder."""
        self.closed, self._error = False, ""


class Prompt(Dialog):
    """Asks for one line of text."""

    entry: Entry

    def __init__(
        self,
        title: str,
        note: str,
        ok: str,
        on_done: Callable[[str], object],
        text: str,
        placeholder: str = "",
    ) -> None:
        super().__init__(title, note, {ok: lambda: on_done(self.entry.text.strip())})
        self.entry = Entry(text, placeholder)

    def body(self) -> list[Widget]:
        return [self.entry]
