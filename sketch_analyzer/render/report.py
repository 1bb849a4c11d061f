"""How well a set has been learned, as one self-contained web page."""

import re
from collections import Counter
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from pathlib import Path

import numpy as np

from sketch_analyzer.errors import SketchError
from sketch_analyzer.formats import atomic_write
from sketch_analyzer.ink import Sketch
from sketch_analyzer.labelling import PAPER_ATTRIBUTES
from sketch_analyzer.library import TrainingSet
from sketch_analyzer.library.assessment import assess
from sketch_analyzer.library.cross_validation import FEWEST_SKETCHES
from sketch_analyzer.library.learning_curve import learning_curve
from sketch_analyzer.library.variance import Separation, variance_study
from sketch_analyzer.render.colours import ACCENT, INK, Colour, label_colour, tint
from sketch_analyzer.render.report_pictures import curve_picture, range_picture, sketch_picture
from sketch_analyzer.render.stretches import ColouredStretch, by_label
from sketch_analyzer.wording import counted

SAMPLES_SHOWN = 6
SUSPECTS_SHOWN = 24
OTHER_ATTRIBUTES_SHOWN = 10
RIGHT, WRONG = ACCENT, (193, 56, 63)


def write_report(training_set: TrainingSet, path: Path | None = None, overwrite: bool = False) -> Path:
    """Writes the page to `path`, or to a file named after the set, and returns where."""
    path = path or Path(re.sub(r'[\\/:*?"<>|]', "_", training_set.name)[:50] + " report.html")
    if path.suffix.lower() not in (".html", ".htm"):
        raise SketchError(f"{path}: a report is a web page; end its name in .html")
    with atomic_write(path, overwrite) as file:
        file.write(_Report(training_set).page().encode())
    return path


class _Report:
    """One method a section. Every name passes through `escape`, mostly by way of `_text`."""

    def __init__(self, training_set: TrainingSet) -> None:
        self.set = training_set
        self.ids = training_set.ids()
        self.assessment = assess(training_set)
        self.trial = self.assessment.trial
        self.names = [label.name for label in self.assessment.labels]
        self.chosen_colours = training_set.colours()
        self.pairs = Counter({(pair.label, pair.given): pair.strokes for pair in self.trial.confusions})
        self.tried = {
            name: sum(self.pairs[name, given] for given in (*self.names, None)) for name in self.names
        }

    def page(self) -> str:
        sections = [self.summary(), self.labels()]
        if self.trial.accuracy is not None:
            sections += [self.matrix(), self.curve(), self.suspects()]
        sections.append(self.variance())
        style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
        base = f", based on {escape(self.set.base)}" if self.set.base else ""
        return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(self.set.name)}: Sketch Analyzer report</title><style>{style}</style></head>
