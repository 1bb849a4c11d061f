"""A marked class: its drawings as a gallery or a table, the unsure ones first."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sketch_analyzer.app.lessons.home import erasure_note
from sketch_analyzer.app.lessons.page import LessonsPage
from sketch_analyzer.app.lessons.pictures import marked_picture
from sketch_analyzer.app.lessons.widgets import VERDICT_COLOURS, Tile, Tiles, paint_sign
from sketch_analyzer.app.services import Ask, Files
from sketch_analyzer.app.ui import (
    Bar,
    Box,
    Button,
    Card,
    Columns,
    Gap,
    LinkButton,
    MenuItem,
    Painter,
    PictureCache,
    SegmentedControl,
    Text,
    Widget,
    theme,
)
from sketch_analyzer.app.ui.layout import EvenRows, Stack
from sketch_analyzer.app.ui.pointer import Action
from sketch_analyzer.lessons.export import export_marks
from sketch_analyzer.lessons.markbook import Markbook
from sketch_analyzer.lessons.marks import LessonVerdict, Presence
from sketch_analyzer.lessons.table import ClassTable, PupilRow, listed, shortfall
from sketch_analyzer.wording import counted, spoken

VIEWS = ("Gallery", "Table")
MOST_MISSED_SHOWN = 4
# In layout units.
TABLE_ROW = 28
COUNT_WIDTH = 48  # A narrower cell has a cross in place of "1 of 2".


class ClassPage(LessonsPage):
    """`on_open` is given the rows in the order shown, and the place of the one that was clicked."""

    def __init__(
        self,
        ask: Ask,
        files: Files,
        book: Markbook,
        table: ClassTable,
        on_open: Callable[[list[PupilRow], int], object],
        on_add: Action,
        on_mark: Callable[[list[Path]], object],
        on_delete: Action,
    ) -> None:
        self._ask, self._files, self.book = ask, files, book
        self._on_open, self._on_add, self._on_delete = on_open, on_add, on_delete
        self._on_mark = on_mark
        self.late_files: list[Path] = []  # Hand-ins in the class's folder that are not marked yet.
        self._thumbnails = PictureCache()
        self._view = VIEWS[0]
        self.show(table)

    def show(self, table: ClassTable) -> None:
        self.table, self._rows = table, table.unsure_first()
        self._missed, self._summary = table.most_missed(), table.summary()

    def save(self, row: PupilRow) -> None:
        """Keeps a change to one pupil."""
        self.book.save(row)
        self.show(self.table.with_row(row))

    def remove(self, row: PupilRow) -> None:
        self.book.remove(row)
        self.show(self.table.without(row))

    def cover(self) -> Widget:
        switch = SegmentedControl(VIEWS, self._view, partial(setattr, self, "_view"))
        head = Columns(
            [Stack([Gap(8), Text(self._summary, theme.TEXT, theme.TITLE, bold=True)]), switch],
            widths=[0, 180],
        )
        if self._view == "Gallery":
            return Card("", [head, Gap(4), Tiles(len(self._rows), self._tile)])
        names = [str(required) for required in self.table.lesson.requirements]
        rows = EvenRows(len(self._rows), self._table_row, TABLE_ROW)
        return Card("", [head, _TableHead(names), rows])

    def header(self) -> Widget:
        about = Text(self.table.lesson.task)
        exports = [
            Button("Spreadsheet…", partial(self._export, ".csv"), hint="Save the table as CSV, for Excel"),
            Button("Print…", partial(self._export, ".html"), hint="Save a page with a sheet for each pupil"),
        ]
        content: list[Widget] = [about, Columns(exports), Button("Add drawings…", self._on_add)]
        if late := self.late_files:
            name = f"Mark {counted(len(late), 'late hand-in')}"
            content.append(Button(name, partial(self._on_mark, late), primary=True))
        return Card(self.table.name, content, LinkButton("More", self._offer))

    def cards(self) -> list[Widget]:
        pupils = len(self._rows)
        bars: list[Widget] = [
            Bar(str(required), count / pupils, theme.ERROR, f"{count} of {pupils}")
            for required, count in self._missed[:MOST_MISSED_SHOWN]
        ]
        return [Card("Most often missed", bars or [Text("Nobody has missed anything.")])]

    def marks_into(self) -> Markbook:
        return self.book

    def status(self) -> str:
        if self._view == "Table":
            return "A question mark means that it could not tell. Click a pupil to look, and to decide."
        return "Click a drawing to replay it, change its mark or comment on it. Drop more files to add them."

    def _tile(self, place: int) -> Tile:
        row = self._rows[place]
        picture = self._thumbnails.picture(
            (row.token, row.mark.findings), partial(marked_picture, row.sketch, row.mark)
        )
        verdict, missing = row.mark.verdict, row.mark.having(Presence.MISSING)
        note = hint = verdict.capitalize()
        if verdict is LessonVerdict.INCOMPLETE and missing:
            more = f" +{len(missing) - 1}" if missing[1:] else ""
            note, hint = f"Lacks {spoken(missing[0].required.name)}{more}", f"Lacks {listed(missing)}"
        return Tile(
            picture,
            row.name,
            note,
            VERDICT_COLOURS[verdict],
            partial(self._on_open, self._rows, place),
            f"{row.name}: {hint}",
        )

    def _table_row(self, place: int) -> Widget:
        return _TableRow(self._rows[place], partial(self._on_open, self._rows, place))

    def _offer(self) -> None:
        ask, name = self._ask, self.table.name
        note = erasure_note(len(self._rows))
        ask.menu(
            [
                MenuItem("Rename the class…", partial(ask.text, "Name the class", self._rename, name)),
                MenuItem(
                    "Delete the class…",
                    partial(ask.confirm, f"Delete “{name}”?", note, {"Delete": self._on_delete}),
                ),
            ]
        )

    def _rename(self, name: str) -> None:
        self.table.name = self.book.rename(name)

    def _export(self, suffix: str) -> None:
        title = "Save the marks as a spreadsheet" if suffix == ".csv" else "Save a page to print"
        self._files.export(title, self.table.name, (suffix,), partial(export_marks, self.table), private=True)


def _columns(box: Box, count: int) -> tuple[Box, Box, list[Box]]:
    """The places of the name, the verdict and each requirement in a line of the table."""
    name = box.move_to(width=min(box.width * 0.2, 220))
    verdict = Box(name.right + 8, box.top, 88, box.height)
    width = (box.right - verdict.right) / count
    return (
        name,
        verdict,
        [Box(verdict.right + width * index, box.top, width, box.height) for index in range(count)],
    )


@dataclass
class _TableHead:
    names: list[str]

    def measure(self, painter: Painter, width: float) -> float:
        return self._legend(painter, width).measure(painter, width) + 28

    def paint(self, painter: Painter, box: Box) -> None:
        legend = self._legend(painter, box.width)
        legend.paint(painter, box)
        name, verdict, cells = _columns(Box(box.left, box.bottom - 28, box.width, 28), len(self.names))
        painter.text("Pupil", name, theme.MUTED, theme.SMALL)
        painter.text("Verdict", verdict, theme.MUTED, theme.SMALL)
        for number, (text, cell) in enumerate(zip(self.names, cells, strict=True), 1):
            heading = str(number) if isinstance(legend, Text) else text
            painter.text(heading, cell, theme.MUTED, theme.SMALL, align="centre")

    def _legend(self, painter: Painter, width: float) -> Widget:
        """Where the names do not fit over their columns, those are numbered."""
        widest = max(painter.width(name, theme.SMALL) for name in self.names)
        if _columns(Box(0, 0, width, 0), len(self.names))[2][0].width >= widest + 4:
            return Gap(0)
        return Text(" · ".join(f"{number}: {name}" for number, name in enumerate(self.names, 1)))


@dataclass
class _TableRow:
    row: PupilRow
    on_click: Action

    def measure(self, painter: Painter, width: float) -> float:
        return TABLE_ROW

    def paint(self, painter: Painter, box: Box) -> None:
        mark = self.row.mark
        if painter.target(box.inflate(16, 0), self.row.name, on_click=self.on_click, hint=mark.comment):
            painter.box(box.inflate(16, 0), theme.HOVER, radius=6)
        painter.fill(box.move_to(height=1), theme.LINE)
        name, verdict, cells = _columns(box, len(mark.findings))
        painter.text(self.row.name, name)
        painter.text(mark.verdict.capitalize(), verdict, VERDICT_COLOURS[mark.verdict])
        for finding, cell in zip(mark.findings, cells, strict=True):
            if shortfall(finding) and cell.width >= COUNT_WIDTH:
                painter.text(shortfall(finding), cell, theme.ERROR, theme.SMALL, bold=True, align="centre")
            else:
                paint_sign(painter, cell.center, 8, finding.presence)
