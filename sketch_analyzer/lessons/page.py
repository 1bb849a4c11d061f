"""The page to print: the class's table, then a sheet for each pupil. It needs no other file."""

from html import escape
from pathlib import Path

from sketch_analyzer.formats.raster import fit
from sketch_analyzer.lessons.colouring import coloured_stretches, finding_colours
from sketch_analyzer.lessons.marks import Finding
from sketch_analyzer.lessons.table import SIGNS, ClassTable, PupilRow, shortfall

WIDTH, HEIGHT, MARGIN = 1600, 1200, 60  # Of a drawing's frame, in units fine enough to round points to.


def page(table: ClassTable) -> str:
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(table.name)}: marks</title><style>{style}</style></head>
<body>{_overview(table)}
{"".join(_sheet(table, row) for row in table.rows)}</body></html>
"""


def _overview(table: ClassTable) -> str:
    head = "".join(f"<th>{_text(required)}</th>" for required in table.lesson.requirements)
    rows = "".join(
        f'<tr><th scope="row">{_text(row.name)}</th><td>{_verdict(row)}</td>'
        f"{''.join(f'<td>{_sign(finding)}</td>' for finding in row.mark.findings)}</tr>\n"
        for row in table.unsure_first()
    )
    crowded = ' class="crowded"' * (len(table.lesson.requirements) > 6)
    return f"""<section><header><h1>{_text(table.name)}</h1></header>
<p class="task">{_text(table.lesson.task)}</p>
<p><b>{table.summary()}.</b> {escape(table.missed_in_words())}</p>
<table{crowded}><thead><tr><th>Pupil</th><th>Verdict</th>{head}</tr></thead><tbody>{rows}</tbody></table>
<p class="note">✓ there &emsp; ✗ missing &emsp; ? to be looked at</p></section>"""


def _sheet(table: ClassTable, row: PupilRow) -> str:
    checklist = "".join(
        f'<li><span class="dot" style="background:rgb{colour}"></span>'
        f"{_text(finding.required)}{_sign(finding)}</li>"
        for finding, colour in zip(row.mark.findings, finding_colours(row.mark), strict=True)
    )
    return f"""<section><header><h2>{_text(row.name)}</h2>{_verdict(row)}</header>
<p class="task">{_text(table.lesson.task)}</p>{_drawing(row)}<ul>{checklist}</ul>
<h3>Comment</h3><p class="comment" dir="auto">{escape(row.mark.comment)}</p></section>
"""


def _drawing(row: PupilRow) -> str:
    zoom, offset = fit(row.sketch.strokes, (MARGIN, MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN))
    lines = [(one.points * zoom + offset, one.colour) for one in coloured_stretches(row.sketch, row.mark)]
    # The closing step of no length makes a single point show as a dot.
    paths = "".join(
        f'<path stroke="rgb{colour}" d="M{" ".join(map(str, line.round().astype(int).ravel().tolist()))}h0"/>'
        for line, colour in lines
    )
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="The drawing">{paths}</svg>'


def _verdict(row: PupilRow) -> str:
    return f'<span class="verdict {row.mark.verdict}">{row.mark.verdict.capitalize()}</span>'


def _sign(finding: Finding) -> str:
    return f'<span class="sign {finding.presence}">{shortfall(finding) or SIGNS[finding.presence]}</span>'


def _text(text: object) -> str:
    """A user's words as text, isolated so that right-to-left ones do not reorder their neighbours."""
    return f"<bdi>{escape(str(text))}</bdi>"
