"""`expression`: the emotion and rig weights of sketched faces."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path

import click

from sketch_analyzer.api import check_character, face_templates
from sketch_analyzer.cli.batch import Batch
from sketch_analyzer.cli.options import (
    PATH,
    examples,
    files_argument,
    json_option,
    overwrite_option,
    smoothing_option,
)
from sketch_analyzer.cli.terminal import json_line, warn
from sketch_analyzer.expression import Expression, Pose, Take, read_expressions, takes
from sketch_analyzer.expression.poses import EASINGS, FASTEST_RATE, LONGEST_HOLD, SHORTEST_HOLD
from sketch_analyzer.expression.sound import Sound
from sketch_analyzer.wording import printable

ANGLES = ("roll", "yaw", "pitch")
WEIGHT_DIGITS, ANGLE_DIGITS = 4, 2  # Decimals in JSON.


@click.command(
    "expression",
    epilog=examples(
        "expression face.png",
        "expression faces/ --out faces.gif --hold 0.5",
        "expression hello.take --character head.glb --out hello.glb",
    ),
)
@files_argument
@json_option
@click.option(
    "--character", type=PATH, help="Pose this .glb, .gltf or .vrm in place of the built-in character."
)
@click.option(
    "--out",
    type=PATH,
    help="Also write a sheet (.png), a video (.gif, .mp4), Live Link Face weights (.csv), "
    "the animated character (.glb) or a .take.",
)
@click.option("--mirror", is_flag=True, help="Swap the face's left and right.")
@click.option(
    "--hold",
    type=click.FloatRange(SHORTEST_HOLD, LONGEST_HOLD),
    metavar="SECONDS",
    help="How long each face stays (1).",
)
@click.option(
    "--transition",
    type=click.FloatRange(0, LONGEST_HOLD),
    metavar="SECONDS",
    help="How long the change into each face takes (0.3).",
)
@click.option("--easing", type=click.Choice(list(EASINGS)), help="How each face is reached (smooth).")
@click.option("--blinks", is_flag=True, help="Blink now and then.")
@click.option("--sound", type=PATH, help="A sound for an .mp4 or a .take.")
@click.option("--size", metavar="N|WxH", help="Pixels of a .gif (480) or an .mp4 (720).")
@click.option(
    "--fps",
    type=click.IntRange(1, FASTEST_RATE),
    metavar="N",
    help="Frames a second in a .csv (60), an .mp4 or a .glb (30).",
)
@smoothing_option
@overwrite_option
def command(
    files: tuple[Path, ...],
    as_json: bool,
    character: Path | None,
    out: Path | None,
    mirror: bool,
    blinks: bool,
    sound: Path | None,
    size: str | None,
    fps: int | None,
    smoothing: str,
    overwrite: bool,
    **timing: float | str | None,
) -> None:
    """Read the expression of each sketched face.

    FILE is ndjson, JSON, SVG, InkML, a picture to trace, a folder of them, or one .take. With --out, the
    faces become the poses of an animation, in order.
    """
    given = {field: value for field, value in timing.items() if value is not None}
    if not out and (given or blinks or sound or size or fps):
        warn("options for an animation do nothing without --out")
    export = None
    corrections, summary = check_character(character) if character else ({}, "")
    if character and not out:
        click.echo(printable(f"{character}: {summary}"), err=True)
    if out:
        from sketch_analyzer.render.character.exports import Export, parse_size

        export = Export(
            out, overwrite, None if size is None else parse_size(size), fps, character, corrections
        )
    saved = [file for file in files if file.suffix.lower() == takes.SUFFIX]
    if saved and len(files) > 1:
        raise click.UsageError("a .take is read alone")
    take = takes.read_take(saved[0]) if saved else Take(())
    take = replace(take, blinks=blinks or take.blinks, sound=Sound.read(sound) if sound else take.sound)
    with Batch([] if saved else files, smoothing) as batch:
        if out:
            batch.will_write(out, *saved)
        named = _saved_poses(saved[0], take) if saved else _drawn_poses(batch)
        poses = []
        for id, pose in named:
            expression = pose.expression.mirrored() if mirror else pose.expression
            batch.echo(_json(id, expression) if as_json else printable(f"{id}: {_words(expression)}"))
            if export:
                poses.append(replace(pose, expression=expression, **given))  # type: ignore[arg-type]
                export.check_count(len(poses))
        if export:
            export.write(replace(take, poses=tuple(poses)))


def _saved_poses(path: Path, take: Take) -> Iterator[tuple[str, Pose]]:
    return ((f"{path}:{number}", pose) for number, pose in enumerate(take.poses, 1))


def _drawn_poses(batch: Batch) -> Iterator[tuple[str, Pose]]:
    named, drawn = tee(batch)
    expressions = read_expressions((sketch for _, sketch in drawn), templates=face_templates())
    return ((id, Pose(sketch, face)) for (id, sketch), face in zip(named, expressions, strict=True))


def _json(id: str, expression: Expression) -> str:
    weights = {name: round(weight, WEIGHT_DIGITS) for name, weight in expression.weights.items()}
    # Adding 0 turns -0 into 0.
    angles = {name: round(getattr(expression, name), ANGLE_DIGITS) + 0.0 for name in ANGLES}
    return json_line(
        {"id": id, "emotion": expression.emotion, "weights": weights, **angles, "feeling": expression.feeling}
    )


def _words(expression: Expression) -> str:
    if not expression.is_face:
        return "not a face"
    name = ", ".join(dict.fromkeys(map(str, (expression.emotion, expression.feeling))))
    parts = (
        f"{label} {control.template} {control.strength:.0%}" for label, control in expression.controls.items()
    )
    angles = (f"{angle} {getattr(expression, angle):z.0f}°" for angle in ANGLES)
    return f"{name} ({', '.join([*parts, *angles])})"
