"""What a tab gives the window. Every method has a default: override those that you need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sketch_analyzer.app.services import Services
from sketch_analyzer.app.services.analysis import Analyser
from sketch_analyzer.app.ui import Picker, Widget, invitation
from sketch_analyzer.app.workspace import Ink
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling.result import Labelling
from sketch_analyzer.render.colours import Run


@dataclass(frozen=True)
class Look:
    """How a tab wants the drawing shown."""

    labelling: Labelling | None = None  # Gives the ink its colours and tags. None leaves it as it was drawn.
    tags: bool = True
    things: bool = True  # Whether things are named too, and not only their parts.
    single_strokes: bool = False  # Every part has its own tag, and a stroke is pointed at and named alone.
    runs: Sequence[Run] | None = None  # Replace the parts' colours. Give the same object until they change.


@dataclass
class PenStyle:
    """Each tab has its own, so that a child's red pen does not hide the colours of a teacher's labels."""

    colour: str | None = None  # "#rrggbb"; None is the plain pen's.
    weight: float = 1  # Its width, in widths of the plain pen.
    own_colours: bool = False  # Whether the ink shows as it was drawn, and not by its parts.


class Tab:
    """The methods that describe the screen are called at each repaint: they only read what is at hand."""

    title = ""
    shortcuts: Sequence[tuple[str, str]] = ()  # (keys, what they do), for the ? sheet.
    suffixes: Sequence[str] = ()  # Of the files that it `opens`, for the Open dialog to list.
    listed = True  # Whether the toolbar offers it.
    fills_window = False  # While in front it hides the other tabs, Open and Save, and shows its `banner`.
    names_ink = True  # Whether the user may correct labels and things while it is in front.

    def __init__(self, services: Services) -> None:
        self.services = services
        self.workspace = services.workspace  # A tab may put a private one in its place.
        self.pen = PenStyle()
        self.in_front = False
        self.on_wanted: Callable[[Tab], object] = lambda tab: None  # The window's, for `come_to_front`.

    def come_to_front(self) -> None:
        self.on_wanted(self)

    # What happens

    def refresh(self) -> None:
        """The drawing has changed, or another tab has come to the front. Every tab is told."""

    def analysed(self) -> None:
        """The workspace has a new labelling. Every tab is told."""

    def tick(self, seconds: float) -> bool:
        """Called on every tab 60 times a second. True asks for a repaint."""
        return False

    def key(self, name: str) -> None:
        """A key that is none of the window's shortcuts, such as `A`, `3`, `Space`, `Enter` or `Ctrl+B`."""

    def name(self, ink: Ink, as_part: bool) -> None:
        """The user wants to say what this ink is. `as_part` says that they clicked a part's tag."""
        self.services.naming.offer(ink, as_part)

    def label_for_new_stroke(self) -> str | None:
        """The label for whatever is drawn, tapped or lassoed next."""
        return None

    def opens(self, paths: Sequence[Path]) -> bool:
        """Each tab is offered opened or dropped files and folders before they are read. True takes them."""
        return False

    def takes(self, paths: Sequence[Path], sketches: Sequence[Sketch]) -> bool:
        """Files that no tab `opens` are read, and offered with their sketches. True takes them."""
        return False

    def before_quitting(self, then: Callable[[], object]) -> None:
        """Calls `then`, at once or after asking about work that quitting would lose."""
        then()

    def close(self) -> None:
        """The window is closing."""

    # What is shown while this tab is in front

    def labeller(self) -> Analyser:
        """Makes the workspace's analysis. Give the same object until the answers should change."""
        return self.services.subject.labeller

    def look(self) -> Look:
        return Look()

    def picker(self) -> Picker | None:
        """The choice beside the tabs, in the toolbar."""
        return None

    def banner(self) -> Widget | None:
        """Takes the place of the tabs in the toolbar, 44 units high, if it `fills_window`."""
        return None

    def scrolled(self) -> object:
        """What is on show, if the tab has several pages. Each keeps its own scroll position."""
        return self

    def side_width(self, window_width: float) -> float:
        return 312

    def header(self) -> Widget | None:
        """Stays at the top of the side panel while the cards scroll."""
        return None

    def cards(self) -> list[Widget]:
        return []

    def footer(self) -> Widget | None:
        """A strip under the canvas."""
        return None

    def cover(self) -> Widget | None:
        """Takes the place of the canvas and its tools, and scrolls."""
        return None

    def invitation(self) -> list[Widget]:
        """What an empty canvas says."""
        return invitation("Draw here", "")

    def status(self) -> str:
        return ""


class SharedCards:
    """Cards that one tab makes and another, its `host`, shows. `launch` brings the two together."""

    host: Tab | None = None

    @property
    def in_sight(self) -> bool:
        return self.host is not None and self.host.in_front

    def cards(self) -> list[Widget]:
        return []

    def details(self) -> list[Widget]:
        """Cards for the curious, which the host keeps one click away."""
        return []

    def runs(self) -> Sequence[Run] | None:
        """Colours for the ink, as in `Look`."""
        return None


MakeTabs = Callable[[Services], Sequence[Tab]]
