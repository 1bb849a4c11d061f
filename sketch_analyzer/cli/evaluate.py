"""`evaluate`: how often the answers are right."""

from dataclasses import astuple
from pathlib import Path

import click

from sketch_analyzer.api import evaluate_subject
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import examples, files_argument, json_option, method_option, seed_option
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.labelling.evaluation import Evaluation, evaluate_by_folds
from sketch_analyzer.library.subjects import AUTO
from sketch_analyzer.wording import printable

DEFAULT_FOLDS = 5
SHOWN_CONFUSIONS = 10


@click.command(
    "evaluate",
    short_help="Measure accuracy on labelled drawings and scenes.",
    epilog=examples("evaluate houses.ndjson --subject house", "evaluate boats.ndjson --folds 5"),
)
@files_argument
@click.option(
    "--subject",
    metavar="SUBJECT",
    help="What to test: auto, a bundled subject, one of your sets, or a labelled file.",
)
@click.option(
    "--folds", type=click.IntRange(min=2), metavar="K", help="Cross-validate on the files themselves instead."
)
@click.option(
    "--train-size", type=click.IntRange(min=1), metavar="N", help="Learn from only this many sketches."
)
@seed_option
@method_option
@json_option
def command(
    files: tuple[Path, ...],
    subject: str | None,
    folds: int | None,
    train_size: int | None,
    seed: int,
    method: str,
    as_json: bool,
) -> None:
    """Measure labels, names and grouping on drawings that hold the right answers.

    Without --subject or --folds, tests auto; with --train-size alone, cross-validates in 5 folds.

    Accuracy is the share of strokes that get the right label. Live accuracy judges each stroke as soon as it
    is drawn. A lone drawing is judged by the name that it gets, and a scene by how it is split into things.
    """
    if subject is not None and folds is not None:
        raise click.UsageError("give --subject or --folds, not both")
    with Batch(files) as batch:
        sketches = list(batch.sketches())
        if subject is None and (folds or train_size):
            result = evaluate_by_folds(sketches, folds or DEFAULT_FOLDS, method, train_size, seed)
        else:
            result, copies = evaluate_subject(
                AUTO if subject is None else subject, sketches, method, train_size, seed
            )
            if copies:
                seen = f"it learned from {copies:,} of these drawings or their copies"
                batch.echo(f"Note: {seen}, which flatters it. --folds tests only on unseen ones.", err=True)
        batch.echo(json_line(result) if as_json else _text(result))


def _text(result: Evaluation) -> str:
    sections = []
    if result.sketches:
        shares = {"Accuracy": result.accuracy, "Live accuracy": result.live_accuracy}
        sections.append(_section("Sketches", result.sketches, shares))
    if things := result.things:
        shares = {
            "First guess": things.first_guess,
            "In five guesses": things.in_five,
            "Named": things.named,
            "Right when named": things.right_when_named,
        }
        sections.append(_section("Lone drawings", things.drawings, shares))
    if scenes := result.scenes:
        shares = {
            "Things whole": scenes.whole,
            "Overlap": scenes.overlap,
            "Overlap, shuffled": scenes.shuffled,
            "Strokes named": scenes.strokes_named,
        }
        sections.append(_section("Scenes", scenes.scenes, shares))
    if result.confusions:
        lines = ["Commonest confusions, in strokes"]
        for label, given, strokes in map(astuple, result.confusions[:SHOWN_CONFUSIONS]):
            lines.append(printable(f"{strokes:6,}  {label} taken for {given or 'no part'}"))
        sections.append("\n".join(lines))
    return "\n\n".join(sections)


def _section(title: str, count: int, shares: dict[str, float | None]) -> str:
    lines = (f"{name:19}{share:.1%}" for name, share in shares.items() if share is not None)
    return "\n".join([f"{title:19}{count:,}", *lines])