<body><main><h1>{_text(self.set.name)}</h1>
<p class="note">A Sketch Analyzer set of {counted(len(self.ids), "sketch")}{base}</p>
{"".join(f"<section>{section}</section>" for section in sections if section)}
</main></body></html>
"""

    def summary(self) -> str:
        if self.trial.accuracy is None:
            verdict = (
                f"<p>Too early to tell: it takes {FEWEST_SKETCHES} labelled sketches and two labels.</p>"
            )
        else:
            verdict = (
                f'<p><span class="score">{self.trial.accuracy:.0%}</span> of a sketch’s strokes '
                "are labelled rightly, on average, when it has not seen the sketch.</p>"
                f'<p class="note">Each of {counted(self.trial.sketches, "sketch")} '
                "was labelled by a model that had learned from other sketches only.</p>"
            )
        if (worst := self.assessment.confusion) and worst.given:
            verdict += f"<p><b>Most often confused:</b> {_text(worst.label)} with {_text(worst.given)}.</p>"
        samples = "".join(
            f"<figure>{self._picture(sketch)}</figure>"
            for sketch in self.set.sketches(self.ids[-SAMPLES_SHOWN:]).values()
        )
        return (
            f"<h2>How well it has learned</h2>{verdict}<p><b>Next:</b> {escape(self.assessment.advice)}</p>"
            f'<div class="pictures">{samples}</div>'
        )

    def labels(self) -> str:
        rows = []
        for label in self.assessment.labels:
            name, tried = label.name, self.tried[label.name]
            hint = " <small>needs more</small>" if label.needs_more else ""
            right = _share(self.pairs[name, name] / tried) if tried else "<td>–</td><td></td>"
            rows.append(
                _row(self._tag(name) + hint, f"<td>{label.examples:,}</td><td>{label.sketches:,}</td>{right}")
            )
        return (
            "<h2>Labels</h2>" + _table("rows", ["Label", "Strokes", "Sketches", "Right", ""], rows)
            if rows
            else ""
        )

    def matrix(self) -> str:
        shown = [name for name in (*self.names, None) if any(name in pair for pair in self.pairs)]
        rows = [
            _row(self._tag(name), "".join(self._cell(name, given) for given in shown))
            for name in shown
            if name and self.tried[name]
        ]
        return (
            '<h2>Confusion matrix</h2><p class="note">Each row is your label, and each column is the answer '
            "that its strokes got. Blue is right; red is a mistake.</p>"
        ) + _table("matrix", ["", *(_text(name) if name else "<i>none</i>" for name in shown)], rows)

    def curve(self) -> str:
        return (
            '<h2>Learning curve</h2><p class="note">While the line still rises, more sketches will help.</p>'
        ) + curve_picture(learning_curve(self.set, self.trial))

    def suspects(self) -> str:
        suspects = self.trial.suspects[:SUSPECTS_SHOWN]
        sketches = self.set.sketches([suspect.id for suspect in suspects])
        figures = []
        for suspect in (suspect for suspect in suspects if suspect.id in sketches):
            sketch, title = sketches[suspect.id], f"Sketch {self.ids.index(suspect.id) + 1:,}"
            stretches = [
                ColouredStretch(stroke, 0, 1, WRONG if index in suspect.strokes else tint(INK, 0.25))
                for index, stroke in enumerate(sketch.strokes)
            ]
            figures.append(
                f"<figure>{sketch_picture(sketch, stretches, title)}<figcaption>{title}: "
                f"labelled <b>{_text(suspect.label)}</b>, looks like <b>{_text(suspect.likely)}</b>"
                "</figcaption></figure>"
            )
        if not figures:
            return "<h2>Suspect sketches</h2><p>No sketch looks mislabelled.</p>"
        more = len(self.trial.suspects) - len(figures)
        return (
            '<h2>Suspect sketches</h2><p class="note">Red strokes may be mislabelled, or just unusual. '
            "Sketches are numbered from the oldest."
            f"{f' {more:,} less doubtful ones are not shown.' if more else ''}</p>"
            f'<div class="pictures large">{"".join(figures)}</div>'
        )

    def variance(self) -> str:
        study = variance_study(self.set)
        if not study:
            return ""
        nine = [self._ranges(found) for found in study if found.attribute in PAPER_ATTRIBUTES]
        others = [found for found in study if found.attribute not in PAPER_ATTRIBUTES]
        rows = [_row(escape(found.attribute), _share(found.share)) for found in others]
        header = ["Attribute", "Between labels", ""]
        return f"""<h2>Variance study</h2>
<p class="note">An attribute is a measure of a stroke. A useful one varies little within a label and much
between labels. The percentage is the share of its variance that lies between labels. A thick bar holds
half of a label’s strokes, and a thin line nine in ten.</p>
<h3>The nine attributes of Nataneli and Faloutsos</h3><div class="attributes">{"".join(nine)}</div>
<h3>The best of the {len(others)} other attributes</h3>
{_table("rows", header, rows[:OTHER_ATTRIBUTES_SHOWN])}
<details><summary>Show the rest</summary>{_table("rows", header, rows[OTHER_ATTRIBUTES_SHOWN:])}</details>"""

    def _ranges(self, found: Separation) -> str:
        values = np.array(list(found.ranges.values()))
        across = (values - values.min()) / (np.ptp(values) or 1)
        rows = "".join(
            f'<div class="range">{_text(name)}{range_picture(row, self._colour(name))}</div>'
            for name, row in zip(found.ranges, across, strict=True)
        )
        return (
            f"<figure><header>{escape(found.attribute)}<span>{found.share:.0%}</span></header>{rows}</figure>"
        )

    def _cell(self, name: str, given: str | None) -> str:
        count = self.pairs[name, given]
        if not count:
            return '<td style="background:#f6f7f9"></td>'
        strength = 0.12 + 0.88 * count / self.tried[name]
        fill = tint(RIGHT if name == given else WRONG, strength)
        return (
            f'<td style="background:rgb{fill};color:{"white" if strength > 0.7 else "black"}">{count:,}</td>'
        )

    def _tag(self, name: str) -> str:
        return f'<span class="dot" style="background:rgb{self._colour(name)}"></span>{_text(name)}'

    def _colour(self, label: str | None) -> Colour:
        return label_colour(label, self.names, self.chosen_colours)

    def _picture(self, sketch: Sketch) -> str:
        stretches = by_label(sketch, self.names, self.chosen_colours)
        return sketch_picture(sketch, stretches, "A sketch of the set")


def _text(name: str) -> str:
    """A user's name as text, isolated so that a right-to-left one does not reorder its neighbours."""
    return f"<bdi>{escape(name)}</bdi>"


def _share(share: float) -> str:
    return f'<td>{share:.0%}</td><td><div class="bar"><div style="width:{share:.1%}"></div></div></td>'


def _row(heading: str, cells: str) -> str:
    return f'<tr><th scope="row">{heading}</th>{cells}</tr>'


def _table(kind: str, header: Iterable[str], rows: Iterable[str]) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in header)
    return (
        f'<div class="scroll"><table class="{kind}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table></div>"
    )
