"""`lesson`: setting a drawing task, and marking it."""

import os
from collections.abc import Iterator
from pathlib import Path

import click
from rich.cells import cell_len

from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import PATH, examples, files_argument, json_option, overwrite_option
from sketch_analyzer.cli.terminal import json_line
from sketch_analyzer.errors import SketchError
from sketch_analyzer.lessons.checking import Checker
from sketch_analyzer.lessons.example import example_from_file
from sketch_analyzer.lessons.export import check_export_name, export_marks
from sketch_analyzer.lessons.file import read_lesson, ready_lessons, write_lesson
from sketch_analyzer.lessons.hand_in import HandIn
from sketch_analyzer.lessons.making import LessonSubject
from sketch_analyzer.lessons.marking import latest, marked
from sketch_analyzer.lessons.marks import LessonVerdict, Mark, Presence
from sketch_analyzer.lessons.table import ClassTable, PupilRow, listed
from sketch_analyzer.library import Library
from sketch_analyzer.wording import printable

NAME_WIDTH = 24  # Columns of a terminal.


@click.group("lesson")
def command() -> None:
    """Set a drawing task, and mark what a class hands in."""


@command.command(
    epilog=examples(
        'lesson new home.lesson --subject house --task "Draw a home" --require door --require window=2',
        'lesson new park.lesson --task "Draw a park" --require tree=2 --require sun',
    )
)
@click.argument("out", metavar="OUT.lesson", type=PATH)
@click.option(
    "--subject",
    default="auto",
    metavar="SUBJECT",
    help="A known subject, one of your sets, or a labelled file. Leave it out to ask only for things.",
)
@click.option("--task", required=True, help="What the pupils read.")
@click.option(
    "--require",
    "required",
    metavar="NAME[=COUNT]",
    multiple=True,
    help="A part of the subject, or a thing, that must be there at least COUNT times. Give one for each.",
)
@click.option("--title", help="The lesson's name, if not that of its file.")
@click.option("--example", type=PATH, help="A picture or a drawing to show beside the task.")
@click.option("--hints/--no-hints", default=True, help="Whether the pupils' checklist ticks itself.")
@overwrite_option
def new(
    out: Path,
    subject: str,
    task: str,
    required: tuple[str, ...],
    title: str | None,
    example: Path | None,
    hints: bool,
    overwrite: bool,
) -> None:
    """Write a lesson to give to pupils."""
    library = Library()
    about = LessonSubject.named(subject, library)
    requirements = [about.requirement(*_name_and_count(text)) for text in required]
    picture = example_from_file(example) if example else None
    lesson = about.lesson(title or out.stem, task, requirements, hints, picture)
    Checker(lesson, library)  # A set that cannot be learned is refused now, not in the classroom.
    write_lesson(lesson, out, overwrite)
    click.echo(printable(f"Wrote {out}, which asks for: {', '.join(map(str, lesson.requirements))}."))


def _name_and_count(text: str) -> tuple[str, int]:
    name, equals, count = text.rpartition("=")
    if not equals:
        return text, 1
    try:
        return name, int(count)
    except ValueError as error:
        raise SketchError(
            f'--require {printable(text)}: after "=" comes a whole number, as in window=2'
        ) from error


@command.command(
    epilog=examples("lesson check home.lesson hand-ins/ --out marks.html", "lesson check face photos/")
)
@click.argument("lesson_file", metavar="LESSON", type=PATH)
@files_argument
@json_option
@click.option("--out", type=PATH, help="Also write the marks as a .csv table, or as an .html page to print.")
@overwrite_option
def check(
    lesson_file: Path, files: tuple[Path, ...], as_json: bool, out: Path | None, overwrite: bool
) -> None:
    """Mark drawings against a lesson.

    LESSON is a .lesson file, or a ready one: face, flower, house, person or street. FILE is a hand-in,
    any other drawing, a photo, or a folder of them.
    """
    ready = ready_lessons()
    if not (lesson_file.suffix or str(lesson_file) in ready or os.path.lexists(lesson_file)):
        raise SketchError(f'there is no lesson "{lesson_file}": give a .lesson file, or {", ".join(ready)}')
    lesson = read_lesson(ready.get(str(lesson_file), lesson_file))
    if out:
        check_export_name(out)
    checker = Checker(lesson, Library())
    with Batch(files) as batch:
        if out:
            batch.will_write(out, lesson_file)
        marks = latest(marked(_hand_ins(batch, lesson.key), checker))
        for hand_in, mark in marks:
            batch.echo(_json(hand_in, mark) if as_json else _line(hand_in, mark))
        table = ClassTable(
            lesson.title, lesson, (PupilRow(one.name, one.sketch, mark) for one, mark in marks)
        )
        if not as_json and len(marks) > 1:
            batch.echo(printable(f"{table.summary()}. {table.missed_in_words()}".strip()), err=True)
        if out:
            export_marks(table, out, overwrite)


def _hand_ins(batch: Batch, lesson_key: str) -> Iterator[HandIn]:
    for place, sketch in batch:
        try:
            hand_in = HandIn.of(place, sketch)
        except SketchError as error:
            batch.report(error)
            continue
        if hand_in.lesson_key not in (None, lesson_key):
            batch.echo(
                printable(f'{place} was drawn for another lesson, "{hand_in.lesson_title}".'), err=True
            )
        yield hand_in


def _json(hand_in: HandIn, mark: Mark) -> str:
    parts = {one.required.name: {"wanted": one.required.count, "found": one.found} for one in mark.findings}
    fields = {"id": hand_in.place, "pupil": hand_in.pupil, "verdict": mark.verdict, "parts": parts}
    return json_line(fields)


def _line(hand_in: HandIn, mark: Mark) -> str:
    name = printable(hand_in.pupil or hand_in.place)
    notes = {"missing": mark.having(Presence.MISSING), "look at": mark.having(Presence.UNSURE)}
    remark = "; ".join(f"{what}: {listed(findings)}" for what, findings in notes.items() if findings)
    if mark.doubt and mark.verdict is LessonVerdict.UNSURE:
        remark = f"it {mark.doubt}"
    return f"{name}{' ' * (NAME_WIDTH - cell_len(name))}  {mark.verdict:10}  {printable(remark)}".rstrip()
