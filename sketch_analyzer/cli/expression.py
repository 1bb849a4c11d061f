"""`expression`: the emotion and rig weights of sketched faces."""

from collections.abc import Iterator
from itertools import tee
from pathlib import Path

import click
import msgspec

from sketch_analyzer.api import face_templates
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import PATH, files_argument, json_option, overwrite_option, smoothing_option
from sketch_analyzer.expression import Expression, Pose, read_expressions
from sketch_analyzer.expression.poses import FASTEST_RATE, LONGEST_HOLD
from sketch_analyzer.wording import printable


@click.command("expression")
@files_argument
@json_option
@click.option(
    "--out",
    type=PATH,
    help="Also write the character as .png or .gif, or the weights as Live Link Face .csv.",
)
@click.option("--mirror", is_flag=True, help="Swap the face's left and right.")
@click.option(
    "--hold",
    type=click.FloatRange(0.01, LONGEST_HOLD),
    default=1,
    help="Seconds for each face in a GIF or CSV.",
)
@click.option(
    "--fps",
    type=click.IntRange(1, FASTEST_RATE),
    default=60,
    show_default=True,
    help="Frames a second in a CSV.",
)
@smoothing_option
@overwrite_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    out: Path | None,
    mirror: bool,
    hold: float,
    fps: int,
    smoothing: str,
    overwrite: bool,
) -> None:
    """Read the expression of each sketched face.

    FILE is ndjson, JSON, SVG, InkML, a picture to trace, or a folder of them.
    """
    with Batch(files, smoothing) as batch:
        poses = _report(batch, mirror, hold, as_json)
        if out:
            from sketch_analyzer.render.character.pictures import write_poses

            batch.protect(out)
            write_poses(poses, out, fps, overwrite)
        for _ in poses:
            pass


def _report(batch: Batch, mirror: bool, hold: float, as_json: bool) -> Iterator[Pose]:
    named, drawn = tee(batch)
    expressions = read_expressions((sketch for _, sketch in drawn), mirror, face_templates())
    for (id, sketch), expression in zip(named, expressions, strict=True):
        batch.echo(_json(id, expression) if as_json else printable(f"{id}: {_words(expression)}"))
        yield Pose(sketch, expression, hold)


def _json(id: str, expression: Expression) -> bytes:
    weights = {name: round(weight, 4) for name, weight in expression.weights.items()}
    roll = round(expression.roll, 2) + 0.0
    return msgspec.json.encode({"id": id, "emotion": expression.emotion, "weights": weights, "roll": roll})


def _words(expression: Expression) -> str:
    if not expression.is_face:
        return "not a face"
    parts = (
        f"{label} {control.template} {control.strength:.0%}" for label, control in expression.controls.items()
    )
    return f"{expression.emotion} ({', '.join(parts)}, roll {expression.roll:z.0f}°)"
