"""`author`: who drew it."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import localtime, strftime

import click

from sketch_analyzer.authorship import AuthorRecognizer, Verifier
from sketch_analyzer.authorship.evaluation import (
    Drawings,
    Trial,
    cross_validate,
    leave_one_out,
    score_synthesis,
    two_fold,
)
from sketch_analyzer.authorship.habits import likeness
from sketch_analyzer.authorship.paper_model import CLASSIFIERS
from sketch_analyzer.authorship.style import StyleReader
from sketch_analyzer.cli.batch import Batch, files_argument, overwrite_option, printable, smoothing_option
from sketch_analyzer.cli.options import json_option, method_option
from sketch_analyzer.errors import SketchError
from sketch_analyzer.ink import Sketch
from sketch_analyzer.library import Library
from sketch_analyzer.library.packing import to_json
from sketch_analyzer.library.people_files import by_person, drawings_by, read_examples, read_people

PATH = click.Path(readable=False, path_type=Path)
SHOWN = 3  # Names, or habits, on a line.

seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="For the random choices."
)


@click.group()
def command() -> None:
    """Tell who drew, check for forgeries, and practise a style."""


@command.command("list")
@json_option
def list_authors(as_json: bool) -> None:
    """Show who is enrolled."""
    authors = Library().authors.all()
    for author in authors:
        click.echo(to_json(author) if as_json else f"{author.name}: {_drawings(author.drawings)}")
    if not authors and not as_json:
        click.echo("Nobody is enrolled yet. Use the Authors tab, or: author enrol NAME FILE...")


@command.command()
@click.argument("name")
@files_argument
def enrol(name: str, files: tuple[Path, ...]) -> None:
    """Enrol the drawings in FILE... as those of NAME. Three are enough to start with.

    From files that name several authors, only the drawings of NAME are taken.
    """
    _enrol(name, drawings_by(name, files))


@command.command("import")
@files_argument
def import_people(files: tuple[Path, ...]) -> None:
    """Enrol several people at once.

    Give a folder with a subfolder for each person, or files that name their authors.
    """
    for name, sketches in by_person(read_people(files)).items():
        _enrol(name, sketches)


@command.command()
@click.argument("name")
@click.argument("new_name")
def rename(name: str, new_name: str) -> None:
    """Give NAME a new name."""
    click.echo(f'They are now called "{Library().authors.rename(name, new_name)}".')


@command.command()
@click.argument("name")
@click.option(
    "--keep-sketches/--delete-sketches",
    default=None,
    help="Whether their sketches in sets stay, without the name.",
)
def forget(name: str, keep_sketches: bool | None) -> None:
    """Erase the name, drawings and practice of NAME for good."""
    authors = Library().authors
    author = authors.get(name)
    if keep_sketches is None and author.in_sets:
        held = f"your sets hold {_drawings(author.in_sets)} by {author.name}"
        if not sys.stdin.isatty():
            raise click.UsageError(f"{held}: give --keep-sketches or --delete-sketches")
        keep_sketches = click.confirm(f"Y{held[1:]}. Keep those, without the name?", default=True)
    authors.forget(name, keep_sketches is not False)
    click.echo(f"Forgot {author.name}.")


@command.command()
@files_argument
@click.option(
    "--among", type=PATH, multiple=True, help="The people in this file or folder, not the enrolled."
)
@method_option
@smoothing_option
@json_option
def identify(
    files: tuple[Path, ...], among: tuple[Path, ...], method: str, smoothing: str, as_json: bool
) -> None:
    """Say who drew each drawing in FILE..."""
    recognizer = AuthorRecognizer(method).fit(_people(among))
    with Batch(files, smoothing) as batch:
        for id, sketch in batch:
            found = recognizer.identify(sketch)
            if as_json:
                batch.echo(to_json({"id": id, **vars(found)}))
                continue
            answer = found.author or ("someone new" if found.enough_ink else "too little ink")
            shares = [*found.ranking[:SHOWN], ("someone new", found.someone_new)]
            batch.echo(printable(f"{id}: {answer} ({', '.join(f'{name} {p:.0%}' for name, p in shares)})"))


@command.command()
@files_argument
@click.option("--author", metavar="NAME", help="The enrolled person whose drawings these claim to be.")
@click.option("--genuine", type=PATH, multiple=True, help="Genuine drawings. May be repeated.")
@click.option("--forged", type=PATH, multiple=True, help="Known forgeries. May be repeated.")
@click.option("--out", type=PATH, help="Write the evidence on one drawing to this PNG.")
@overwrite_option
@method_option
@json_option
def verify(
    files: tuple[Path, ...],
    author: str | None,
    genuine: tuple[Path, ...],
    forged: tuple[Path, ...],
    out: Path | None,
    overwrite: bool,
    method: str,
    as_json: bool,
) -> None:
    """Say whether each drawing is genuine, and how far to trust that."""
    if bool(author) == bool(genuine):
        raise click.UsageError("give either --author NAME or --genuine FILE")
    fakes = read_people(forged) if forged else []
    if author:
        authors = Library().authors
        verifier = Verifier(method).fit_enrolled(authors.get(author).name, authors.drawings(), fakes)
    else:
        real, marked = read_examples(genuine)
        verifier = Verifier(method).fit(real, [*marked, *fakes])
    notes = set()
    with Batch(files) as batch:
        questioned: Iterable[tuple[str, Sketch]] = batch
        if out:
            batch.protect(out, *genuine, *forged)
            if len(questioned := list(batch)) > 1:
                raise click.UsageError("--out shows the evidence on one drawing, and there are several")
        for id, sketch in questioned:
            verdict = verifier.verify(sketch)
            if out:
                from sketch_analyzer.render.evidence import evidence_picture, write_picture

                write_picture(evidence_picture(sketch, verdict, 1.5), out, overwrite)
            fields = {
                name: getattr(verdict, name) for name in ("genuine", "score", "basis", "worth", "differences")
            }
            batch.echo(to_json({"id": id, **fields}) if as_json else printable(f"{id}: {verdict.headline}"))
            notes.add(verdict.worth)
        if not as_json:
            batch.echo("\n".join(sorted(notes)))


@command.command()
@click.argument("target")
@click.argument("files", metavar="[FILE...]", nargs=-1, type=PATH)
@click.option("--by", metavar="NAME", help="Who is practising.")
@click.option("--out", type=PATH, help="Write a chart of the attempts to this PNG.")
@overwrite_option
@json_option
def progress(
    target: str, files: tuple[Path, ...], by: str | None, out: Path | None, overwrite: bool, as_json: bool
) -> None:
    """Record attempts at the style of TARGET, and show all so far."""
    authors, reader = Library().authors, StyleReader()
    if not (styles := [*map(reader.read, authors.drawings(target))]):
        raise SketchError(f'"{target}" has no drawings to imitate yet')
    new = [(sketch, reader.read(sketch)) for sketch in (read_people(files) if files else [])]
    for sketch, style in new:
        if not style.enough_ink:
            raise SketchError(f"{sketch.id}: there is too little ink to compare")
    earlier = {attempt.sketch.strokes for attempt in authors.attempts(target, by)}
    for sketch, style in new:
        if sketch.strokes not in earlier:
            authors.add_attempt(target, likeness(style, styles).similarity, replace(sketch, author=by))
    if not (attempts := authors.attempts(target, by)):
        raise SketchError(f'there is no attempt at the style of "{target}" yet: give FILE...')
    for place, attempt in enumerate(attempts, 1):
        habits = likeness(reader.read(attempt.sketch), styles).differences
        when = strftime("%Y-%m-%d %H:%M", localtime(attempt.time))
        fields = {"attempt": place, "by": attempt.sketch.author, "time": attempt.time}
        if as_json:
            click.echo(to_json({**fields, "similarity": attempt.score, "differences": habits}))
        else:
            click.echo(
                f"{place:3}  {when}  {attempt.score:4.0%}  {'; '.join(map(str, habits[:SHOWN]))}".rstrip()
            )
    if out:
        from sketch_analyzer.render.evidence import progress_chart, write_picture

        write_picture(progress_chart([each.score for each in attempts], (960, 480), 2), out, overwrite)


@command.command()
@click.argument("real", type=PATH)
@click.argument("synthetic", type=PATH)
@method_option
@seed_option
@json_option
def synthesis(real: Path, synthetic: Path, method: str, seed: int, as_json: bool) -> None:
    """Score a sketch synthesiser. The score is the accuracy lost between REAL and SYNTHETIC; 0 is ideal.

    Each is a file that names authors, or a folder with a subfolder for each.
    """
    kinds = Drawings.of(_people([real])), Drawings.of(read_people([synthetic]))
    found = score_synthesis(*kinds, partial(AuthorRecognizer, method, seed))
    if as_json:
        accuracies = {name: trial.accuracy for name, trial in vars(found).items()}
        click.echo(to_json({**accuracies, "drops": found.drops, "chance": found.real_real.chance}))
        return
    click.echo(f"{'Enrolled':10} {'On real':>8} {'On synthetic':>13} {'Drop':>7}")
    rows = (
        ("real", found.real_real, found.real_synthetic),
        ("synthetic", found.synthetic_real, found.synthetic_synthetic),
    )
    for (name, on_real, on_synthetic), drop in zip(rows, found.drops, strict=True):
        click.echo(f"{name:10} {on_real.accuracy:8.1%} {on_synthetic.accuracy:13.1%} {100 * drop:7.1f}")
    click.echo(f"Chance is {found.real_real.chance:.1%}.")


@command.command()
@click.argument("files", metavar="[FILE...]", nargs=-1, type=PATH)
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
    drawings = Drawings.of(_people(files)).comparable()
    make = partial(AuthorRecognizer, method, seed, classifier)
    authors = len(set(drawings.authors))
    report: dict[str, object] = {"method": method, "authors": authors, "drawings": len(drawings.styles)}
    say = (lambda line: None) if as_json else click.echo
    say(f"{_drawings(len(drawings.styles))} by {authors} authors")
    for name, folds in (("leave-one-out", leave_one_out(drawings)), ("two-fold", two_fold(drawings, seed))):
        trial = cross_validate(drawings, folds, make)
        report[name.replace("-", "_")] = _figures(trial)
        say(f"{name:14} {_summary(trial)}")
    if studies:
        from sketch_analyzer.authorship.studies import style_against_content, variations

        say("\nThe paper's method, two-fold")
        report["studies"] = rows = []
        for study, variant, trial in variations(
            drawings, partial(AuthorRecognizer, "paper", seed, classifier), seed
        ):
            rows.append({"study": study, "variant": variant, **_figures(trial)})
            say(f"{study:13} {variant:30} {trial.accuracy:6.1%}")
        if pair := style_against_content(drawings, seed):
            report["similarity"] = {"same_author": pair[0], "same_subject": pair[1]}
            say(f"{'Similarity':13} same author {pair[0]:.1%}, same subject {pair[1]:.1%}")
    if as_json:
        click.echo(to_json(report))


def _people(files: Sequence[Path]) -> list[Sketch]:
    """The genuine drawings in the files or, with no files, the enrolled ones."""
    if files:
        return [sketch for own in by_person(read_people(files)).values() for sketch in own]
    if not (enrolled := Library().authors.drawings()):
        raise SketchError("nobody is enrolled yet: use the Authors tab, or author enrol NAME FILE...")
    return enrolled


def _enrol(name: str, sketches: Sequence[Sketch]) -> None:
    authors = Library().authors
    added = authors.enrol(name, sketches)
    author = authors.get(name)
    click.echo(f"Enrolled {_drawings(added)} by {author.name}, who now has {author.drawings:,}.")


def _drawings(count: int) -> str:
    return f"{count:,} drawing{'' if count == 1 else 's'}"


def _figures(trial: Trial) -> dict[str, float]:
    return {name: getattr(trial, name) for name in ("accuracy", "spread", "chance", "p_value")}


def _summary(trial: Trial) -> str:
    spread = f"spread over authors {trial.spread:.1%}"
    return f"{trial.accuracy:6.1%}, {spread}, chance {trial.chance:.1%}, p = {trial.p_value:.1g}"
