"""`sketch-analyzer evaluate`"""

from dataclasses import astuple
from pathlib import Path

import click
import msgspec

from sketch_analyzer.api import Labeller, sketches_of
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import files_argument, json_option, method_option
from sketch_analyzer.labelling.evaluation import Evaluation, evaluate, evaluate_by_folds, sample
from sketch_analyzer.wording import printable

DEFAULT_FOLDS = 5
SHOWN_CONFUSIONS = 10


@click.command("evaluate", short_help="Measure accuracy on labelled drawings.")
@files_argument
@click.option(
    "--subject", help="What to test: auto, a bundled subject, one of your sets, or a labelled file."
)
@click.option("--folds", type=click.IntRange(min=2), help="Cross-validate on the files themselves instead.")
@click.option("--train-size", type=click.IntRange(min=1), help="Learn from only this many sketches.")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For the choice of folds and sketches.")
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
    """Measure accuracy, live accuracy and confusions on labelled drawings.

    Without --subject or --folds, tests auto; with --train-size alone, cross-validates in 5 folds.
    """
    if subject is not None and folds is not None:
        raise click.UsageError("give --subject or --folds, not both")
    with Batch(files) as batch:
        sketches = list(batch.sketches())
        if subject is None and (folds or train_size):
            result = evaluate_by_folds(sketches, folds or DEFAULT_FOLDS, method, train_size, seed)
        elif subject is not None and train_size:
            examples = sample(sketches_of(subject), train_size, seed)
            result = evaluate(Labeller(method, random_state=seed).fit(examples), sketches)
        else:
            result = evaluate(Labeller.load(subject or "auto", method), sketches)
        click.echo(msgspec.json.encode(result) if as_json else _text(result))


def _text(result: Evaluation) -> str:
    lines = [
        f"Sketches       {result.sketches:,}",
        f"Accuracy       {result.accuracy:.1%}",
        f"Live accuracy  {result.live_accuracy:.1%}",
    ]
    if result.confusions:
        lines += ["", "Commonest confusions, in strokes"]
    for label, given, strokes in map(astuple, result.confusions[:SHOWN_CONFUSIONS]):
        lines.append(printable(f"{strokes:6,}  {label} taken for {given or 'no part'}"))
    return "\n".join(lines)
