"""The commands that measure how well people, or a synthesiser's imitations of them, are told apart."""

from functools import partial
from pathlib import Path

import click

from sketch_analyzer.authorship import AuthorRecognizer
from sketch_analyzer.authorship.drawings import Drawings
from sketch_analyzer.authorship.evaluation import (
    Predictions,
    leave_one_out,
    predict_authors,
    score_synthesis,
    two_fold,
)
from sketch_analyzer.authorship.paper_model import CLASSIFIERS
from sketch_analyzer.cli.author.inputs import people_in
from sketch_analyzer.cli.options import PATH, json_option, method_option, optional_files_argument, seed_option
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.library.people_files import read_people
from sketch_analyzer.wording import counted


@click.command()
@click.argument("real", type=PATH)
@click.argument("synthetic", type=PATH)
@method_option
@seed_option
@json_option
def synthesis(real: Path, synthetic: Path, method: str, seed: int, as_json: bool) -> None:
    """Score a sketch synthesiser. The score is the accuracy lost between REAL and SYNTHETIC; 0 is ideal.

    Each is a file that names authors, or a folder with a subfolder for each.
    """
    kinds = people_in([real]), Drawings.of(read_people([synthetic]))
    found = score_synthesis(*kinds, partial(AuthorRecognizer, method, seed))
    if as_json:
        accuracies = {name: predictions.accuracy for name, predictions in vars(found).items()}
        click.echo(json_line({**accuracies, "drops": found.drops, "chance": found.real_real.chance}))
        return
    click.echo(f"{'Enrolled':10} {'On real':>8} {'On synthetic':>13} {'Drop':>7}")
    rows = (
        ("real", found.real_real, found.real_synthetic),
        ("synthetic", found.synthetic_real, found.synthetic_synthetic),
    )
    for (name, on_real, on_synthetic), drop in zip(rows, found.drops, strict=True):
        click.echo(f"{name:10} {on_real.accuracy:8.1%} {on_synthetic.accuracy:13.1%} {100 * drop:7.1f}")
    click.echo(f"Chance is {found.real_real.chance:.1%}.")


@click.command()
@optional_files_argument
@method_option
@click.option("--classifier", type=click.Choice(CLASSIFIERS), default="knn", help="For the paper's method.")
@click.option("--studies", is_flag=True, help="Also run the paper's studies of its own method.")
@seed_option
@json_option
def evaluate(
    files: tuple[Path, ...], method: str, classifier: str, studies: bool, seed: int, as_json: bool
) -> None:
    """Measure how well people can be told apart.

    They are the enrolled people, or those in FILE...
    """
    if classifier != "knn" and method != "paper":
        raise click.UsageError("--classifier goes with --method paper")
    given = people_in(files)
    drawings, copies = given.comparable(), len(given) - len(given.distinct())
    make = partial(AuthorRecognizer, method, seed, classifier)
    authors = len(set(drawings.authors))
    report: dict[str, object] = {"method": method, "authors": authors, "drawings": len(drawings)}
    report["copies"] = copies
    echo = (lambda line: None) if as_json else click.echo
    echo(f"{len(drawings):,} drawings by {authors} authors")
    if copies:
        echo(f"Left out {counted(copies, 'drawing')} given more than once.")
    for name, folds in (("leave-one-out", leave_one_out(drawings)), ("two-fold", two_fold(drawings, seed))):
        predictions = predict_authors(drawings, folds, make)
        report[name.replace("-", "_")] = _figures(predictions)
        echo(f"{name:14} {_summary(predictions)}")
    if studies:
        from sketch_analyzer.authorship.studies import style_against_content, variations

        echo("\nThe paper's method, two-fold")
        report["studies"] = rows = []
        for study, variant, predictions in variations(
            drawings, partial(AuthorRecognizer, "paper", seed, classifier), seed
        ):
            rows.append({"study": study, "variant": variant, **_figures(predictions)})
            echo(f"{study:13} {variant:30} {predictions.accuracy:6.1%}")
        if pair := style_against_content(drawings, seed):
            report["similarity"] = {"same_author": pair[0], "same_subject": pair[1]}
            echo(f"{'Similarity':13} same author {pair[0]:.1%}, same subject {pair[1]:.1%}")
    if as_json:
        click.echo(json_line(report))


def _figures(predictions: Predictions) -> dict[str, float]:
    return {name: getattr(predictions, name) for name in ("accuracy", "spread", "chance", "p_value")}


def _summary(found: Predictions) -> str:
    spread = f"spread over authors {found.spread:.1%}"
    return f"{found.accuracy:6.1%}, {spread}, chance {found.chance:.1%}, p = {found.p_value:.1g}"
